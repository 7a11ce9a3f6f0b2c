"""Reads the running firmware's state, for settling and for tests."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pencilbadge.machine.badge import Badge


class Probe:
    def __init__(self, badge: Badge) -> None:
        self.screen = ""
        self.text: list[str] = []
        self.idle = True
        self.faults: list[str] = []
