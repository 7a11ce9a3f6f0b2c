"""Jotto on the screen. SELECT goes round three pages: calling, guessing, and one's own grid."""

from __future__ import annotations

from games.jotto.rules import EMPTY, GUESS, JOTTO, RIGHT, UNCALLED, WRONG
from games.jotto.squares import draw_grid, draw_square
from pencil.core.game import Refused
from pencil.ui.board import Board
from pencil.ui.keyboard import DISABLED, DONE, Speller
from pencil.ui.keys import SELECT, A, B
from pencil.ui.scene import capital
from pencil.ui.sheet import Sheet
from pencil.ui.theme import (
    AT_CENTRE,
    BIG,
    BLUE,
    CROSS,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    SEAT_COLOURS,
    SILVER,
    STAR,
    WHITE,
)
from pencil.words import ALPHABET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from games.jotto.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen


CALLING, GUESSING, OWN = 0, 1, 2
_JOTTO_CUE = (0xFFC000, "W2\\2`2c2h5")


def _told(move: str, answer: str) -> str:
    if move.startswith(GUESS):
        return f"{move[len(GUESS) :]}? {'Yes!' if answer == RIGHT else 'No'}"
    return f"{move} is {'Jotto!' if answer == 'jotto' else answer}"


class View(Sheet):
    game: Rules

    def start(self) -> None:
        grid = self.game.grid
        self.board = Board(self.screen, grid, 46 - 7 * grid.columns, 30, 14)
        self.speller = Speller(self.screen, 61, self.game.length)
        self.page = CALLING
        # The seat whose notes are on the screen. Two people on one badge share this sheet.
        self._facing = self.seat
        self._hint: tuple[int, list[str]] | None = None

    def draft(self) -> list[Any] | None:
        mine = self._facing == self.seat and (self.page or self.speller.word)
        return [self.page, self.speller.word, self.speller.at] if mine else None

    def restore(self, draft: list[Any]) -> None:
        self.page, self.speller.word, self.speller.at = draft

    def own_work(self) -> bool:
        return bool(self.speller.word) and not self._hint

    def draw(self) -> None:
        if self._facing != self.seat:
            self._facing, self.page, self.speller.word = self.seat, CALLING, ""
        if self.revealed:
            _draw_revealed(self)
        elif self.page == GUESSING:
            self._draw_guessing()
        else:
            self._draw_sheet(self.seat if self.page == OWN else 3 - self.seat)

    def _draw_sheet(self, owner: int) -> None:
        screen, game, secret = self.screen, self.game, self.secrets[owner - 1]
        title = screen.font.fit(self.whose(owner) + " grid", 84)
        screen.text(43, 14, title, SEAT_COLOURS[owner - 1], AT_CENTRE)
        draw_grid(self.board, game.sheets[owner - 1], secret)
        draw_letters(screen, game.possible(owner))
        if self.page == CALLING:
            self._draw_race()
        elif secret:
            screen.text(122, 80, "Your word", PENCIL, AT_CENTRE)
            screen.text(122, 93, secret[1], RED, AT_CENTRE, BIG)

    def _draw_race(self) -> None:
        self._hint = None
        draw_race(self.screen, self.game, 3 - self._facing, self.who(3 - self._facing))

    def _draw_guessing(self) -> None:
        screen, possible = self.screen, self.game.possible(3 - self.seat)
        if self._hint:
            caption, words = fitting(self._hint[0]), "  ".join(self._hint[1])
        else:
            caption, words = "Letters left", " ".join(possible) if len(possible) < 16 else possible
        screen.text(80, 18, caption, PENCIL, AT_CENTRE)
        screen.text(80, 31, words, BLUE, AT_CENTRE)
        if wrong := self.game.guessed[2 - self.seat][-21:].split(" ")[-4:-1]:
            screen.text(80, 46, CROSS + " " + " ".join(wrong), GREY, AT_CENTRE)
        for i, letter in enumerate(ALPHABET):
            self.speller.styles[i] = 0 if letter in possible else DISABLED
        self.speller.draw()

    def _turn_to(self, page: int) -> None:
        self.page = page
        self.host.redraw()

    def begin_turn(self) -> None:
        if self._facing != self.seat:
            self.host.redraw()
        elif self.page == CALLING:
            self.board.go(self.kept.get(f"at {self.seat}", 0))

    def prompt(self) -> str:
        task = ("call a square", "guess the word", "how far have they got?")[self.page]
        if len(self.table.people()) > 1 and self.page != OWN:
            return f"{self.who(self.seat)}, {task}"
        return capital(task)

    def corner(self) -> str:
        return self.game.grid.name(self.board.at) if self.active and self.page == CALLING else ""

    def keys(self) -> tuple[str, str, str]:
        if self.revealed:
            return "", "", ""
        if self.page == GUESSING:
            rubbing = "Undo" if self.speller.word else "Back"
            return "Try" if self.speller.key == DONE else "Type", rubbing, "Mine"
        return ("Call", "", "Guess") if self.page == CALLING else ("", "Back", "Call")

    def press(self, button: int) -> None:
        speller = self.speller
        if self.revealed or self.work:
            return
        if button == SELECT:
            self._turn_to((self.page + 1) % 3)
        elif self.page == CALLING:
            if button == A:
                self.play(self.game.grid.name(self.board.at))
            else:
                self.board.press(button)
                self.kept[f"at {self.seat}"] = self.board.at
        elif button == B and (self.page == OWN or not speller.word):
            self._turn_to(CALLING)
        elif self.page == OWN:
            if button == A:
                self._turn_to(CALLING)
        elif button == A and speller.styles[speller.at] == DISABLED:
            raise Refused(f"{speller.key} is not in the word")
        elif word := speller.press(button):
            self.play(GUESS + word)

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        ours, owner = seat == self._facing, 3 - seat
        yield 0
        self.said = self._remark(seat, move, answer)
        if answer == "jotto" and ours:
            self.host.effects.play(*_JOTTO_CUE)
        elif answer != RIGHT:
            self.cue(
                "bad" if answer == WRONG and ours else "turn" if answer == "jotto" else "pencil"
            )
        if answer == WRONG and ours and not self.revealed:
            self.speller.word, self.speller.at, self._hint = "", 0, None
            self.page = CALLING
            self.screen.clear()
            self._draw_sheet(owner)
        elif answer not in (RIGHT, WRONG):
            yield from self._show_call(owner, self.game.grid.square(move), answer, ours)
        # Between two people, the sheet changes hands as soon as this ends.
        yield 1300 if len(self.table.people()) > 1 or move.startswith(GUESS) else 550

    def _show_call(self, owner: int, square: int, answer: str, ours: bool) -> Iterator[int]:
        if self.revealed:
            _draw_revealed_call(self, owner, square)
            return
        yield 0
        if self.page == (CALLING if ours else OWN):
            mark = self.game.sheets[owner - 1][square]
            draw_square(self.board, square, mark, self.secrets[owner - 1])
            if len(answer) == 1:
                rub_out(self.screen, answer, PINK)
                yield 200
                rub_out(self.screen, answer)
        if self.page == CALLING:
            yield 0
            self._draw_race()
        elif ours:
            self.host.redraw()

    def _remark(self, seat: int, move: str, answer: str) -> str:
        who = "" if seat == self._facing else self.who(seat) + ": "
        return who + _told(move, answer)

    def suggest(self, text: str) -> Slices[None]:
        count, odds = self.reason
        words = [word for _, word in odds[:3]]
        yield
        if text.startswith(GUESS):
            self.speller.word, self.speller.at = text[len(GUESS) :], len(ALPHABET)
            self._hint, self.said = (count, words), "Hint: " + text
            self._turn_to(GUESSING)
            return
        if self.page != CALLING:
            self._turn_to(CALLING)
            yield
        self.kept[f"at {self.seat}"] = self.game.grid.square(text)
        self.begin_turn()
        self.said = "Hint: call another square"
        yield from draw_hint(self.screen, count, words)

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {_told(move, answer)}"

    def summary(self) -> str:
        return _summary(self)


# The column beside a Jotto grid: the letters still possible, the race, and a hint's reason.

_X, _WIDTH = 86, 72
_MIDDLE = _X + _WIDTH // 2
_LOWER = 69  # the top of the part that a hint borrows


def _place(letter: str) -> tuple[int, int]:
    i = ALPHABET.index(letter)
    return _X + 6 + i % 7 * 10, 27 + i // 7 * 10


def draw_letters(screen: Screen, possible: str) -> None:
    screen.text(_MIDDLE, 14, "Letters left", PENCIL, AT_CENTRE)
    screen.box(_X, 24, _WIDTH, 43, SILVER, WHITE)
    for letter in ALPHABET:
        if letter in possible:
            x, y = _place(letter)
            screen.text(x, y, letter, INK, AT_CENTRE)
        else:
            rub_out(screen, letter)


def rub_out(screen: Screen, letter: str, colour: int = WHITE) -> None:
    x, y = _place(letter)
    screen.fill(x - 4, y - 1, 9, 10, colour)
    screen.fill(x - 1, y + 3, 2, 1, SILVER)


def draw_race(screen: Screen, game: Rules, seat: int, rival: str) -> None:
    """The Jottos found in `seat`'s grid, and how far `rival`, who is that seat, has come."""
    screen.fill(_X - 2, _LOWER, _WIDTH + 4, 47)
    jottos = game.sheets[seat - 1].count(JOTTO)
    screen.text(_MIDDLE, 71, STAR * jottos or "No Jotto yet", RED if jottos else GREY, AT_CENTRE)
    left, every = len(game.possible(3 - seat)), len(game.letters.rstrip(EMPTY))
    screen.text(_MIDDLE, 88, rival, PENCIL, AT_CENTRE)
    screen.text(_MIDDLE, 98, f"ruled out {every - left}", PENCIL, AT_CENTRE)
    screen.box(_X, 109, _WIDTH, 6, GREY, WHITE)
    screen.fill(_X + 1, 110, (_WIDTH - 2) * (every - left) // every, 4, ORANGE)


def fitting(count: int) -> str:
    return f"{count} words fit" if count > 1 else "1 word fits" if count else "No word I know"


def draw_hint(screen: Screen, count: int, words: list[str]) -> Slices[None]:
    screen.fill(_X - 2, _LOWER, _WIDTH + 4, 47)
    screen.text(_MIDDLE, 71, fitting(count), PENCIL, AT_CENTRE)
    for i, word in enumerate(words[:3]):
        yield
        screen.text(_MIDDLE, 84 + 10 * i, word, BLUE, AT_CENTRE)


# The end of a match of Jotto, and its review: both grids with their secrets.


def _board(view: View, seat: int) -> Board:
    grid = view.game.grid
    return Board(view.screen, grid, 80 * seat - 38 - 11 * grid.columns // 2, 30, 11)


def _draw_revealed(view: View) -> None:
    screen = view.screen
    for seat in (1, 2):
        middle, secret = 80 * seat - 38, view.secrets[seat - 1]
        title = f"{view.who(seat)}: {secret[1] if secret else '?'}"
        screen.text(
            middle - 2, 14, screen.font.fit(title, 78, 8), SEAT_COLOURS[seat - 1], AT_CENTRE
        )
        draw_grid(_board(view, seat), view.game.sheets[seat - 1], secret)


def _draw_revealed_call(view: View, owner: int, square: int) -> None:
    mark = view.game.sheets[owner - 1][square]
    draw_square(_board(view, owner), square, mark, view.secrets[owner - 1])


def _summary(view: View) -> str:
    game, finder = view.game, view.game.finder
    secret = view.secrets[2 - finder] if finder else None
    if not secret:
        words = [secret[1] for secret in view.secrets if secret]  # in one line, below who gave up
        return f"The word{'s' * (len(words) - 1)}: {' and '.join(words)}." if words else ""
    left = game.sheets[2 - finder].count(UNCALLED)
    found = f"{view.who(finder)} found {secret[1]} on turn {(game.turns + 1) // 2}"
    if finder not in view.table.people() and (own := view.secrets[finder - 1]):
        return f"{found}. Their word was {own[1]}."
    return found + (f", with {left} square{'s' * (left > 1)} still hidden." if left else ".")
