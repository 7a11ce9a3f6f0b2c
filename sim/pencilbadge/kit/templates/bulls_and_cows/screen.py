"""The screens: `Hide` takes the secret, and `View` takes the guesses. Both type four digits."""

from pencil.core.grid import Grid
from pencil.ui.board import Board
from pencil.ui.keys import A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_CENTRE, BIG, BLUE, INK, SEAT_COLOURS

from .rules import DIGITS, LENGTH


class Hide(Sheet):
    PRIVATE = True  # so the badge is handed over between two people

    def start(self) -> None:
        self.board, self.typed = Board(self.screen, Grid(2, 3), 4, 70, 18), ""

    def draw(self) -> None:
        self.board.draw(coordinates=False)
        for square, digit in enumerate(DIGITS):
            x, y = self.board.centre(square)
            self.screen.text(x + 1, y - 3, digit, INK, AT_CENTRE)
        self.screen.text(31, 45, (self.typed + "_" * LENGTH)[:LENGTH], BLUE, AT_CENTRE, BIG)

    def begin_turn(self) -> None:
        self.board.go(self.board.at)

    def keys(self) -> tuple[str, str, str]:
        return "Type", "Undo" if self.typed else "", ""

    def press(self, button: int) -> None:
        if button in (A, B):
            digit = DIGITS[self.board.at]
            typed = self.typed[:-1] if button == B else self.typed.replace(digit, "") + digit
            self.typed = typed if len(typed) < LENGTH else ""
            if len(typed) == LENGTH:
                self.play(typed)  # here that hides the secret, and in `View` it makes a move
            self.host.redraw()
        elif self.active:
            self.board.press(button)


class View(Hide):
    def draw(self) -> None:
        super().draw()
        self.screen.text(4, 20, f"Yours: {self.secrets[self.seat - 1]}")
        for seat, tries in enumerate(self.game.tries):
            self.screen.text(64 + 49 * seat, 14, self.who(seat + 1)[:8], SEAT_COLOURS[seat])
            for row, (guess, said) in enumerate(tries):
                self.screen.text(64 + 49 * seat, 25 + 10 * row, f"{guess} {said[0]}b{said[2]}c")
