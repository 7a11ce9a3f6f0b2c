"""The screens around a match explain themselves."""

import pytest

from flows import golden, matches_a_fresh_drawing
from pencil.core import catalog

PICTURE = (0, 82, 50, 117)


@pytest.mark.parametrize("game", catalog.names())
def test_every_choice_of_the_set_up_has_its_own_line_and_changes_the_picture(player, game):
    player.set_up(game)
    for option in catalog.rules(game).OPTIONS:
        if len(option.choices) > 1:
            player.point(player.scene.label(option.key))
            lines, pictures = set(), set()
            for _ in option.choices:
                player.press("right")
                panel = [each for each in player.badge.probe.writings if 81 < each.top < 117]
                lines.add(" ".join(each.text for each in panel if each.left >= 50))
                pictures.add(player.badge.frame().crop(PICTURE).tobytes())
            assert len(lines) == len(pictures) == len(option.choices), option.key
            assert all(line[-1] in ".!" for line in lines)
    assert matches_a_fresh_drawing(player)
    golden(player, f"setup-{game}")


@pytest.mark.parametrize("row", ["Fleet puzzles", "Challenges", "Practise a list", "Tournament"])
def test_the_club_is_on_the_home_menu_and_leads_back_to_its_row(player, row):
    player.choose(row)
    assert player.screen != "home"
    for _ in range(3):
        player.press("b" * (player.screen != "home"))
    assert player.badge.probe.chosen_row == row


def test_grey_text_has_no_lines_of_the_paper_through_it(player):
    blurb = next(each for each in player.badge.probe.writings if each.text == "Hide a fleet.")
    box = blurb.left, blurb.top, blurb.right, blurb.bottom
    assert len(player.badge.frame().crop(box).getcolors()) == 2


def test_a_win_a_tie_and_a_loss_look_and_sound_different(world, player):
    looks = set()
    for winners, headline in (((1,), "You win!"), ((1, 2), "A tie!"), ((2,), "Robot wins!")):
        player.start("linedrawing")
        player.table.match.game.finish(*winners)
        before = len(player.badge.tones)
        player.press("right")
        assert player.screen == "result" and player.sees(headline)
        looks.add((player.badge.frame().getpixel((1, 14)), len(player.badge.tones) - before))
        golden(player, f"result-{len(looks)}")
        player.press("b")
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [3, 3]


def test_the_final_board_shows_for_a_moment_and_again_on_request(world, player):
    player.start("battleships")
    player.take_turn()
    player.table.resign(1)
    player.badge.tap("right")
    world.advance(1200)
    assert player.sees("Robot wins!") and player.sees("(A) Next")
    world.advance(1000)
    assert player.screen == "result"
    player.press("select")
    world.advance(5000)
    assert player.sees("(A) Next")
    player.press("b")
    assert player.screen == "result"
