"""Restarts the badges when a source file changes, and takes each back into its match."""

import contextlib
import time

from pencilbadge.files import drives
from pencilbadge.kit import folders
from pencilbadge.machine import Badge, World
from pencilbadge.release import build

_LOOK_SECONDS = 0.5
_SETTLE_MS = 2000


class Reloader:
    def __init__(self, world: World) -> None:
        self._world = world
        self._stamps = self._look() or {}
        self._due = 0.0
        # A badge stays here through edits that break the firmware, until it is back in its match.
        self._playing: set[Badge] = set()

    def _look(self) -> dict[str, int] | None:
        try:
            files = build.sources(self._world.firmware) | folders.files()
            for drive in (badge.drive.folder for badge in self._world.badges):
                dropped = [path for path in drive.glob("games/*/*") if path.is_file()]
                files |= {path.relative_to(drive).as_posix(): path for path in dropped}
            return {name: path.stat().st_mtime_ns for name, path in files.items()}
        except OSError:
            return None  # an editor is replacing a file just now

    def check(self) -> str:
        """Reload if any file has changed, and name it."""
        if time.monotonic() < self._due:
            return ""
        stamps, self._due = self._look(), time.monotonic() + _LOOK_SECONDS
        if stamps is None or stamps == self._stamps:
            return ""
        changed = {name for name, _ in stamps.items() ^ self._stamps.items()}
        self._stamps = stamps
        self._reload()
        return ", ".join(sorted(changed)[:3])

    def _reload(self) -> None:
        world = self._world
        badges = [badge for badge in world.badges if badge.powered]
        world.advance(drives.SAVING_MS)
        try:
            sources = build.sources(world.firmware) | folders.files()
        except (SyntaxError, OSError):
            sources = None  # the badge itself will show what is wrong
        for badge in badges:
            if table := badge.probe.table:
                (self._playing.discard if table.match.over else self._playing.add)(badge)
            badge.power_off()
            if sources:
                badge.drive.set_firmware(sources)
            badge.power_on()
        for badge in badges:
            # The edit may have broken what the probe reads; that must not stop the simulator.
            with contextlib.suppress(Exception):
                self._continue(badge)

    def _continue(self, badge: Badge) -> None:
        if badge in self._playing and badge.settle(_SETTLE_MS):
            badge.tap("a")  # the home menu offers Continue first
            badge.settle(_SETTLE_MS)
            if badge.probe.table:
                self._playing.discard(badge)
