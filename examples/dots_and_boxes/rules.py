"""The rules: join two dots, and a box is yours if you draw its fourth side.

Dots, lines and boxes are all cells of one square, numbered row by row. For 2x2 boxes:

     0  1  2  3  4        o - o - o
     5  6  7  8  9        | # | # |
    10 11 12 13 14        o - o - o   and so on

So the lines are the odd cells, and a line or a box lies midway between its neighbours.
"""

from __future__ import annotations

from pencil.core.game import Game, Option, Refused
from pencil.core.grid import Grid


class Rules(Game):
    OPTIONS = (Option("size", "3", ("2", "3", "4", "5"), ("2x2", "3x3", "4x4", "5x5")),)

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.size = int(self.options["size"])
        self.dots = Grid(self.size + 1, self.size + 1)
        self.span = span = 2 * self.size + 1
        self.lines = range(1, span * span, 2)
        # A step off either side comes to a dot, and one off the top or the bottom to a spare row
        # at the end. Those cells hold 0, so nothing needs to look out for the edge.
        self.owners = bytearray(span * span + span)  # the seat that drew a line, or took a box
        self.lacks = bytearray(span * span + span)  # 1 for a line not drawn; a box's open sides
        for cell in range(span * span):
            self.lacks[cell] = 1 if cell % 2 else 4 * (cell // span % 2)
        self.boxes = [0, 0]  # how many each seat has
        self.newest = 0  # the last line drawn
        self.streak = 0  # the boxes taken so far in this turn
        self.longest = (0, 0)  # the longest streak, and whose it was

    def beside(self, line: int) -> tuple[int, int]:
        """The boxes on each side of a line."""
        step = 1 if line // self.span % 2 else self.span
        return line - step, line + step

    def spell(self, line: int) -> str:
        """A line as a move, which names the dots at its ends: A1-A2."""
        row, column = divmod(line, self.span)
        first = row // 2 * self.dots.columns + column // 2
        second = first + (self.dots.columns if row % 2 else 1)
        return f"{self.dots.name(first)}-{self.dots.name(second)}"

    def read(self, text: str) -> int:
        """The line that a move names."""
        ends = self.dots.line(text, False)
        if len(ends) != 2:
            raise Refused("join two dots that are side by side")
        return sum(dot // self.dots.columns * self.span + dot % self.dots.columns for dot in ends)

    def moves(self) -> list[str]:
        return [self.spell(line) for line in self.lines if self.lacks[line]]

    def check(self, text: str) -> str:
        line = self.read(text)
        if self.owners[line]:
            raise Refused("that line is drawn already")
        return self.spell(line)

    def apply(self, move: str, replies: list[str]) -> str:
        line, seat, closed = self.read(move), self.turn, 0
        self.newest, self.owners[line], self.lacks[line] = line, seat, 0
        for box in self.beside(line):
            if self.lacks[box]:
                self.lacks[box] -= 1
                if not self.lacks[box]:
                    self.owners[box] = seat
                    closed += 1
        if not closed:
            self.turn, self.streak = 3 - seat, 0
            return ""
        self.boxes[seat - 1] += closed
        self.streak += closed
        if self.streak > self.longest[0]:
            self.longest = (self.streak, seat)
        if sum(self.boxes) == self.size * self.size:
            self.finish(*[each for each in (1, 2) if self.boxes[each - 1] == max(self.boxes)])
        return "a box" if closed == 1 else "two boxes"

    def feat(self, seat: int) -> tuple[str, int] | None:
        mine, theirs = self.boxes[seat - 1], self.boxes[2 - seat]
        if mine > theirs and mine + theirs == self.size * self.size:
            return "Boxes lost", theirs
        return None
