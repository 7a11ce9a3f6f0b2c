"""A press belongs to whoever made it, and the bar tells the truth about it."""

import pytest

from pencil.core import catalog
from pencilbadge.machine import World
from pencilbadge.playing.player import Player

SIGNS = {"(A)": "a", "(B)": "b", "(SELECT)": "select", "(START)": "start"}


def two_people(player, game):
    roles = catalog.rules(game).ROLES or ("Seat 1", "Seat 2")
    player.start(game, dict.fromkeys(roles, "person"))


@pytest.mark.parametrize("gap", [25, 330, 900])
@pytest.mark.parametrize("game", catalog.names())
def test_no_rhythm_of_a_opens_the_next_players_sheet_or_moves_for_them(world, player, game, gap):
    two_people(player, game)
    table = player.table
    for _ in range(4):
        if player.screen == "handover":
            player.press("select")
        seat, before = table.due(), table.version
        player.press("start a")
        while table.version == before:
            player.badge.tap("a")
            world.advance(gap)
        if table.due() == seat:  # the guesser goes on alone
            continue
        after = table.version
        for _ in range(7000 // (gap + 30)):
            player.badge.tap("a")
            world.advance(gap)
            sheet = getattr(player.scene, "sheet", None)
            assert not (sheet and sheet.PRIVATE and sheet.seat != seat)
        assert table.version == after
        assert player.sees("(SELECT)")


@pytest.mark.parametrize("game", catalog.names())
def test_the_pause_menu_has_the_same_rows_during_a_move(world, player, game):
    player.start(game)
    while player.screen != "play":
        player.take_turn()
    player.press("start")
    rows, table = player.scene.menu.names, player.table
    player.press("a")
    while not table.match.moves:
        player.badge.tap("a")
        world.advance(30)
    assert not player.scene.sheet.active
    player.press("start")
    assert player.scene.menu.names == rows
    player.press("a")
    assert player.scene.sheet.active and player.scene.sheet.said  # the hint, once it can be given


def walked(game, keys):
    with World(1) as world:
        player = Player(world.add())
        player.start(game)
        for key in keys:
            player.take_turn() if key == "turn" else player.press(key)
        bar = [each for each in player.badge.probe.writings if each.top >= 117]
        state = player.badge.frame().tobytes(), len(player.badge.tones)
        return " ".join(player.text[-len(bar) :]), state


@pytest.mark.slow
@pytest.mark.parametrize("game", catalog.names())
def test_every_button_on_the_bar_has_its_word_and_does_something(game):
    for walk in ("", "b", "b a", "turn", "turn turn", "turn turn select", "turn turn a", "start"):
        bar, state = walked(game, walk.split())
        words = bar.split()
        for sign, key in SIGNS.items():
            if sign in words:
                assert [*words, "(A)"][words.index(sign) + 1] not in SIGNS, bar
                assert walked(game, [*walk.split(), key])[1] != state, (walk, bar, key)


def test_a_full_bar_keeps_every_word(player):
    player.start("hangman", {"Word by": "person", "Guesser": "normal bot"})
    player.press("a")
    assert player.sees("(A) Type (B) Undo (SELECT) Idea (START) Menu")


def test_looking_round_a_track_does_not_offer_to_drive(player):
    player.start("racing")
    player.press("select")
    assert player.sees("(B) Back") and not player.sees("Drive")


@pytest.mark.parametrize("game", catalog.names())
def test_sound_ends_at_the_centre_with_the_amplifier_off(world, player, game):
    assert not player.badge.amplifier
    player.start(game)
    for _ in range(2):
        player.take_turn()
    world.advance(1500)
    assert player.badge.tones
    assert (player.badge.amplifier, player.badge.dac_levels) == (False, {0x8000})


def press_while_loading(badge, module, keys):
    """The keys are tapped when the firmware next imports that module."""
    waiting = keys.split()

    def tap(name, _):
        while name == module and waiting:
            badge.hold(waiting[0])
            badge.release(waiting.pop(0))

    badge.on_import.append(tap)
    return waiting


def test_presses_made_while_a_screen_loads_go_to_that_screen(player):
    player.set_up("linedrawing")
    player.press("b")
    press_while_loading(player.badge, "pencil.menu.setup", "down right")
    player.press("a")
    assert player.sees("◀ easy bot ▶") and player.scene.menu.row == 1


def test_a_second_tap_that_starts_a_match_makes_no_move_but_the_cursor_follows(player):
    player.start("linedrawing")
    player.press("right")
    expected = player.badge.frame().tobytes()
    player.press("start")
    player.choose("Save and quit")
    player.set_up("linedrawing")
    waiting = press_while_loading(player.badge, "pencil.match.play", "a right")
    player.press("start a")
    assert not waiting and player.table.match.moves == 0
    assert player.badge.frame().tobytes() == expected


def test_presses_made_while_the_result_loads_do_not_skip_it(player):
    player.start("linedrawing")
    waiting = press_while_loading(player.badge, "pencil.match.result", "a down a")
    while waiting:
        player.take_turn()
    assert player.screen == "result" and not player.scene.menu.pointing


def test_a_note_that_comes_in_place_of_a_screen_is_not_closed_unread(player):
    player.set_up("battleships", {"Sea": "6x6", "Fleet": "grand"})
    waiting = press_while_loading(player.badge, "pencil.match.start", "a")
    player.press("start")
    assert not waiting and player.sees("Cannot start")
