"""The badge as the app sees it. Nothing outside this package touches the hardware."""

from __future__ import annotations

BOARD_FILE = "board.txt"  # the owner's own description of the board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from keypad import Event

    class Events(Protocol):
        """What `Buttons` uses of keypad's queue."""

        @property
        def overflowed(self) -> bool: ...
        def __bool__(self) -> bool: ...
        def clear(self) -> None: ...
        def get(self) -> Event | None: ...

    class Speaker(Protocol):
        def set_level(self, level: int) -> None:
            """From 0, which is off, to 3."""

        def tone(self, hertz: int, ms: int) -> bool:
            """Start a note, or a rest if `hertz` is 0.

            Returns True if the note cannot end by itself, and so sounds until the next call.
            """

        def hush(self) -> None:
            """Switch the amplifier off, after a rest."""

    class Pixels(Protocol):
        def set_level(self, level: int) -> None: ...
        def show(self, colour: int, which: int = 0b11111) -> None:
            """Light those of every five whose bits are set."""
