"""`pencilbadge export`: write the matches stored on a drive as records."""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path

from pencil.core import catalog
from pencil.store import Store, matches, slots
from pencil.store.keys import ASIDE, CRASH, HISTORY
from pencil.store.matches import latest, read
from pencilbadge import InputError
from pencilbadge.commands.replay import standing
from pencilbadge.files import records
from pencilbadge.files.drives import fresh_bytes
from pencilbadge.files.writing import write_whole
from pencilbadge.portable.save_copy import open_copy
from pencilbadge.release.tracebacks import spell_out


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("drive", type=Path, metavar="DRIVE", help="a badge's, or the simulator's")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")


def _open(drive: Path) -> tuple[Store, str]:
    """A store over a copy of the save file, which is only ever read, and what that file lacks."""
    if not drive.exists():
        raise InputError(f"{drive}: there is no such drive or folder")
    path = drive / slots.FILE if drive.is_dir() else drive
    if not path.exists():
        return open_copy(b"", path)
    store, damage = open_copy(fresh_bytes(path, slots.SIZE + 1), path)
    return store, damage and f"{damage}, so matches may be missing"


def _files(store: Store) -> Iterator[tuple[str, str, str]]:
    """A name, the text and a remark for each file. Those that end in .txt are the records."""
    stored = [(serial, "") for serial in reversed(store.serials(HISTORY))]
    stored += [(store.newest(name), "-unfinished") for name in reversed(store.unfinished())]
    stored += [(serial, "-set-aside") for serial in reversed(store.serials(ASIDE))]
    for serial, label in stored:
        name, parts = read(store, serial)
        if not parts:
            continue
        stem = f"{name if name in catalog.names() else 'match'}-{serial:05}{label}"
        try:
            table = matches.unpack(name, parts)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # whatever the badge failed on, the owner gets the raw save
            raw = "\n".join(bytes(part[:]).decode(errors="backslashreplace") for part in parts)
            yield f"{stem}.log", f"{name}: {error!r}\n{raw}\n", f"cannot be replayed ({error})"
            continue
        record = records.Record(name, table.match, table.seed, table.names)
        facts = matches.facts(parts)
        notes = [f"played by {', '.join(table.kinds)}", facts["verdict"]]
        text = "".join(f"; {note}\n" for note in notes if note) + records.write(record)
        yield f"{stem}.txt", text, facts["verdict"] or standing(record)
    for part in latest(store, CRASH):
        yield "crash.log", spell_out(bytes(part[:]).decode(errors="replace")), "for a bug report"


def _write(path: Path, data: bytes) -> Path:
    """Under another name, if a different file has this one."""
    others = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
    path = next(
        p for p in itertools.chain([path], others) if not p.exists() or p.read_bytes() == data
    )
    write_whole(path, data)
    return path


def run(arguments: argparse.Namespace) -> None:
    store, loss = _open(arguments.drive)
    files = list(_files(store))
    if arguments.out.is_file():
        raise InputError(f"{arguments.out}: this is a file, and --out needs a folder")
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name, text, remark in files:
        print(f"{_write(arguments.out / name, text.encode())}: {remark}")
    if loss:
        raise InputError(loss)
    if not files:
        print(f"No matches are stored on {arguments.drive}.")
