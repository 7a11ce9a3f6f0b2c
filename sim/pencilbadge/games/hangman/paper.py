"""Hangman on paper: four rounds to a page, blank or set with the words of a list."""

from games.hangman.rules import CLUE, LINES, SETTER, Rules
from games.hangman.screen import GALLOWS, HEAD, ROCKET
from pencil.core.game import Refused
from pencil.words import ALPHABET, BLANK, MARKS
from pencil.words.clues import secret
from pencilbadge.paper import INK, RULE, Booklet, Page

MOST_WORDS = 100
_SCALE = 0.85  # millimetres to a pixel of the badge's picture
_TOPS = range(2, 196, 49)


def rules(game: Rules, listed: bool = False) -> tuple[str, ...]:
    ends = " Write in its first and last letters, and those two wherever else they occur."
    return (
        "One player holds the page of answers, and keeps it hidden."
        if listed
        else "One player thinks of a word of 3 to 16 letters, and marks off a box for each."
        + ends * game.ends_shown,
        "The other tries one letter at a time, and crosses it off. A right letter is filled in "
        "everywhere that it occurs.",
        f"For a wrong letter, pencil over one pale line of the {game.options['picture']}. "
        f"There are {game.errors}.",
        "The guesser wins by completing the word, and loses if the drawing is finished first.",
    )


def _round(page: Page, game: Rules, top: float) -> None:
    """The picture, and the letters to cross off."""
    for line in range(LINES):
        rocket = game.options["picture"] == "rocket"
        stroke = (ROCKET if rocket else GALLOWS)[4 * line : 4 * line + 4]
        x1, y1, x2, y2 = (pixels * _SCALE for pixels in stroke)
        colour = INK if line < LINES - game.errors else RULE
        if line == HEAD:
            page.circle(x1, top + y1, 6 * _SCALE, colour=colour)
        else:
            page.line(x1, top + y1, x2, top + y2, colour)
    page.letters(52, top + 30, ALPHABET[:13], 128 / 13)
    page.letters(52, top + 38, ALPHABET[13:], 128 / 13)


def draw(page: Page, players: int) -> None:
    for top in _TOPS:
        _round(page, page.game, top)
        page.blank(52, top + 5, "Word by", 60)
        page.blank(120, top + 5, "Guesser", 60)
        page.boxes(52, top + 12, 1, 16, 8)


def draw_list(booklet: Booklet, game: Rules, words: dict[str, str]) -> None:
    """A round for each word, and then the answers."""
    if len(words) > MOST_WORDS:
        raise Refused(f"a list to print has at most {MOST_WORDS} words; split this one")
    game = Rules(2, game.options | {"list": "own"})  # so that it takes every word
    for index, (word, clue) in enumerate(words.items()):
        if not index % len(_TOPS):
            page = booklet.page(named=True)
            page.rules(rules(game, listed=True))
        top = _TOPS[index % len(_TOPS)]
        pattern, _, clue = game.opening(SETTER, secret(game.spell, word, clue)).partition(CLUE)
        _round(page, game, top)
        page.prose(52, top + 4, 128, f"{index + 1}. {clue}")
        box = min(8, 128 / max(len(pattern), 1))
        for place, letter in enumerate(pattern):
            if letter not in MARKS:
                page.boxes(52 + place * box, top + 12, 1, 1, box)
        page.letters(52, top + 13.5 + box / 2, pattern.replace(BLANK, " "), box)
    page = booklet.page("Answers")
    for index, word in enumerate(words):
        page.text(index // 34 * 61, 5 + index % 34 * 6.5, f"{index + 1}. {word}", 10)
