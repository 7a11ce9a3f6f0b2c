"""One PyBadge: its parts wired together, and the loop that turns instructions into time."""

import random
from collections import Counter, deque

from pencilbadge.chip import buttons, nvm, ports, serial
from pencilbadge.chip.battery import Battery
from pencilbadge.chip.bus import Bits, Bus
from pencilbadge.chip.clock import Clock
from pencilbadge.chip.cpu import Cpu, Fault
from pencilbadge.chip.display import Display
from pencilbadge.chip.firmware import Firmware
from pencilbadge.chip.flash import Flash

CYCLES_PER_INSTRUCTION = 2  # gives 1,650 pystones a second; a Metro M4 is reported at 1,522
SLICE = 10_000  # instructions between checks for interrupts
SLICE_MS = SLICE * CYCLES_PER_INSTRUCTION / 120_000

RTC_VECTOR = 16 + 11
SERIAL_VECTORS = {serial.SENDING: 16 + 66, serial.RECEIVING: 16 + 68}
RANDOM_READY, RANDOM_DATA = 0x4200_280A, 0x4200_2820
RESET_CONTROL, _RESET = 0xE000_ED0C, 4
_MOST_INTERRUPTS = 10_000  # in a row
_WORKING_MS = 15  # awake for longer than this, the firmware is doing more than poll the buttons


class Board:
    def __init__(self, firmware: Firmware, drive: bytes) -> None:
        bus = Bus()
        self.firmware = firmware
        self.cpu = Cpu(bus, firmware.rom, firmware.vector(0), firmware.vector(1))
        self.cpu.drive[:] = drive
        self.clock = Clock(bus)
        pins = Bits(bus, buttons.OUTCLR, buttons.OUTSET)
        self.buttons = buttons.Buttons(bus, self.clock, pins)
        ports.attach(bus)
        nvm.attach(bus)
        self.display = Display(bus, self.clock, pins, self.cpu.read)
        self.flash = Flash(bus, self.clock, self.cpu.drive)
        self.battery = Battery(bus)
        self.serial = serial.Serial(bus, self.clock)
        self.entropy: deque[int] = deque()  # what the random generator gives first
        self.profile: Counter[int] = Counter()  # program counter -> slices that ended there
        self.worked_at = 0.0  # when it was last seen to have gone long without sleep
        self._woke_at = 0.0
        self._noise = random.Random(0)
        bus.fix(RANDOM_READY, 1)
        bus.readers[RANDOM_DATA] = self._random
        bus.writers[RESET_CONTROL] = self._reset

    def run(self, until: float, or_asleep: bool = False) -> None:
        clock, asleep = self.clock, False
        while clock.now < until and not (or_asleep and asleep):
            asleep = self._execute(SLICE)
            # An interrupt just after a read of the counter makes CircuitPython think it wrapped.
            while clock.reads and not asleep:
                asleep = self._execute(16)
            if asleep:
                clock.sleep()
                self._woke_at = clock.now
            else:
                clock.now += SLICE_MS
                self.profile[self.cpu.pc] += 1
                if clock.now - self._woke_at > _WORKING_MS:
                    self.worked_at = clock.now
            if asleep or not self.cpu.masked:
                self._interrupt()

    def _execute(self, instructions: int) -> bool:
        self.clock.reads = 0
        return self.cpu.execute(instructions)

    def _interrupt(self) -> None:
        if self.clock.interrupting():
            self.cpu.interrupt(self.firmware.vector(RTC_VECTOR))
        for count, cause in enumerate(self.serial.interrupts()):
            if count > _MOST_INTERRUPTS:
                raise Fault("the serial port interrupts for ever")
            self.cpu.interrupt(self.firmware.vector(SERIAL_VECTORS[cause]))

    def _random(self) -> int:
        return self.entropy.popleft() if self.entropy else self._noise.getrandbits(32)

    def _reset(self, control: int) -> None:
        if control & _RESET:
            raise Fault("the chip reset itself")
