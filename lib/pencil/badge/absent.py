"""What stands for a speaker, lights or a backlight that the board has not got."""

from __future__ import annotations

import board


class Absent:
    def set_level(self, level: int = 0, which: int = 0) -> None:
        """Nothing happens."""

    tone = hush = show = set_level

    def _blank(self, brightness: float) -> None:
        """A screen that is always lit goes black instead, to show that the badge sleeps."""
        if board.DISPLAY.root_group and board.DISPLAY.root_group.hidden != (not brightness):
            board.DISPLAY.root_group.hidden = not brightness

    brightness = property(None, _blank)
