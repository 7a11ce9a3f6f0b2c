"""Bytes that grow a page at a time. A well-used heap has room in plenty, but only in small gaps."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, Protocol

    class Sliceable(Protocol):
        def __len__(self) -> int: ...
        def __getitem__(self, __part: slice) -> bytes | bytearray: ...


_PAGE = 128


class Pages:
    def __init__(self, pieces: Iterable[bytes] = ()) -> None:
        self._pages = [b""]
        for piece in pieces:
            self.extend(piece)

    def extend(self, data: bytes) -> None:
        pages = self._pages
        data = pages.pop() + data
        for at in range(0, len(data) + 1, _PAGE):
            pages.append(data[at : at + _PAGE])

    def __len__(self) -> int:
        return (len(self._pages) - 1) * _PAGE + len(self._pages[-1])

    def __getitem__(self, part: slice) -> bytes:
        """A slice whose ends, if given, are not negative."""
        start, stop = part.start or 0, len(self) if part.stop is None else part.stop
        first = start // _PAGE
        joined = b"".join(self._pages[first : stop // _PAGE + 1])
        return joined[start - first * _PAGE : max(stop - first * _PAGE, 0)]

    def __bytes__(self) -> bytes:
        return self[:]

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "__getitem__") and bool(self[:] == other[:])


def split_lines(text: Sliceable) -> Iterator[str]:
    """Each whole line, without ever holding all of `text` in one piece."""
    rest = ""
    for at in range(0, len(text), _PAGE):
        lines = (rest + str(text[at : at + _PAGE], "utf-8")).split("\n")
        rest = lines.pop()
        yield from lines
