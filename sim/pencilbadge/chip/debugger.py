"""Uses the symbols of an `.elf` to read CircuitPython's console, heap and profile."""

import bisect
import re
from collections import Counter

from pencilbadge.chip.board import SLICE_MS, Board

_NEEDED = ("serial_write_substring", "gc_collect", "gc_mem_free", "m_malloc_fail")
_FOR_TERMINALS = re.compile(r"\r|\x1b\].*?\x1b\\|\x1b\[\d*[A-Z]")
_PATIENCE_MS = 5000
_COLLECTOR = ("gc_collect", "gc_mark", "gc_sweep", "gc_deal_with", "gc_helper", "gc_get_ptr_area")


def has_symbols(board: Board) -> bool:
    return all(name in board.firmware.functions for name in _NEEDED)


def collecting(profile: Counter[str]) -> float:
    """The milliseconds of a profile that went to the garbage collector."""
    return SLICE_MS * sum(slices for name, slices in profile.items() if name.startswith(_COLLECTOR))


class Debugger:
    """Attach it to a board that has not yet run."""

    def __init__(self, board: Board) -> None:
        self.collections = self._failures = 0
        self._board, self._printed = board, bytearray()
        self._functions = functions = board.firmware.functions
        self._names = sorted(functions, key=functions.__getitem__)
        self._starts = sorted(functions.values())
        board.cpu.on_call(functions["serial_write_substring"], self._print)
        board.cpu.on_call(functions["gc_collect"], self._count)
        board.cpu.on_call(functions["m_malloc_fail"], self._fail)

    @property
    def console(self) -> str:
        """Since code.py last began."""
        text = _FOR_TERMINALS.sub("", self._printed.decode(errors="replace"))
        return text.rpartition("code.py output:\n")[2]

    def free(self) -> int:
        """Bytes of heap after a collection, which is made at the next sleep and then undone."""
        cpu, clock = self._board.cpu, self._board.clock
        self._board.run(clock.now + _PATIENCE_MS, or_asleep=True)
        before = bytes(cpu.ram), clock.now, self.collections
        cpu.interrupt(self._functions["gc_collect"], hand_over=True)
        small_integer = cpu.interrupt(self._functions["gc_mem_free"])
        cpu.ram[:], clock.now, self.collections = before
        return small_integer >> 1

    def take_profile(self) -> Counter[str]:
        """How many slices have ended in each C function since the last call."""
        found: Counter[str] = Counter()
        for address, slices in self._board.profile.items():
            found[self._names[bisect.bisect(self._starts, address) - 1]] += slices
        self._board.profile.clear()
        return found

    def take_failures(self) -> int:
        """How many allocations have raised MemoryError since the last call."""
        failures, self._failures = self._failures, 0
        return failures

    def _print(self) -> None:
        cpu = self._board.cpu
        self._printed += cpu.read(cpu.register(0), cpu.register(1))

    def _count(self) -> None:
        self.collections += 1

    def _fail(self) -> None:
        self._failures += 1
