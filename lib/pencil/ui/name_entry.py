"""Type a person's name, which may have accents, spaces and digits."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.table import LONGEST_NAME
from pencil.text import latin
from pencil.ui.entry import Entry
from pencil.ui.keyboard import DONE, Keyboard, Speller
from pencil.ui.keys import SELECT
from pencil.ui.theme import AT_CENTRE, INK, SIGN_SELECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.ui.scene import Host

_KEYS = "ABCDEFGHI 0123" "JKLMNOPQR-4567" "STUVWXYZ'.89" + DONE  # fmt: skip
_BEFORE_A_CAPITAL = " -'."
_LAST_ACCENTED = 0x17F  # the last code point of Europe's letters


def _next_accent(letter: str) -> str:
    """The same letter with its next accent, and after the last with none."""
    plain = latin.parts(ord(letter))[0]
    for code in range(max(ord(letter) + 1, 0xC0), _LAST_ACCENTED + 1):
        if latin.parts(code)[0] == plain:
            return chr(code)
    return chr(plain)


class _NameSpeller(Speller):
    """It begins each word with a capital."""

    def set_word(self, word: str) -> None:
        if len(word) > len(self.word) and self.word[-1:] not in _BEFORE_A_CAPITAL:
            word = self.word + word[-1].lower()
        super().set_word(word)

    def done(self) -> str:
        name = " ".join(self.word.split())
        if not latin.plain(name)[:1].isalpha():
            raise Refused("begin with a letter")
        return name


class NameEntry(Entry):
    def __init__(self, host: Host, done: Callable[[str], None], text: str = "") -> None:
        super().__init__(host, "Your name", LONGEST_NAME, done)
        self.speller = _NameSpeller(self.screen, 32, LONGEST_NAME, text)
        Keyboard.__init__(self.speller, self.screen, self.speller.y, _KEYS)

    def draw(self) -> None:
        super().draw()
        self.screen.text(80, 98, SIGN_SELECT + " accents the last letter", INK, AT_CENTRE)

    def press(self, button: int) -> None:
        word = self.speller.word
        if button == SELECT and word:
            self.speller.set_word(word[:-1] + _next_accent(word[-1]))
        else:
            super().press(button)
