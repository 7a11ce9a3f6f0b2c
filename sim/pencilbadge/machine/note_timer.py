"""Finds the notes that would sound for too long on the device.

Code takes no time in the simulator. So the work that is done while a note waits to be stopped is
counted, and added to the note's length at the emulated chip's costs.

A looped sample or a buzzer sounds until it is stopped, whatever Python is doing. A note that comes
out more than 10 ms too long is listed in `badge.faults`, which fails any test that plays by the
buttons.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

_SLACK_MS = 10  # the main loop sleeps for a few ms between reads of the clock


@dataclass
class Tone:
    hertz: float
    volume: float  # 0 to 1
    start: float  # milliseconds of the world's time
    end: float  # infinite while a loop plays


class NoteTimer:
    def __init__(self, now_ms: Callable[[], float], work_ms: Callable[[], float]) -> None:
        self._now_ms, self._work_ms = now_ms, work_ms
        self._asked_ms = math.inf  # the length that the firmware last asked its speaker for
        self._tone: Tone | None = None  # the one that is sounding
        self._allowed_ms = self._work_before = 0.0
        self._faults: list[str] = []

    def watch_drivers(self, name: str, module: ModuleType) -> None:
        """Call it with each imported module, so that it learns how long each note should be."""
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
        lasted = min(tone.end, self._now_ms() + worked) - tone.start
        if lasted <= self._allowed_ms + _SLACK_MS:
            return self._faults
        return [*self._faults, f"a note of {self._allowed_ms:g} ms sounds for {lasted:.0f} ms"]
