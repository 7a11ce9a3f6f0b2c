"""A backlight that can only be on or off, because its pin has no PWM timer."""

from __future__ import annotations

import board


class OnOffBacklight:
    def _switch(self, brightness: float) -> None:
        """CircuitPython would turn it off for any brightness up to 0.99, and raise no error."""
        board.DISPLAY.brightness = 1 if brightness else 0

    brightness = property(None, _switch)
