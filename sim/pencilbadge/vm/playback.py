"""Runs the built firmware on the VM from a tape: under a heap cap, or against the clock."""

import bisect
import functools
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from pencil.store.slots import FILE
from pencilbadge.release import build
from pencilbadge.vm import host
from pencilbadge.vm.tape import Tape
from pencilbadge.vm.thinking import PRELUDE, guest_files

KB = 1024
# `bitmaptools` sets pixels one at a time, through a call with a few shifts and masks.
FUEL_PER_PIXEL = 40
_TIMING_HEAP = 288 * KB
_FUEL_BETWEEN_COLLECTIONS = 3_000_000


@dataclass
class Playback:
    failure: str = ""  # why the firmware did not reach the end of the tape
    free: int = 0  # the heap that it started with
    times: list[float] = field(default_factory=list)  # ms on the badge, for each pass
    weights: list[int] = field(default_factory=list)  # live bytes, wherever the tape asked
    saved: bytes = b""


@functools.cache
def _drive() -> dict[str, bytes]:
    return {**build.drive_files(mark=b"M"), **guest_files()}


def _run(tape: Tape, heap: int, timing: bool) -> Playback:
    result = Playback("the VM stopped")
    mark = uncollected = 0

    def listen(event: str, text: str, fuel: int) -> str:
        nonlocal mark, uncollected
        spent, mark = fuel - mark, fuel
        if event == "sleep":
            drawing = FUEL_PER_PIXEL * tape.passes[len(result.times)].drawn
            result.times.append((spent + drawing) / host.FUEL_PER_MS)
            uncollected += spent
            return "collect" if uncollected > _FUEL_BETWEEN_COLLECTIONS else ""
        if event == "collected":
            uncollected = 0
        elif event == "free":
            result.free = int(text)
        elif event == "weight":
            result.weights.append(int(text))
        elif event == "end":
            result.failure = ""
        return ""

    start = f"import devices\ndevices.timing[0] = {timing}\ndevices.install({tape.board!r})\n"
    with tempfile.TemporaryDirectory() as folder:
        taped = {"vm/tape": bytes(tape.data), "vm/payloads": bytes(tape.payloads)}
        build.write(_drive() | tape.files | taped, Path(folder))
        outcome = host.run(
            f"{PRELUDE}{start}import code", Path(folder), heap, listen, metered=timing
        )
        if result.failure:
            result.failure = outcome.output.strip() or result.failure
        if (save := Path(folder, FILE)).exists():
            result.saved = save.read_bytes()
    return result


@functools.cache
def _heap_for(cap: int) -> int:
    """The heap size that leaves the firmware `cap` bytes once the stand-ins have theirs."""
    heap = cap + 16 * KB
    for _ in range(3):
        heap += cap - _run(Tape("pygamer", {}), heap, False).free
    return heap


def capped(tape: Tape, cap: int) -> Playback:
    return _run(tape, _heap_for(cap), False)


def timed(tape: Tape) -> Playback:
    return _run(tape, _TIMING_HEAP, True)


def smallest_cap(tape: Tape, fails: int, plays: int) -> int:
    """The least whole number of KB under which a tape plays, as it does under the next three.

    The gaps in a heap fall differently at each size, so one size alone may be lucky.
    """
    fits = functools.cache(lambda kb: not capped(tape, kb * KB).failure)
    least = fails + 1 + bisect.bisect_left(range(fails + 1, plays), True, key=fits)
    while least < plays and (unlucky := [kb for kb in range(least, least + 4) if not fits(kb)]):
        least = unlucky[-1] + 1
    return least
