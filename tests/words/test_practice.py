"""Practising a list, by the buttons."""

import re

from flows import golden
from pencilbadge.playing.player import Player

WORDS = ["ICE CREAM", "COULDN'T", "AÑO", "TOO"]
LIST = "ice cream - a cold treat\ncouldn't - was not able to\naño - a Spanish year\ntoo - also\nTOO"


def open_desk(player):
    player.press("select")
    player.choose("Practise a list")


def guess(player, well):
    """Play the word in hand to the result screen, and return it."""
    game, word = player.table.match.game, player.table.match.secrets[0].split(" = ")[0]
    right = word.replace("Ñ", "N")
    for letter in [c for c in "ACDEILMNORTUBFGHJK" if (c in right) == well]:
        if game.turn and letter not in game.tried:
            player.type(letter, player.scene.sheet.keyboard)
    player.finish()
    return word


def test_every_word_comes_once_a_missed_one_again_and_the_score_is_kept(save, tmp_path, world):
    save(LIST, "week 1.txt")
    player = Player(world.add(drive=tmp_path))
    open_desk(player)
    player.choose("Name")
    player.type("ADA", player.scene.speller)
    player.press("start")
    player.choose("Start")
    player.press("a")
    seen = [guess(player, False)]
    assert player.sees("will come again")
    player.choose("Next word")
    world.advance(3000)
    player.badge.reset()
    player = Player(player.badge)
    player.choose("Continue")
    golden(player, "practice-word")
    for row in ("Next word", "Next word", "Next word", "See your score"):
        seen.append(guess(player, True))
        player.choose(row)
    assert (sorted(seen[:4]), seen[4]) == (sorted(WORDS), seen[0])
    assert player.sees("Well done, Ada!")
    assert player.sees("3 of 4")
    golden(player, "practice-score")
    world.advance(3000)
    player.badge.reset()
    player = Player(player.badge)
    open_desk(player)
    player.choose("Scores")
    assert player.text[:7] == ["Ada", "1/1", "Last", "Best", "week 1", "3/4", "3"]


def test_a_friends_code_gives_the_same_words_in_the_same_order(save, tmp_path, world):
    save(LIST, "week 1.txt")
    player = Player(world.add(drive=tmp_path))
    open_desk(player)
    player.press("a a")
    first = player.table.match.secrets[0], player.table.seed
    player.press("start")
    player.choose("Save and quit")
    open_desk(player)
    code = re.search(r"Code (\S+)", " ".join(player.text))[1].replace("-", "")
    (tmp_path / "friend/words").mkdir(parents=True)
    (tmp_path / "friend/words/mine.txt").write_text(LIST + "\n", "utf-16")
    friend = Player(world.add(drive=tmp_path / "friend"))
    friend.press("start a")
    friend.type(code, friend.scene.speller)
    friend.press("start")
    assert (friend.table.match.secrets[0], friend.table.seed) == first


def test_a_list_that_changes_or_is_too_long_is_explained(save, tmp_path, world):
    save("ice cream\ncouldn't")
    player = Player(world.add(drive=tmp_path))
    open_desk(player)
    player.press("a a")
    guess(player, True)
    save("\n".join(f"ab{chr(97 + i % 26)}{chr(97 + i // 26)}" for i in range(101)))
    player.choose("Next word")
    assert player.sees("The list has been changed")
    player.press("a")
    player.choose("Start")
    assert player.sees("at most 100 words")
