"""Tells a save cut short from a damaged file, and mends either. See docs/formats/saves.md.

A save was cut short if the newest document is not whole, or if one header is illegible where a
write could have been. That slot is emptied in place. Anything else is damage: a file of the wrong
length, a needed document that is not whole, or more lost headers than one power cut explains. The
whole documents are then copied to a new file, and the old one is kept as `damaged-N.sav`.

Some damage cannot be told from a power cut: any to the newest document, and, once every slot has
been used, one lost header of a document that the settings do not list. If such documents lie in the
last slots used of a newer file, they can be wiped unnoticed.
"""

from __future__ import annotations

import struct
from binascii import crc32

from pencil.store.keys import ASIDE, CLOSED, HISTORY
from pencil.store.slots import BLOCK, FORMAT, HEAD, HEADER, MAGIC, SIZE, SLOTS, start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.store import Store
    from pencil.store.slots import Slots


def _legible(header: bytes) -> tuple[int, bytes] | None:
    """The serial and key in a header that has at most one bit wrong."""
    if len(header) == HEAD and (header[:2] == b"PB" or header[2:4] == b"SV"):
        for bit in range(8 * HEAD, -1, -1):
            tried = bytearray(header + b"\0")
            tried[bit >> 3] ^= 1 << (bit & 7)
            if tried[36:HEAD] == struct.pack("<I", crc32(tried[:36])):
                serial, key = struct.unpack(HEADER, tried[:36])[3:]
                return serial, key.rstrip(b"\0")
    return None


def examine(store: Store) -> tuple[str, list[int]]:
    """What is wrong with the file, if anything, and otherwise the slots that a power cut tore."""
    slots = store.slots
    read, keys = slots.disk.read, slots.keys
    if read(SIZE, 1):
        return "it is longer than a save file", []
    whole = [slots.serials[slot] for slot in range(SLOTS) if keys[slot]]
    headers = {slot: read(start(slot), HEAD) for slot in range(SLOTS) if not keys[slot]}
    marked = [slot for slot in headers if any(headers[slot])]
    if not read(SIZE - 1, 1):
        return "it is cut short" if whole or marked or any(read(0, HEAD)) else "", []
    torn, unknown = [], []
    for slot in sorted(headers):
        if not (found := _legible(headers[slot])):
            unknown.append(slot)
        elif found[0] > max([0] + whole):
            torn.append(slot)
        elif found[0] and found[0] not in whole and _mattered(store, *found):
            return "a save in it is spoilt", []
    if len(unknown) == SLOTS and 1 in marked:  # a new file has this one blank
        return "nothing in it is a save", []
    # Slots are first used in order, so what follows the last may be a deleted file's leavings.
    last = max([-1] + [slot for slot in range(SLOTS) if slot not in unknown])
    holes = [slot for slot in unknown if slot < last or last == SLOTS - 2]
    missing = [serial for serial in store.pinned if serial not in whole]
    vacant = _vacant()[:HEAD]
    scarred = any(headers[slot] != vacant for slot in marked)
    spoilt = len(holes) > 1 or (holes and last < SLOTS - 2)
    if spoilt or (missing and (holes or scarred)):
        return "some saves in it are spoilt", []
    return "", torn + [slot for slot in holes if slot in marked and slot < last]


def _mattered(store: Store, serial: int, key: bytes) -> bool:
    slots = store.slots
    later = [s for s in range(SLOTS) if slots.keys[s].encode() == key and slots.serials[s] > serial]
    closed = int(store.get(CLOSED + "".join(map(chr, key)), "0"))
    return serial in store.pinned or not (later or serial <= closed)


def judge(store: Store) -> tuple[str, list[int]]:
    """As `examine`, but as the file was before anything was written."""
    store.harm = store.harm or examine(store)
    return store.harm


def _vacant() -> bytes:
    """The first block of a slot that was emptied on purpose, and so is no sign of harm."""
    header = struct.pack(HEADER, MAGIC, FORMAT, HEAD + 4, 0, b"")
    return header + struct.pack("<I", crc32(header)) + bytes(BLOCK - HEAD)


def _rescued(slots: Slots) -> Iterator[tuple[int, bytes]]:
    """The blocks of a file that has only the whole documents, and where each goes."""
    read = slots.disk.read
    for slot in range(SLOTS):
        first = start(slot)
        if slots.keys[slot]:
            for at in range(first, first + struct.unpack("<H", read(first + 6, 2))[0], BLOCK):
                block = read(at, BLOCK)
                yield at, block + bytes(BLOCK - len(block))
        else:
            yield first, _vacant()


def mend(store: Store) -> Iterator[bool]:
    """Call before the first write. A tear is rubbed out in place, which spares the directory."""
    slots = store.slots
    fault, torn = judge(store)
    if fault:
        slots.disk.renew(_rescued(slots))
        slots.scan()
        forget_missing(store)
    for slot in torn:
        slots.disk.take(SIZE)
        slots.disk.write(start(slot), _vacant())
        slots.serials[slot] = 0  # so that it is the next to be used
        yield True
        slots.disk.sync()
    slots.odd = False


def forget_missing(store: Store) -> None:
    """Strike off the lists any match that is gone."""
    there = store.slots.serials + [document[1] for document in store.queue]
    for key in (HISTORY, ASIDE):
        store.strike(key, [serial for serial in store.serials(key) if serial not in there])
