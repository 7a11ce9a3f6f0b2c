"""A road while it is being drawn, a step of the brush at a time."""

from __future__ import annotations

from games.racing.track import ACROSS, DOWN, MOST_ROWS, ROAD_COLUMNS, SOUTH, read_line, write_line
from pencil.core.game import Refused

MOST_STEPS, MOST_STROKES = 500, 100  # what the store has room for
_SHORTEST = 4  # rows


class Road:
    """`xs` and `ys` hold the brush's top left corner at the start, and after each step."""

    def __init__(self, width: int, x: int) -> None:
        self.width = width
        self.xs, self.ys, self.headings = bytearray((x,)), bytearray(1), bytearray()
        self._bearings = bytearray()  # the headings again, but counting whole turns too
        self._strokes = 0

    @staticmethod
    def read(text: str, x: int = -1) -> Road:
        """The road that `spell` gave, starting at `x` or else in the middle of the sheet."""
        words = text.split()
        lines = [read_line(word) for word in words[2:]]
        xs = [0]
        for heading, length in lines:
            xs.append(xs[-1] + ACROSS[heading] * length)
        width = int(words[1])
        road = Road(width, (ROAD_COLUMNS - width - max(xs) - min(xs)) // 2 if x < 0 else x)
        for heading, length in lines:
            for _ in range(length):
                road._add(heading)
        return road

    def step(self, heading: int) -> None:
        """Lay one more step of road, or refuse to."""
        x, y, width = self.xs[-1] + ACROSS[heading], self.ys[-1] + DOWN[heading], self.width
        if not (0 <= x <= ROAD_COLUMNS - width and 0 < y <= MOST_ROWS - width):
            raise Refused("that is the edge of the sheet")
        if len(self.headings) == MOST_STEPS or self._strokes + self._turns(heading) > MOST_STROKES:
            raise Refused("the road is long enough")
        # Road can only meet itself after a half turn, so look no later than the last step that far
        # round. The sides stay parallel as long as a wall is left between the two.
        bearing = self._bearing(heading)
        at = max([self._bearings.rfind(bytes((bearing + n,))) for n in (-6, -5, -4, 4, 5, 6)])
        while at >= 0:
            gap = max(abs(self.xs[at] - x), abs(self.ys[at] - y)) - width - (heading & 1)
            if gap <= 0:
                raise Refused("too close to your own road")
            at -= gap
        self._add(heading)

    def _bearing(self, heading: int) -> int:
        last = self._bearings[-1] if self._bearings else 128 + SOUTH
        return last + (heading - last + 4) % 8 - 4

    def _turns(self, heading: int) -> bool:
        return not self.headings or self.headings[-1] != heading

    def _add(self, heading: int) -> None:
        self._strokes += self._turns(heading)
        self.xs.append(self.xs[-1] + ACROSS[heading])
        self.ys.append(self.ys[-1] + DOWN[heading])
        self.headings.append(heading)
        self._bearings.append(self._bearing(heading))

    def back(self) -> None:
        heading = self.headings[-1]
        for steps in (self.xs, self.ys, self.headings, self._bearings):
            steps[-1:] = b""  # the badge's bytearray has no `pop`
        self._strokes -= self._turns(heading)

    def write(self) -> str:
        """The track as the rules read it, or a refusal if it cannot end here."""
        if self.ys[-1] < _SHORTEST:
            raise Refused("draw further down first")
        if self.headings[-1] != SOUTH or self.ys[-1] <= max(self.ys[:-1]):
            raise Refused("end going down, lowest of all")
        return self.spell()

    def spell(self) -> str:
        words, length = [], 0
        for at, heading in enumerate(self.headings):
            length += 1
            if at + 1 == len(self.headings) or self.headings[at + 1] != heading:
                words.append(write_line(heading, length).lower())
                length = 0
        return f"road {self.width} {' '.join(words)}"
