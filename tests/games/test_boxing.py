"""Boxing: its rules, its search against a plain one, and its rings."""

import copy

import pytest

from games.boxing import bot, coach, layouts
from games.boxing.bot import EDGE, ROUND, WON, Search
from games.boxing.rules import Rules
from pencil.coach import BEST, EVEN, MISTAKE, UNKNOWN, Analysis
from pencil.core.game import Refused
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import Table, run
from pencilbadge.commands.analyse import analyse
from pencilbadge.files import records
from pencilbadge.games.boxing.trials import greedy, random_move
from pencilbadge.trials import duel

IN_ORDER = "S 1 2 3 / 4 5 6 7 / 8 9 10 11 / 12 13 14 15"
BACKWARDS = "S 15 14 13 / 12 11 10 9 / 8 7 6 5 / 4 3 2 1"


def bout(moves="", rings=(IN_ORDER, IN_ORDER), **options):
    match = Match(Rules, 2, options)
    for seat, ring in enumerate(rings, 1):
        match.hide(seat, ring)
    match.settle()
    for move in moves.split():
        match.play(match.game.turn, move)
    return match


def test_a_record_hears_who_took_each_round():
    text = f"game: boxing\n2 ring {IN_ORDER}\n1 ring {IN_ORDER}\n1 4\n2 5\n1 9\n2 9\n1 14\n2 4\n"
    answers = [entry.answer for entry in records.parse(text).log]
    assert answers == ["", "", "", "round 2", "", "round 1", "", "round 1"]


def test_no_ring_is_shown_until_both_are_filled():
    match = Match(Rules, 2, {})
    match.hide(1, BACKWARDS)
    match.settle()
    assert not match.transcript
    match.hide(2, IN_ORDER.lower().replace(" / ", "/"))
    match.settle()
    assert list(match.lines()) == [BACKWARDS, IN_ORDER]


def test_with_an_alternating_lead_equal_numbers_go_to_each_in_turn():
    game = bout("5 5 6 6 7", lead="alternate").game
    assert (game.taken, game.turn) == ([1, 2], 2)


@pytest.mark.parametrize(
    ("ring", "reason"),
    [
        ("S 1 2 3", "four rows of four"),
        ("S 1 2 / 3 4 5 6 7 / 8 9 10 11 / 12 13 14 15", "four rows of four"),
        (IN_ORDER.replace("15", "16"), "from 1 to 15"),
        (IN_ORDER.replace("S", "0"), "from 1 to 15"),
        (IN_ORDER.replace("15", "7"), "repeats 7 and lacks 15"),
        (IN_ORDER.replace("15", "S"), "repeats S and lacks 15"),
        (IN_ORDER.replace("S 1", "1 S"), "S must be in a corner"),
    ],
)
def test_a_bad_ring_is_refused_with_its_reason(ring, reason):
    with pytest.raises(Refused, match=reason):
        bout(rings=[ring])


@pytest.mark.parametrize(
    ("moves", "move", "options", "reason"),
    [
        ("", "2", {}, "2 is not next to S"),
        ("", "5", {"diagonals": "no"}, "5 is not next to S"),
        ("", "16", {}, "from 1 to 15"),
        ("1 1", "s", {}, "no line may return to S"),
        ("1 1", "1", {}, "on 1 already"),
        ("1 1 2 2", "1", {}, "2 and 1 are joined already"),
        ("1 1 2 2 5 5 1 1", "2", {}, "1 and 2 are joined already"),
        ("1 1", "bell", {"rounds": "5"}, "no bell"),
        ("1", "bell", {"minutes": "1"}, "round must be finished"),
    ],
)
def test_an_illegal_punch_is_refused_with_its_reason(moves, move, options, reason):
    match = bout(moves, **options)
    with pytest.raises(Refused, match=reason):
        match.play(match.game.turn, move)


@pytest.mark.parametrize("options", [{"rounds": "0"}, {"minutes": "1.5"}, {"lead": "loser"}])
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(Refused, match=f"^{next(iter(options))} must be"):
        Rules(2, options)


def test_a_stuck_leader_still_has_the_round_answered_and_may_win():
    match = bout("15 1 14 2 13 6 10 5 9 9 13", (BACKWARDS, IN_ORDER))
    assert not match.game.boxers[0].punches()
    assert match.game.turn == 2
    match.play(2, "14")
    assert (match.game.score(1), match.game.score(2), match.game.winners) == (5, 1, (1,))


def test_the_agreed_rounds_end_the_bout_and_equal_scores_tie():
    assert bout("5 4 1 9", rounds="2").game.winners == (1, 2)


def test_the_clock_waits_for_the_round_in_play():
    match = bout("4", minutes="2")
    assert match.game.timeout(500) == ""
    match.play(2, "5")
    assert (match.game.timeout(119), match.game.timeout(120)) == ("", "bell")
    match.play(1, "Bell")
    assert (match.last, match.game.winners) == ((1, "bell", ""), (2,))
    assert bout().game.timeout(10**6) == ""


def plain_worth(game, punch, seat, horizon, bell=0, bonus=0):
    """Minimax over copies of the rules, for `seat`."""
    game = copy.deepcopy(game)
    game.apply(str(punch), [])
    played, ahead = len(game.taken), game.score(seat) - game.score(3 - seat)
    sign = (ahead > 0) - (ahead < 0)
    if played == bell and not game.lead:
        bonus = bot.AT_BELL * sign
    if not game.turn:
        late = ROUND * (ahead + bonus + bot.AFTER_BELL * sign)
        return late if 0 < bell < played else sign * (WON - played + 1)
    punches = game.boxers[game.turn - 1].punches()
    if played == horizon:
        held = max(punches) >= max(game.boxers[2 - game.turn].punches())
        return ROUND * (ahead + bonus) + (EDGE if held == (game.turn == seat) else -EDGE)
    pick = max if game.turn == seat else min
    return pick(plain_worth(game, punch, seat, horizon, bell, bonus) for punch in punches)


@pytest.mark.parametrize(
    ("options", "rounds"),
    [
        ({}, 1),
        ({"lead": "alternate", "rounds": "4"}, 2),
        ({"diagonals": "no"}, 3),
        ({"diagonals": "no", "lead": "alternate"}, 3),
    ],
    ids=str,
)
def test_the_search_agrees_with_plain_minimax(options, rounds):
    for seed in range(3):
        rng, game = Rng(seed), Rules(2, options)
        for seat in (1, 2):
            game.open(seat, game.write_secret(layouts.shuffled(rng)))
        while game.turn:
            bell = seed and len(game.taken) + seed
            search = Search(game, bell)
            run(search.prepare())
            for punch in game.boxers[game.turn - 1].punches():
                expected = plain_worth(game, punch, game.turn, len(game.taken) + rounds, bell)
                assert run(search.worth(punch, rounds, -WON, 1 << 29)) == expected
            game.apply(random_move(game, rng), [])


def test_hard_gets_stuck_on_purpose_when_ahead_and_not_when_behind():
    corner = "1 1 2 2 3 3 6 6 7"  # both are a step from going back into the corner for good
    ahead = bout(corner + " 7").game
    assert run(bot.plan(ahead, "hard")).punch == 3
    behind = bout("1 5 2 6 3 10 6 11 7 15").game
    assert run(bot.plan(behind, "hard")).punch != 3


def test_the_bell_is_expected_at_the_pace_so_far():
    game = bout("1 1 2 2 3 3", minutes="1").game
    for game.seconds, expected in (6, 22), (30, 7), (55, 4), (60, 4), (500, 4):
        assert bot.bell_round(game) == expected
    assert bot.bell_round(bout().game) == 0


def test_with_time_up_no_bot_or_hint_gives_away_the_deciding_round():
    given_away = 0
    for seed in range(60):
        table = Table.deal("boxing", ["easy"] * 2, ["A", "B"], {"minutes": "9"}, seed)
        game = table.match.game
        while seat := table.due():
            level = game.score(1) == game.score(2)
            if game.lead and level and max(game.boxers[1].punches()) > game.lead:
                given_away += int(run(table.think(2, "hard"))) <= game.lead
                table.seconds = 540
                move, plan = run(table.advise(2))
                assert plan.certain or plan.belled == 1
                for punch in move, run(table.think(2, "hard")), run(table.think(2, "normal")):
                    assert int(punch) > game.lead
                table.seconds = 0
            table.act(seat, run(table.think(seat, "easy")))
    assert given_away, "with time to spare, that is sometimes best"


@pytest.mark.parametrize("diagonals", [True, False])
def test_planned_rings_are_legal_and_varied(diagonals):
    game = Rules(2, {})
    rings = {layouts.planned(diagonals, Rng(seed)) for seed in range(60)}
    assert all(game.read_secret(1, game.write_secret(ring)) == ring for ring in rings)
    assert len(rings) == 60
    assert {ring.index(0) for ring in rings} == {0, 3, 12, 15}


@pytest.mark.parametrize("rival", ["easy", greedy])
def test_hard_beats_simple_rivals(rival):
    assert sum(duel("boxing", "hard", rival)(seed) == 1 for seed in range(40)) >= 38


@pytest.mark.parametrize("lead", ["starter", "alternate"])
def test_the_coach_agrees_with_plain_minimax_once_it_sees_the_end(lead):
    seen = set()
    for seed in range(6):
        rng, truth = Rng(seed), []
        rings = [Rules(2, {}).write_secret(layouts.shuffled(rng)) for _ in range(2)]
        match = bout("", rings, diagonals="no", rounds="4", lead=lead)
        while seat := match.game.turn:
            punches = match.game.boxers[seat - 1].punches()
            ends = {p: max(-1, min(1, plain_worth(match.game, p, seat, 4))) for p in punches}
            punch = rng.choice(punches)
            truth.append((ends, ends[punch] == max(ends.values())))
            match.play(seat, str(punch))
        for verdict, (ends, right) in zip(analyse("boxing", match)[1].values(), truth, strict=True):
            assert verdict.sure and verdict.mark in ((BEST, EVEN) if right else (MISTAKE,))
            assert right or ends[int(verdict.better)] == max(ends.values())
            seen.add(verdict.mark)
    assert seen == {BEST, EVEN, MISTAKE}


def plain_wins(game, punch, seat):
    """Whether `seat` wins the bout against any play, once `punch` is thrown."""
    game = copy.copy(game)
    game.taken, game.boxers = game.taken[:], [copy.copy(boxer) for boxer in game.boxers]
    for boxer in game.boxers:
        boxer.trail, boxer.drawn = boxer.trail[:], boxer.drawn[:]
    game.apply(str(punch), [])
    if not game.turn:
        return game.winners == (seat,)
    punches = sorted(game.boxers[game.turn - 1].punches(), reverse=True)
    return (any if game.turn == seat else all)(plain_wins(game, to, seat) for to in punches)


def test_no_punch_that_throws_away_the_win_of_a_challenge_is_praised():
    rings = (
        "S 6 3 5 / 7 9 10 8 / 13 4 11 15 / 2 1 12 14",
        "12 5 8 S / 3 2 9 1 / 11 14 10 13 / 15 7 4 6",
    )
    start = "9 9 13 2 7 10 9 14 11 15 14 11 15 14 12 9 4 13 13 10 2"
    game, marks = bout(start, rings).game, {}
    for punch in game.boxers[1].punches():
        analysis = Analysis(bout(f"{start} {punch}", rings))
        analysis.set_coach(coach)
        marks[punch] = run(analysis.explain(22))[2].mark
        assert marks[punch] in (UNKNOWN, BEST if plain_wins(game, punch, 2) else MISTAKE)
    assert (marks[4], marks[7]) == (BEST, MISTAKE)
