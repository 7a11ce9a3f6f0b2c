"""Reads a release of CircuitPython from a `.uf2` or an `.elf` file."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pencilbadge import InputError
from pencilbadge.extras import needing_extra

ROM_SIZE = 512 << 10
VECTORS = 0x4000  # the firmware begins with its vector table, just above the bootloader
OLDEST = 9

_UF2_BLOCK = struct.Struct("<8s6I476sI")
_UF2_MAGIC, _UF2_NOT_FLASH = b"UF2\nWQ]\x9e", 1
_LARGEST_FILE = 64 << 20
_BANNER = re.compile(rb"Adafruit CircuitPython ((\d+)\.[!-~]+) on [\d-]+; ([ -~]+?) with ")
_WHERE = "the PyBadge's is at circuitpython.org/board/pybadge"


@dataclass(frozen=True)
class Firmware:
    version: str
    rom: bytes  # the chip's own flash, from address 0
    functions: dict[str, int]  # their addresses; a .uf2 names none

    def vector(self, number: int) -> int:
        """0 is the first stack pointer, 1 the reset handler, and 16 the first interrupt's."""
        at = VECTORS + 4 * number
        return int.from_bytes(self.rom[at : at + 4], "little")


def _uf2_pieces(data: bytes) -> Iterator[tuple[int, bytes]]:
    for magic, flags, address, size, _, total, _, payload, _ in _UF2_BLOCK.iter_unpack(data):
        if magic != _UF2_MAGIC or total * _UF2_BLOCK.size > len(data):
            raise ValueError
        if not flags & _UF2_NOT_FLASH:
            yield address, payload[:size]


def _parse(path: Path) -> tuple[list[tuple[int, bytes]], dict[str, int]]:
    with needing_extra("chip", "--firmware"):
        import unicorn  # noqa: F401 - here, so that its lack is told before any work

        from pencilbadge.chip.elf import read_elf

    if not path.is_file():
        raise InputError(f"{path}: there is no such file; {_WHERE}")
    with path.open("rb") as file:
        data = file.read(_LARGEST_FILE)
    try:
        if data.startswith(_UF2_MAGIC):
            return list(_uf2_pieces(data)), {}
        if data.startswith(b"\x7fELF"):
            return read_elf(data)
    except (ValueError, struct.error):
        raise InputError(f"{path}: this file is damaged or cut short; get it again") from None
    raise InputError(f"{path}: this is neither a .uf2 nor an .elf file; {_WHERE}")


def load(path: Path) -> Firmware:
    pieces, functions = _parse(path)
    banner = _BANNER.search(b"".join(data for _, data in pieces))
    if not banner:
        raise InputError(f"{path}: this is not CircuitPython; {_WHERE}")
    version, major, board = (part.decode() for part in banner.groups())
    if board.lower() != "adafruit pybadge":
        raise InputError(f"{path}: this is CircuitPython for the {board}; {_WHERE}")
    if int(major) < OLDEST:
        raise InputError(f"{path}: this is CircuitPython {version}; {OLDEST} or later is needed")
    rom = bytearray(ROM_SIZE)
    for address, data in pieces:
        if address + len(data) <= ROM_SIZE:
            rom[address : address + len(data)] = data
    return Firmware(version, bytes(rom), functions)
