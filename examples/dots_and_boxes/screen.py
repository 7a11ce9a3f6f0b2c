"""Dots and Boxes in play: the page on the left, and the score on the right."""

from __future__ import annotations

from pencil.ui.keys import DX, DY, A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_LEFT, BIG, INK, SEAT_COLOURS, WHITE, YELLOW

from .art import Page, token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices

_PANEL = 108  # where the score begins


class View(Sheet):
    def start(self) -> None:
        size = self.game.size
        half = 46 // size
        self.page = Page(self.screen, self.game.span, 53 - half * size, 64 - half * size, half)
        self.at = 1  # the line under the cursor

    def draw(self) -> None:
        self.page.draw(self.game.owners[: -self.game.span])
        self.bright = 0  # the newest line, which has its seat's colour
        self._brighten()
        for seat in (1, 2):
            y = 46 * seat - 20
            name = self.screen.font.fit(self.who(seat), 49)
            self.screen.text(_PANEL + 2, y, name, SEAT_COLOURS[seat - 1])
            token(self.screen, _PANEL + 8, y + 18, 5, seat)
            self._score(seat)

    def _brighten(self) -> None:
        if self.bright:
            self.page.line(self.bright, INK)
            self.screen.send()
        self.bright = self.game.newest
        if self.bright:
            self.page.line(self.bright, SEAT_COLOURS[self.game.owners[self.bright] - 1])

    def _score(self, seat: int) -> None:
        x, y = _PANEL + 20, 46 * seat - 8
        self.screen.fill(x, y, 30, 16)
        self.screen.text(x, y, str(self.game.boxes[seat - 1]), INK, AT_LEFT, BIG)

    def heard(self, seat: int, move: str, answer: str) -> Slices[None]:
        """Draw only what the move has changed."""
        self._brighten()
        self.cue("good" if answer else "pencil")
        yield 130
        if answer:
            for box in self.game.beside(self.bright):
                if self.game.owners[box]:
                    self.page.box(box, seat)
            self.screen.send()
            self._score(seat)
            yield 200

    def begin_turn(self) -> None:
        self._go(self.at)

    def _go(self, line: int) -> None:
        """Move the cursor, and the highlight that shows what A would draw."""
        if not self.game.owners[self.at]:
            self.page.line(self.at, WHITE)
        self.at = line
        if not self.game.owners[line]:
            self.page.line(line, YELLOW)
        self.screen.cursor(*self.page.area(line, 4))

    def prompt(self) -> str:
        return f"{self.who(self.seat)}: {'go again!' if self.game.streak else 'join two dots'}"

    def keys(self) -> tuple[str, str, str]:
        return "Draw", "Turn", ""

    def press(self, button: int) -> None:
        span = self.game.span
        row, column = divmod(self.at, span)
        if button == A:
            self.play(self.game.spell(self.at))
        elif self.active:
            if button == B:  # swing about the line's first dot, or back from the far edge
                swing = -1 if row % 2 else 1
                row, column = row + swing, column - swing
            row, column = row + 2 * DY[button], column + 2 * DX[button]
            self._go(_within(row, span) * span + _within(column, span))

    def suggest(self, move: str) -> Slices[None]:
        self._go(self.game.read(move))
        yield

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {answer or 'a line'}"

    def summary(self) -> str:
        boxes, winner = self.game.boxes, self.game.winners[0]
        streak, seat = self.game.longest
        story = f"{boxes[winner - 1]} to {boxes[2 - winner]}."
        return f"{story}\n{self.who(seat)} took {streak} in one go!" if streak > 1 else story


def _within(place: int, span: int) -> int:
    """A row or a column, brought back by one box if it has left the page."""
    return place + 2 if place < 0 else place - 2 if place >= span else place
