"""The ghost of each person's best race."""

import pytest

from flows import golden, matches_a_fresh_drawing
from games.racing import replays
from games.racing.rules import STEERINGS
from pencil.core.table import PERSON, Table, run
from pencil.store import Store
from pencilbadge.saves.flash import Flash


def drive(player, level):
    """Make the move that `level` would, by the pad and without a hint."""
    table, aim = player.table, player.scene.sheet._aim
    wanted = aim.car.read(run(table.think(table.due(), level)))
    paths, start = {aim.move: ""}, aim.move
    moves = [start]
    for move in moves:
        for button, key in enumerate(("right", "down", "up", "left"), 4):
            aim.choose(*move)
            aim.press(button)
            if aim.move not in paths:
                paths[aim.move] = f"{paths[move]} {key}"
                moves.append(aim.move)
    aim.choose(*start)
    player.press(paths[wanted] + " a")


def race(player, level):
    table = player.table
    while not table.match.over:
        drive(player, level)
    player.finish()
    return table.match.game.cars[0]


@pytest.mark.parametrize("steering", STEERINGS)
def test_the_best_race_comes_back_as_a_ghost_after_power_off(player, steering):
    player.start("racing", {"Players": "1", "Steering": steering})
    assert "games.racing.screen.ghosts" not in player.badge.modules
    best = race(player, "normal")
    player.badge.power_off()
    player.badge.power_on()
    player.badge.settle()
    player.start("racing")
    assert player.sees(f"in {best.moves}")
    for _ in range(4):
        drive(player, "easy")
        assert matches_a_fresh_drawing(player)
    assert [place[:2] for place in player.scene.sheet._ghosts._places()] == [
        tuple(best.trail[8:10])
    ]
    if steering == "vector":
        player.press("left")
        golden(player, "racing-ghost")
    player.press("start")
    player.choose("Save and quit")
    player.choose("Continue")
    assert player.sees(f"in {best.moves}")


def test_a_race_with_hints_leaves_no_ghost(player):
    player.start("racing", {"Players": "1"})
    player.take_turn()
    race(player, "normal")
    assert player.badge.probe.app.store.blobs("ghost") == []


def table_for(name="Ann", **options):
    return Table.deal("racing", [PERSON], [name], options, 1)


def finish(store, table, level="hard"):
    while seat := table.due():
        table.act(seat, run(table.think(seat, level)))
    store.finish(table)
    return bytes(table.match.game.cars[0].trail)


def ghost(store, table):
    replays.recall(store, table)
    return bytes.fromhex(table.kept["0"]["ghosts"]["1"]) if table.kept else None


def test_a_ghost_is_the_quickest_race_of_one_person_with_one_set_of_options():
    store = Store(Flash())
    for level, better in (("normal", True), ("easy", False), ("hard", True)):
        trail = finish(store, table_for(), level)
        assert (ghost(store, table_for()) == trail) == better
    for other in (table_for("Bo"), table_for(steering="tight"), table_for(track="snake")):
        assert ghost(store, other) is None


def test_a_crash_or_a_move_taken_back_leaves_no_ghost():
    store, crashed, undone = Store(Flash()), table_for(), table_for()
    crashed.act(1, "N1")
    finish(store, crashed)
    undone.act(1, "S1")
    undone.undo()
    finish(store, undone)
    assert store.blobs("ghost") == []


def test_random_tracks_do_not_push_out_the_ghost_of_a_favourite(monkeypatch):
    monkeypatch.setattr(replays, "_MOST", 3)
    store = Store(Flash())
    trail = finish(store, table_for(), "easy")
    for lot in range(4):
        finish(store, table_for(track=f"random {lot}"), "normal")
    assert len(store.blobs("ghost")) == 3
    assert ghost(store, table_for()) == trail


def test_the_oldest_ghosts_make_room_when_the_store_is_full():
    store = Store(Flash())
    for number in range(35):
        table = table_for(str(number), track="S./../../../../FF")
        for move in ["S1", "S2", "S1", *["N1", "S1"] * 98, "S1"]:
            table.act(1, move)
        store.finish(table)
    names = [name.split()[1] for name in store.blobs("ghost")]
    assert 20 < len(names) < 35
    assert names == [str(number) for number in range(35 - len(names), 35)]


def test_the_par_of_an_own_track_is_worked_out_once_for_each_steering(player):
    (player.badge.drive.folder / "tracks").mkdir(exist_ok=True)
    (player.badge.drive.folder / "tracks/dash.txt").write_text("S......F\n........\n")
    for steering, solves in (("free", True), ("tight", True), ("free", False)):
        player.start("racing", {"Players": "1", "Track": "dash", "Steering": steering})
        assert player.sees("par 4")
        assert ("games.racing.search.exact" in player.badge.modules) == solves
        player.finish()
        player.press("b")
