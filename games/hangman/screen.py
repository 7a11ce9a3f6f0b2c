"""Hangman on the screen: the gallows, the word and the keyboard."""

from __future__ import annotations

from games.hangman.rules import GUESSER, LINES, SETTER, WRONG, word_of
from pencil.ui.keyboard import HINTED, RIGHT_KEY, WRONG_KEY, Keyboard
from pencil.ui.keys import SELECT, A
from pencil.ui.sheet import Sheet
from pencil.ui.theme import (
    AT_CENTRE,
    BIG,
    BLUE,
    BROWN,
    GREY,
    INK,
    PENCIL,
    PINK,
    RED,
    SEA,
    SILVER,
    YELLOW,
)
from pencil.words import ALPHABET, BLANK, MARKS, unaccented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.hangman.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen
    from pencil.words.dictionary import WordSearch


_PICTURE_AT = (6, 14)
_NOTES_X, _NOTES_WIDTH = 60, 100
_MIDDLE = _NOTES_X + _NOTES_WIDTH // 2
_WORD_Y = 63


class View(Sheet):
    game: Rules

    def start(self) -> None:
        self.keyboard = Keyboard(self.screen, 78)
        self._hinted = ""
        self._rocket = self.game.options["picture"] == "rocket"
        self._word = word_of(self.secrets[SETTER - 1] or "")
        self.kept.setdefault("clue", bool(self.table.club))

    @property
    def _clued(self) -> bool:
        """Whether the clue stands in place of the notes."""
        return bool(self.game.clue and self.kept["clue"])

    def draft(self) -> int:
        return self.keyboard.at

    def restore(self, draft: int) -> None:
        self.keyboard.at = draft

    def draw(self) -> None:
        game, keyboard = self.game, self.keyboard
        self._hinted = ""
        draw_gallows(self.screen, *_PICTURE_AT, self._lines(), self._rocket)
        self._draw_notes()
        for place in range(len(game.pattern)):
            self._draw_place(place)
        for i, letter in enumerate(ALPHABET):
            right, wrong = letter in game.shown, letter in game.wrong
            keyboard.styles[i] = RIGHT_KEY if right else WRONG_KEY if wrong else 0
        keyboard.draw()
        self.screen.hide_cursor()

    def _lines(self) -> int:
        """With fewer errors allowed, the first lines are there from the start."""
        return LINES - self.game.errors + len(self.game.wrong)

    def _draw_place(self, place: int) -> None:
        pattern, word = self.game.pattern, self._word
        if pattern[place] != BLANK or not word:
            tile(self.screen, _WORD_Y, pattern, place)
        # Letters that were not guessed are shown in lower case. The word is lowered as bytes, so
        # that the desktop, like the badge, changes only A-Z.
        else:
            colours = (RED, PINK) if self.revealed else (GREY, SILVER)
            tile(self.screen, _WORD_Y, word.encode().lower().decode(), place, *colours)

    def _wipe_notes(self) -> None:
        self.screen.fill(_NOTES_X, 13, _NOTES_WIDTH, _WORD_Y - 14)

    def _draw_notes(self) -> None:
        screen, left = self.screen, LINES - self._lines()
        self._wipe_notes()
        if self._clued:
            lines = screen.wrap(self.game.clue, _NOTES_WIDTH - 2)
            if len(lines) > 5:
                lines[4:] = [screen.font.fit(" ".join(lines[4:]), _NOTES_WIDTH - 2)]
            for i, line in enumerate(lines):
                screen.text(_MIDDLE, 38 - 9 * len(lines) // 2 + 9 * i, line, BLUE, AT_CENTRE)
            return
        screen.text(_MIDDLE, 17, str(left), RED if left < 4 else INK, AT_CENTRE, BIG)
        screen.text(_MIDDLE, 35, "line left" if left == 1 else "lines left", PENCIL, AT_CENTRE)
        wrong = self.game.wrong
        screen.text(_MIDDLE, 49, " ".join(wrong) if len(wrong) < 11 else wrong, RED, AT_CENTRE)

    def begin_turn(self) -> None:
        self.keyboard.go(self.keyboard.key)

    def prompt(self) -> str:
        alone = len(self.table.people()) < 2
        return "Try a letter" if alone else f"{self.who(GUESSER)}, try a letter"

    def corner(self) -> str:
        return f"{LINES - self._lines()} left" if self._clued else ""

    def keys(self) -> tuple[str, str, str]:
        clue = self.game.clue and ("Hide clue" if self._clued else "Clue")
        return "Try" if self.seat == GUESSER else "", "", clue

    def press(self, button: int) -> None:
        if button == A:
            self.play(self.keyboard.key)
        elif button == SELECT and self.game.clue:
            self.kept["clue"] = not self._clued
            self._draw_notes()
        elif self.seat == GUESSER and not self.revealed:
            self.keyboard.press(button)

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        keyboard, own = self.keyboard, seat in self.table.people()
        yield 0
        if self._hinted:
            keyboard.mark(self._hinted, 0)
        if not own:
            self.said = f"{self.who(seat)} tries {move}"
            keyboard.go(move)
            yield 700
        keyboard.mark(move, WRONG_KEY if answer == WRONG else RIGHT_KEY)
        if answer == WRONG:
            self.said = f"There is no {move}"
            self.cue("bad" if own else "pencil")
            # A partly drawn sloping line may have pixels that the whole one lacks, so each step
            # starts from clean paper.
            for quarters in range(1, 5):
                yield 50
                self._draw_stroke(quarters)
        else:
            self.said = f"Yes, there is {'an' if move in 'AEFHILMNORSX' else 'a'} {move}"
            self.cue("good")
            for place, letter in enumerate(unaccented(answer)):
                if letter == move:
                    tile(self.screen, _WORD_Y, answer, place, INK, YELLOW)
                    yield 180
                    self._draw_place(place)
        yield 0
        if answer == WRONG or self._hinted:
            self._hinted = ""
            self._draw_notes()
        yield 300 if own else 700
        if not own:
            self.screen.hide_cursor()

    def _draw_stroke(self, quarters: int) -> None:
        x, y = _PICTURE_AT
        self.screen.fill(x, y, 50, 48)
        draw_gallows(self.screen, x, y, self._lines() - 1, self._rocket)
        stroke(self.screen, x, y, self._lines() - 1, self._rocket, quarters)

    def suggest(self, text: str) -> Slices[None]:
        reason, words = explain(text, self.reason)
        self._hinted, self.said = text, f"Hint: try {text}"
        self.keyboard.mark(text, HINTED)
        self.keyboard.go(text)
        self._wipe_notes()
        for i, line in enumerate(reason + words):
            yield
            listing = i >= len(reason)
            self.screen.text(
                _MIDDLE, 14 + 9 * i + listing, line, BLUE if listing else PENCIL, AT_CENTRE
            )

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {move} is {'wrong' if answer == WRONG else 'right'}"

    def summary(self) -> str:
        word, wrong = self._word or self.game.pattern, len(self.game.wrong)
        if self.table.match.resigned:
            return f"The word was {word}."
        gaps = self.game.pattern.count(BLANK)
        story = (
            f"{gaps} gap{'s' * (gaps > 1)} to go."
            if gaps
            else f"{wrong or 'No'} wrong letter{'s' * (wrong != 1)}."
        )
        return f"The word was {word}.\n{story}"


def explain(letter: str, fitting: WordSearch | None) -> tuple[list[str], list[str]]:
    """Why hard would try `letter`, in short lines, and a few of the words that fit."""
    if not fitting:
        return [f"{letter} is in the most", "words of this length"], []
    if not fitting.count:
        return [
            "No word that I",
            "know fits, but",
            f"{letter} suits the letters",
            "around the gaps",
        ], []
    reason = [f"{letter} is in {fitting.count_with(letter)} of {fitting.count}", "words that fit:"]
    words = [word.lower() for word in fitting.words[:3]]
    return reason if fitting.count > 1 else ["Just one word fits:"], words


# The gallows, or a rocket that leaves without the guesser: thirteen lines, in 50 by 48 pixels.

FRAME, HEAD = 6, 7  # the first six lines are timber, and line 7, from 0, is a circle
# Each line is four numbers, from x, y to x, y. A tuple for each would take twice the heap.
# Ground, post, two struts, beam, brace; rope, head, body, arms and legs.
GALLOWS = (
    0, 47, 49, 47, 11, 46, 11, 1, 2, 46, 11, 36, 20, 46, 11, 36, 10, 1, 39, 1, 11, 12, 22, 1,
    36, 2, 36, 8, 36, 14, 36, 14, 36, 20, 36, 32, 36, 22, 29, 28, 36, 22, 43, 28, 36, 32, 30, 41,
    36, 32, 42, 41,
)  # fmt: skip
# Ground, sides, base, nose; nose, window, fins and flames.
ROCKET = (
    0, 47, 49, 47, 16, 35, 16, 13, 33, 35, 33, 13, 16, 35, 33, 35, 16, 13, 25, 1, 33, 13, 25, 1,
    17, 13, 32, 13, 24, 22, 24, 22, 15, 25, 6, 40, 33, 25, 42, 40, 20, 37, 17, 44, 28, 37, 31, 44,
    24, 37, 24, 45,
)  # fmt: skip


def stroke(
    screen: Screen, x: int, y: int, line: int, rocket: bool, quarters: int = 4, colour: int = 0
) -> None:
    """One line, or its first few quarters while the pencil is still on it."""
    x1, y1, x2, y2 = (ROCKET if rocket else GALLOWS)[4 * line : 4 * line + 4]
    timber = line < FRAME or (rocket and line > HEAD)
    colour = colour or ((RED if line > HEAD else BLUE) if rocket else BROWN if timber else PENCIL)
    if line != HEAD:
        x2, y2 = x1 + (x2 - x1) * quarters // 4, y1 + (y2 - y1) * quarters // 4
        screen.line(x + x1, y + y1, x + x2, y + y2, colour, 1 + timber)
    elif quarters == 4:
        screen.circle(x + x1, y + y1, 5, colour)


def draw_gallows(screen: Screen, x: int, y: int, lines: int, rocket: bool = False) -> None:
    """Draw the first `lines` lines, over a faint outline of the timber that is still to come."""
    for line in range(lines, FRAME):
        stroke(screen, x, y, line, rocket, colour=SILVER)
    for line in range(lines):
        stroke(screen, x, y, line, rocket)


# A word as a row of tiles across the screen.


def tile(
    screen: Screen, y: int, word: str, place: int, colour: int = INK, ground: int = SEA
) -> None:
    """One letter of `word`, on the line that waits for it. A tile is 12 pixels high."""
    pitch, letter = min(14, 160 // len(word)), word[place]
    x = 81 - len(word) * pitch // 2 + place * pitch
    if letter not in MARKS:
        screen.fill(x, y, pitch - 2, 11, ground)
        screen.fill(x, y + 11, pitch - 2, 1, PENCIL)
    if letter != BLANK:  # an accented letter stands lower, to keep its accent on the tile
        screen.text(x + (pitch - 2) // 2, y + 2 + (letter > "~"), letter, colour, AT_CENTRE)


def draw_tiles(screen: Screen, y: int, word: str) -> None:
    for place in range(len(word)):
        tile(screen, y, word, place)
