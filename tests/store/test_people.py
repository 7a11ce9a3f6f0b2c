"""Each player's own record, the rival that follows it, and taking a move back."""

import pytest

from flows import golden
from pencil.core import catalog
from pencil.core.table import PERSON, RIVAL, Table, run
from pencil.store import Store, matches, people
from pencilbadge import trials
from pencilbadge.saves.flash import Flash

GRID = "ABCD/EFGH/IJKL/MNOP/QRST/UVWZ BIRD"


@pytest.fixture
def store():
    return Store(Flash())


def played(game, kinds, names=("Ada", "Bo"), seed=1, level="hard", **options):
    table = Table.deal(game, list(kinds), list(names), options, seed)
    while seat := table.due():
        kind = table.kinds[seat - 1]
        table.act(seat, run(table.think(seat, level if kind == PERSON else kind)))
    return table


def jotto(calls, names=("Ada", "Bo"), **options):
    table = Table.deal("jotto", [PERSON, PERSON], list(names), options, calls)
    word = "BIRDS"[: table.match.game.length]
    for move in [GRID[:-4] + word] * 2 + [f"A{n // 2 + 1}" for n in range(2 * calls)]:
        table.act(table.due(), move)
    table.act(1, "guess " + word)
    return table


def bests(store, name, game):
    return {title: count for _, title, count, _ in people.record(store, name, game).bests}


def test_a_best_belongs_to_one_player_and_one_set_of_options(store):
    store.finish(jotto(3))
    store.finish(jotto(0, ("Bo", "Cy")))
    store.finish(jotto(1, length="5"))
    assert bests(store, "Ada", "jotto") == {"fewest turns": 4, "fewest turns\nlength 5": 2}
    assert (bests(store, "Bo", "jotto"), bests(store, "Cy", "jotto")) == ({"fewest turns": 1}, {})
    assert store.finish(jotto(2)) == "Ada: New best! It was 4."


@pytest.mark.parametrize("game", catalog.names())
def test_every_game_has_a_best(store, game):
    for seed in range(3):
        store.finish(played(game, ("easy", PERSON), seed=seed))
    assert bests(store, "Bo", game)


@pytest.mark.parametrize("help_", ["advise", "undo"])
def test_a_win_with_help_is_counted_but_earns_no_star_best_or_rating(store, help_):
    table = Table.deal("linedrawing", [PERSON, "hard"], ["Ada", "Robot"], {}, 1)
    table.act(1, run(table.think(1, "hard")))
    table.undo() if help_ == "undo" else run(table.advise(1))
    store.keep(table)
    store.flush()
    table = Store(store.slots.disk).resume("linedrawing")
    while seat := table.due():
        table.act(seat, run(table.think(seat, "hard")))
    assert store.finish(table) == "With help, so no star."
    own = people.record(store, "Ada", "linedrawing")
    assert (own.tally[-3:], own.stars, own.bests, own.rated) == ([1, 0, 0], 0, [], 0)
    assert store.finish(played("linedrawing", (PERSON, "hard"))) == "First win against hard!"


def test_what_one_person_gains_in_rating_the_other_loses(store):
    store.finish(jotto(1))
    assert [people.record(store, name, "jotto").rating for name in ("Ada", "Bo")] == [780, 620]


def test_a_power_cut_before_the_match_is_closed_does_not_count_it_twice(store):
    people.enter(store, jotto(1))
    store.flush()
    again = Store(store.slots.disk)
    again.finish(jotto(1))
    assert people.record(again, "Ada", "jotto").tally[0] == 1
    again.finish(jotto(1))
    assert people.record(again, "Ada", "jotto").tally[0] == 2


def test_a_full_shelf_is_told_of_and_costs_nobody_their_record(store):
    remarks = [store.finish(jotto(0, (f"A{n}", f"B{n}"))) for n in range(80)]
    assert "No room" not in "".join(remarks[:40])
    assert "No room" in remarks[-1]
    assert bests(store, "A0", "jotto") == {"fewest turns": 1}


def test_the_rival_grows_with_a_players_wins_and_shrinks_with_losses(store):
    strengths = []
    for seed, level in enumerate(["hard"] * 6 + ["easy"] * 6):
        table = Table.deal("jotto", [PERSON, RIVAL], ["Ada", "Robot"], {}, seed)
        people.match_rival(store, table)
        strengths.append(table.strength)
        while seat := table.due():
            table.act(seat, run(table.think(seat, (level, RIVAL)[seat - 1])))
        store.finish(table)
    assert strengths[0] < strengths[6] > strengths[11]
    assert matches.unpack(*matches.read(store, store.newest("jotto"))).strength == strengths[11]


@pytest.mark.parametrize(("strength", "level"), [(0, "easy"), (100, "normal"), (200, "hard")])
def test_at_a_levels_strength_the_rival_is_that_level(strength, level):
    tables = [trials.play_out("jotto", ("easy", kind), {}, 4, strength) for kind in (RIVAL, level)]
    assert tables[0].match.transcript == tables[1].match.transcript


@pytest.mark.parametrize("game", catalog.names())
def test_a_move_can_be_taken_back_only_where_it_tells_no_secret(player, game):
    player.start(game, {"Seat 2": "rival bot"} if game != "hangman" else {})
    while not (player.table.match.opened and player.table.due()):
        player.take_turn()
    table, before = player.table, player.table.match.moves
    player.take_turn()
    player.press("start")
    assert player.sees("Take back") == (game in ("linedrawing", "racing", "boxing"))
    if player.sees("Take back"):
        player.choose("Take back")
        assert (table.match.moves, player.scene.sheet.active) == (before, True)


def test_a_known_player_picks_their_name_sees_their_record_and_can_be_forgotten(player):
    store = player.badge.probe.app.store
    store.finish(played("battleships", (PERSON, "easy"), sea="10x10"))
    store.finish(played("battleships", (PERSON, "hard"), level="easy"))
    player.set_up("battleships")
    player.choose("Seat 1")
    player.choose("Ada")
    assert player.sees("Seat 1: Ada")
    player.press("b start")
    player.choose("Scores")
    golden(player, "scores")
    player.press("down")
    assert player.sees("sea 10x10")
    player.press("start a")
    assert (store.blobs(people.SHELF), player.sees("The whole badge")) == ([], True)


def test_after_many_losses_the_rival_plays_worse_than_easy():
    own = people.Record("battleships")
    for _ in range(12):
        own.rate([(people.EASY + people.STEP * own.strength // 100, 0)])
    assert own.strength == -100
    tables = [trials.play_out("battleships", ("easy", RIVAL), {}, n, -100) for n in range(8)]
    assert sum(table.match.game.winners == (1,) for table in tables) >= 7


@pytest.mark.parametrize("game", catalog.names())
def test_the_weakest_rival_plays_every_game_to_its_end_unlike_easy(game):
    weak, easy = (trials.play_out(game, (RIVAL, RIVAL), {}, 3, strength) for strength in (-100, 0))
    assert weak.match.over and weak.match.transcript != easy.match.transcript
