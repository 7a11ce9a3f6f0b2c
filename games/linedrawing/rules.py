"""The rules of Line Drawing."""

from __future__ import annotations

from pencil.core.game import Game, Option, Refused
from pencil.core.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    Stroke = tuple[int, int]  # one move: the point it starts from, and the point it reaches


class Rules(Game):
    OPTIONS = (
        Option("size", "4", ("3", "4", "5", "6"), ("3x3", "4x4", "5x5", "6x6")),
        Option("crossing", "no", ("no", "yes")),
        Option("ends", "one", ("one", "both")),
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.size = int(self.options["size"])
        self.crossing = self.options["crossing"] == "yes"
        self.both_ends = self.options["ends"] == "both"
        self.grid = Grid(self.size, self.size)
        self.strokes: list[Stroke] = []  # in the order drawn, so seat 1's come at even places
        self.used = bytearray(self.grid.size)
        self.ends: list[int] = []  # where the line may grow; the point just reached comes first

    def starts(self) -> list[int]:
        """The points that the next stroke may start from."""
        if not self.strokes:
            return list(range(self.grid.size))
        return [end for end in self.ends if self.reachable(end)]

    def reachable(self, start: int) -> list[int]:
        """The points that a stroke from `start` may reach."""
        return [
            point
            for point in self.grid.around(start)
            if not self.used[point] and (self.crossing or not self.across(start, point))
        ]

    def across(self, start: int, point: int) -> Stroke | None:
        """The stroke that lies across the way from `start` to `point`, if any."""
        shift = point % self.size - start % self.size
        # The other two corners of the square. Unless the stroke is diagonal, `point` is one.
        one, other = start + shift, point - shift
        if self.used[one] and self.used[other] and one != point != other:
            for stroke in ((one, other), (other, one)):
                if stroke in self.strokes:
                    return stroke
        return None

    def name(self, stroke: Stroke) -> str:
        return self.grid.name(stroke[0]) + "-" + self.grid.name(stroke[1])

    def read(self, text: str) -> Stroke:
        names = text.split("-")
        if len(names) != 2:
            raise Refused("a line is two points with a dash between them, such as A1-B2")
        return self.grid.square(names[0].strip()), self.grid.square(names[1].strip())

    def check(self, text: str) -> str:
        start, point = stroke = self.read(text)
        name = self.grid.name
        if self.strokes and start not in self.ends:
            raise Refused("the line must go on from " + " or ".join(map(name, self.ends)))
        if point not in self.grid.around(start):
            raise Refused(f"{name(point)} is not next to {name(start)}")
        if self.used[point]:
            raise Refused(f"{name(point)} has been used already")
        if not self.crossing and (crossed := self.across(start, point)):
            raise Refused(f"that would cross {self.name(crossed)}")
        return self.name(stroke)

    def apply(self, move: str, replies: list[str]) -> str:
        start, point = stroke = self.read(move)
        if self.strokes:
            self.ends.remove(start)
        elif self.both_ends:
            self.ends.append(start)
        self.ends.insert(0, point)
        self.strokes.append(stroke)
        self.used[start] = self.used[point] = 1
        if self.starts():
            self.turn = 3 - self.turn
        else:
            self.finish(self.turn)
        return ""

    def feat(self, seat: int) -> tuple[str, int] | None:
        won = self.winners == (seat,) and not self.starts()
        return ("quickest win, in lines", len(self.strokes)) if won else None
