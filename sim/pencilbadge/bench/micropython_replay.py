"""Puts the built firmware through a recording on MicroPython, compares screens, weighs the heap."""

import base64
import functools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

from pencilbadge import micropython
from pencilbadge.bench.session import CURSOR, SWITCH_ON, Recording, Step
from pencilbadge.machine.badge import TAP_MS
from pencilbadge.machine.boards import BUTTONS
from pencilbadge.machine.clock import MS
from pencilbadge.machine.hardware import FIRST_TICK
from pencilbadge.release import build

# The stand-in hardware takes heap too. Of this much, about as much is free as on the chip.
HEAP = 170 * 1024

_built = functools.cache(functools.partial(build.drive_files, mark=b"M"))


def _timetable(steps: Sequence[Step]) -> bytes:
    """The first badge's events in order, one to a line, each with its time in microseconds."""
    events: list[tuple[int, str, object]] = []
    for step in steps:
        if step.key in BUTTONS and not step.who:
            began = step.uptime - round(step.duration_ms * MS)
            events += [(began, "hold", step.key), (began + TAP_MS * MS, "release", step.key)]
        events += [(read_at - 1, "receive", data.hex()) for read_at, data in step.received]
        events.append((step.uptime, "show", step.kind != CURSOR))
    events.sort(key=lambda event: event[0])
    events.append((events[-1][0], "stop", None))
    return "\n".join(map(json.dumps, events)).encode()


def replay(recording: Recording) -> Iterator[tuple[int, Image.Image | int]]:
    """Yields a step's number with the first badge's screen, or with its bytes of free heap."""
    steps = recording.steps
    starts = [number for number, step in enumerate(steps) if step.key == SWITCH_ON]
    for first, end, entropy in zip(
        starts, [*starts[1:], len(steps)], recording.entropy, strict=True
    ):
        given = {
            "host/guest.py": Path(micropython.__file__).with_name("guest.py").read_bytes(),
            "timetable": _timetable(steps[first:end]),
            "entropy": bytes(entropy[0]),
        }
        code = f"import guest\nsteps = guest.replay({FIRST_TICK})"
        number = first - 1
        for line in micropython.run(code, _built() | steps[first].drives[0] | given).splitlines():
            kind, _, value = line.partition(" ")
            if kind == "screen":
                number += 1
                yield (
                    number,
                    Image.frombytes("RGB", (160, 128), base64.b64decode(value), "raw", "BGR;16"),
                )
            elif kind == "heap":
                yield number, HEAP - int(value)
            else:  # only a crash makes the firmware print
                raise RuntimeError(f"on MicroPython, after step {number}: {line}")
