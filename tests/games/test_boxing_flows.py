"""Boxing, played by its buttons."""

from flows import golden, matches_a_fresh_drawing
from linked_players import LinkedPlayers


def filled(player):
    return bytes(player.scene.sheet._values)


def walk(player, start, square):
    player.press("down " * ((square // 4 - start // 4) % 4) + "right " * ((square - start) % 4))


def begin(player, rows=None):
    player.start("boxing", rows)
    while player.screen != "play":
        player.press("a")


def test_a_ring_is_mixed_or_arranged_by_swaps(player):
    player.start("boxing")
    first = filled(player)
    player.press("select")
    ring = filled(player)
    assert ring != first
    player.press("b right a down")
    golden(player, "boxing-swap")
    player.press("a a b b")  # swap, pick and drop, and done
    assert matches_a_fresh_drawing(player)
    player.press("a")
    swapped = bytearray(ring)
    swapped[1], swapped[5] = ring[5], ring[1]
    assert player.table.match.secrets[0] == swapped


def test_s_moves_only_from_corner_to_corner(player):
    player.start("boxing")
    corner = filled(player).index(0)
    player.press("b")
    walk(player, 0, corner)
    player.press("a")
    walk(player, corner, 5)
    player.press("a")
    assert player.sees("S must stay in a corner")
    walk(player, 5, 15 - corner)
    player.press("a b a")
    assert player.table.match.secrets[0].index(0) == 15 - corner


def test_a_bout_against_the_computer_with_hints(player):
    player.start("boxing", {"Seat 2": "easy bot"})
    for _ in range(4):
        player.take_turn()
        assert matches_a_fresh_drawing(player)
    player.press("start a")
    assert player.sees("At worst") or player.sees("A sure way")
    golden(player, "boxing-hint")
    player.finish()
    assert player.sees("You win!")
    assert player.sees("got stuck")


def test_a_wrong_punch_is_explained_and_costs_nothing(player):
    begin(player)
    player.press("a")
    assert player.sees("Move to a yellow number")
    player.press("right right a")
    assert player.sees("is not next to S")
    assert player.table.match.moves == 0


def test_the_bell_ends_the_bout_once_the_round_is_finished(player, world):
    begin(player, {"Seat 1": "easy bot", "Seat 2": "person", "Minutes": "1"})
    assert player.sees("Beat")
    player.table.seconds = 58
    world.advance(3000)
    assert player.sees("0:00")
    assert not player.table.match.over
    player.take_turn()
    assert list(player.table.match.lines())[4:] == ["bell"]
    player.finish()
    assert player.sees("Time was up")


def test_the_bell_does_not_wait_for_a_leader_who_dawdles(player, world):
    begin(player, {"Minutes": "1"})
    player.table.seconds = 59
    world.advance(4000)
    assert player.sees("A tie!")


def test_two_people_with_the_longest_names_hide_and_then_share_the_screen(player):
    for key in ("name 1", "name 2"):
        player.badge.probe.app.store.set(key, "Wwwwwwww")
    screens = []
    player.start("boxing", {"Seat 2": "person", "Lead": "take turns", "Rounds": "12"})
    while not player.table.match.moves:
        screens.append(player.screen)
        player.take_turn()
    assert screens == ["handover", "hide", "handover", "hide", "play"]
    golden(player, "boxing-two-people")
    while not player.table.match.over:
        assert player.screen == "play"
        player.take_turn()
    assert matches_a_fresh_drawing(player)
    player.finish()
    assert player.sees("round")


def test_a_linked_badge_that_restarts_shows_no_ring_until_both_are_filled(world):
    party = LinkedPlayers(world)
    party.start("boxing")
    early, late = party.players
    party.wait(lambda player: player.screen == "hide")
    early.badge.settle()
    early.press("a")
    assert early.table.match.unhidden() == [2]
    world.advance(3000)
    early.badge.reset()
    early.badge.settle()
    early.choose("Continue")
    party.wait(lambda _: early.sees("The rings are shown once both"))
    assert not late.table.match.game.boxers
    party.play(lambda player: player.table.match.moves >= 2)
    party.wait(lambda player: player.sees("Round 2"))
    assert matches_a_fresh_drawing(early)


def test_the_bell_ends_a_linked_bout_on_both_badges(world):
    party = LinkedPlayers(world)
    party.start("boxing", {"Minutes": "1"})
    party.play(lambda player: player.table.match.moves >= 2)
    world.advance(62_000)
    assert [player.table.match.last[1] for player in party.players] == ["bell", "bell"]
    party.play()
    assert not any(player.sees("No result") for player in party.players)
