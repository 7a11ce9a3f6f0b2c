"""Battleships on paper: both seas and a checklist, for two matches."""

from games.battleships.rules import Rules
from pencilbadge.paper import Page

RULES = (
    "Secretly draw the whole fleet on your sea. Each ship lies along a row or a column. Ships must "
    "not touch, not even at a corner.",
    "Take turns to call one square, such as D3. You get one shot a turn, hit or miss, and each "
    "square only once.",
    'Answer "water", or name the kind of ship that was hit: "hit cruiser". Never say "sunk".',
    "Mark your shots on their sea: a dot for water, the ship's first letter for a hit. Tick off "
    "each hit in the list.",
    "Whoever first hits every square of the other fleet wins.",
)


def draw(page: Page, players: int) -> None:
    game: Rules = page.game
    cell = min(64 / game.sea.columns, 80 / game.sea.rows, 10)
    for top in (0, 99):
        for x, title, own in ((5, "My sea", True), (77, "Their sea", False)):
            page.heading(x, top + 6, title)
            page.grid(x, top + 14, game.sea, cell, tinted=own)
        page.heading(147, top + 6, "The fleet")
        _fleet(page, game, top + 16.5)


def _fleet(page: Page, game: Rules, y: float) -> None:
    """A box for each square of each ship, as large as leaves room for them all."""
    kinds = [(kind, count) for kind, count in enumerate(game.counts) if count]

    def across(kind: int, box: float) -> int:
        return int(35 // ((game.lengths[kind] + 0.5) * box))

    def rows(kind: int, count: int, box: float) -> int:
        return -(-count // across(kind, box))

    def fits(box: float) -> bool:
        return sum(0.8 * box + 3.5 + 1.4 * box * rows(*each, box) for each in kinds) < 84

    box = next(filter(fits, (5, 4, 3, 2.5)), 2)
    for kind, count in kinds:
        page.text(147, y, f"{count} {game.names[kind]}{'s' * (count > 1)}")
        for ship in range(count):
            row, place = divmod(ship, across(kind, box))
            left = 147 + place * (game.lengths[kind] + 0.5) * box
            page.boxes(left, y + 2 + 1.4 * box * row, 1, game.lengths[kind], box)
        y += 0.8 * box + 3.5 + 1.4 * box * rows(kind, count, box)
