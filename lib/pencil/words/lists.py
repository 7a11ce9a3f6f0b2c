"""The owner's word lists: the files in `words` on the drive, and the names that matches use."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.text import files
from pencil.words import EVERYDAY, FOLDER, LONGEST_LIST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store

_COPY = " copy "
_SEEN = "seen list"  # the setting that names the last list whose notes were shown
_fetched = ["", ""]  # the last list's name and path: looking through a full folder is slow


def _name(file: str) -> str:
    name = files.name_of(file, LONGEST_LIST_NAME - len(_COPY) - 2) or "list"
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


# These functions make this module an option's `library`. A value is a file's name.


def values(store: object) -> list[str]:
    return files.text_files(FOLDER)


def shown(value: str) -> str:
    return files.title_of(value)


def recall(store: object, value: str) -> str:
    """`value`, if it is still there."""
    return value if files.exists(f"{FOLDER}/{value}") else ""


def is_new(store: Store, file: str, seen: bool = False) -> bool:
    """Whether this is not the list whose notes were last shown. With `seen`, it now is."""
    path = f"{FOLDER}/{file}"
    mark = f"{files.size(path)} {file}" if files.exists(path) else ""
    if seen:
        store.set(_SEEN, mark)
    return bool(mark) and mark != store.get(_SEEN)


def mark(value: str) -> int:
    """What a match code holds of a list, or -1."""
    from pencil.words import sampling

    return sampling.mark(value)


def marked(number: int) -> str:
    from pencil.words import sampling

    for file in values(None):
        if sampling.mark(file, number % 20) == number:
            return file
    raise Refused("that code needs a word list that this badge does not have")


def fetch(store: object, value: str) -> str:
    """Only a list's name goes into a match; its words stay on the drive."""
    if "." not in value:
        return value
    name = _name(value)
    if value not in (namesakes := _namesakes(name)):
        raise Refused(f"the list {shown(value)} is no longer on the drive")
    copy = namesakes.index(value)
    _fetched[:] = f"{name}{_COPY}{copy + 1}" if copy else name, f"{FOLDER}/{value}"
    return _fetched[0]
