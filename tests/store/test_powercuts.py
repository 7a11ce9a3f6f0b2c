"""The proofs that saves survive, on the flash model.

The power is cut at 35 stages of every write-back of the longest match of Battleships, at all eight
alignments, and again during a sample of the recoveries, or all with RECOVER_EVERY=1. The files in
`tests/fixtures/saves/` are never remade, and every release must open them.
"""

import os

import pytest

import power_cuts
import saves
from pencil.core import catalog
from pencil.store import Store, slots
from pencil.store.keys import SETTINGS
from pencil.store.matches import latest
from pencil.store.packing import pack
from pencilbadge import micropython
from pencilbadge.saves import wear
from pencilbadge.saves.flash import ALIGNMENTS, ERASE_MS, Flash
from tiers import sampled

# Recovery is tried after one in so many outcomes of a cut. With 1, the tests take some minutes.
RECOVER = int(os.environ.get("RECOVER_EVERY", "19"))
# Quick runs of moves, and pauses of all lengths between them.
PACE = (30, 30, 400, 30, 30, 30, 1100, 30, 30, 30, 30, 2500, 30, 700, 30, 30)
MOST_MOVES = {
    "battleships": 2 * 144 - 1,
    "salvo": 34,
    "linedrawing": 35,
    "racing": 6 * 200,
    "hangman": 26,
    "boxing": 2 * 42 + 1,
    "jotto": 2 * 100,
}
# For MicroPython: resumes a match, saves it again, and prints its moves and the heap in use.
RESUMING = """
import gc
from pencil.store import Store, slots

class PlainFile:
    file = open("/" + slots.FILE, "r+b")
    watch = sync = lambda *given: None
    take = lambda self, size: size

    def read(self, offset, size):
        self.file.seek(offset)
        return self.file.read(size)

    def write(self, offset, block):
        self.file.seek(offset)
        self.file.write(block)

def resume():
    store = Store(PlainFile())
    table = store.resume({name!r})
    store.keep(table)
    table.edits += 1
    for now in range(0, 2000, 50):
        store.tick(now)
    assert table.saved == table.version, store.trouble
    yield gc.collect()
    print(table.match.moves, gc.mem_alloc())
steps = resume()
"""


def cut_everywhere(flash, steps=None, recover=0):
    table, script = saves.drawn_out("battleships")
    table.kinds[1] = "hard"
    script = [(PACE[i % len(PACE)], *step) for i, step in enumerate(script[:steps])]
    verdict = power_cuts.Verdict()
    power_cuts.PowerCutChecker(flash, "battleships", verdict, recover).play(table, script)
    return verdict, table


@pytest.mark.parametrize("alignment", sampled(ALIGNMENTS))
def test_a_cut_at_any_step_of_a_long_match_or_its_recovery_leaves_a_recent_whole_state(alignment):
    verdict, table = cut_everywhere(saves.lived_in(alignment), recover=RECOVER)
    assert table.match.over and table.match.moves > 280
    assert verdict.faults == []
    assert verdict.oldest_ms <= 2000
    assert verdict.cuts > 2000 and verdict.cuts_in_recovery > 200


def test_the_proof_fails_when_slots_share_a_sector(monkeypatch):
    monkeypatch.setattr(slots, "start", lambda slot: 3072 * slot)
    monkeypatch.setattr("pencil.store.matches.start", slots.start)
    verdict, _ = cut_everywhere(saves.lived_in(1), steps=40)
    assert verdict.faults or verdict.oldest_ms > 2000


def test_the_proof_fails_when_saves_lag(monkeypatch):
    monkeypatch.setattr("pencil.store._WAIT_MS", 2000)
    monkeypatch.setattr("pencil.store._IMPATIENT_MS", 2000)
    assert cut_everywhere(Flash(), steps=20)[0].oldest_ms > 2000


def test_a_cut_during_the_first_save_of_all_is_harmless():
    verdict, _ = cut_everywhere(Flash(3), steps=8, recover=1)
    assert verdict.cuts_in_recovery and not verdict.faults


@pytest.mark.parametrize("alignment", ALIGNMENTS)
def test_no_erase_touches_another_slot_or_another_file(alignment):
    flash, touched = Flash(alignment), []
    store = Store(flash)
    for _ in range(slots.SLOTS):
        flash.erases.clear()
        store.put("salvo", [bytes(slots.ROOM - slots.length([0]))])
        assert store.flush()
        touched += flash.erases
    assert len(touched) == len(set(touched)) >= 3 * slots.SLOTS
    assert flash.locate(-1)[0] < min(touched) and max(touched) < flash.locate(slots.SIZE)[0]


@pytest.mark.parametrize("key", ["battleships", SETTINGS])
def test_any_flipped_bit_gives_the_save_before(key):
    flash = Flash(6)
    store, table, held = Store(flash), saves.deal(), []
    store.keep(table)
    for volume in "12":
        saves.advance(table, 15)
        store.set("volume", volume)
        store.flush()
        held.append([bytes(part[:]) for part in latest(store, key)])
    start = slots.start(store.slots.serials.index(store.newest(key)))
    length = slots.length([len(part) for part in held[1]])
    for at in [*range(length + 16), *range(length + 16, slots.ROOM, 509)]:
        for bit in range(8):
            damaged = flash.cut()
            damaged.flip(start + at, bit)
            found = Store(damaged)
            assert [part[:] for part in latest(found, key)] == held[at >= length]
            assert not found.trouble


@pytest.mark.parametrize("name", catalog.names())
def test_the_longest_match_fits_and_resumes(name):
    table, script = saves.drawn_out(name)
    longest_move = 0
    for seat, text in script[:-1]:
        before = len(table.match.transcript)
        table.act(seat, text)
        longest_move = max(longest_move, len(table.match.transcript) - before)
    flash = Flash(7)
    store = Store(flash)
    store.keep(table)
    assert wear.idle(store, flash, 1400) < 1.5 * ERASE_MS
    assert saves.same(saves.restarted(flash).resume(name), table)
    drive = micropython.source_files() | {slots.FILE: flash.read(0, slots.SIZE)}
    moves, heap = map(int, micropython.run(RESUMING.format(name=name), drive).split())
    assert moves == table.match.moves and heap < 110 * 1024
    # There is room even if every move that the rules allow were as long as the longest here.
    sizes = [len(part) for part in pack(table, {})]
    sizes[2] = MOST_MOVES[name] * longest_move
    assert table.match.moves < MOST_MOVES[name] and slots.length(sizes) <= slots.ROOM
    assert name != "racing" or table.match.moves == MOST_MOVES[name] - 1


def test_the_flash_lasts():
    found = wear.measure(rounds=1)
    assert found["flash_life_matches"] > 10_000
