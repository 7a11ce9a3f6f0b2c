"""Choosing a move: the squares that a car can go to, and a preview of the chosen one."""

from __future__ import annotations

from games.racing.track import ACROSS, CRASH, DOWN, along
from games.racing.track.viewport import BLANK, CELL, DOT, RING, WRECK
from pencil.ui.keys import DX, DY
from pencil.ui.theme import ORANGE, PENCIL, RED, SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from games.racing.track import Car
    from games.racing.track.viewport import Viewport

_CROSS = BLANK * 2 + b"..#.#.....#.....#.#.." + BLANK * 2
_TARGET = b"#######" * 2 + b"##YYY##" * 3 + b"#######" * 2
_BRAKE = b"...#......#.....#.#....#.#...#...#..#...#.#######"


class Aim:
    """The turn of the car with that `index`. It starts out going on as it was."""

    def __init__(self, viewport: Viewport, game: Rules, index: int) -> None:
        self.viewport, self.game, self._index = viewport, game, index
        self.car = game.cars[index]
        self.braking = False  # whether the preview goes on to show where the car could slow down
        self.go_on()

    @staticmethod
    def ahead(car: Car) -> tuple[int, int]:
        """The square to have in the middle of the viewport."""
        lead = min(2 + car.speed // 2, 6)
        return car.x + ACROSS[car.heading] * lead, car.y + DOWN[car.heading] * lead

    def go_on(self) -> None:
        car = self.car
        self.choose(car.heading, car.speed if car.moves > 1 else car.moves + 1)

    def choose(self, *move: int) -> None:
        """Find `answer`, and the `end`: where the move stops, or its last square on the sheet."""
        self.move, self.reach = move, self.car.reach(*move)
        self.length = max(abs(self.reach[0]), abs(self.reach[1]))
        x, y, self.answer = self.game.outcome(self.car, *move)
        if not (0 <= x < self.game.track.columns and 0 <= y < self.game.track.rows):
            x, y = self._on_the_way(max(abs(x - self.car.x), abs(y - self.car.y)) - 1)
        self.end = x, y

    def _on_the_way(self, step: int) -> tuple[int, int]:
        (across, down), car, length = self.reach, self.car, self.length
        return car.x + along(across, step, length), car.y + along(down, step, length)

    def press(self, button: int) -> None:
        """Go to the nearest move that lies that way."""
        dx, dy, move = DX[button], DY[button], self.move
        # Measured along the way that was pressed, and across it.
        ahead = (ACROSS[move[0]] * dx + DOWN[move[0]] * dy) * move[1]
        aside = (ACROSS[move[0]] * dy + DOWN[move[0]] * dx) * move[1]
        nearest, lengths = 9999, self.car.lengths()
        for heading in self.car.headings():
            forward = ACROSS[heading] * dx + DOWN[heading] * dy
            across = ACROSS[heading] * dy + DOWN[heading] * dx
            for length in lengths:
                gain = forward * length - ahead
                if gain > 0 and (far := gain + 2 * abs(across * length - aside)) < nearest:
                    nearest, move = far, (heading, length)
        self.choose(*move)

    def draw_choices(self) -> None:
        """A ring where the car can land, and a cross where a move would crash."""
        game, car, lengths = self.game, self.car, self.car.lengths()
        others, stamp = game.others(car), self.viewport.stamp
        for heading in car.headings():
            steps, answer = game.track.drive(car.x, car.y, heading, lengths[-1], others)
            for length in lengths:
                x, y = car.x + ACROSS[heading] * length, car.y + DOWN[heading] * length
                if length < steps or not answer:
                    stamp(x, y, RING, PENCIL)
                elif answer != CRASH:
                    short = length - steps
                    stamp(x - ACROSS[heading] * short, y - DOWN[heading] * short, RING, PENCIL)
                elif game.track.is_road(x, y) and y * game.track.stride + x not in others:
                    stamp(x, y, _CROSS, RED)

    def preview(self) -> None:
        viewport, car, (x, y) = self.viewport, self.car, self.end
        colour = RED if self.answer == CRASH else SEAT_COLOURS[self._index]
        viewport.unmark()
        viewport.mark(x, y, WRECK if self.answer == CRASH else _TARGET, colour)
        steps = max(abs(x - car.x), abs(y - car.y))
        for step in range(1, steps, (steps + 2) // 4 or 1):  # a few dots show the way
            viewport.mark(*self._on_the_way(step), DOT, colour)
        # The move may end before the square that was aimed at, so the cursor points that out.
        aimed = car.x + self.reach[0], car.y + self.reach[1]
        viewport.screen.hide_cursor()
        if self.answer and aimed != self.end and viewport.shows(*aimed):
            viewport.screen.cursor(*viewport.corner(*aimed), CELL, CELL)
        for cone_x, cone_y in self.cones():
            # One that is out of view stands at the edge, and the overview shows how far it is.
            place = viewport.nearest(cone_x, cone_y)
            if place != (x, y):
                x, y = place
                viewport.mark(x, y, _BRAKE, ORANGE)

    def stops(self) -> list[tuple[int, int]]:
        """How far across and down each move goes, if the car brakes after this one."""
        return [self.car.reach(self.move[0], length) for length in range(self.length - 1, 0, -1)]

    def cones(self) -> list[tuple[int, int]]:
        """Where a hinted car would be after each move of braking, or else at the sheet's edge."""
        (x, y), track, found = self.end, self.game.track, []
        for across, down in self.stops() if self.braking and not self.answer else ():
            x, y = x + across, y + down
            found.append((max(0, min(x, track.columns - 1)), max(0, min(y, track.rows - 1))))
        return found
