"""Several badges that share one simulated clock."""

import contextlib
import functools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Self

from pencilbadge import FIRMWARE
from pencilbadge.kit import folders
from pencilbadge.machine import cable
from pencilbadge.machine.badge import Badge
from pencilbadge.machine.boards import BOARDS
from pencilbadge.machine.clock import MS, Clock
from pencilbadge.machine.drive import Drive
from pencilbadge.release import build

_sources = functools.cache(build.sources)


class World:
    """The same seed and the same presses give the same run."""

    def __init__(self, seed: int = 0, firmware: Path = FIRMWARE) -> None:
        self.seed, self.firmware = seed, firmware
        self.clock = Clock()
        self.badges: list[Badge] = []
        self._cleanup = contextlib.ExitStack()

    @property
    def now(self) -> float:
        """In milliseconds."""
        return self.clock.now / MS

    def add(self, board: str = "pybadge", drive: Path | None = None, version: int = 10) -> Badge:
        """A badge, switched on. It starts when the world next advances.

        `drive` is the folder for its saves and its owner's files: by default, a scratch one.
        `version` is CircuitPython's, 9 or 10, and decides only how the drive is shared over USB.
        """
        folder = Path(drive or self._cleanup.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(parents=True, exist_ok=True)
        disk = Drive(folder, _sources(self.firmware) | folders.files(), BOARDS[board].capacity)
        badge = Badge(self.clock, board, disk, f"{self.seed}/{len(self.badges)}", version)
        self.badges.append(badge)
        self._cleanup.callback(badge.power_off)
        badge.power_on()
        return badge

    def ring(self, usb: bool = False) -> list[cable.Cable]:
        """Join all the badges by TX and RX, or by USB. Cable n leaves badge n."""
        return cable.ring([badge.usb if usb else badge.uart for badge in self.badges], self.seed)

    def advance(self, ms: float, until: Callable[[], object] | None = None) -> bool:
        """Let `ms` pass, or less if `until()` comes true; say whether it did."""
        self.clock.advance(round(ms * MS), until)
        return bool(until and until())

    def close(self) -> None:
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
