"""Thinking of a word for Hangman."""

from __future__ import annotations

from games.hangman.rules import word_of
from pencil.core.rng import Rng
from pencil.ui.keyboard import DONE, Speller
from pencil.ui.keys import SELECT
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_CENTRE, GREY, INK
from pencil.words import LONGEST, SHORTEST, WIDEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.hangman.rules import Rules
    from pencil.core.table import Slices


class Hide(Sheet):
    PRIVATE = True
    game: Rules

    def start(self) -> None:
        self.speller = Speller(self.screen, 58, WIDEST, marks=True)
        self._idea = ""  # the last secret that was offered, with its clue
        self._rng = Rng(self.host.random(6))
        self._typed = False

    def draft(self) -> list[Any]:
        return [self.speller.word, self.speller.at, self._typed, self._idea]

    def restore(self, draft: list[Any]) -> None:
        self.speller.word, self.speller.at, self._typed = draft[:3]
        self._idea = "".join(draft[3:])  # a draft saved by an earlier release may lack it

    def own_work(self) -> bool:
        return self._typed

    def draw(self) -> None:
        self.speller.draw()
        self._draw_preview()

    def _draw_preview(self) -> None:
        screen, word = self.screen, self.speller.word
        screen.fill(0, 20, 160, 24)
        if len(word) < SHORTEST:
            screen.text(80, 27, f"Any word of {SHORTEST} to {LONGEST} letters", GREY, AT_CENTRE)
        else:
            screen.text(80, 21, "The guesser will see", GREY, AT_CENTRE)
            pattern = self.game.opening(self.seat, word)
            spaced = " ".join(pattern)
            fits = screen.font.measure(spaced) <= 158
            screen.text(80, 34, spaced if fits else pattern, INK, AT_CENTRE)

    def prompt(self) -> str:
        return "Think of a word"

    def keys(self) -> tuple[str, str, str]:
        if not self.active:
            return "", "", ""
        action = {DONE: "Done", " ": "Space"}.get(self.speller.key, "Type")
        return action, "Undo" if self.speller.word else "", "Idea"

    def press(self, button: int) -> None:
        speller, before = self.speller, self.speller.word
        if self.work or not self.active:
            return
        if button == SELECT:
            self.instead(self._ask_for_idea, self._typed)
        elif word := speller.press(button):
            self.play(self._idea if word == word_of(self._idea) else word)
        elif speller.word != before:
            self._typed = bool(speller.word)
            self._draw_preview()

    def _ask_for_idea(self) -> None:
        self.work = self._think()

    def _think(self) -> Slices[None]:
        from games.hangman.bot import hide

        word = yield from hide(self.game, self.seat, "normal", self._rng)
        yield from self.suggest(word)

    def suggest(self, text: str) -> Slices[None]:
        yield
        self._typed, self._idea = False, text
        self.speller.set_word(word_of(text))
        self.speller.go(DONE)
        yield
        self._draw_preview()
