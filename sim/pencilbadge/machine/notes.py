"""Finds the notes that would sound for too long on the device.

Code takes no time in the simulator. So the work that is done while a note waits to be stopped is
counted, and added to the note's length at the emulated chip's costs.
"""

from __future__ import annotations

import math
from types import ModuleType
from typing import TYPE_CHECKING, Any

from pencilbadge.chip.costs import COSTS_MS, ERASE_MS

if TYPE_CHECKING:
    from pencilbadge.machine.audio import Tone
    from pencilbadge.machine.badge import Badge

_SLACK_MS = 10  # the main loop sleeps for a few ms between looks at the clock


class NoteTimer:
    def __init__(self, badge: Badge) -> None:
        self._badge = badge
        self._imports = 0
        self._asked_ms = math.inf  # the length that the firmware last asked its speaker for
        self._tone: Tone | None = None  # the one that is sounding
        self._allowed_ms = self._work_before = 0.0
        self._faults: list[str] = []
        badge.on_import.append(self._imported)

    def _imported(self, name: str, module: ModuleType) -> None:
        self._imports += 1
        if name.startswith("pencil.badge."):
            for driver in vars(module).values():
                if isinstance(driver, type) and "tone" in vars(driver):
                    self._listen_to(driver)

    def _listen_to(self, driver: Any) -> None:
        play = driver.tone

        def tone(speaker: object, hertz: int, ms: int) -> Any:
            self._asked_ms = ms
            return play(speaker, hertz, ms)

        driver.tone = tone

    def _work_ms(self) -> float:
        badge = self._badge
        return (
            badge.walked * COSTS_MS["pixels"]
            + badge.collections * COSTS_MS["collections"]
            + self._imports * COSTS_MS["imports"]
            + (badge.drive.erases + badge.nvm._erases) * ERASE_MS
        )

    def started(self, tone: Tone) -> None:
        self._tone, self._allowed_ms, self._work_before = tone, self._asked_ms, self._work_ms()

    def stopping(self) -> None:
        """Call before the tone is given its end."""
        self._faults, self._tone = self.faults, None

    def excuse(self, ms: float) -> None:
        """For time that a test takes from the firmware."""
        self._allowed_ms += ms

    @property
    def faults(self) -> list[str]:
        """Every note so far that has outlasted its length, with any that is doing so now."""
        tone = self._tone
        if not tone:
            return self._faults
        worked = self._work_ms() - self._work_before
        lasted = min(tone.end, self._badge.now + worked) - tone.start
        if lasted <= self._allowed_ms + _SLACK_MS:
            return self._faults
        return [*self._faults, f"a note of {self._allowed_ms:g} ms sounds for {lasted:.0f} ms"]
