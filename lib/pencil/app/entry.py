"""Type a few letters: a name, or a match code."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.ui.keyboard import ALPHABET, SPENT, Speller
from pencil.ui.keys import START, B
from pencil.ui.scene import Scene
from pencil.ui.theme import TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App


class Entry(Scene):
    """`done(text)` is called as the scene closes. If it raises Refused, the scene stays."""

    def __init__(
        self,
        app: App,
        title: str,
        longest: int,
        done: Callable[[str], None],
        text: str = "",
        letters: str = ALPHABET,
    ) -> None:
        super().__init__(app)
        self._title, self._done = title, done
        self._speller = Speller(self.screen, 38, longest, text)
        for i, letter in enumerate(ALPHABET):
            if letter not in letters:
                self._speller.looks[i] = SPENT

    def draw(self) -> None:
        self._speller.draw()
        self._explain()

    def _explain(self) -> None:
        speller = self._speller
        self.screen.heading(self._title)
        self.screen.buttons(
            "Done" if speller.key == TICK else "Type",
            "Rub out" if speller.word else "Back",
            start="Done",
        )

    def press(self, button: int) -> None:
        speller = self._speller
        if button == B and not speller.word:
            self.app.pop()
            return
        word = speller.word if button == START else speller.press(button)
        self._explain()
        if word:
            try:
                self.accept(word)
            except Refused as reason:
                self.app.refuse(str(reason))

    def accept(self, text: str) -> None:
        self._done(text)
        self.app.pop(first=True)
