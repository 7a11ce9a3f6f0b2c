"""Giving up, leaving and being left, by the buttons: both badges must come to the same result."""

import pytest

from flows import golden
from linked import SMALL, after, close_the_ring, mover, on, restart
from linked_players import LinkedPlayers
from pencil.store import results

WON, LOST, NOTHING = [1, 0, 0], [0, 1, 0], None


def score(player, game):
    return results.tally(player.badge.probe.app.store, game).get("remote")


def from_the_menu(player, row):
    player.press("start")
    player.choose(row)
    player.press("a")


def under_way(world, game, badges=2):
    """The party, the player whose turn it is, and another."""
    party = LinkedPlayers(world, badges)
    party.start(game, SMALL if game == "battleships" else None)
    party.play(after(2))
    player = mover(party)
    world.advance(2000)
    return party, player, next(each for each in party.players if each is not player)


def unplug(party):
    party.cables[0].pull()
    party.wait(on("lost"))
    for player in party.players:
        player.choose("Wait")


@pytest.mark.parametrize("power_cut", [False, True])
@pytest.mark.parametrize("in_turn", [False, True])
@pytest.mark.parametrize("game", ["linedrawing", "battleships"])
def test_giving_up_with_the_cable_out_counts_once_it_is_back(world, game, in_turn, power_cut):
    party, *pair = under_way(world, game)
    quitter, winner = pair if in_turn else pair[::-1]
    unplug(party)
    from_the_menu(quitter, "Give up")
    world.advance(2000)
    if power_cut:
        restart(quitter)
        quitter.choose("Continue")
    party.wait(lambda _: quitter.screen == "lost")
    assert quitter.sees("The match is over" if in_turn else "You have given up")
    if (game, in_turn, power_cut) == ("linedrawing", False, False):
        golden(quitter, "link-given-up")
    party.cables[0].plug()
    party.wait(lambda each: each.screen == "result")
    assert winner.sees("You win!") and quitter.sees("wins!")
    assert (score(winner, game), score(quitter, game)) == (WON, LOST)


@pytest.mark.parametrize("game", ["linedrawing", "battleships"])
def test_an_ending_that_the_other_badge_never_hears_of_is_no_result_on_either(world, game):
    party, quitter, other = under_way(world, game)
    unplug(party)
    from_the_menu(quitter, "Give up")
    party.wait(lambda _: quitter.screen == "lost")
    quitter.choose("Leave")
    assert quitter.sees("no result")
    quitter.press("a")
    from_the_menu(other, "Leave")
    party.wait(on("home"))
    assert (score(other, game), score(quitter, game)) == (NOTHING, NOTHING)
    assert not quitter.sees("Continue")


@pytest.mark.parametrize("in_turn", [False, True])
@pytest.mark.parametrize("game", ["linedrawing", "battleships"])
def test_leaving_is_a_loss(world, game, in_turn):
    party, *pair = under_way(world, game)
    leaver, winner = pair if in_turn else pair[::-1]
    from_the_menu(leaver, "Leave")
    party.wait(lambda _: leaver.screen == "home" and winner.sees("You win!"))
    assert (score(winner, game), score(leaver, game)) == (WON, LOST)


def test_a_win_that_comes_behind_the_menu_closes_the_menu(world):
    party, quitter, winner = under_way(world, "battleships")
    winner.press("start")
    winner.choose("Leave")
    from_the_menu(quitter, "Give up")
    party.wait(lambda each: each.screen == "result")
    assert winner.sees("You win!") and quitter.sees("wins!")
    assert (score(winner, "battleships"), score(quitter, "battleships")) == (WON, LOST)


def test_leaving_a_ring_that_plays_on_is_a_loss(world):
    party, leaver, _ = under_way(world, "salvo", 3)
    from_the_menu(leaver, "Leave")
    party.wait(lambda _: leaver.screen == "home")
    assert score(leaver, "salvo") == LOST
    leaver.press("start")
    leaver.choose("Past matches")
    assert not leaver.sees("No result")


def test_nobody_is_asked_about_a_player_who_gave_up_and_then_switched_off(world):
    party, quitter, _ = under_way(world, "salvo", 3)
    from_the_menu(quitter, "Give up")
    party.wait(lambda each: each.table.match.resigned)
    close_the_ring(party, quitter, asked=False)
    party.play()
    assert [each.table.link.verdict for each in party.players] == ["", ""]


def test_the_offer_to_play_on_stays_in_view(world):
    party, gone, _ = under_way(world, "salvo", 3)
    close_the_ring(party, gone)
    first, second = party.players
    first.press("a a b")
    second.press("b start a b a a")
    party.wait(lambda each: each.table.match.resigned)


def test_playing_on_is_not_promised_while_fleets_are_being_hidden(world):
    party = LinkedPlayers(world, 3)
    party.start("salvo")
    party.cables[0].pull()
    party.wait(on("lost"))
    assert all(each.sees("will go on where it was") for each in party.players)


def test_a_winner_who_is_only_absent_is_not_called_a_cheat(world):
    party, gone, _ = under_way(world, "salvo", 3)
    first, second = (each for each in party.players if each is not gone)
    gone.table.link.reveal = lambda seat: None  # as if the power failed at just this moment
    from_the_menu(first, "Give up")
    from_the_menu(second, "Give up")
    party.wait(lambda each: each.table.match.over)
    close_the_ring(party, gone)
    for each in party.players:
        each.press("a a")
    party.play()
    assert all(each.sees("left before the fleet was checked") for each in party.players)


def test_a_move_made_behind_the_menu_spoils_no_draft(world):
    party, player, other = under_way(world, "linedrawing")
    other.press("start")
    player.take_turn()
    world.advance(500)
    other.choose("Save and quit")
    other.choose("Continue")
    party.wait(lambda _: other.screen == "play" and other.scene.sheet.active)
    sheet = other.scene.sheet
    assert sheet.draft()[0] in sheet.game.ends


@pytest.mark.parametrize("agrees", [False, True])
def test_joining_a_match_under_way_asks_before_it_replaces_one(world, agrees):
    party, guest, _ = under_way(world, "linedrawing")
    guest.press("start")
    guest.choose("Save and quit")
    guest.start("linedrawing")
    guest.take_turn()
    solo = guest.table.seed
    guest.press("start")
    guest.choose("Save and quit")
    guest.choose("Link")
    party.wait(lambda _: guest.sees("The others are in a match"))
    guest.choose("Join")
    party.wait(lambda _: guest.sees("New match?"))
    guest.press("a" if agrees else "b")
    if agrees:
        party.wait(lambda each: each.screen == "play" and each.table.link.ready)
    else:
        world.advance(500)
        guest.press("b")
        guest.choose("Continue")
        assert guest.table.seed == solo
