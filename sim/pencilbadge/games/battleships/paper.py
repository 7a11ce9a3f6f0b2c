"""Battleships on paper: both seas and a checklist, for two matches."""

from games.battleships.rules import LENGTHS, NAMES, Rules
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
_BOX = 5


def draw(page: Page, players: int) -> None:
    game = Rules(players, {})
    for top in (0, 99):
        for x, title, own in ((5, "My sea", True), (77, "Their sea", False)):
            page.heading(x, top + 6, title)
            page.grid(x, top + 14, game.sea, 8, tinted=own)
        page.heading(147, top + 6, "The fleet")
        y = top + 16.5
        for kind, count in enumerate(game.counts):
            if count:
                page.text(147, y, f"{count} {NAMES[kind]}{'s' * (count > 1)}")
                pitch = LENGTHS[kind] * _BOX + 2.5
                across = int(35 // pitch)
                for ship in range(count):
                    row, place = divmod(ship, across)
                    page.boxes(147 + place * pitch, y + 2 + 7 * row, 1, LENGTHS[kind], _BOX)
                y += 14.5 + 7 * row
