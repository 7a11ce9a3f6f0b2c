"""The rules of vector steering. A move is the car's new speed: so far across, and so far down."""

from __future__ import annotations

from games.racing.track import ACROSS, CRASH, DOWN, FINISH, Car, along
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Move, Track


class VectorCar(Car):
    across = down = 0

    def read(self, text: str) -> Move:
        parts = text.encode().replace(b" ", b"").strip(b"()").split(b",")
        for part in parts:
            digits = part[1:] if part[:1] in (b"-", b"+") else part
            if len(parts) != 2 or not (digits.isdigit() and len(digits) < 4):
                raise Refused(f"{text[:12] or 'that'} is not a speed across and down, such as 2,-1")
        return int(parts[0]), int(parts[1])

    def write(self, across: int, down: int) -> str:
        return f"{across},{down}"

    def reach(self, across: int, down: int) -> Move:
        return across, down

    def choices(self) -> list[Move]:
        near = (-1, 0, 1)
        moves = [(self.across + x, self.down + y) for y in near for x in near]
        return [move for move in moves if move[0] or move[1]]

    def check(self, across: int, down: int) -> None:
        if abs(across - self.across) > 1 or abs(down - self.down) > 1:
            speed = self.write(self.across, self.down)
            raise Refused(f"from a speed of {speed}, each number may change by 1 at most")
        if not (across or down):
            raise Refused("a car may not stand still")

    def drive(self, track: Track, across: int, down: int, cars: list[int]) -> tuple[int, str]:
        x, y, steps, is_road = self.x, self.y, max(abs(across), abs(down)), track.is_road
        for step in range(1, steps + 1):
            left, top = x, y
            x, y = self.x + along(across, step, steps), self.y + along(down, step, steps)
            square = y * track.stride + x
            if not is_road(x, y) or square in cars or not (is_road(left, y) or is_road(x, top)):
                return step, CRASH
            if square in track.finishes:
                return step, FINISH
        return steps, ""

    def take(self, across: int, down: int) -> None:
        self.across, self.down = across, down
        speed = self.speed = max(abs(across), abs(down))
        if speed:
            first_step = along(across, 1, speed), along(down, 1, speed)
            self.heading = list(zip(ACROSS, DOWN)).index(first_step)
