"""One emulated badge: what a person can do to it and see of it, and its run from power-on."""

import io
import sys
from collections.abc import Callable
from types import FrameType, ModuleType

from PIL import Image

from pencilbadge.machine import audio, buttons, display, pins, streams, system
from pencilbadge.machine.boards import BUTTONS
from pencilbadge.machine.clock import MS, Clock, Hung, Stopped, Task
from pencilbadge.machine.computer import Computer
from pencilbadge.machine.drive import Drive
from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.interpreter import Interpreter
from pencilbadge.machine.native import module
from pencilbadge.portable.probe import Probe

TAP_MS, LONG_MS = 30, 500
SETTLE_MS = 60_000
_RELOAD_MS, _AUTORELOAD_MS = 100, 750


class Badge(Hardware):
    """Made by `World.add`."""

    probe: Probe

    def __init__(self, clock: Clock, board: str, drive: Drive, seed: str, version: int) -> None:
        super().__init__(clock, board, drive, seed)
        self.version = version
        self.computer = drive.host = Computer(self, version, self.autoreload)
        self.runtime = system.Runtime(self.computer)
        self.crash: BaseException | None = None  # what ended boot.py or code.py
        self.modules: dict[str, ModuleType] = {}
        self.main = module("__main__")  # boot.py, then code.py
        self.deepest: int | None = None  # make it 0 to have the depth of calls measured
        self.deepest_stack: list[str] = []
        self._console = io.StringIO()
        self._probes_hooks: list[object] = []

    # What a person does

    def power_on(self) -> None:
        """The firmware starts when the world next advances."""
        if not self._task:
            self._started = self._clock.now
            self._start(self._main)

    def _start(self, work: Callable[[], None]) -> None:
        self.crash, self._asleep, self._interruption = None, False, None
        self._new_probe()
        self._task = Task(self._clock, work)

    def power_off(self) -> None:
        """Without warning: no `finally` of the firmware's reaches the drive or a cable."""
        if self._task:
            self.drive.cut_power()
            cables = self.uart.cable, self.usb.cable
            self.uart.cable = self.usb.cable = None
            self._task.stop()
            self.uart.cable, self.usb.cable = cables
            self.drive.cut_power()
            self._reset_hardware()
            self._task = None

    def reset(self) -> None:
        self.power_off()
        self.power_on()

    def autoreload(self) -> None:
        """A computer has written to the drive: code.py is broken off, or run again if it ended."""
        if self._task and self.runtime.autoreload:
            if self.running:
                self.interrupt(system.AutoReload)
            else:
                self._start(lambda: self._main(system.AutoReload))

    def interrupt(self, how: type[BaseException] = KeyboardInterrupt) -> None:
        """Break the running program off. By default this is Ctrl-C on the console."""
        assert self._task
        self._interruption, self._task.due = how, self._clock.now

    def hold(self, name: str) -> None:
        self._change(name, self.held.add)

    def release(self, name: str) -> None:
        self._change(name, self.held.discard)

    def _change(self, name: str, change: Callable[[str], None]) -> None:
        if name not in BUTTONS:
            raise ValueError(f"there is no button {name!r}")
        change(name)
        if self.keys:
            self.keys._scan()

    def tap_ms(self, name: str) -> int:
        return LONG_MS if name == "start" and self.model.seven else TAP_MS

    def tap(self, name: str) -> None:
        self.hold(name)
        self._clock.advance(self.tap_ms(name) * MS)
        self.release(name)

    def press(self, name: str) -> bool:
        """Tap a button, then settle."""
        self.tap(name)
        return self.settle()

    def settle(self, limit_ms: int = SETTLE_MS) -> bool:
        """Advance until the firmware waits for a person. False if it ends, or never does."""
        passes = self.passes
        self._clock.advance(
            limit_ms * MS, lambda: not self.running or (self.passes > passes and self.idle)
        )
        return self.idle

    def stall(self, ms: int) -> None:
        """Keep the firmware from running for so long, as a slow redraw would."""
        if self._task:
            self.notes.excuse(ms)
            self._task.due = max(self._task.due, self._clock.now + ms * MS)

    # What a person sees

    @property
    def powered(self) -> bool:
        return self._task is not None

    @property
    def running(self) -> bool:
        return self._task in self._clock.tasks

    @property
    def idle(self) -> bool:
        unread = self.keys is not None and len(self.keys.events) > 0
        return self.running and self._asleep and not unread and bool(self.probe.idle)

    @property
    def console(self) -> str:
        return self._console.getvalue()

    @property
    def faults(self) -> list[str]:
        """What the firmware has done that would go wrong on the device, without any error."""
        return self.notes.faults + self.drive.faults

    @property
    def dac_levels(self) -> set[int]:
        """The 16-bit values that the DAC may be at: one, unless a wave plays or was cut short."""
        return self.dac._levels() if self.dac else {0}

    @property
    def natives(self) -> dict[str, ModuleType]:
        """The stand-ins for CircuitPython's built-in modules."""
        return self._interpreter.natives

    @property
    def dirtied(self) -> int:
        """Pixels sent to the screen since the program began."""
        return self.display._dirtied

    @property
    def stale(self) -> tuple[int, int, int, int] | None:
        """The box round any pixels that had been drawn by the last refresh, but are not shown."""
        return self.display._stale()

    @property
    def frame_key(self) -> object:
        """Differs whenever `frame` may."""
        return self.display, self.display._refreshes, self._console.tell()

    def frame(self) -> Image.Image:
        """The screen as of its last refresh, at full brightness."""
        return self.display._frame(self.console if self.powered else "")

    # The run

    def sleep(self, micros: int) -> None:
        super().sleep(micros)
        self._meter()

    def _new_probe(self) -> None:
        others = [hook for hook in self.on_import if hook not in self._probes_hooks]
        self.on_import[:] = others
        self.modules, self.main = {}, module("__main__")
        self.probe = Probe(self)
        self._probes_hooks = [hook for hook in self.on_import if hook not in others]

    def _main(self, cause: type[system.Restart] | None = None) -> None:
        while True:
            try:
                if cause:
                    self.wait(MS * (_AUTORELOAD_MS if cause is system.AutoReload else _RELOAD_MS))
                if cause in (None, system.Reset):
                    self.usb_data, self.runtime = False, system.Runtime(self.computer)
                    self._run("boot.py")
                    if isinstance(self.crash, streams.SafeMode):
                        return
                    self.computer.start()
                self._run("code.py")
                return
            except system.Restart as restart:
                cause, self._asleep = type(restart), False
                self._new_probe()

    def _run(self, name: str) -> None:
        """Each program gets a fresh interpreter, and leaves the hardware reset."""
        if not self.drive.locate(name).is_file():
            return
        self.booting = name == "boot.py"
        natives = display.modules()
        for part in (pins, buttons, audio, streams):
            natives += part.modules(self)
        natives += [*system.modules(self, self.runtime), self.computer.storage()]
        self._interpreter = Interpreter(
            self.drive,
            self._console,
            natives,
            self.on_import,
            system.RELEASES[self.version],
            self.model.chip.platform,
        )
        self.modules = self._interpreter.modules
        self.main = module("__main__")
        try:
            self._meter()
            self._interpreter.run(name, self.main)
        except (Stopped, system.Restart):
            raise
        except SystemExit:
            pass
        except BaseException as error:
            if isinstance(error, Hung):
                error.args = (f"the firmware ran for {self._clock.patience:g} s without sleeping",)
            self.crash = error
            self._console.write(self._interpreter.describe(error))
        finally:
            if self.deepest is not None:
                sys.setprofile(None)
            self._reset_hardware()

    def _meter(self) -> None:
        """Start counting calls in this thread, if that is wanted and not yet begun."""
        if self.deepest is None or sys.getprofile():
            return
        interpreter = self._interpreter
        depth = len(interpreter.stack(sys._getframe()))

        def count(frame: FrameType, event: str, _: object) -> None:
            nonlocal depth
            if event == "return":
                depth -= interpreter.owns(frame)
            elif event == "call" and interpreter.owns(frame):
                depth += 1
                if self.deepest is not None and depth > self.deepest:
                    self.deepest, self.deepest_stack = depth, interpreter.stack(frame)

        sys.setprofile(count)
