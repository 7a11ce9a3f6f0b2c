"""What the built-in types of CircuitPython 9.0.0, the oldest that is supported, refuse.

Each check is given the values that an operation is about to meet, and raises if the device
would. `rewriting.py` has the simulator call them; a test also calls them with a sample of each
type that mypy infers, which reaches the lines that no test runs.
"""

import functools
import io
from array import array
from collections.abc import Callable
from typing import Any, NoReturn

_TEXT = """center count endswith find format index isalpha isdigit islower isspace isupper join
lower lstrip partition replace rfind rindex rpartition rsplit rstrip split splitlines startswith
strip upper """
_SET = "copy difference intersection isdisjoint issubset issuperset symmetric_difference union "
_FILE = "close flush read readinto readline readlines seek tell write"
_MEMBERS: dict[type, str] = {
    str: _TEXT + "encode",
    bytes: _TEXT + "decode fromhex hex",
    bytearray: _TEXT + "append decode extend fromhex hex",
    memoryview: "cast hex",
    array: "append extend",
    bool: "",
    int: "bit_length from_bytes to_bytes",
    float: "",
    tuple: "count index",
    range: "start step stop",
    frozenset: _SET,
    set: _SET + "add clear difference_update discard intersection_update pop remove "
    "symmetric_difference_update update",
    io.FileIO: _FILE,
    io.TextIOWrapper: _FILE,
}
_LACKING = {
    kind: {name for name in dir(kind) if name[0] != "_"} - set(members.split())
    for kind, members in _MEMBERS.items()
}
_LACKING[tuple] |= {"_asdict", "_fields", "_make", "_replace"}  # of named ones
_ARRAYS = bytearray, memoryview, array
_VIEWS: tuple[type, ...] = type({}.keys()), type({}.values()), type({}.items())


def _refuse(what: str, kind: type[Exception] = TypeError) -> NoReturn:
    raise kind(f"CircuitPython 9.0 has no {what}")


def _taking(fewest: int, most: int, *unwanted: type) -> Callable[..., None]:
    """So many arguments, none by keyword, and the first of none of these types."""

    def check(name: str, /, *given: object, **named: object) -> None:
        if named or not fewest <= len(given) <= most:
            _refuse(f"{name} with {', '.join(named) or f'{len(given)} arguments'}")
        if given and isinstance(given[0], unwanted):
            _refuse(f"{name} of a {type(given[0]).__name__}")

    return check


def _rsplit(name: str, /, *given: object, **named: object) -> None:
    _taking(0, 2, *[type(None)] * (len(given) == 2))(name, *given, **named)


def _to_bytes(name: str, /, *given: object, signed: bool = False, **named: object) -> None:
    _taking(2, 2)(name, *given, **named)


def _strip(name: str, /, *given: object, **named: object) -> None:
    """The device strips bytes, not characters, and so may cut a character in half."""
    _taking(0, 1, type(None))(name, *given, **named)
    if given and isinstance(given[0], str) and not given[0].isascii():
        _refuse(f"{name} of characters beyond ASCII", UnicodeError)


def _only_utf8(position: int) -> Callable[..., None]:
    """The device ignores the encoding, which is the argument at `position`, and any after it."""

    def check(name: str, /, *given: object, **named: object) -> None:
        _taking(0, position + 1)(name, *given, **named)
        for encoding in given[position:]:
            if isinstance(encoding, str) and encoding.lower() not in _ENCODINGS:
                _refuse(f"encoding but UTF-8, so no {encoding}")

    return check


def _number(name: str, /, *given: object, **named: object) -> None:
    _taking(0, 2)(name, *given, **named)
    if given and isinstance(given[0], str) and not given[0].isascii():
        _refuse(f"{name} of digits or spaces beyond ASCII", ValueError)


_ENCODINGS = ("utf-8", "utf8", "ascii", "")  # the last is the sample of a `str`
_SEARCHES = ("count", "find", "index", "rfind", "rindex")
_TEXT_FORMS = {
    "startswith": _taking(1, 2, tuple, *_ARRAYS),
    "endswith": _taking(1, 1, tuple, *_ARRAYS),
    "center": _taking(1, 1),
    "split": _taking(0, 2),
    "rsplit": _rsplit,
    "replace": _taking(2, 3, memoryview),
    "encode": _only_utf8(0),
    "decode": _only_utf8(0),
    "hex": _taking(0, 1),
    **dict.fromkeys(("strip", "lstrip", "rstrip"), _strip),
}
_BYTES_FORMS = _TEXT_FORMS | dict.fromkeys(_SEARCHES, _taking(1, 3, int, memoryview))
_SET_FORMS = dict.fromkeys(("union", "intersection", "intersection_update"), _taking(1, 1))
_FORMS: dict[type, dict[str, Callable[..., None]]] = {
    str: _TEXT_FORMS,
    bytes: _BYTES_FORMS,
    bytearray: _BYTES_FORMS,
    int: {"to_bytes": _to_bytes, "from_bytes": _taking(2, 2)},
    set: _SET_FORMS,
    frozenset: _SET_FORMS,
}
# The names that `member` may object to.
WATCHED = set[str]().union(*_LACKING.values(), *_FORMS.values())

FUNCTIONS = {
    **dict.fromkeys(("iter", "next"), _taking(1, 1)),
    **dict.fromkeys(("pow", "round", "sum"), _taking(0, 3)),
    **dict.fromkeys(("bytearray", "bytes", "str"), _only_utf8(1)),
    **dict.fromkeys(("float", "int"), _number),
    "zip": _taking(0, 255),
    "len": _taking(1, 1, *_VIEWS),
    "reversed": _taking(1, 1, dict, *_VIEWS),
}


@functools.cache
def _native(kind: type) -> type | None:
    return next((base for base in kind.__mro__ if base in _MEMBERS), None)


def member(owner: object, name: str) -> Callable[..., None] | None:
    """For `owner.name`. Returns the check of its arguments, if it is a method that has one."""
    kind: type = owner if isinstance(owner, type) else type(owner)
    native = _native(kind)
    if native is None:
        return None
    if name in _LACKING[native]:
        _refuse(f"{native.__name__}.{name}", AttributeError)
    form = _FORMS.get(native, {}).get(name)
    if form and isinstance(owner, type) and name != "from_bytes":
        return lambda _, /, *given, **named: form(name, *given, **named)
    return form and functools.partial(form, name)


def function(name: str, /, *given: object, **named: object) -> None:
    """For a call of one of the built-in `FUNCTIONS`."""
    FUNCTIONS[name](name, *given, **named)


def contains(item: object, holder: object) -> None:
    if isinstance(holder, _ARRAYS) and isinstance(item, int):
        _refuse(f"int in {type(holder).__name__}", NotImplementedError)


def padding(value: object) -> None:
    """For what is centred, or formatted with a width or a precision. The device counts bytes."""
    if isinstance(value, str) and not value.isascii():
        _refuse("padding or cutting by characters, for text beyond ASCII", ValueError)


def operation(sign: str, left: object, right: object) -> None:
    """For the binary operators, by the names of their nodes in `ast`."""
    if isinstance(left, _VIEWS) or isinstance(right, _VIEWS):
        _refuse("operators on the keys, values or items of a dict")
    if sign == "Mult" and isinstance(right, _ARRAYS):
        _refuse(f"int * {type(right).__name__}")
    if sign == "BitOr" and isinstance(left, type):
        _refuse("union of types")


def subscript(owner: object, index: object, action: str, value: object = None) -> None:
    """For `owner[index]`. The action is Load, Store or Del, as in `ast`."""
    kind = type(owner).__name__
    if action == "Del" and isinstance(owner, _ARRAYS):
        _refuse(f"del on a {kind}")
    if not isinstance(index, slice):
        return
    steps = isinstance(owner, list | range) and action == "Load"
    if index.step not in (None, 1) and not steps and isinstance(owner, (list, *_MEMBERS)):
        _refuse(f"such slice of a {kind} with a step", NotImplementedError)
    if action == "Store" and isinstance(owner, (list, *_ARRAYS)):
        wanted: Any = (list, tuple) if isinstance(owner, list) else (bytes, *_ARRAYS)
        if not isinstance(value, wanted):
            _refuse(f"{kind}[:] = {type(value).__name__}")
