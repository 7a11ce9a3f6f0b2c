"""Jotto on paper: both grids and the notes, for two matches."""

from games.jotto.rules import EMPTY, TURNS, Rules
from pencil.core.game import Refused
from pencilbadge.paper import Booklet, Page

MOST_WORDS = 128
_FILLINGS = {
    "6x4": "the alphabet, less X and Y,",
    "5x5": "the alphabet, less X,",
    "6x5": "the alphabet and four blanks,",
}


def rules(game: Rules) -> tuple[str, ...]:
    return (
        f"Secretly fill your grid with {_FILLINGS[game.options['grid']]} in any order. Pick a "
        f"word of {game.length} of those letters. It may repeat a letter.",
        "On your turn, either call one new square, such as B3, or make one new guess at the word.",
        'When a square is called, say its letter. But if that letter is in your word, say "Jotto" '
        "instead.",
        "Write what you hear in their grid, and cross off each letter that is named: it is not in "
        "the word.",
        f"The first right guess wins. After {TURNS} turns each, you tie.",
    )


def _match(page: Page, game: Rules, top: float) -> None:
    letters = game.letters.rstrip(EMPTY)
    for x, whose, own in ((5, "My", True), (62, "Their", False)):
        page.heading(x, top + 5, f"{whose} grid")
        page.grid(x, top + 12, game.grid, min(11, 48 / game.grid.columns), tinted=own)
        page.text(x, top + 83, f"{whose} word")
        page.boxes(x, top + 84.5, 1, game.length, min(9, 48 / game.length), tinted=own)
    page.heading(118, top + 5, "Letters still possible")
    across = -(-len(letters) // 3)
    for row in range(3):
        page.letters(116, top + 16 + 9 * row, letters[across * row :][:across], 64 / across)
    page.heading(118, top + 47, "My guesses")
    for guess in range(10):
        page.blank(116.5 + guess % 2 * 33, top + 57 + guess // 2 * 9, "", 30.5)


def draw(page: Page, players: int) -> None:
    for top in (0, 99):
        _match(page, page.game, top)


def draw_list(booklet: Booklet, game: Rules, words: dict[str, str]) -> None:
    """For each player one match, and the words to pick from."""
    usable = [word for word in words if game.spell(word)]
    if not 0 < len(usable) <= MOST_WORDS:
        raise Refused(
            f"{len(usable)} words of the list have {game.length} letters that suit this grid; "
            f"a sheet takes 1 to {MOST_WORDS}"
        )
    for _ in range(game.players):
        page = booklet.page(named=True)
        _match(page, game, 0)
        page.heading(5, 105, "Pick your word from these")
        for index, word in enumerate(usable):
            page.text(5 + index % 8 * 22, 112 + index // 8 * 5.4, word, 10)
        page.rules(rules(game))
