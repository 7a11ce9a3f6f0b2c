"""The challenges: each is solved through the referee, and then they are played by the buttons."""

import itertools

import pytest

from flows import golden, matches_a_fresh_drawing
from pencil.club import challenge_file, challenges
from pencil.core import catalog
from pencil.core.table import PERSON, Ending, run
from pencil.store import Store
from pencilbadge.games import desktop_part
from pencilbadge.playing.player import Player
from pencilbadge.release import challenges as maker
from pencilbadge.saves.flash import Flash

GAMES = ["battleships", "salvo", "linedrawing", "racing", "hangman", "boxing", "jotto"]
ALL = {game: list(challenge_file.read(challenge_file.path(game))) for game in GAMES}
EACH = [(game, number) for game in GAMES for number in range(1, len(ALL[game]) + 1)]


def conclude(store, table):
    """The result screen's remark, and its first row."""
    challenges.conclude(store, table, ending := Ending())
    return ending.remark, ending.onward[0]


def dealt(game, number, player="Ann"):
    return challenge_file.deal(game, number, ALL[game][number - 1], player)


def solved(game, number, player="Ann"):
    table = dealt(game, number, player)
    for move in ALL[game][number - 1]["solution"]:
        table.act(table.due(), move)
    return table


def own_moves(game, number):
    table, moves = dealt(game, number), []
    for move in ALL[game][number - 1]["solution"]:
        moves += [move] * (table.kinds[table.due() - 1] == PERSON)
        table.act(table.due(), move)
    return moves


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_twelve_in_rising_order_as_planned(game):
    pars = [int(challenge["par"][0]) for challenge in ALL[game]]
    assert len(pars) >= 12 and pars == sorted(pars) and pars[-1] >= 4 * pars[0]
    plans = desktop_part(game, "challenges").PLANS
    assert [(*each["title"], *each["goal"]) for each in ALL[game]] == [
        (plan.title, plan.goal.format(par=par)) for plan, par in zip(plans, pars, strict=True)
    ]


@pytest.mark.parametrize(("game", "number"), EACH)
def test_the_solution_makes_par_through_the_referee(game, number):
    start, table = dealt(game, number), solved(game, number)
    par, near = map(int, ALL[game][number - 1]["par"])
    assert [start.due()] == start.people() == list(table.match.game.winners)
    assert len(own_moves(game, number)) == par < near
    assert conclude(Store(Flash()), table)[0] == f"\x1d\x1d\x1d in {par}. Par is {par}."


@pytest.mark.parametrize(("game", "number"), EACH)
def test_the_bots_still_answer_the_solution_as_they_did(game, number):
    table = dealt(game, number)
    for move in ALL[game][number - 1]["solution"]:
        seat = table.due()
        if (kind := table.kinds[seat - 1]) != PERSON:
            assert run(table.think(seat, kind)) == move, (
                f"{game}'s {kind} bot has changed, so the par of challenge {number} may not hold: "
                f"run python3 dev.py challenges {game}"
            )
        table.act(seat, move)


@pytest.mark.parametrize("game", ["linedrawing", "boxing"])
def test_a_solvers_par_can_be_forced_and_no_quicker_win_can(game):
    plans = desktop_part(game, "challenges")
    for number, plan in enumerate(plans.PLANS, 1):
        if plan.solve is not maker.by_hard:
            moves = own_moves(game, number)
            position = dealt(game, number).match.game
            assert plans.SOLVER.quickest(position, len(moves)) == (len(moves), moves[:1])


def test_a_lone_cars_par_is_the_fewest_moves():
    fewest = desktop_part("racing", "challenges").fewest
    for number, challenge in enumerate(ALL["racing"], 1):
        if len(challenge["seats"]) == 1:
            assert fewest(dealt("racing", number).match.game) == int(challenge["par"][0])


def test_the_script_makes_the_file():
    with open(challenge_file.path("hangman"), encoding="ascii") as file:
        assert maker.make("hangman") == file.read()


def spelled(letters, player="Ann"):
    """The second challenge of Hangman: RABBIT, with R and T shown."""
    table = dealt("hangman", 2, player)
    for letter in letters:
        table.act(2, letter)
    return table


def test_stars_are_kept_for_each_player_and_never_fall():
    store, (par, near) = Store(Flash()), map(int, ALL["hangman"][1]["par"])

    def wasting(count):
        return "QXZJVWKY"[: count - 3] + "ABI"

    for moves, held in [(near + 1, "01"), (near, "02"), (par, "03"), (near, "03")]:
        assert conclude(store, spelled(wasting(moves)))[1] == "Next challenge"
        assert challenges.stars(store, "Ann") == {"hangman": held}
    conclude(store, solved("jotto", 12, "Bo"))
    conclude(store, solved("jotto", 1, "Bo"))
    store = Store(store.slots.disk.cut())
    assert challenges.stars(store, "Ann") == {"hangman": "03"}
    assert challenges.stars(store, "Bo") == {"jotto": "300000000003"}


def test_no_star_for_losing_or_with_help():
    store, helped = Store(Flash()), spelled("AB")
    helped.act(2, run(helped.advise(2))[0])
    assert helped.match.game.winners == (2,)
    assert conclude(store, helped) == ("No star with help.", "Try again")
    assert conclude(store, spelled(["resign"])) == (
        "No star this time.",
        "Try again",
    )
    assert challenges.stars(store, "Ann") == {}


def test_a_full_shelf_is_told_of():
    store = Store(Flash())
    for size in itertools.count(12_300, -8):
        try:
            store.put_blob("club", "other", bytes(size))
            break
        except challenges.Refused:
            continue
    assert conclude(store, spelled("ABI")) == ("No room to keep stars.", "Try again")


def go_to(player, game, number=1):
    player.choose("Challenges")
    player.choose(catalog.title(game))
    player.press("right " * ((number - player.scene.number) % 12))


def try_letters(player, letters):
    player.type(letters, player.scene.sheet.keyboard)


@pytest.mark.parametrize("game", GAMES)
def test_every_card_fits_and_every_challenge_opens_at_the_persons_turn(player, game):
    go_to(player, game)
    for number in range(1, 13):
        assert player.sees(*ALL[game][number - 1]["goal"]) and matches_a_fresh_drawing(player)
        player.press("right")
    for number in (1, 6, 12):
        player.press("right " * ((number - player.scene.number) % 12) + "a")
        if player.sees("New match?"):
            player.press("a")
        assert player.screen == "play" and player.scene.sheet.active
        assert player.table.match.transcript == dealt(game, number).match.transcript[:]
        player.press("start")
        player.choose("Save and quit")
        go_to(player, game, number)


def test_a_challenge_outlasts_a_power_cut_tells_its_stars_and_leads_to_the_next(world, player):
    go_to(player, "hangman", 2)
    player.press("a")
    try_letters(player, "AB")
    world.advance(4000)
    player.badge.reset()
    player = Player(player.badge)
    go_to(player, "hangman", 2)
    assert player.sees("(A) Go on")
    player.press("a")
    try_letters(player, "I")
    player.finish()
    assert player.sees("★★★ in 3.")
    player.choose("Next challenge")
    assert player.sees(*ALL["hangman"][2]["title"]) and player.sees("3/36")
    golden(player, "challenges-tiles")
    player.press("b")
    golden(player, "challenges-games")
    player.choose("Name")
    player.press("a start")
    assert player.sees("Hangman 3 ★") and player.sees("Name A")
    player.press("b")
    assert player.screen == "home"


def test_a_hint_costs_the_stars_and_the_review_leaves_the_given_moves_unmarked(player):
    go_to(player, "linedrawing", 3)
    player.press("a")
    given = player.table.match.moves
    player.finish()
    assert player.sees("No star") and player.sees("help")
    player.choose("Review")
    analysis = player.scene.analysis
    marked = [number for number in range(len(analysis.seats)) if analysis.mark(number)]
    assert marked == list(range(given + 1, player.table.match.moves + 1))
    player.press("b")
    player.choose("Try again")
    assert player.scene.number == 3
