"""Opened from a word game's set-up: what the badge makes of the chosen list."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.ui.keys import B
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREY
from pencil.words import lists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.main import App

_MOST_FAULTS = 12
_HOW = (
    "These are the badge's own words. To add yours, put a text file in a folder called words"
    " on the CIRCUITPY drive, one word on each line."
)


class WordList(Scene):
    """It reads the file a word at a time, and then gives way to a note."""

    busy = True

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self._name = name
        self._reading = self._read()

    def draw(self) -> None:
        self.screen.heading(self._name)
        self.screen.buttons(b="Back")
        self.screen.text(80, 60, "Reading...", GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        if button == B:
            self.close()

    def tick(self) -> None:
        if text := next(self._reading):
            self.close()
            self.app.ask(self._name, text)

    def _read(self) -> Iterator[str]:
        """Yields "" until it has the report."""
        path, words, unused = lists.path_of(self._name), 0, 0
        if not path:
            yield _HOW
        faults = []
        try:
            for number, word, reason in lists.read(path):
                words += bool(word and not reason)
                unused += bool(reason)
                if reason and unused <= _MOST_FAULTS:
                    shown = self.screen.font.fit(lists.fold(word[:20]), 90)
                    faults.append(f"Line {number}: {shown} {reason}.")
                yield ""
        except Refused as reason:
            faults.append(f"Reading stopped: {reason}.")
        if unused > _MOST_FAULTS:
            faults.append(f"And {unused - _MOST_FAULTS} more: pencilbadge check names them all.")
        yield "\n".join([f"{words} word{'' if words == 1 else 's'} can be used."] + faults)
