"""Boxing on paper: a ring and a score card, for three bouts."""

from pencilbadge.paper import Page

RULES = (
    "Secretly fill your ring: S in a corner, and 1 to 15 anywhere. Then show both rings, and put "
    "your pencil on S.",
    "In each round the leader draws a line on their own ring to a neighbouring number, diagonals "
    "included. Then the other does the same, and takes the round only with a higher number. The "
    "same player leads every round.",
    "You may visit a number again, and lines may cross. But use each connection only once, either "
    "way, and never go back to S.",
    "The bout ends when, before a round, either boxer has no connection left, or at the agreed "
    "time. Most rounds wins, whoever got stuck. Equal scores tie.",
)
_ROUNDS, _BOX = 14, 7  # to a strip of the score card


def draw(page: Page, players: int) -> None:
    for top in (3, 68, 133):
        page.heading(0, top + 1.5, "My ring")
        page.boxes(0, top + 3.5, 4, 4, 13.6, tinted=True)
        for strip in range(3):
            y = top + 3.5 + strip * 20.25
            page.text(80, y - 1, "Round", 7, align=1)
            page.text(80, y + 4.6, "Me", align=1)
            page.text(80, y + 4.6 + _BOX, "Them", align=1)
            page.boxes(82, y, 2, _ROUNDS, _BOX)
            for i in range(_ROUNDS):
                number = str(strip * _ROUNDS + i + 1)
                page.text(82 + (i + 0.5) * _BOX, y - 1, number, 7, align=0.5)
