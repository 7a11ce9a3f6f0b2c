"""The eight buttons, behind a shift register on three pins of port B."""

from pencilbadge.chip.bus import Bits, Bus
from pencilbadge.chip.clock import Clock

PORT_B = 0x4100_8080
OUTCLR, OUTSET, IN = PORT_B + 0x14, PORT_B + 0x18, PORT_B + 0x20
LATCH_PIN, BUTTON_PIN, CLOCK_PIN = 1 << 0, 1 << 30, 1 << 31


class Buttons:
    def __init__(self, bus: Bus, clock: Clock, pins: Bits) -> None:
        self.held = 0  # a bit for each, by key number
        self.scanned = 0  # as the firmware last found them
        self.seen_at = 0.0  # when it first found them so
        self._clock, self._shifted = clock, 0
        pins.on_rise.append(self._pulse)
        bus.readers[IN] = lambda: pins.value & ~BUTTON_PIN | BUTTON_PIN * (self._shifted & 1)

    def _pulse(self, pins: int) -> None:
        if pins & LATCH_PIN:
            if self.held != self.scanned:
                self.scanned, self.seen_at = self.held, self._clock.now
            self._shifted = self.held
        elif pins & CLOCK_PIN:
            self._shifted >>= 1
