"""Records all that a simulated badge's firmware was told, so that the VM can live it again."""

import struct
from dataclasses import dataclass, field
from types import ModuleType

from pencilbadge.machine.badge import Badge

_LETTERS = {
    "ticks": b"t",
    "key": b"k",
    "queued": b"q",
    "waiting": b"w",
    "read": b"r",
    "connected": b"c",
    "analog": b"a",
    "usb": b"u",
    "urandom": b"x",
}


@dataclass
class Tape:
    files: dict[str, bytes]  # the owner's and the save, as they were at power-on
    data: bytearray = field(default_factory=bytearray)
    payloads: bytearray = field(default_factory=bytearray)
    weighed: list[int] = field(default_factory=list)  # what the caller called each weighing


class Recorder:
    def __init__(self, badge: Badge) -> None:
        self._badge, self._tape = badge, Tape({})
        badge.on_sleep.append(self._end_pass)
        badge.on_import.append(self._imported)

    def start(self, files: dict[str, bytes]) -> Tape:
        """Call it before the badge runs."""
        self._tape, self._badge.tape = Tape(files), []
        return self._tape

    def stop(self) -> None:
        self._badge.tape = None

    def weigh(self, name: int) -> None:
        """Have the heap weighed during the sleep that the badge is in."""
        if self._badge.tape is not None:
            self._tape.data[-1] = 1
            self._tape.weighed.append(name)

    def _imported(self, name: str, module: ModuleType) -> None:
        if name == "pencil.runtime.app" and self._tape.data:
            self.stop()  # this is a reload, which the VM cannot follow

    def _end_pass(self) -> None:
        told, tape = self._badge.tape, self._tape
        if told is None:
            return
        for kind, value in told:
            if kind == "key":
                value = value[0] << 2 | value[1] << 1 | 1 if value else 0
            elif isinstance(value, bytes):
                tape.payloads += value
                value = len(value)
            tape.data += struct.pack("<cI", _LETTERS[kind], value)
        tape.data += b"s\0\0\0\0"
        told.clear()
