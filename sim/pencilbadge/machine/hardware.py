"""The state of one emulated badge, on which the stand-ins for the built-in modules work."""

import random
from collections.abc import Callable
from types import ModuleType
from typing import Any

from pencilbadge.machine.boards import BOARDS, BUTTONS
from pencilbadge.machine.cable import Port
from pencilbadge.machine.clock import MS, Clock, Task
from pencilbadge.machine.costs import COSTS_MS, ERASE_MS
from pencilbadge.machine.display import Display
from pencilbadge.machine.drive import Drive
from pencilbadge.machine.note_timer import NoteTimer, Tone

Colour = tuple[int, int, int]

VOLTS = 3.96  # of a battery, until it is told otherwise
_TICKS_PERIOD = 1 << 29
FIRST_TICK = _TICKS_PERIOD - 65_536  # as on the device, so that the wrap comes early
_CLOCK_READS_PER_PASS = 50  # more than this between two sleeps is a busy wait, and time passes


class Nvm:
    """`microcontroller.nvm`. Every write erases all of it, which wears the flash."""

    def __init__(self, size: int) -> None:
        self._bytes = bytearray(b"\xff" * size)
        self._erases = 0

    def __len__(self) -> int:
        return len(self._bytes)

    def __getitem__(self, index: Any) -> Any:
        return self._bytes[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        memoryview(self._bytes)[index] = value  # a view refuses a change of length
        self._erases += 1


class Hardware:
    def __init__(self, clock: Clock, board: str, drive: Drive, seed: str) -> None:
        self.board, self.model, self.drive = board, BOARDS[board], drive
        self.volts = VOLTS
        self.nvm = Nvm(self.model.chip.nvm)
        self.uart, self.usb = Port(clock), Port(clock)
        self.held: set[str] = set()
        self.tones: list[Tone] = []  # every one so far
        self.flashes: list[list[Colour]] = []  # every pattern of `lights` so far, but darkness
        self.notes = NoteTimer(lambda: self.now, self._work_ms)
        self.on_import: list[Callable[[str, ModuleType], object]] = [self._imported]
        self.on_sleep: list[Callable[[], object]] = []  # called at the end of each pass
        self.on_read: list[Callable[[bytes], object]] = []  # told what it reads from a cable
        self.imports = self.collections = self.passes = 0  # modules; gc.collect; time.sleep
        self.entropy = random.Random(seed)
        self.uid = self.entropy.randbytes(16)
        self.booting = self.usb_data = False
        self._clock, self._started = clock, clock.now
        self._task: Task | None = None
        self._asleep, self._clock_reads = False, 0
        self._interruption: type[BaseException] | None = None  # raised when it next wakes
        self._reset_hardware()

    def _reset_hardware(self) -> None:
        self.notes.stopping()
        self.display = Display(self.model.screen, self.model.backlight, self.model.dimmable)
        self.pins = set(self.model.taken.split())  # those in use
        self.high_pins: set[str] = set()
        self.dac: Any = None  # the firmware's AudioOut or I2SOut, once it has made one
        self.keys: Any = None  # likewise, its Keys or ShiftRegisterKeys
        self.lights: list[Colour] = [(0, 0, 0)] * self.model.lights
        for tone in self.tones[-1:]:
            tone.end = min(tone.end, self.now)
        self.uart.close()
        self.usb.close()
        self.drive.close_files()

    def _imported(self, name: str, module: ModuleType) -> None:
        self.imports += 1
        self.notes.watch_drivers(name, module)

    def _work_ms(self) -> float:
        """What the firmware's work so far would have taken on the chip."""
        return (
            self.walked * COSTS_MS["pixels"]
            + self.collections * COSTS_MS["collections"]
            + self.imports * COSTS_MS["imports"]
            + (self.drive.erases + self.nvm._erases) * ERASE_MS
        )

    @property
    def walked(self) -> int:
        """Pixels sent to the screen, each counted once for every layer that displayio looks at."""
        return self.display._walked

    @property
    def amplifier(self) -> bool:
        return self.model.amplifier in self.high_pins

    @property
    def now(self) -> float:
        """The world's time, in milliseconds."""
        return self._clock.now / MS

    @property
    def uptime(self) -> int:
        """In microseconds."""
        return self._clock.now - self._started

    @property
    def ticks(self) -> int:
        return (FIRST_TICK + self.uptime // MS) % _TICKS_PERIOD

    def register(self, number: int) -> bool:
        """One bit of the buttons' shift register. The PyGamer's stick is not on it."""
        return number < self.model.register and BUTTONS[number] in self.held

    @property
    def closed(self) -> set[str]:
        """The switches that are down. On a board with seven, "start" holds SELECT's down."""
        return self.held | {"select"} if self.model.seven and "start" in self.held else self.held

    def light(self, lights: list[Colour]) -> None:
        if lights != self.lights and any(map(any, lights)):
            self.flashes.append(lights)
        self.lights = lights

    def wait(self, micros: int) -> None:
        assert self._task
        if self.display.auto_refresh:
            self.display.refresh()
        self._task.sleep(micros)
        interruption, self._interruption = self._interruption, None
        if interruption:
            raise interruption

    def sleep(self, micros: int) -> None:
        self.passes += 1
        self._asleep, self._clock_reads = True, 0
        for callback in self.on_sleep:
            callback()
        self.wait(micros)
        self._asleep = False

    def read_clock(self) -> None:
        self._clock_reads += 1
        if self._clock_reads > _CLOCK_READS_PER_PASS:
            self.wait(MS)
