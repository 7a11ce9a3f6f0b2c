"""Guards all that a command prints, since any line may quote a user's file or its name."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from pencilbadge.portable.printable import printable


class _Guarded:
    """A stream that shows a question mark for whatever is unprintable or beyond its encoding."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        # A progress bar redraws itself by beginning a write with a carriage return.
        start = "\r" if text.startswith("\r") else ""
        lines = text.removeprefix(start).replace("\r\n", "\n").split("\n")
        shown = start + "\n".join(map(printable, lines))
        encoding = self._stream.encoding or "utf-8"
        self._stream.write(shown.encode(encoding, "replace").decode(encoding))
        return len(text)


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    with (
        contextlib.redirect_stdout(_Guarded(sys.stdout)),
        contextlib.redirect_stderr(_Guarded(sys.stderr)),
    ):
        yield
