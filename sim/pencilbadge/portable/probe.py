"""Reads the running firmware as an onlooker would: which screen it is, and what is written there.

Text on the canvas is only pixels, so the probe notes each piece as it is written or rubbed out.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

_WIDTH, _HEIGHT, _TOP, _BOTTOM = 160, 128, 12, 117
# The font's own signs, as words or as the nearest characters.
_SIGNS = {"\x10": "(A)", "\x11": "(B)", "\x12": "(SELECT)", "\x14": "(START)", "\x17": "(PAD)"}
_SIGNS |= {"\x13": "", "\x15": "", "\x16": "", "\x7f": "(not saving)"}
_SIGNS |= {chr(0x18 + i): sign for i, sign in enumerate("◀▶▲▼✓★•✗")}


def in_words(text: str) -> str:
    """With the font's own signs spelled out."""
    return "".join([_SIGNS.get(character, character) for character in text])


class Writing:
    """One line of text, and the rectangle that its ink covers."""

    def __init__(self, text: str, left: int, top: int, right: int, bottom: int) -> None:
        self.text, self.left, self.top, self.right, self.bottom = text, left, top, right, bottom
        self.damaged = False  # partly rubbed out

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Writing) and self.__dict__ == other.__dict__

    def __repr__(self) -> str:
        return f"{self.text!r} at {self.left}, {self.top} to {self.right}, {self.bottom}"

    def meets(self, left: int, top: int, right: int, bottom: int) -> bool:
        return self.left < right and left < self.right and self.top < bottom and top < self.bottom

    def within(self, left: int, top: int, right: int, bottom: int) -> bool:
        return (
            left <= self.left and self.right <= right and top <= self.top and self.bottom <= bottom
        )


def _writing(font: Any, text: str, x: int, y: int, align: int = 0, size: int = 1) -> Writing:
    scale = max(size, 1)
    width = font.measure(text, size == 0) * scale
    height = 5 if size == 0 else 9 if set(text) & set("gjpqy") else 7
    x -= (width - 1) * align // 2
    return Writing(text, x, y, x + width - scale, y + height * scale)


class Probe:
    def __init__(self, badge: Any) -> None:
        """`badge` is the simulator's or the site's, with `main`, `modules` and `on_import`."""
        self._badge = badge
        self._written: list[Writing] = []
        badge.on_import.append(self._imported)

    def _imported(self, name: str, module: ModuleType) -> None:
        if name != "pencil.ui.canvas":
            return
        canvas = module.Canvas
        write, fill = canvas.text, canvas.fill

        def noted_text(
            this: Any, x: int, y: int, text: str, colour: int = 11, align: int = 0, size: int = 1
        ) -> Any:
            if text.strip(" "):
                new = _writing(this.font, text, x, y, align, size)
                self._written = [old for old in self._written if old != new] + [new]
            return write(this, x, y, text, colour, align, size)

        def noted_fill(this: Any, x: int, y: int, width: int, height: int, colour: int = 0) -> None:
            box = x, y, x + width, y + height
            if hit := [old for old in self._written if old.meets(*box)]:
                for old in hit:
                    # A rule one pixel thick strikes a text out or underlines it.
                    old.damaged |= min(width, height) > 1
                self._written = [old for old in self._written if not old.within(*box)]
            fill(this, x, y, width, height, colour)

        canvas.text, canvas.fill = noted_text, noted_fill

    @property
    def app(self) -> Any:
        """The firmware's App, or None before it has opened a scene."""
        app = getattr(self._badge.main, "app", None)
        return app if app and app.scenes else None

    @property
    def scene(self) -> Any:
        return self.app and self.app.scenes[-1]

    @property
    def table(self) -> Any:
        """The firmware's `Table` for the match in hand, if there is one."""
        badge = self._badge
        scenes = getattr(getattr(badge.main, "app", None), "scenes", ()) if badge.running else ()
        return next((scene.table for scene in scenes if getattr(scene, "table", None)), None)

    @property
    def screen(self) -> str:
        """The scene's class in lower case, but "play" for every scene that shows the board."""
        if not self.app:
            return "unwired" if self._written else ""
        name = type(self.scene).__name__.lower().replace("scene", "")
        return "play" if name in ("audit", "finalboard") else name

    @property
    def chosen_row(self) -> str:
        """The row of a menu that is highlighted, with its value."""
        menu: Any = getattr(self.scene, "menu", None)
        if not hasattr(menu, "names") or menu.row >= len(menu.names):
            return ""
        return f"{menu.title(menu.row)} {menu.values[menu.row]}".strip()

    @property
    def idle(self) -> bool:
        """Whether nothing more will happen without a person, or another badge."""
        app = getattr(self._badge.main, "app", None)
        return (
            not app.busy
            if app
            else "pencil.runtime.app" not in self._badge.modules or bool(self._written)
        )

    @property
    def writings(self) -> list[Writing]:
        """In reading order."""
        return sorted(self._written, key=lambda each: (min(each.top, _BOTTOM), each.left))

    @property
    def text(self) -> list[str]:
        signs, labels = _SIGNS.copy(), self.app.hardware.labels if self.app else ""
        held = labels[2:3].strip() or "S"
        for sign, label in zip("\x10\x11\x12\x14", labels):
            if label != " ":
                signs[sign] = f"(HOLD {held})" if label == "\0" else f"({label})"
        return ["".join([signs.get(c, c) for c in each.text]) for each in self.writings]

    @property
    def faults(self) -> list[str]:
        """Text that is off the screen, across a bar, partly rubbed out, or over other text."""
        found, writings = [], self.writings
        bands = ((0, _TOP), (_TOP, _BOTTOM), (_BOTTOM, _HEIGHT))
        for i, each in enumerate(writings):
            if not any(each.within(0, top, _WIDTH, bottom) for top, bottom in bands):
                found.append(f"{each} does not fit")
            if each.top >= _BOTTOM and each.text.endswith(".."):
                found.append(f"{each} is cut short, since the button bar is too full")
            if each.damaged:
                found.append(f"{each} is partly rubbed out")
            box = each.left, each.top, each.right, each.bottom
            found += [f"{each} overlaps {other}" for other in writings[:i] if other.meets(*box)]
        return found
