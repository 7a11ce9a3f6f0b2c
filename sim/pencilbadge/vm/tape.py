"""Records all that an emulated badge's firmware was told, so that the VM can live it again."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from types import ModuleType
from typing import Any

from pencil.store.slots import FILE
from pencilbadge.machine.badge import Badge

_LETTERS = {
    "ticks": b"t",
    "key": b"k",
    "stick": b"j",
    "waiting": b"w",
    "read": b"r",
    "connected": b"c",
    "usb": b"u",
    "urandom": b"x",
}

_PIXELS: dict[str, Callable[..., int]] = {
    "fill_region": lambda _, x1, y1, x2, y2, value: (x2 - x1) * (y2 - y1),
    "blit": lambda *_, x1, y1, x2, y2, **skips: 2 * (x2 - x1) * (y2 - y1),
    "arrayblit": lambda _, data, *place: len(data),
    "draw_line": lambda _, x1, y1, x2, y2, value: max(abs(x2 - x1), abs(y2 - y1)) + 1,
    "draw_circle": lambda _, x, y, radius, value: 6 * radius,
}


@dataclass(slots=True)
class Pass:
    """One turn of the firmware's loop."""

    screen: str
    button: bool  # it acted on one
    whole: bool  # it drew a whole new screen, or a new page of a menu
    drawn: int  # pixels that `bitmaptools` read or wrote
    pixels: int  # sent to the display
    part: str  # of the script


@dataclass
class Tape:
    board: str
    files: dict[str, bytes]  # the owner's, as they were at power-on
    data: bytearray = field(default_factory=bytearray)
    payloads: bytearray = field(default_factory=bytearray)
    passes: list[Pass] = field(default_factory=list)
    modules: set[str] = field(default_factory=set)
    depth: int = 0  # of Python calls, at their deepest
    saved: bytes = b""  # the save file at the end


class Recorder:
    """Attach it to a badge that has not yet run."""

    def __init__(self, badge: Badge, files: dict[str, bytes]) -> None:
        self.tape = Tape(badge.board, files)
        self.part = "boot"
        self.weigh = False  # set it to have the live heap weighed at the next sleep
        self._badge, self._dirtied, self._drawn = badge, 0, 0
        self._seen: set[str] = set()
        badge.tape, badge.deepest = [], 0
        badge.on_import.append(self._imported)
        badge.on_sleep.append(self._end_pass)

    def stop_counting_calls(self) -> None:
        self._badge.deepest = None

    def break_randomness(self) -> None:
        """Make the next `os.urandom` fail, here and on the VM, so that the firmware crashes."""
        badge, taped = self._badge, self._badge.taped

        def failing(kind: str, value: Any) -> Any:
            if kind != "urandom":
                return taped(kind, value)
            del badge.taped
            taped(kind, b"")
            raise OSError("on purpose")

        badge.taped = failing  # type: ignore[method-assign]

    def finish(self) -> None:
        self.tape.depth = self._badge.deepest or 0
        self.tape.saved = (self._badge.drive.folder / FILE).read_bytes()

    def _imported(self, name: str, module: ModuleType) -> None:
        self.tape.modules.add(name)
        for tool in _PIXELS.keys() & vars(module).keys():
            setattr(module, tool, partial(self._draw, getattr(module, tool), _PIXELS[tool]))
        if name == "pencil.ui.screen":
            self._watch(module.Screen, "clear", "whole")
        elif name == "pencil.ui.menu":
            self._watch(module.Menu, "_lay_out", "whole")
        elif name == "pencil.badge":
            self._watch(module.Buttons, "_press", "button")

    def _draw(self, tool: Any, pixels: Callable[..., int], *given: Any, **named: Any) -> None:
        self._drawn += pixels(*given, **named)
        tool(*given, **named)

    def _watch(self, owner: type, method: str, note: str) -> None:
        original = getattr(owner, method)

        def watched(*arguments: Any) -> Any:
            self._seen.add(note)
            return original(*arguments)

        setattr(owner, method, watched)

    def _end_pass(self) -> None:
        badge, data = self._badge, self.tape.data
        assert badge.tape is not None
        for kind, value in badge.tape:
            if kind == "key":
                value = value[0] << 2 | value[1] << 1 | 1 if value else 0
            payload = value if isinstance(value, bytes) else None
            data += struct.pack("<cI", _LETTERS[kind], value if payload is None else len(payload))
            self.tape.payloads += payload or b""
        badge.tape.clear()
        data += struct.pack("<cI", b"s", self.weigh)
        seen, pixels = self._seen, badge.dirtied - self._dirtied
        self.tape.passes.append(
            Pass(
                badge.probe.screen,
                "button" in seen,
                "whole" in seen,
                self._drawn,
                pixels,
                self.part,
            )
        )
        self._seen, self._dirtied, self._drawn, self.weigh = set(), badge.dirtied, 0, False
