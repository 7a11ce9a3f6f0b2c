"""The owner's word lists: the files in `words` on the drive, and the names that matches use."""

from __future__ import annotations

from binascii import crc32

from pencil.core.game import Refused
from pencil.text import files
from pencil.words import EVERYDAY, FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pencil.store import Store
    from pencil.words.entries import Entry
    from pencil.words.reading import WordList

_LONGEST_STEM = 24  # of a list's name, which either of these and a number may follow
_COPY, _COLUMN = " copy ", " in column "
# A setting: the lists whose notes were last shown, the latest first. Each has a line of the answer
# to any question about its columns, its size, and its file's name.
_CHECKED, _MOST_CHECKED = "checked lists", 6
_MARKED_WHOLE = 4096  # bytes; see `mark`
_fetched = ["", ""]  # the last list's name and path: looking through a full folder is slow


def _name(file: str) -> str:
    name = files.name_of(file, _LONGEST_STEM) or "list"
    return name + " list" if name == EVERYDAY else name


def _namesakes(name: str) -> list[str]:
    """The files that a match would call `name`, such as both `Week 1.txt` and `week_1.csv`."""
    # Working out a name is slow, so first skip the files that lack the name's final number.
    number = name.split()[-1] if name[-1] < "a" else ""
    return sorted([file for file in files.listed(FOLDER) if number in file and _name(file) == name])


def path_of(name: str) -> str:
    """Where the list that a match calls `name` is, or "" if this drive has none."""
    if _fetched[0] == name and files.exists(_fetched[1]):
        return _fetched[1]
    stem, _, copy = name.rpartition(_COPY)
    if found := _namesakes(name)[:1]:
        return f"{FOLDER}/{found[0]}"
    found = _namesakes(stem)[int(copy) - 1 :] if stem and copy.isdigit() else []
    return f"{FOLDER}/{found[0]}" if found else ""


def open_named(name: str) -> WordList | None:
    """The list that a match calls `name`, unless this drive has none."""
    from pencil.words.reading import WordList

    stem, _, answer = name.rpartition(_COLUMN)
    path, answer = (path_of(stem), answer) if stem and answer[:1].isdigit() else (path_of(name), "")
    return WordList(path, answer) if path else None


def entries_named(name: str) -> Iterable[Entry]:
    """A list that is missing or cannot be read has none, so that a match goes on without it."""
    try:
        words = open_named(name)
        return words.entries() if words else ()
    except Refused:
        return ()


def _stamp(file: str) -> str:
    path = f"{FOLDER}/{file}"
    return f" {files.size(path)} {file}" if files.exists(path) else ""


def answer_for(store: Store, file: str) -> str | None:
    """Which column holds the words, or "". It is None if the list was not checked as it is now."""
    stamp = _stamp(file)
    for line in store.get(_CHECKED).split("\n"):
        answer = line.partition(" ")[0]
        if line == answer + stamp:
            return answer
    return None if stamp else ""


def is_new(store: Store, file: str) -> bool:
    return answer_for(store, file) is None


def note_checked(store: Store, file: str, answer: str) -> None:
    others = [line for line in store.get(_CHECKED).split("\n") if line.split(" ", 2)[2:] != [file]]
    store.set(_CHECKED, "\n".join([answer + _stamp(file)] + others[: _MOST_CHECKED - 1]))


# These functions make this module an option's `library`. A value is a file's name.


def values(store: object) -> list[str]:
    return files.text_files(FOLDER)


def shown(value: str) -> str:
    return files.title_of(value)


def recall(store: object, value: str) -> str:
    """`value`, if it is still there."""
    return value if files.exists(f"{FOLDER}/{value}") else ""


def mark(file: str, first: int = -1) -> int:
    """A number below 20**4 that stands for a list's words, however they were saved; or -1.

    Its lowest digit in base 20 stands for the first word alone. If that is not `first`, the rest
    is not read. A large list goes by its first word and its size.
    """
    from pencil.words.reading import WordList

    path, total, digit = f"{FOLDER}/{file}", 0, -1
    try:
        size = files.size(path)
        for _, word, _, _, _ in WordList(path).entries():
            total = crc32(word + b"\n", total) if word else total
            if word and digit < 0:
                digit = total % 20
                if first not in (-1, digit) or size > _MARKED_WHOLE:
                    total += size
                    break
    except Refused:
        return -1
    return total // 20 % 20**3 * 20 + digit if digit >= 0 else -1


def marked(number: int) -> str:
    for file in values(None):
        if mark(file, number % 20) == number:
            return file
    raise Refused("that code needs a word list that this badge does not have")


def fetch(store: Store | None, value: str) -> str:
    """Only a list's name goes into a match; its words stay on the drive."""
    if "." not in value:
        return value
    name = _name(value)
    if value not in (namesakes := _namesakes(name)):
        raise Refused(f"the list {shown(value)} is no longer on the drive")
    copy = namesakes.index(value)
    _fetched[:] = f"{name}{_COPY}{copy + 1}" if copy else name, f"{FOLDER}/{value}"
    answer = store and answer_for(store, value)
    return _fetched[0] + (_COLUMN + answer if answer else "")
