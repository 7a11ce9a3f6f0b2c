"""Tournaments: the draw, and playing one through by the buttons."""

import itertools
from collections import Counter

import pytest

from flows import golden
from pencil.club.fixtures import Draw
from pencil.core.rng import Rng
from pencilbadge.playing.player import Player


def play_through(draw, rng):
    """Returns each fixture with its winner, or None for a tie."""
    played = []
    while fixture := draw.next():
        winner = rng.below(3)
        draw.enter([winner == 0, winner == 1], [0, 0], 1)
        played.append((*fixture, fixture[1 + winner] if winner < 2 else None))
        draw = Draw.read(draw.write())
    return draw, played


@pytest.mark.parametrize("count", range(3, 9))
def test_in_a_round_robin_all_meet_once_and_share_the_first_move(count):
    draw, played = play_through(Draw(list("ABCDEFGH"[:count]), False, "", 1), Rng(count))
    assert sorted(sorted(each[1:3]) for each in played) == [
        list(pair) for pair in itertools.combinations(range(count), 2)
    ]
    assert max(Counter((each[0], p) for each in played for p in each[1:3]).values()) == 1
    starts = Counter(each[1] for each in played)
    assert all(abs(2 * starts[player] - (count - 1)) <= 1 for player in range(count))
    for points, _, _, _, player in draw.table():
        own = [each[3] for each in played if player in each[1:3]]
        assert points == 2 * own.count(player) + own.count(None)


@pytest.mark.parametrize("count", range(3, 9))
def test_in_a_knockout_all_but_the_champion_lose_once(count):
    draw, played = play_through(Draw(list("ABCDEFGH"[:count]), True, "", 1), Rng(count))
    losers = [a + b - winner for _, a, b, winner in played if winner is not None]
    assert sorted([draw.names[loser] for loser in losers] + draw.champions()) == draw.names


def test_where_each_takes_both_roles_the_better_feat_decides():
    draw = Draw(list("ABC"), True, "hangman", 1)
    _, first, second = draw.next()
    draw.enter([False, True], [0, 2], 2)
    assert draw.next()[1:] == (first, second)
    draw.enter([True, False], [5, 0], 2)
    assert draw.next()[1:] == (0, second)


def test_a_mix_has_another_game_in_each_round():
    assert len({Draw(list("ABCDEFGH"), False, "", 5).game_of(n) for n in range(7)}) == 7


def enter(player, rows):
    player.press("select")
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
    player.press("select")
    player.choose("Tournament")
    player.press("a")
    assert (player.table.names, player.table.match.moves) == (names, moves)
    player.finish()
    player.choose("Tournament")
    play_next(player)
    assert player.sees("3 players tie!")  # with hints, whoever starts wins


def test_a_knockout_of_hangman_has_two_legs(player):
    enter(player, {"Players": "7", "Format": "knockout", "Game": "Hangman"})
    play_next(player)
    assert player.sees("Swap roles")
    play_next(player)
    golden(player, "tournament-bracket")
    player.press("select start")
    assert player.sees("unfinished tournament is lost")
