"""Boxing on paper: a ring and a score card, for three bouts."""

from games.boxing.rules import Rules
from pencilbadge.paper import Page

_ROUNDS, _BOX = 14, 7  # to a strip of the score card


def rules(game: Rules) -> tuple[str, ...]:
    diagonals = "diagonals included" if game.diagonals else "but not on a diagonal"
    lead = "You take turns to lead." if game.alternate else "The same player leads every round."
    limits = [f"{game.rounds} rounds"] * bool(game.rounds) + [f"{game.minutes} min"] * game.timed
    limit = "after " + " or ".join(limits) if limits else "at the agreed time"
    return (
        "Secretly fill your ring: S in a corner, and 1 to 15 anywhere. Then show both rings, and "
        "put your pencil on S.",
        "In each round the leader draws a line on their own ring to a neighbouring number, "
        f"{diagonals}. Then the other does the same, and takes the round only with a higher "
        f"number. {lead}",
        "You may visit a number again, and lines may cross. But use each connection only once, "
        "either way, and never go back to S.",
        f"The bout ends when, before a round, either boxer has no connection left, or {limit}. "
        "Most rounds wins, whoever got stuck. Equal scores tie.",
    )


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
