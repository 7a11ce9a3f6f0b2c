"""Pupils' work, for the tests of the class report."""

from binascii import crc32

from pencil.store import Store, slots, spelling
from pencilbadge.saves.flash import Flash

RECEIVE = {"receive": ["recieve"]}


def run_of(pupil, mistakes, file="week 1.txt"):
    """One finished pass through 15 words, with these wrong spellings of some."""
    run = spelling.Run(f"{crc32(file.encode()):08x}", pupil)
    run.file, run.count, run.passes = file, 15, 1
    run.last = run.best = 15 - len(mistakes)
    for word, spellings in mistakes.items():
        for wrong in spellings:
            run.note(word, wrong)
    return run


def saves_with(*runs):
    store = Store(Flash())
    for run in runs:
        spelling.save(store, run)
    store.flush()
    return store.slots.disk.read(0, slots.SIZE)
