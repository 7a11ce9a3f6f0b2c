"""The converter that reads the battery, through a divider that halves it."""

from pencilbadge.chip.bus import Bus
from pencilbadge.machine.buttons import reading
from pencilbadge.machine.hardware import VOLTS

ADC0 = 0x4300_1C00
INTFLAG, SYNCBUSY, RESULT = ADC0 + 0x2E, ADC0 + 0x30, ADC0 + 0x40
_READY = 1


class Battery:
    def __init__(self, bus: Bus) -> None:
        self.volts = VOLTS
        bus.fix(SYNCBUSY, 0)
        bus.fix(INTFLAG, _READY)
        bus.readers[RESULT] = lambda: reading(self.volts / 2) >> 4
