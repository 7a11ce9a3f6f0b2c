"""Making a Jotto secret: first the word, then the grid."""

from __future__ import annotations

from games.jotto.rules import UNCALLED
from games.jotto.squares import draw_grid, draw_square
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.ui.board import Board
from pencil.ui.keyboard import DISABLED, DONE, Speller
from pencil.ui.keys import SELECT, A, B, step
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_CENTRE, BIG, BLUE, GREEN, GREY, PENCIL, RED, TICK, WHITE
from pencil.words import ALPHABET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.jotto.rules import Rules
    from pencil.core.table import Slices

_READY = (94, 58, 58, 17)  # the button, which the cursor reaches as one more column of the grid


class Hide(Sheet):
    PRIVATE = True
    game: Rules

    def start(self) -> None:
        game = self.game
        self._rng = Rng(self.host.random(6))
        self.speller = Speller(self.screen, 58, game.length)
        for i, letter in enumerate(ALPHABET):
            self.speller.styles[i] = 0 if letter in game.letters else DISABLED
        self.board = Board(self.screen, game.grid, 48 - 7 * game.grid.columns, 25, 14)
        self.squares = list(game.letters)
        self._rng.shuffle(self.squares)
        self.arranging = False
        self._at = game.grid.columns
        self._held = -1  # the square that is waiting for another to swap with
        self._typed = self._swapped = False

    def draft(self) -> list[Any]:
        places = [self.arranging, self._at, self._held, self.speller.at]
        return [self._secret(), places, self._typed, self._swapped]

    def restore(self, draft: list[Any]) -> None:
        (squares, self.speller.word), places, self._typed, self._swapped = draft
        self.arranging, self._at, self._held, self.speller.at = places
        self.squares = list(squares)

    def own_work(self) -> bool:
        return self._typed or self._swapped

    def _secret(self) -> tuple[str, str]:
        return "".join(self.squares), self.speller.word

    def _square(self) -> int:
        """The square under the cursor, or -1 on the button."""
        columns = self.game.grid.columns
        row, column = divmod(self._at, columns + 1)
        return -1 if column == columns else row * columns + column

    def draw(self) -> None:
        screen = self.screen
        if not self.arranging:
            screen.text(80, 23, f"Type a word of {self.game.length} letters.", GREY, AT_CENTRE)
            screen.text(80, 35, "A letter may come twice.", GREY, AT_CENTRE)
            self.speller.draw()
            return
        draw_grid(self.board, UNCALLED * len(self.squares), self._secret())
        screen.text(123, 20, "Your word", PENCIL, AT_CENTRE)
        screen.text(123, 33, self.speller.word, RED, AT_CENTRE, BIG)
        screen.box(*_READY, GREEN, WHITE)
        screen.text(123, 63, TICK + " Ready", GREEN, AT_CENTRE)
        screen.text(123, 85, "or swap", GREY, AT_CENTRE)
        screen.text(123, 95, "two letters", GREY, AT_CENTRE)
        self._hold(self._held)
        self._place_cursor()

    def _place_cursor(self) -> None:
        if self._square() < 0:
            self.screen.cursor(*_READY)
        else:
            self.board.go(self._square())

    def _hold(self, square: int) -> None:
        if self._held >= 0:
            draw_square(self.board, self._held, UNCALLED, self._secret())
        self._held = square
        if square >= 0:
            x, y = self.board.centre(square)
            self.board.paint(square, BLUE)
            self.screen.text(x, y - 3, self.squares[square], WHITE, AT_CENTRE)

    def prompt(self) -> str:
        return "Hide the letters" if self.arranging else "Think of a word"

    def keys(self) -> tuple[str, str, str]:
        if not self.active:
            return "", "", ""
        if self.arranging:
            action = "Ready" if self._square() < 0 else "Pick" if self._held < 0 else "Swap"
            return action, "Back", "Mix"
        action = "Done" if self.speller.key == DONE else "Type"
        return action, "Undo" if self.speller.word else "", "Idea"

    def press(self, button: int) -> None:
        if self.work or not self.active:
            return
        if self.arranging:
            self._arrange(button)
        elif button == SELECT:
            self.instead(self._ask_for_idea, self._typed)
        elif button == A and self.speller.styles[self.speller.at] == DISABLED:
            raise Refused(f"this grid has no {self.speller.key}")
        elif word := self.speller.press(button):
            if fault := self.game.entry_fault(word):
                raise Refused(fault)
            self.arranging = True
            self.host.redraw()
        elif button in (A, B):
            self._typed = bool(self.speller.word)

    def _arrange(self, button: int) -> None:
        squares, square, held = self.squares, self._square(), self._held
        if button == A and square < 0:
            self.play(self.game.write_secret(self._secret()))
        elif button == A and held < 0:
            self._hold(square)
        elif button == A:
            self.cue("pencil")
            squares[held], squares[square] = squares[square], squares[held]
            self._swapped = True
            self._hold(-1)
            draw_square(self.board, square, UNCALLED, self._secret())
        elif button == B and held >= 0:
            self._hold(-1)
        elif button == B:
            self.arranging = False
            self.host.redraw()
        elif button == SELECT:
            self.instead(self._mix, self._swapped)
        else:
            self._at = step(self._at, button, self.game.grid.rows, self.game.grid.columns + 1)
            self._place_cursor()

    def _mix(self) -> None:
        self._swapped, self.work = False, self._shuffle()

    def _ask_for_idea(self) -> None:
        self._typed, self.work = False, self._think()

    def _shuffle(self) -> Slices[None]:
        self.cue("pencil")
        self._rng.shuffle(self.squares)
        self._held, secret = -1, self._secret()
        for square in range(len(self.squares)):
            yield
            draw_square(self.board, square, UNCALLED, secret)

    def _think(self) -> Slices[None]:
        from games.jotto.bot import hide

        text = yield from hide(self.game, self.seat, "normal", self._rng)
        self.speller.set_word(text.split()[-1])

    def suggest(self, text: str) -> Slices[None]:
        squares, self.speller.word = self.game.read_secret(self.seat, text)
        self.squares, self.arranging = list(squares), True
        self._typed = self._swapped = False
        self._at, self._held = self.game.grid.columns, -1
        self.host.redraw()
        yield
