"""Linked play by the buttons, on the real firmware."""

import pytest

from flows import golden
from linked import SMALL, after, close_the_ring, mover, on, restart, transcripts
from linked_players import LinkedPlayers
from pencil.core import catalog
from pencil.link.ring import pack
from pencilbadge import FIRMWARE
from pencilbadge.machine import World


def test_a_match_a_rematch_and_another_game(world):
    party = LinkedPlayers(world)
    ann, bo = party.players
    party.offer("linedrawing", {"Size": "3x3"})
    party.wait(lambda player: player.sees("offer"))
    assert bo.sees("offers Line Drawing")
    golden(bo, "link-offer")
    bo.choose("Join")
    party.wait(on("play"))
    party.play()
    assert sorted(player.sees("You win!") for player in party.players) == [False, True]
    bo.choose("Rematch")
    party.wait(lambda _: bo.sees("choose Rematch"))
    ann.choose("Rematch")
    party.wait(on("play"))
    assert (ann.table.people(), bo.table.people()) == ([2], [1])
    assert bo.table.match.game.options["size"] == "3"
    ann.press("start")
    ann.choose("Give up")
    ann.press("a")
    party.play()
    assert bo.sees("You win!")
    for player in party.players:
        player.choose("Another game")
    party.offer("hangman", host=1)
    party.wait(lambda player: player.sees("offer"))
    ann.choose("Join")
    party.wait(lambda player: player.screen != "meeting")
    assert ann.table.name == "hangman"
    assert not any("linedrawing.rules" in name for name in ann.badge.modules)


@pytest.mark.parametrize("game", catalog.names())
def test_every_game_is_played_over_the_cable_and_checked(world, game):
    party = LinkedPlayers(world, usb=game == "jotto")
    party.start(game)
    party.play(after(1 if game == "hangman" else 3))  # which the hint may win in three
    assert len(transcripts(party)) == 1
    table, quitter = party.players[0].table, mover(party)
    quitter.press("start")
    quitter.choose("Give up")
    quitter.press("a")
    party.play()
    assert (table.link.verdict, table.match.unhidden()) == ("", [])


def test_both_offer_at_once(world):
    party = LinkedPlayers(world)
    party.cables[0].pull()
    party.wait(lambda player: player.sees("Plug in the cable"))
    party.offer("boxing", host=0)
    party.offer("jotto", host=1)
    party.cables[0].plug()
    party.wait(lambda _: any(player.sees("offered first") for player in party.players))
    world.advance(500)
    next(player for player in party.players if player.sees("offered first")).choose("Join")
    party.wait(on("hide"))
    assert len({player.table.name for player in party.players}) == 1


def test_a_pulled_cable_shows_within_two_seconds_and_play_resumes_within_half_a_one(world):
    party = LinkedPlayers(world)
    party.start("battleships", SMALL)
    party.play(after(2))
    player = mover(party)
    party.cables[0].pull()
    party.wait(on("lost"), 2000)
    golden(player, "link-lost")
    player.choose("Wait")
    player.take_turn()
    goal = player.table.match.moves + 1
    party.cables[0].plug()
    party.wait(lambda each: each.screen == "play" and each.table.match.moves == goal, 500)


def test_a_move_and_its_answer_take_under_50_ms(world):
    party = LinkedPlayers(world)
    party.start("battleships", SMALL)
    party.play(after(1))
    for _ in range(4):
        player = mover(party)
        match = player.table.match
        goal = match.moves + 1
        player.press("start a")
        world.advance(300)
        player.badge.tap("a")
        assert world.advance(50, lambda match=match, goal=goal: match.moves == goal)


def test_noise_and_a_long_redraw_that_overflows_the_buffer(world):
    party = LinkedPlayers(world)
    party.cables[0].noise = 0.01
    party.start("battleships", SMALL)
    party.play(after(2))
    badge = party.players[1].badge
    badge.stall(2500)
    world.advance(3000)
    assert badge.uart.dropped
    party.wait(on("play"))
    party.play(after(6))
    world.advance(1000)
    assert len(transcripts(party)) == 1


@pytest.mark.parametrize("both", [False, True])
def test_a_match_goes_on_after_badges_were_off(world, both):
    party = LinkedPlayers(world)
    party.start("battleships", SMALL)
    party.play(after(2))
    world.advance(2000)
    player = mover(party)
    if both:
        # As without boot.py, so that its save lags, and the other's does not.
        player.badge.computer.plug(0, 0)
        player.badge.drive.readonly = True
    player.take_turn()
    world.advance(2000 if both else 0)
    (said,) = transcripts(party)
    for each in party.players if both else [player]:
        each.badge.power_off()
        each.badge.computer.eject()
        each.badge.computer.pull()
    for each in party.players if both else [player]:
        restart(each)
        each.choose("Continue")
    party.wait(lambda each: each.screen == "play" and each.table.link.ready)
    assert transcripts(party) == {said}
    party.play(after(5))


def test_stepping_out_and_coming_back_by_way_of_link(world):
    party = LinkedPlayers(world)
    ann, bo = party.players
    party.start("battleships", SMALL)
    party.play(after(1))
    bo.press("start")
    bo.choose("Save and quit")
    party.wait(lambda _: ann.sees("Player 2 has stepped out"))
    bo.choose("Link")
    party.wait(lambda _: bo.sees("The others are in a match"))
    bo.choose("Continue")
    party.wait(on("play"))
    party.play(after(3))


def test_leaving_with_the_cable_out(world):
    party = LinkedPlayers(world)
    ann, bo = party.players
    party.start("linedrawing")
    party.cables[0].pull()
    party.wait(on("lost"))
    bo.choose("Leave")
    bo.press("a")
    assert bo.screen == "home"
    assert not bo.sees("Continue")
    party.cables[0].plug()
    party.wait(lambda _: ann.sees("No result"))
    ann.press("a")
    assert ann.sees("Player 2 left")
    party.wait(lambda _: bo.badge.probe.app.cable is None)


def test_a_ring_with_a_guests_bot_goes_on_when_one_leaves(world):
    party = LinkedPlayers(world, 3)
    ann, bo, cy = party.players
    party.offer("salvo")
    party.wait(lambda player: player.sees("offer"))
    cy.turn("Bots here", "1 easy")
    cy.choose("Join")
    party.wait(lambda _: ann.sees("Start now"))
    golden(ann, "link-ring")
    bo.choose("Join")
    party.wait(on("hide"))
    assert cy.table.kinds == ["remote", "remote", "person", "easy"]
    party.play(after(2))
    bo.press("start")
    bo.choose("Leave")
    bo.press("a")
    party.players.remove(bo)
    world.advance(5000)
    party.play(after(8))
    assert bo.screen == "home"
    assert ann.table.match.game.is_out(2)


def test_a_guest_who_asked_for_a_rematch_is_told_that_the_host_has_not(world):
    party = LinkedPlayers(world)
    party.start("linedrawing")
    party.play()
    host, guest = party.players
    guest.choose("Rematch")
    world.advance(5000)
    assert guest.sees("Waiting for the others to choose Rematch")
    host.choose("Another game")
    party.wait(lambda _: guest.sees("Player 1 wants another game"))
    party.start("linedrawing")


def test_the_other_badge_is_told_who_left(world):
    party = LinkedPlayers(world)
    party.start("linedrawing")
    party.play(after(2))
    ann, bo = party.players
    bo.press("start")
    bo.choose("Leave")
    bo.press("a")
    party.players.remove(bo)
    party.play()
    assert ann.sees("Player 2 gave up.")


@pytest.mark.parametrize("lost", [0, 1, 2])
@pytest.mark.parametrize("game", ["salvo", "racing"])
def test_a_ring_plays_on_without_a_badge_once_all_the_rest_agree(world, game, lost):
    party = LinkedPlayers(world, 3)
    party.start(game)
    party.play(after(3))
    world.advance(3000)
    gone = party.players[lost]
    (seat,) = gone.table.people()
    close_the_ring(party, gone)
    first, second = party.players
    first.press("a a")
    world.advance(3000)
    assert first.sees("others must agree") and not second.table.match.resigned
    if (game, lost) == ("salvo", 0):
        golden(first, "link-play-on")
    second.press("a a")
    party.wait(lambda each: each.table.match.resigned == (seat,))
    party.play(after(9))
    world.advance(500)
    assert len(transcripts(party)) == 1


def test_a_badge_that_goes_while_it_owes_a_report_is_excused_and_cannot_come_back(world):
    party = LinkedPlayers(world, 3)
    party.start("salvo")
    party.play(after(3))
    world.advance(9000)
    shooter = mover(party)
    gone = next(each for each in party.players if each is not shooter)
    gone.badge.stall(60_000)
    shooter.take_turn()
    assert not shooter.table.match.awaits_move
    close_the_ring(party, gone)
    for each in party.players:
        each.press("a a")
    party.play(after(8))
    for each in party.cables:
        each.pull()
    world.ring()
    gone.badge.power_on()
    gone.badge.settle()
    gone.choose("Continue")
    assert world.advance(5000, lambda: gone.sees("They played on"))
    assert not any(each.table.link.ended for each in party.players)


def test_another_version_is_named(world, player):
    player.choose("Link")
    player.badge.uart.expect(pack(b"\x02hello"))
    world.advance(300)
    player.check()
    assert player.sees("link version 2, and this one 1")


@pytest.mark.parametrize("wired", [False, True])
def test_the_loopback_test(tmp_path, wired):
    driver = (FIRMWARE / "lib" / "pencil" / "badge" / "serial.py").read_text()
    trial = "import board\npins = board.TX, board.RX\n"
    trial += "print(loopback(pins), Port(pins) and loopback(pins))"
    (tmp_path / "code.py").write_text(driver + trial)
    with World(1, tmp_path) as world:
        badge = world.add()
        if wired:
            world.ring()
        world.advance(100)
        assert f"{wired} {wired}" in badge.console


def test_a_track_and_a_word_list_that_only_the_host_has(world):
    party = LinkedPlayers(world)
    ann, bo = party.players
    for name, text in (("tracks/dash.txt", "SS\n..\n..\nFF\n"), ("words/odd.txt", "zyzzyva\n")):
        (ann.badge.drive.folder / name).parent.mkdir()
        (ann.badge.drive.folder / name).write_text(text)
    party.start("racing", {"Track": "dash"})
    assert bo.table.match.game.options["track"].startswith("dash")
    party.play()
    for player in party.players:
        player.choose("Another game")
    party.start("hangman", {"Word by": "hard bot", "Guesser": "linked", "List": "odd"})
    party.wait(on("play"))
    table = bo.table
    party.play()
    assert (table.link.verdict, table.match.secrets[0]) == ("", "ZYZZYVA")


def test_a_badge_that_restarts_for_a_changed_save_file_rejoins_its_match(world):
    party = LinkedPlayers(world)
    ann, _ = party.players
    party.start("battleships", SMALL)
    party.play(after(3))
    ann.badge.computer.plug(0, 0)
    world.advance(100)
    ann.badge.computer.delete("pencilbadge.sav")
    world.advance(4000)
    (said,) = transcripts(party)
    assert ann.sees("Saves changed")
    ann.badge.tap("select")
    world.advance(3000)
    party.wait(lambda each: each.screen == "play" and each.table.link.ready)
    assert transcripts(party) == {said} and not ann.badge.probe.app.store.trouble
    party.play(after(5))
