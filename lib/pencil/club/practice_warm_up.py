"""A warm-up for a round of practice: guessing its words by letters. It is not saved or scored."""

from __future__ import annotations

from pencil.club.practice_cards import Result, draw_card, draw_prompt
from pencil.text import latin
from pencil.ui.keyboard import ALPHABET, RIGHT_KEY, WRONG_KEY, Keyboard
from pencil.ui.keys import A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import BLUE, GREEN, INK, PENCIL, RED
from pencil.words.clues import hidden_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.practice import Round
    from pencil.runtime.app import App

_LIVES = 6  # wrong letters, at which a word is lost


class WarmUp(Scene):
    def __init__(self, app: App, round_: Round) -> None:
        super().__init__(app)
        self.app, self.round = app, round_
        self._words = round_.untried() or round_.words
        self._at = self._found = 0
        self._take_word()

    def _take_word(self) -> None:
        self.word = self._words[self._at]
        self._letters = latin.plain(self.word).upper()  # a plain letter finds accented ones too
        self._unfound, self._lives = set(self._letters).intersection(ALPHABET), _LIVES
        self.keyboard = Keyboard(self.screen, 78)

    def draw(self) -> None:
        clue = hidden_in(self.round.clue(self.word), self.word)
        draw_prompt(self.screen, clue or "Find the word.", BLUE if clue else PENCIL)
        self.keyboard.draw()
        self._draw_word()

    def _draw_word(self) -> None:
        screen, place = self.screen, f"{self._at + 1} of {len(self._words)}"
        if self._lives and self._unfound:
            pairs = zip(self.word, self._letters)
            pattern = ["_" if plain in self._unfound else letter for letter, plain in pairs]
            draw_card(screen, (" " if len(pattern) < 17 else "").join(pattern), INK)
            screen.heading(f"{self._lives} {'lives' if self._lives > 1 else 'life'} left", place)
            screen.buttons("Try", "Stop")
        else:
            draw_card(screen, self.word, GREEN if self._lives else RED)
            screen.heading("You found it!" if self._lives else "Not this time", place)
            screen.buttons("Next", "Stop")
            screen.hide_cursor()

    def press(self, button: int) -> None:
        keyboard = self.keyboard
        if button == B:
            self.app.leave()
        elif not (self._lives and self._unfound):
            if button == A:
                self._next()
        elif (letter := keyboard.press(button)) and not keyboard.styles[keyboard.at]:
            right = letter in self._unfound
            self._unfound.discard(letter)
            self._lives -= not right
            keyboard.mark(letter, RIGHT_KEY if right else WRONG_KEY)
            self.host.effects.cue("good" if right else "bad")
            self.screen.send()
            self._draw_word()

    def _next(self) -> None:
        self._at, self._found = self._at + 1, self._found + bool(self._lives)
        found, count = self._found, len(self._words)
        if self._at < count:
            self._take_word()
            self.host.redraw()
        else:
            self.give_way(Result(self.app, self.round, found, count, 2 * found > count))
