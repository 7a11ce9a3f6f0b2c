"""The core: chance, squared paper, the referee and the table."""

import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pencil.core import catalog
from pencil.core.game import Game, Option, Refused, number
from pencil.core.grid import Grid, read_size
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import PERSON, REMOTE, Table, run
from pencilbadge import FIRMWARE, micropython

# Chance


def draws(rng, limit=1000, count=6):
    return [rng.below(limit) for _ in range(count)]


def test_the_stream_never_changes():
    """Match codes and seeds in records depend on it."""
    assert draws(Rng(1)) == [198, 944, 291, 494, 612, 81]
    assert draws(Rng(2**64, 2, 7), 2**29, 2) == [304723449, 255135358]


def test_micropython_draws_the_same_numbers_without_allocating():
    code = """
import gc
from pencil.core.rng import Rng
rng = Rng(2**64, 2, 7)
print([rng.below(2**29) for _ in range(6)])
def allocated():
    before = gc.mem_alloc()
    for _ in range(100):
        rng.below(72)
        rng.below(2**29)
    return gc.mem_alloc() - before
print(allocated())
"""
    output = micropython.run(code, micropython.source_files())
    assert output.splitlines() == [str(draws(Rng(2**64, 2, 7), 2**29)), "0"]


def test_seeds_that_are_alike_start_different_streams():
    seeds = [(a, b) for a in range(40) for b in range(40)]
    seeds += [(), (0,), (1,), (0, 0, 0), (1 << 15,), (1 << 30,), (1 << 60,)]
    assert len({tuple(draws(Rng(*each))) for each in seeds}) == len(seeds)


@pytest.mark.parametrize("limit", [6, 48_000, 3 << 27])
def test_draws_are_even_from_the_first(limit):
    """A plain remainder would favour the low sixths of the two larger limits."""
    sixths = Counter(Rng(seed).below(limit) * 6 // limit for seed in range(3000))
    assert sorted(sixths) == list(range(6))
    assert sum((count - 500) ** 2 / 500 for count in sixths.values()) < 20.5  # chi-squared, 0.1%


def test_every_order_is_shuffled_alike():
    rng, orders = Rng(1), Counter()
    for _ in range(3000):
        items = [1, 2, 3]
        rng.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6 and all(430 < count < 570 for count in orders.values())


def test_there_is_no_choice_from_nothing():
    with pytest.raises(ValueError, match="nothing to choose"):
        Rng(1).choice([])


# Squared paper


def test_either_rows_or_columns_are_lettered():
    assert Grid(9, 8).square("d3") == 3 * 8 + 2
    assert Grid(10, 10, lettered_rows=False).square("C10") == 9 * 10 + 2
    for grid in (Grid(12, 5), Grid(5, 12, lettered_rows=False)):
        assert [grid.square(grid.name(square)) for square in range(60)] == list(range(60))


@given(st.text("AaIiJ@[`{!\u0141 0189-\u00b2", max_size=4))
def test_only_a_squares_own_name_is_read(text):
    grid = Grid(9, 8)
    if text.upper() in map(grid.name, range(grid.size)):
        assert grid.name(grid.square(text)) == text.upper()
    else:
        with pytest.raises(Refused, match="from A1 to I8"):
            grid.square(text)


def test_neighbours_stop_at_the_edges():
    grid = Grid(3, 4)
    assert grid.around(3) == [2, 6, 7]
    assert grid.around(5) == [0, 1, 2, 4, 6, 8, 9, 10]
    assert grid.around(4, diagonals=False) == [0, 5, 8]


def test_lines_run_from_end_to_end():
    grid = Grid(4, 4)
    for text, squares in {"B2": [5], "A3-A1": [2, 1, 0], "D1-A4": [12, 9, 6, 3]}.items():
        assert grid.line(text, True) == squares
        assert grid.line_name(squares) == text
    for text, diagonals in (("A1-B2", False), ("A1-B3", True), ("A1-A2-A3", True), ("A1-", True)):
        with pytest.raises(Refused):
            grid.line(text, diagonals)


def test_sizes_and_numbers():
    assert read_size("9 x 12", 5, 12, "the sea") == (9, 12)
    with pytest.raises(Refused, match="rows x columns"):
        read_size("9", 5, 12, "the sea")
    for text in ("", "0", "13", "+5", "5.0", "\u0665", "9" * 5000):
        with pytest.raises(Refused, match="it must be a number from 1 to 12"):
            number(text, 1, 12, "it")


# The referee


class Digits(Game):
    """Each hides a digit and tells if it is odd. All the others answer a guess; a yes wins."""

    PLAYERS = (2, 3)
    SECRET = "digit"
    OPTIONS = (Option("pace", "slow", ("slow", "very fast")),)

    def read_secret(self, seat, text):
        return number(text, 1, 9, "a digit")

    def opening(self, seat, secret):
        return "odd" if secret % 2 else "even"

    def open(self, seat, said):
        return said

    def check(self, text):
        return str(number(text, 1, 9, "a guess"))

    def answerers(self, move):
        return tuple(seat for seat in self.keepers if seat != self.turn)

    def reply(self, seat, secret, move):
        return "yes" if secret == int(move) else "no"

    def check_reply(self, seat, move, reply):
        if reply not in ("yes", "no"):
            raise Refused("say yes or no")

    def apply(self, move, replies):
        if "yes" in replies:
            self.finish(self.turn)
        else:
            self.turn = self.turn % self.players + 1
        return " ".join(replies)


def digits(*secrets):
    match = Match(Digits, len(secrets), {})
    for seat, secret in enumerate(secrets, 1):
        if secret:
            match.hide(seat, str(secret))
    match.settle()
    return match


def test_options_are_tidied_or_refused():
    assert Digits(2, {"pace": " Very  FAST"}).options == {"pace": "very fast"}
    for players, options, reason in (
        (4, {}, "for 2 to 3 players"),
        (2, {"pace": "brisk"}, "pace must be slow or very fast"),
        (2, {"size": "3"}, "no option called size"),
    ):
        with pytest.raises(Refused, match=reason):
            Digits(players, options)


def test_the_transcript_is_openings_and_then_moves_with_their_replies():
    match, heard = digits(1, 2, 3), []
    match.listener = lambda: heard.append(match.last)
    for seat, guess in ((1, "07"), (2, "3")):
        match.play(seat, guess)
        match.settle()
    assert list(match.lines()) == ["odd", "even", "odd", "7", "no", "no", "3", "no", "yes"]
    assert heard == [(1, "7", "no no"), (2, "3", "no yes")]
    assert (match.over, match.moves, match.speaker, match.game.winners) == (True, 2, 0, (2,))


def test_nothing_is_told_until_every_secret_is_hidden():
    match = digits(1, None)
    assert (match.transcript, match.unhidden()) == (b"", [2])
    with pytest.raises(Refused, match="seat 2 has no digit yet"):
        match.play(1, "5")
    with pytest.raises(Refused, match="already has a digit"):
        match.hide(1, "2")


def test_a_secret_kept_elsewhere_is_waited_for():
    match = digits(1, None)
    for line in (match.owed(), "even", "5"):
        match.say(line)
    assert (match.speaker, match.owed(), match.awaits_move) == (2, None, False)
    with pytest.raises(Refused, match="seat 2 has not answered"):
        match.play(1, "6")
    with pytest.raises(Refused, match="yes or no"):
        match.say("perhaps")
    match.say("no")
    assert (match.last, match.speaker) == ((1, "5", "no"), 2)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("05", "standard spelling"),
        ("5 ", "stray spaces"),
        ("5\n6", "stray spaces"),
        ("\u00e9", "only plain letters"),
        ("5" * 501, "too long"),
        ("resign 3", "the seat must be"),
    ],
)
def test_a_refused_line_changes_nothing(line, reason):
    match = digits(1, 2)
    with pytest.raises(Refused, match=reason):
        match.say(line)
    assert (list(match.lines()), match.speaker, match.moves) == (["odd", "even"], 1, 0)


def test_only_resigning_may_be_done_out_of_turn():
    match = digits(1, 2)
    with pytest.raises(Refused, match="seat 1's turn"):
        match.play(2, "1")
    match.play(2, " Resign")
    assert (match.last, match.game.winners) == ((2, "resign", ""), (1,))
    with pytest.raises(Refused, match="already over"):
        match.say("5")


def test_rewinding_gives_each_earlier_position_and_leaves_the_match_alone():
    match, earlier = digits(1, 2, 3), []
    for guess in "4561":
        earlier.append((bytes(match.transcript), match.speaker))
        match.play(match.speaker, guess)
        match.settle()
    rewound = [match.rewound(moves) for moves in range(4)]
    assert [(each.transcript, each.speaker) for each in rewound] == earlier
    assert match.moves == 4


# The table


def battleships(*kinds, seed=1):
    return Table.deal("battleships", list(kinds), ["A", "B"], {}, seed)


def step(table, count):
    for _ in range(count):
        seat = table.due()
        table.act(seat, run(table.think(seat, "normal")))


def test_secrets_are_due_first_and_each_act_is_something_to_save():
    table, due, versions = battleships(PERSON, "hard"), [], set()
    for _ in range(5):
        due.append((table.due(), table.match.opened))
        versions.add(table.version)
        step(table, 1)
    assert due == [(1, False), (2, False), (1, True), (2, True), (1, True)]
    assert (len(versions), table.people()) == (5, [1])


def test_a_seat_on_another_badge_is_never_due():
    table = battleships(REMOTE, PERSON)
    assert table.due() == 2
    step(table, 1)
    assert table.due() == 0
    table.match.say("")
    table.match.say("")
    assert (table.match.speaker, table.due()) == (1, 0)


def test_thoughts_follow_from_the_seed_and_the_seat():
    def fleet(seed, seat):
        return run(battleships("easy", "easy", seed=seed).think(seat, "easy"))

    assert fleet(1, 1) == fleet(1, 1)
    assert len({fleet(1, 1), fleet(1, 2), fleet(2, 1)}) == 3


def test_undo_goes_back_past_the_bots_reply_to_the_persons_move():
    table = battleships("easy", PERSON)
    step(table, 3)
    assert not table.undo()
    before, saved = bytes(table.match.transcript), table.version
    step(table, 2)
    assert table.undo()
    assert (table.match.transcript, table.due()) == (before, 2)
    assert table.version != saved


def test_an_unknown_game_is_refused_with_the_known_ones():
    with pytest.raises(Refused, match="no game called chess; the games are battleships, salvo"):
        catalog.rules("chess")


def test_plain_python_imports_the_core_and_all_the_rules():
    code = f"""
import sys
sys.path += {[str(FIRMWARE / "lib"), str(FIRMWARE)]}
from pencil.core import catalog, table
print(len([catalog.rules(name)(2, {{}}) for name in catalog.names()]))
"""
    done = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (str(len(catalog.names())), "")
