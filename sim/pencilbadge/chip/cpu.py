"""The Cortex-M4 and its memory, on the Unicorn emulator."""

import contextlib
import ctypes
from collections.abc import Callable

from pencilbadge.chip import fat
from pencilbadge.chip.bus import Bus

# The bench imports this module even when it uses no chip. `firmware.load` tells of a missing extra.
with contextlib.suppress(ModuleNotFoundError):
    import unicorn
    from unicorn import arm_const as arm

RAM, RAM_SIZE = 0x2000_0000, 192 << 10
DRIVE = 0x0400_0000  # where the flash chip appears
_CALIBRATION = 0x80_0000, 0x8000
_REGISTERS = (0x4000_0000, 0x800_0000), (0xE000_0000, 0x10_0000)
_RETURN = 0x100  # in the bootloader, which is not there: a function that we call comes back to it
_EXCEPTION_FRAME = 104  # bytes of stack that an interrupt takes
_LONGEST_CALL = 100_000_000  # instructions
_THUMB = 1 << 24
_WAIT_FOR_INTERRUPT = b"\x30\xbf"


class Fault(RuntimeError):
    """The chip cannot go on."""


class Cpu:
    def __init__(self, bus: Bus, rom: bytes, stack: int, start: int) -> None:
        self.pc = start
        self.ram, self.drive = bytearray(RAM_SIZE), bytearray(fat.SIZE)
        self._rom = rom
        core = self._core = unicorn.Uc(
            unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS
        )
        core.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        core.mem_map(0, len(rom))
        core.mem_write(0, rom)
        # Memory that may hold code is many times slower to write to.
        data = unicorn.UC_PROT_READ | unicorn.UC_PROT_WRITE
        core.mem_map(*_CALIBRATION, data)
        for base, memory in (RAM, self.ram), (DRIVE, self.drive):
            core.mem_map_ptr(base, len(memory), data, ctypes.addressof(_first_byte(memory)))
        for base, size in _REGISTERS:
            core.mmio_map(
                base,
                size,
                lambda _, offset, width, base: bus.read(base + offset, width),
                base,
                lambda _, offset, width, value, base: bus.write(base + offset, value),
                base,
            )
        core.reg_write(arm.UC_ARM_REG_SP, stack)
        self._interrupted = core.context_save()

    def execute(self, instructions: int) -> bool:
        """Run so many, or fewer if the CPU goes to sleep; say whether it did."""
        self._start(self.pc, instructions)
        pc = self.pc = self._core.reg_read(arm.UC_ARM_REG_PC)
        return self._rom[pc - 2 : pc] == _WAIT_FOR_INTERRUPT

    def interrupt(self, handler: int, hand_over: bool = False) -> int:
        """Run a function to its end, and return its result, between two instructions.

        With `hand_over` it finds the registers on the stack, as a garbage collector must.
        """
        core = self._core
        core.context_update(self._interrupted)
        stack = core.reg_read(arm.UC_ARM_REG_SP) - _EXCEPTION_FRAME & ~7
        if hand_over:
            words = (self.register(number).to_bytes(4, "little") for number in range(13))
            core.mem_write(stack, b"".join(words))
        core.reg_write(arm.UC_ARM_REG_SP, stack)
        core.reg_write(arm.UC_ARM_REG_XPSR, _THUMB)
        core.reg_write(arm.UC_ARM_REG_LR, _RETURN | 1)
        self._start(handler, _LONGEST_CALL)
        result = self.register(0)
        core.context_restore(self._interrupted)
        return result

    def _start(self, address: int, instructions: int) -> None:
        try:
            self._core.emu_start(address | 1, _RETURN, count=instructions)
        except unicorn.UcError as error:
            at = self._core.reg_read(arm.UC_ARM_REG_PC)
            raise Fault(f"the chip stopped at {at:#x}: {error}") from None

    @property
    def masked(self) -> bool:
        """Whether interrupts are held back."""
        return bool(self._core.reg_read(arm.UC_ARM_REG_PRIMASK))

    def register(self, number: int) -> int:
        return int(self._core.reg_read(arm.UC_ARM_REG_R0 + number))

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._core.mem_read(address, size))

    def on_call(self, function: int, then: Callable[[], object]) -> None:
        # On the block, since a hook on one instruction slows all of them down.
        self._core.hook_add(unicorn.UC_HOOK_BLOCK, lambda *_: then(), begin=function, end=function)

    def on_read(self, address: int, then: Callable[[], object]) -> Callable[[], None]:
        """This slows every read down, until the function that it returns is called."""
        hook = self._core.hook_add(
            unicorn.UC_HOOK_MEM_READ, lambda *_: then(), begin=address, end=address
        )

        def remove() -> None:
            self._core.hook_del(hook)
            self._core.ctl_flush_tb()

        return remove


def _first_byte(memory: bytearray) -> ctypes.c_char:
    return ctypes.c_char.from_buffer(memory)
