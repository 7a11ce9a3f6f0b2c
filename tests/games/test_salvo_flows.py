"""Salvo by its buttons."""

import pytest

from flows import golden, matches_a_fresh_drawing
from games.salvo.rules import SEA, squares_of, write_salvo
from pencil.runtime import routes
from pencilbadge.machine.display import shown

MINE = "A1-D4 F1-F3 H5-I5 J10"
THEIRS = "G10-J10 A7-C9 E6-E7 H2"
YELLOW = shown(0xFFE45C)


def seat_at(player, kinds, fleets, salvos=(), names=None):
    """Open a match that has got so far."""
    player.set_up("salvo")
    names = names or [f"Sailor {seat}" for seat in range(1, len(kinds) + 1)]
    table = player.badge.modules["pencil.core.table"].Table("salvo", kinds, names, {}, 1)
    for seat, fleet in enumerate(fleets, 1):
        table.act(seat, fleet)
    for salvo in salvos:
        table.act(table.match.game.turn, salvo)
    player.badge.probe.app.go(routes.phase(table))
    player.badge.settle()
    player.check()
    return table.match


def all_but(names):
    rest = [square for square in range(SEA.size) if square not in squares_of(names)]
    return [write_salvo(rest[start : start + 3]) for start in range(0, len(rest), 3)]


def pick(player, names):
    board = player.scene.sheet._board
    for square in squares_of(names):
        player.press("right " * ((square - board.at) % 10))
        player.press("down " * ((square - board.at) // 10 % 10) + "a")


def listen(player, world):
    """Press A, and collect the headings until the badge is waiting again."""
    player.badge.tap("a")
    headings = []
    while not headings or not player.badge.idle:
        world.advance(50)
        player.check()
        if headings[-1:] != player.text[:1]:
            headings.append(player.text[0])
    return headings


def in_order(wanted, headings):
    return [heading for heading in headings if heading in wanted] == wanted


def lit(player):
    frame = player.badge.frame()
    corners = {square: (14 + square % 10 * 9, 20 + square // 10 * 9) for square in range(100)}
    return {SEA.name(square) for square, at in corners.items() if frame.getpixel(at) == YELLOW}


def test_a_whole_match_from_the_home_menu(player):
    player.choose("Salvo")
    pages = 0
    while player.screen == "lesson":
        pages += 1
        player.press("a")
    assert pages == 4
    player.press("a")
    for _ in range(8):
        player.take_turn()
    assert matches_a_fresh_drawing(player)
    player.finish()
    assert player.sees("afloat") or player.sees("at once")


def test_placing_on_both_diagonals_which_may_cross_but_not_overlap(player):
    player.start("salvo")
    player.press("b select select a a")
    assert player.sees("That overlaps your battleship")
    player.press("select right a")
    player.press("down down down down down a right right right a a")
    assert player.table.match.game.write_secret(player.table.match.secrets[0]) == (
        "A1-D4 D1-B3 D6-C7 G6"
    )


def test_choosing_changing_ones_mind_and_firing(player):
    match = seat_at(player, ["person", "easy"], [MINE, THEIRS], ["A5 B5 C5", "A6 B6 C6"])
    pick(player, "A5")
    assert player.sees("A5 was shot in salvo 1")
    pick(player, "B1 B1 C2 D5 E5")  # a second A takes B1 back; it lies under the battleship's edge
    assert player.sees("Ready to fire!")
    player.press("left b")  # B takes back the square under the cursor
    player.press("down b")  # or else the last one
    assert player.sees("Pick 2 more")
    assert matches_a_fresh_drawing(player)
    pick(player, "J1 J2")
    assert match.moves == 2
    player.press("a")
    assert match.game.squares(3) == list(squares_of("J1 C2 J2"))


def test_shooting_ones_own_ship_warns_but_is_allowed(player, world):
    match = seat_at(player, ["person", "easy"], [MINE, THEIRS])
    pick(player, "G10 H2 J10")
    assert player.sees("Careful: your own ship!")
    player.press("a")
    assert player.sees("J10 hits your own submarine")
    player.press("b")
    assert match.moves == 0
    player.press("a")
    wanted = [
        "You: G10 H2 J10",
        "Sailor 2: battleship hit x2",
        "Sailor 2: submarine sunk!",
        "You: submarine sunk!",
    ]
    assert in_order(wanted, listen(player, world))
    assert matches_a_fresh_drawing(player)


def test_a_tally_entry_lights_its_salvo_and_the_others_on_that_ship(player):
    salvos = ["G10 B2 E1", "A7 J3 F8", "H10 D9 G5", "C6 I1 F2"]
    seat_at(player, ["person", "easy"], [MINE, THEIRS], salvos)
    assert not lit(player)
    player.press("select")
    assert lit(player) == {"G10", "B2", "E1", "H10", "D9", "G5"}
    golden(player, "salvo-tally")
    player.press("up")
    assert lit(player) == {"A7", "J3", "F8"}
    player.press("left")  # off the end of the row, into one's own tally
    assert lit(player) == {"C6", "I1", "F2"}
    player.press("a down")
    assert player.sees("Pick 3 squares")
    assert lit(player) == {"C6", "I1", "F2"}
    player.press("select b")
    assert not lit(player)
    assert matches_a_fresh_drawing(player)


def test_a_hint_shows_its_heat_map_until_the_salvo(player):
    seat_at(player, ["person", "easy"], [MINE, THEIRS], ["G10 B2 E1", "B8 J3 F8"])
    player.press("start a")
    assert player.sees("Big patches: likely ships")
    golden(player, "salvo-hint")
    player.press("a")
    assert shown(0xF08810) not in {colour for _, colour in player.badge.frame().getcolors()}
    assert matches_a_fresh_drawing(player)


def test_a_tie_by_ones_own_salvo_is_shown_as_one(player, world):
    seat_at(player, ["person", "easy"], [MINE, THEIRS], all_but("J10 A5 B5 C5"))
    pick(player, "A5 B5 J10")
    player.press("a")
    assert player.sees("That sinks your whole fleet!")
    wanted = ["Sailor 2 is out!", "You are out!", "All sunk together: a tie!", "A tie!"]
    assert in_order(wanted, listen(player, world))
    golden(player, "salvo-revealed")
    player.press("a")
    assert player.sees("You sank both fleets")


def test_once_the_person_is_out_the_rest_can_be_skipped(player, world):
    salvos = ["A1 B2 C3", "D4 F1 F2", "F3 H5 I5"]
    others = "A10-D10 A7-C9 E6-E7 H2", "G9-J9 B5-D5 J1-J2 A3"
    match = seat_at(player, ["person", "easy", "easy"], [MINE, *others], salvos)
    pick(player, "J10 G1 G2")
    player.press("a")
    player.badge.tap("a")
    assert world.advance(10_000, until=lambda: player.sees("(A) Skip"))
    began = world.now
    player.press("a")
    assert match.over
    assert world.now - began < 10_000  # read out, it would take over a minute


def test_passing_the_badge_shows_each_person_only_their_own_fleet(player):
    seat_at(player, ["person", "person"], [MINE, THEIRS])
    player.press("select")
    first = player.badge.frame().crop((9, 19, 100, 110))
    pick(player, "J1 J2 J3")
    player.press("a a")
    assert player.screen == "handover"
    player.press("select")
    assert [write_salvo(ship) for ship, _ in player.scene.sheet._board.ships] == [
        "G10 H10 I10 J10",
        "A7 B8 C9",
        "E6 E7",
        "H2",
    ]
    assert player.badge.frame().crop((9, 19, 100, 110)) != first


@pytest.mark.parametrize("players", [2, 8])
def test_the_longest_names_and_reports_fit(player, world, players):
    kinds = ["person"] * 2 + ["hard"] * (players - 2)
    seat_at(player, kinds, [MINE] * players, names=["WWWWWWWW"] * players)
    player.press("select")
    pick(player, "A1 B2 C3")
    player.press("a")
    assert "WWWWWWWW: battleship hit x3" in listen(player, world)
    player.press("select " + "left " * players)
    assert matches_a_fresh_drawing(player)


def test_eight_seats_with_every_fleet_shown_at_the_end(player):
    player.start("salvo", {"Players": "8", "Seat 2": "hard bot", "Seat 3": "easy bot"})
    for _ in range(3):
        player.take_turn()
    assert matches_a_fresh_drawing(player)
    player.press("select left left")
    golden(player, "salvo-eight")
    player.press("b")
    while not player.table.match.over:
        player.take_turn()
    shown_ships = set()
    for _ in range(7):
        player.press("select")
        shown_ships |= {ship for ship, _ in player.scene.sheet._board.ships}
    assert shown_ships == {ship for fleet in player.table.match.secrets for ship in fleet}
