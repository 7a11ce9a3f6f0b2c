"""Measures what the bots' thinking costs on the VM, apart from any screen."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from pencilbadge.kit import folders
from pencilbadge.release import build
from pencilbadge.vm import host

GUEST = Path(__file__).with_name("guest")


def guest_files() -> dict[str, bytes]:
    files = {"vm/__future__.py": b"annotations = True\n"}  # built into CircuitPython
    for path in GUEST.glob("*.py"):
        files[f"vm/{path.stem}.mpy"] = build.compiled(path.name, path.read_bytes())
    return files


@contextmanager
def vm_drive(wanted: Callable[[str], bool] = lambda name: True) -> Iterator[Path]:
    """A scratch drive with the firmware built for the VM, and the guest modules under /vm."""
    files = {}
    for name, path in (build.own_files() | folders.files()).items():
        if wanted(name) and name.endswith(".py") and name not in build.ENTRY_POINTS:
            files[name[:-2] + "mpy"] = build.compiled(name.removeprefix("lib/"), path.read_bytes())
        elif wanted(name):
            files[name] = path.read_bytes()
    files.update(guest_files())
    with tempfile.TemporaryDirectory() as folder:
        build.write(files, Path(folder))
        yield Path(folder)


def game_drive(name: str) -> AbstractContextManager[Path]:
    """A `vm_drive` with one game, and the parts of the firmware that need no screen or cable."""
    parts = (f"lib/pencil/{part}" for part in ("__", "core", "store", "files", "latin", "words"))
    wanted = (*parts, "games/__", f"games/{name}/")
    return vm_drive(lambda path: path.startswith(wanted))


PRELUDE = "import sys\nsys.path[:] = ['', '/lib', '/vm']\n"


@dataclass
class Thinking:
    """Times are estimates for the badge, in milliseconds."""

    moves: list[float] = field(default_factory=list)  # each move of a hard bot
    secrets: list[float] = field(default_factory=list)
    longest_slice: float = 0
    heap: int = 0  # the most that was live between slices: core, rules, bot and their data
    transcripts: list[list[str]] = field(default_factory=list)


def measure(
    name: str, kinds: Sequence[str], options: dict[str, str], seeds: Iterable[int]
) -> Thinking:
    """Bots of the given levels play one match of a game for each seed."""
    found = Thinking()
    mark, spent = 0, 0.0

    def listen(event: str, text: str, fuel: int) -> None:
        nonlocal mark, spent
        if event == "heap":
            mark, found.heap = fuel, max(found.heap, int(text))
        elif event == "slice":
            taken = (fuel - mark) / host.FUEL_PER_MS
            spent, found.longest_slice = spent + taken, max(found.longest_slice, taken)
        else:
            if text == "hard":
                (found.moves if event == "move" else found.secrets).append(spent)
            spent = 0

    with game_drive(name) as drive:
        for seed in seeds:
            arguments = json.dumps([name, list(kinds), options, seed])
            known = f"from pencil.core import catalog\ncatalog.dropped_in.append(({name!r}, ''))\n"
            code = f"{PRELUDE}{known}import thinking\nthinking.play(*{arguments})"
            outcome = host.run(code, drive, 192 * 1024, listen)
            if outcome.failed:
                raise RuntimeError(f"{name} failed on the VM:\n{outcome.output}")
            found.transcripts.append(outcome.output.splitlines())
    return found
