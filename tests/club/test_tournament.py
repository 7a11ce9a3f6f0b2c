"""Tournaments: the draw, and playing one through by the buttons."""

import itertools
from collections import Counter

import pytest

from flows import golden, matches_a_fresh_drawing
from pencil.club import tournament
from pencil.club.tournament_schedule import BYE, GAVE_UP, Schedule
from pencil.core.rng import Rng
from pencil.core.table import PERSON, Ending, Table
from pencil.store import Store, people
from pencilbadge.playing.player import Player
from pencilbadge.saves.flash import Flash

NAMES = [f"Pupil {number:02}" for number in range(1, 33)]


def play_through(schedule, rng):
    """Returns each fixture with its winner, or None for a tie."""
    played = []
    while fixture := schedule.next():
        winner = rng.below(3)
        schedule.enter([winner == 0, winner == 1], [0, 0], 1)
        played.append((*fixture, fixture[1 + winner] if winner < 2 else None))
        schedule = Schedule.read(schedule.write())
    return schedule, played


@pytest.mark.parametrize("count", [*range(3, 10), 17, 32])
def test_in_a_round_robin_all_meet_once_and_share_the_first_move(count):
    schedule, played = play_through(Schedule(NAMES[:count], False, "", 1), Rng(count))
    assert sorted(sorted(each[1:3]) for each in played) == [
        list(pair) for pair in itertools.combinations(range(count), 2)
    ]
    assert max(Counter((each[0], p) for each in played for p in each[1:3]).values()) == 1
    starts = Counter(each[1] for each in played)
    assert all(abs(2 * starts[player] - (count - 1)) <= 1 for player in range(count))
    for points, _, _, _, player in schedule.table():
        own = [each[3] for each in played if player in each[1:3]]
        assert points == 2 * own.count(player) + own.count(None)


@pytest.mark.parametrize("count", range(3, 33))
def test_in_a_knockout_all_but_the_champion_lose_once(count):
    schedule, played = play_through(Schedule(NAMES[:count], True, "", 1), Rng(count))
    losers = [a + b - winner for _, a, b, winner in played if winner is not None]
    assert (
        sorted([schedule.names[loser] for loser in losers] + schedule.champions()) == schedule.names
    )


def test_where_each_takes_both_roles_the_better_feat_decides():
    schedule = Schedule(list("ABC"), True, "hangman", 1)
    _, first, second = schedule.next()
    schedule.enter([False, True], [0, 2], 2)
    assert schedule.next()[1:] == (first, second)
    schedule.enter([True, False], [5, 0], 2)
    assert schedule.next()[1:] == (0, second)


FOUND, SLIPPED, HANGED = list("ABI"), list("XYZABI"), list("CDEFGH")
GUESSER_QUITS, SETTER_QUITS = ["resign"], []


def play_leg(store, moves):
    """Returns the result screen's remark and headline."""
    schedule = tournament.load(store)
    names = [schedule.names[player] for player in schedule.next()[1:]][:: -1 if schedule.leg else 1]
    table = Table("hangman", [PERSON, PERSON], names, {"errors": "6"}, 1)
    table.club = tournament.next_match(schedule)
    table.act(1, "RABBIT")
    for move in moves:
        table.act(2, move)
    if not table.match.over:
        table.resign(1)
    tournament.conclude(store, table, ending := Ending())
    return ending.remark, ending.headline


@pytest.mark.parametrize("knockout", [False, True])
@pytest.mark.parametrize(
    ("bo_guesses", "ada_guesses", "winner", "why"),
    [
        (FOUND, SLIPPED, "Bo", "Fewest wrong letters: 0 to 3."),
        (SLIPPED, FOUND, "Ada", "Fewest wrong letters: 0 to 3."),
        (FOUND, HANGED, "Bo", "Won both halves."),
        (GUESSER_QUITS, SLIPPED, "Ada", "Won both halves."),
        (SETTER_QUITS, FOUND, "Bo", "One each, but Ada gave up."),
        (FOUND, SETTER_QUITS, "Ada", "One each, but Bo gave up."),
        (HANGED, GUESSER_QUITS, "Bo", "One each, but Ada gave up."),
        (FOUND, FOUND, None, ""),
        (HANGED, HANGED, None, ""),
        (GUESSER_QUITS, GUESSER_QUITS, None, ""),
    ],
)
def test_the_winner_announced_for_two_legs_is_the_one_who_goes_through(
    knockout, bo_guesses, ada_guesses, winner, why
):
    store, schedule = Store(Flash()), Schedule(list("WXYZ"), knockout, "hangman", 1)
    fixture = _, ada, bo = schedule.next()
    schedule.names[ada], schedule.names[bo] = "Ada", "Bo"
    store.set(tournament.NAME, schedule.write())
    assert play_leg(store, bo_guesses) == ("Now you swap roles.", "Half time")
    said = play_leg(store, ada_guesses)
    schedule = tournament.load(store)
    if winner:
        assert schedule.verdict(0, ada, bo)[1] == why
        ahead = schedule.columns()[1][0] if knockout else schedule.table()[0][4]
        assert (said, schedule.names[ahead]) == ((why, f"{winner} wins!"), winner)
    elif knockout:
        assert said == ("Level, so you play again.", "A tie!")
        assert schedule.next() == fixture and schedule.replaying
    else:
        assert said == ("Level: a point each.", "A tie!")
        assert [line[0] for line in schedule.table()] == [1, 1, 0, 0]


def test_a_tournament_stored_without_its_last_result_goes_on():
    schedule = Schedule.read('[["A","B","C"],true,"hangman",1,"",1,[false,true,0,2]]')
    assert not schedule.replaying
    schedule.enter([True, False], [5, 0], 2, "fewest wrong letters")
    assert schedule.verdict(0, 1, 2) == (2, "Fewest wrong letters: 2 to 5.")


def test_a_tournament_stored_without_a_list_or_reasons_has_its_bracket_and_last_result():
    old = '[["A","B","C","D","E"],true,"hangman",1,"2",2,[],[3,4],[1,1,5,2],2,"fewest tries"]'
    schedule = Schedule.read(Schedule.read(old).write())
    assert schedule.columns()[:2] == [[0, BYE, 3, 4, 1, BYE, 2, BYE], [0, 4, 1, 2]]
    assert (schedule.verdict(0, 3, 4), schedule.word_list) == ((4, "Fewest tries: 2 to 5."), "")


def test_every_result_keeps_its_reason():
    schedule = Schedule(NAMES[:16], True, "", 1)
    schedule.enter([True, False], [0, 0], 1)
    schedule.enter([False, True], [GAVE_UP, 0], 1)
    schedule.enter([True, True], [0, 0], 1)
    schedule.enter([True, False], [0, 0], 1)
    schedule.walk_over(False, True)
    schedule.enter([False, True], [0, 2], 2)
    schedule.enter([True, False], [5, 0], 2)
    schedule.walk_over(True, True)
    played = zip(range(6), schedule.fixtures(), strict=False)
    assert [schedule.verdict(at, a, b) for at, (_, a, b) in played] == [
        (0, "Won the match."),
        (8, "Pupil 08 gave up."),
        (3, "Tied, then won the replay."),
        (4, "Pupil 12 was away."),
        (14, "One each, with the better score."),
        (None, "Both were away."),
    ]


@pytest.mark.parametrize("knockout", [False, True])
@pytest.mark.parametrize("count", [3, 5, 12])
def test_a_tournament_ends_whoever_is_away(knockout, count):
    for present in ([], [count - 1]):
        schedule = Schedule(NAMES[:count], knockout, "", 1)
        while fixture := schedule.next():
            schedule.walk_over(fixture[1] not in present, fixture[2] not in present)
        if present or not knockout:
            assert schedule.champions() == [NAMES[player] for player in present]


def test_a_mix_has_another_game_in_each_round():
    assert len({Schedule(list("ABCDEFGH"), False, "", 5).game_of(n) for n in range(7)}) == 7


def enter(player, rows):
    player.choose("Tournament")
    for row, value in rows.items():
        player.turn(row, value)
    player.press("start")


def play_next(player):
    player.press("a")
    if player.screen == "lesson":
        player.press("start")
    player.finish()
    player.choose("Tournament")


def test_a_round_robin_is_played_to_its_end_through_a_power_cut(player, world):
    enter(player, {"Players": "3", "Game": "Line Drawing"})
    play_next(player)
    golden(player, "tournament-table")
    player.press("a")
    player.take_turn()
    player.take_turn()
    names, moves = player.table.names, player.table.match.moves
    world.advance(3000)
    player.badge.reset()
    player = Player(player.badge)
    player.choose("Tournament")
    player.press("a")
    assert (player.table.names, player.table.match.moves) == (names, moves)
    player.finish()
    player.choose("Tournament")
    play_next(player)
    assert player.sees("3 players tie!")  # with hints, whoever starts wins


def test_the_result_screen_and_the_noticeboard_name_the_fixtures_winner(player):
    store = player.badge.probe.app.store
    schedule = Schedule(["Ada", "Bo", "Wmwmwmwm"], True, "hangman", 1)
    schedule.enter([False, True], [0, 0], 2)  # Wmwmwmwm found the word with no wrong letter
    store.set(tournament.NAME, schedule.write())
    store.set("taught hangman", "1")
    player.choose("Tournament")
    player.press("a")
    while not player.table.match.opened or player.screen != "play":
        player.take_turn()
    table = player.table
    word = table.match.secrets[0].split(" = ")[0]
    for letter in dict.fromkeys(next(c for c in "QZXJ" if c not in word) + word):
        if letter not in table.match.game.tried:
            player.type(letter, player.scene.sheet.keyboard)
    player.finish()
    assert table.names[table.match.game.winners[0] - 1] == "Bo"
    assert player.sees("Wmwmwmwm wins!")
    assert table.ending.remark == "Fewest wrong letters: 0 to 1."
    golden(player, "tournament-two-legs")
    player.choose("Tournament")
    assert player.sees("Next: Ada v Wmwmwmwm")
    player.press("start a")
    assert player.sees("Fewest wrong letters: 0 to 1. Wmwmwmwm beat Bo Ada: a bye")


def test_a_knockout_of_hangman_has_two_legs(player):
    enter(player, {"Players": "7", "Format": "knockout", "Game": "Hangman"})
    play_next(player)
    assert player.sees("Swap roles")
    play_next(player)
    golden(player, "tournament-bracket")
    player.press("select start")
    assert player.sees("unfinished tournament is lost")


def test_a_whole_class_enters_and_a_walkover_costs_no_rating(world, tmp_path):
    names = ["Zoë Adams", "Christopher R", "Wmwmwmwmwmwmwm", *NAMES[:22]]
    (tmp_path / "roster.txt").write_text("\n".join(names), "utf-8")
    player = Player(world.add(drive=tmp_path))
    store = player.badge.probe.app.store
    player.choose("Tournament")
    player.choose("Enter the whole class")
    player.turn("Game", "Line Drawing")
    player.point("25.")
    player.press("select b")  # the entries outlast leaving
    player.choose("Tournament")
    player.point("1.")
    golden(player, "tournament-entries")
    player.press("start")
    schedule = tournament.load(store)
    assert schedule.knockout and sorted(schedule.names) == sorted(names[:24])
    play_next(player)
    schedule = tournament.load(store)
    absent, present = [schedule.names[each] for each in schedule.next()[1:]]
    player.press("a")
    player.take_turn()
    player.take_turn()
    player.press("start")
    player.choose("Save and quit")
    player.choose("Tournament")
    player.press("start")
    player.choose(absent)
    assert player.sees(f"{present} goes through without playing.")
    player.press("a")
    golden(player, "tournament-class")
    assert store.unfinished() == [] and len(store.blobs(people.SHELF)) == 2
    assert absent not in store.blobs(people.SHELF)
    player.press("right right right right start a down")
    assert player.sees(f"{absent} was away.") and matches_a_fresh_drawing(player)
    golden(player, "tournament-results")
    player.press("up up")
    assert player.sees("nobody to play")


def test_a_large_table_has_pages(player):
    schedule = Schedule([*NAMES[:18], "Wmwmwmwmwmwmwm", "Émile Zola"], False, "jotto", 1)
    schedule, _ = play_through(schedule, Rng(2))
    player.badge.probe.app.store.set(tournament.NAME, schedule.write())
    player.choose("Tournament")
    seen = []
    for _ in range(3):
        seen += player.text
        player.press("right")
    assert set(NAMES[:18]) < set(seen)
    player.press("start a right")
    assert player.sees("Round 1 ◀ 1/19")


def test_bots_enter_and_a_match_against_one_counts(player):
    store = player.badge.probe.app.store
    store.set("name 1", "Ada")
    enter(player, {"Players": "3", "Game": "Line Drawing", "2.": "easy", "3.": "easy"})
    assert sorted(tournament.load(store).names) == ["Ada", "Easy bot", "Easy bot 2"]
    for _ in range(3):
        play_next(player)
    assert player.sees("The tournament is over") and store.blobs(people.SHELF) == ["Ada"]
    assert sum(people.record(store, "Ada", "linedrawing").tally[3:6]) == 2


@pytest.mark.parametrize(
    ("game", "words", "secret"),
    [("hangman", "rhythm", "RHYTHM"), ("jotto", "heart", "HEART"), ("jotto", "rhythmic", None)],
)
def test_the_word_games_take_the_weeks_list_if_it_suits(world, tmp_path, game, words, secret):
    (tmp_path / "words").mkdir()
    (tmp_path / "words/week 1.txt").write_text(words)
    player = Player(world.add(drive=tmp_path))
    player.badge.probe.app.store.set("taught " + game, "1")
    player.choose("Tournament")
    player.choose("Word list")
    player.choose("week 1")
    player.turn("Game", game.title())
    player.press("start a")
    if secret:
        assert secret in str(player.table.match.secrets[0])
    else:
        assert player.sees("uses the badge's own words")
