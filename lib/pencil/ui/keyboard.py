"""The on-screen keyboard. It wraps both ways, so no key is more than five steps from another."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.ui.keys import A, B, step
from pencil.ui.theme import AT_CENTRE, BLUE, GREEN, GREY, PENCIL, RED, SILVER, TICK, WHITE, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
DONE = TICK  # the key after Z
WITH_MARKS = "ABCDEFGHI JKLMNOPQR-STUVWXYZ'" + DONE
# How a key looks: plain, struck out in grey, underlined in green, struck out in red, highlighted.
PLAIN, DISABLED, RIGHT_KEY, WRONG_KEY, HINTED = 0, 1, 2, 3, 4


class Keyboard:
    """Three rows of `keys`. `styles` holds how each is drawn."""

    def __init__(self, screen: Screen, y: int, keys: str = ALPHABET) -> None:
        self.screen = screen
        self.keys, self.columns = keys, (len(keys) + 2) // 3
        self.styles = bytearray(3 * self.columns)
        self.at = 0
        self._width, self._height = 156 // self.columns, 13
        self.x, self.y = 80 - self.columns * self._width // 2, y

    @property
    def key(self) -> str:
        return self.keys[self.at]

    def _corner(self, index: int) -> tuple[int, int]:
        row, column = index // self.columns, index % self.columns
        return self.x + column * self._width, self.y + row * self._height

    def draw(self) -> None:
        for index in range(len(self.keys)):
            self._draw_key(index)
        self.go(self.key)

    def _draw_key(self, index: int) -> None:
        screen, style = self.screen, self.styles[index]
        (x, y), width, height = self._corner(index), self._width - 1, self._height - 1
        face = SILVER if style in (DISABLED, WRONG_KEY) else YELLOW if style == HINTED else WHITE
        screen.box(x, y, width, height, SILVER, face)
        key = self.keys[index]
        colour = GREEN if key == DONE else (PENCIL, GREY, GREEN, GREY, PENCIL)[style]
        screen.text(x + width // 2, y + (height - 7) // 2, key, colour, AT_CENTRE)
        if key == " ":
            screen.sprite(x + 3, y + 6, 8, b"K......KK......KKKKKKKKK")
        elif style in (DISABLED, WRONG_KEY):
            screen.line(
                x + 2, y + height - 2, x + width - 3, y + 1, GREY if style == DISABLED else RED
            )
        elif style:
            screen.fill(x, y + height - 2, width, 2, GREEN if style == RIGHT_KEY else PENCIL)

    def mark(self, letter: str, style: int) -> None:
        index = self.keys.index(letter)
        if self.styles[index] != style:
            self.styles[index] = style
            self._draw_key(index)

    def go(self, key: str) -> None:
        self.at = self.keys.index(key)
        x, y = self._corner(self.at)
        self.screen.cursor(x, y, self._width - 1, self._height - 1)

    def press(self, button: int) -> str:
        """Follow the d-pad. Returns the key that A pressed, or ""."""
        if button == A:
            return self.key
        at = step(self.at, button, 3, self.columns)
        self.go(self.keys[at if at < len(self.keys) else step(at, button, 3, self.columns)])
        return ""


class Speller(Keyboard):
    """A keyboard, 54 pixels high with the line of up to `longest` letters that it types."""

    def __init__(
        self, screen: Screen, y: int, longest: int, word: str = "", marks: bool = False
    ) -> None:
        super().__init__(screen, y + 16, WITH_MARKS if marks else ALPHABET + DONE)
        self.longest = longest
        self.word = word

    def draw(self) -> None:
        super().draw()
        for index in range(self.longest):
            self._draw_place(index)

    def _draw_place(self, index: int) -> None:
        pitch = min(14, 160 // self.longest)
        x, y = 81 - self.longest * pitch // 2 + index * pitch, self.y - 16
        self.screen.fill(x, y - 2, pitch - 2, 12)  # from above, where an accent may be
        self.screen.fill(x, y + 10, pitch - 2, 1, GREY)
        self.screen.text(x + pitch // 2 - 1, y + 1, self.word[index : index + 1], BLUE, AT_CENTRE)

    def set_word(self, word: str) -> None:
        """Show `word`, and go to the key that ends it if it can be no longer."""
        before, self.word = self.word, word
        for index in range(max(len(word), len(before))):
            if word[index : index + 1] != before[index : index + 1]:
                self._draw_place(index)
        if len(word) == self.longest:
            self.go(DONE)

    def done(self) -> str:
        if not self.word:
            raise Refused("type some letters first")
        return self.word

    def press(self, button: int) -> str:
        """A types, or is refused, and B rubs out. Returns the word on the last key."""
        key = super().press(button)
        if key == DONE:
            return self.done()
        if key and self.styles[self.at] == DISABLED:
            raise Refused(f"{key} cannot be used here")
        if key and len(self.word) == self.longest:
            raise Refused(f"no more than {self.longest} letters")
        if key:
            self.set_word(self.word + key)
        elif button == B:
            self.set_word(self.word[:-1])
        return ""
