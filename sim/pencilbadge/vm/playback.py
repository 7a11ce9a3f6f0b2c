"""Runs the built firmware on the VM from a tape, with the heap that the chip has."""

import functools
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from pencil.store import slots
from pencilbadge.release import build
from pencilbadge.vm import host
from pencilbadge.vm.tape import Tape
from pencilbadge.vm.thinking import PRELUDE, guest_files

KB = 1024
# With this much at the start, the VM has as much free as the chip has. See docs/chip.md.
HEAP = 133 * KB


@dataclass
class Playback:
    failure: str = "the VM stopped"  # why the firmware did not reach the end of the tape
    reloaded: bool = False  # whether it stopped early, at a reload
    heap: int = 0  # that it started with
    free: list[int] = field(default_factory=list)  # after a collection, wherever the tape asked


@functools.cache
def _drive() -> dict[str, bytes]:
    """With the empty save file that boot.py would have made."""
    return {**build.drive_files(mark=b"M"), **guest_files(), slots.FILE: bytes(slots.SIZE)}


def _run(tape: Tape, size: int) -> Playback:
    result = Playback()

    def listen(event: str, text: str, fuel: int) -> None:
        if event == "heap":
            result.heap = int(text)
        elif event == "free":
            result.free.append(int(text))
        elif event == "end":
            result.failure, result.reloaded = "", text == "reload"

    with tempfile.TemporaryDirectory() as folder:
        taped = {"vm/tape": bytes(tape.data), "vm/payloads": bytes(tape.payloads)}
        build.write(_drive() | tape.files | taped, Path(folder))
        code = f"{PRELUDE}import devices\ndevices.install()\nimport code"
        outcome = host.run(code, Path(folder), size, listen, metered=False)
    if result.failure:
        result.failure = " ".join(outcome.output.split()[-40:]) or result.failure
    return result


@functools.cache
def _size_for(heap: int) -> int:
    """The size that leaves the firmware `heap` bytes once the stand-ins have theirs."""
    size = heap + 16 * KB
    for _ in range(2):
        size += heap - _run(Tape({}), size).heap
    return size


def play(tape: Tape, heap: int = HEAP) -> Playback:
    return _run(tape, _size_for(heap))
