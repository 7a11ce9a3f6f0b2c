"""Type a few letters: a name, or a match code."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.ui.keyboard import ALPHABET, DISABLED, Speller
from pencil.ui.keys import START, B
from pencil.ui.scene import Scene
from pencil.ui.theme import TICK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.scene import Host


class Entry(Scene):
    """`done(text)` is called as the scene closes. If it raises Refused, the scene stays."""

    def __init__(
        self,
        host: Host,
        title: str,
        longest: int,
        done: Callable[[str], None],
        text: str = "",
        letters: str = ALPHABET,
    ) -> None:
        super().__init__(host)
        self._title, self._done = title, done
        self.speller = Speller(self.screen, 38, longest, text)
        for i, letter in enumerate(ALPHABET):
            if letter not in letters:
                self.speller.styles[i] = DISABLED

    def draw(self) -> None:
        self.speller.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        speller = self.speller
        self.screen.heading(self._title)
        self.screen.buttons(
            "Done" if speller.key == TICK else "Type",
            "Undo" if speller.word else "Back",
            start="Done",
        )

    def press(self, button: int) -> None:
        speller = self.speller
        if button == B and not speller.word:
            self.close()
            return
        try:
            word = speller.done() if button == START else speller.press(button)
            self._update_bars()
            if word:
                self.accept(word)
        except Refused as reason:
            self.host.refuse(str(reason))

    def accept(self, text: str) -> None:
        self._done(text)
        self.close()
