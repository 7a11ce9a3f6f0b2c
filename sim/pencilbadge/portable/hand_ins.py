"""A hand-in: one pupil's work on one list, as the end of a link. See docs/formats/site.md."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64, crc32

from pencil.store.spelling import Run
from pencilbadge import InputError

MARK = b"handin="
_FORMAT = b"1"
_ALPHABET = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
_LONGEST = 16_000  # characters


def _check(data: bytes) -> bytes:
    return crc32(data).to_bytes(4, "big")


def write(run: Run) -> str:
    data = _FORMAT + f"{run.list_id} {run.pupil}\n".encode() + bytes(run.pack()[:])
    coded = b2a_base64(data + _check(data)).rstrip(b"=\n")
    return (MARK + coded.replace(b"+", b"-").replace(b"/", b"_")).decode()


def _read(coded: bytes) -> Run:
    data = a2b_base64(coded.replace(b"-", b"+").replace(b"_", b"/") + b"=" * (-len(coded) % 4))
    if data[-4:] != _check(data[:-4]):
        raise ValueError
    if data[:1] != _FORMAT:
        raise InputError("it is from a newer Pencilbadge")
    label, _, packed = data[1:-4].partition(b"\n")
    list_id, pupil = label.decode().split(" ", 1)
    return Run(list_id, pupil, packed)


def find(text: bytes) -> tuple[list[Run], list[str]]:
    """Every hand-in in a text, such as a page of emails, and what is wrong with the rest."""
    runs, faults = [], []
    # Dropping the zeros lets through the UTF-16 that Notepad may save.
    for number, after in enumerate(text.replace(b"\0", b"").split(MARK)[1:], 1):
        after = after[:_LONGEST]
        try:
            runs.append(_read(after[: len(after) - len(after.lstrip(_ALPHABET))]))
        except ValueError:
            faults.append(f"hand-in {number} is cut short or changed; ask for it again")
        except InputError as reason:
            faults.append(f"hand-in {number} cannot be read: {reason}")
    return runs, faults
