"""A damaged file is reported, rescued and kept. A save that was cut short is only rubbed out."""

import random

import pytest

import saves
from pencil.store import Store, damage, slots
from pencil.store.keys import HISTORY
from pencilbadge.cli import main
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash

NOISE = random.Random(1).randbytes(slots.SIZE)
GOOD = saves.lived_in().read(0, slots.SIZE)
STORE = Store(Flash(content=GOOD))
LISTED = slots.start(STORE.slots.serials.index(STORE.serials(HISTORY)[3]))
TRACK = slots.start(STORE.slots.keys.index(".blobs"))
LAST = slots.start(STORE.slots.serials.index(STORE.serial))


def spoilt(at, data=b""):
    data = data or bytes([GOOD[at] ^ 4])
    return GOOD[:at] + data + GOOD[at + len(data) :]


DAMAGED = {
    "short": GOOD[: slots.SIZE // 2],
    "overlong": GOOD + b"more",
    "noise": NOISE,
    "a bit of a listed match": spoilt(LISTED + 60),
    "a bit of a track": spoilt(TRACK + 50),
    "a bit of a header": spoilt(TRACK + 9),
    "a header of noise": spoilt(LISTED, NOISE[:40]),
    "a header of zeros": spoilt(TRACK, bytes(40)),
}


def documents(content):
    found = Store(Flash(content=content)).slots
    return {pair for pair in zip(found.keys, found.serials, strict=True) if pair[0]}


def switched_on(world, drive, content):
    (drive / slots.FILE).write_bytes(content)
    player = Player(world.add(drive=drive))
    world.advance(4000)
    return player


def says_no_more(world, player):
    player.badge.reset()
    world.advance(3000)
    return player.screen == "home"


@pytest.mark.parametrize("kind", DAMAGED)
def test_damage_is_said_once_and_the_old_file_is_kept(world, tmp_path, kind, capsys):
    content = DAMAGED[kind]
    (tmp_path / "damaged-1.sav").write_bytes(b"earlier")
    player = switched_on(world, tmp_path, content)
    assert player.sees("Saves damaged")
    assert (tmp_path / "damaged-1.sav").read_bytes() == b"earlier"
    assert (tmp_path / "damaged-2.sav").read_bytes() == content
    mended = (tmp_path / slots.FILE).read_bytes()
    assert len(mended) == slots.SIZE and documents(content) < documents(mended)
    assert says_no_more(world, player)
    assert main(["export", str(tmp_path), "--out", str(tmp_path / "out")]) == 0
    assert main(["export", str(tmp_path / "damaged-2.sav"), "--out", str(tmp_path / "out")]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_with_no_room_a_damaged_file_is_left_as_it_is(world, tmp_path):
    (tmp_path / "film.mp4").write_bytes(bytes(1200 * 1024))
    player = switched_on(world, tmp_path, DAMAGED["overlong"])
    assert player.sees("too full to mend")
    assert (tmp_path / slots.FILE).read_bytes() == DAMAGED["overlong"]
    assert player.badge.drive.table_writes == 0


def test_a_tear_is_said_once_and_spares_the_directory(world, tmp_path):
    player = switched_on(world, tmp_path, spoilt(LAST + 256, b"\xff" * 256))
    assert player.sees("cut short")
    assert player.badge.drive.table_writes == 0
    assert says_no_more(world, player)


@pytest.mark.parametrize("leavings", [bytes(slots.SIZE), NOISE], ids=["zeros", "noise"])
def test_no_power_cut_passes_for_damage_nor_does_a_second(leavings):
    flash, cuts = Flash(3, leavings), []
    flash.size = 0
    store = Store(flash)
    store.check()
    flash.on_step = lambda: cuts.append(flash.cut())
    for seed in range(20):
        store.finish(saves.won_by(1, seed=seed))
        store.flush()
    verdicts = []
    for cut in cuts[::4]:
        verdicts.append(damage.examine(Store(cut)))
    for cut in cuts[::97]:
        cut.on_step = lambda cut=cut: verdicts.append(damage.examine(Store(cut.cut())))
        assert Store(cut).check()
        assert damage.examine(Store(cut.cut())) == ("", [])
    assert {fault for fault, _ in verdicts} == {""}
    assert any(torn for _, torn in verdicts)
