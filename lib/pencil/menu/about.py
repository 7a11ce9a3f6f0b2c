"""A game's `about.txt`: its title, a blurb, and then a paragraph for each page of its lesson."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.text import files
from pencil.ui.theme import AT_CENTRE, BIG, BLUE, INK, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.ui.screen import Screen


def paragraphs(game: str, most: int) -> list[str]:
    """The first line is one by itself. There are none if the file is missing or no use."""
    found = [""]
    try:
        for _, line in files.lines(f"/games/{game}/about.txt", 4096):
            found[-1] = " ".join((found[-1] + " " + line).split())
            if found[-1] and (len(found) == 1 or not line.strip()):
                if len(found) == most:
                    break
                found.append("")
    except Refused:
        pass
    return [text for text in found if text]


def emblem(screen: Screen, game: str, x: int, y: int) -> None:
    """In place of a picture, 64 by 56: the title's first letter."""
    screen.disc(x + 32, y + 28, 22, BLUE)
    screen.disc(x + 32, y + 28, 19, SEA)
    screen.text(x + 33, y + 21, catalog.title(game)[:1], INK, AT_CENTRE, BIG)


def pages(screen: Screen, game: str) -> list[Any]:
    """For a game with no `lesson.py`. A paragraph that is too long goes on over the page."""
    texts = paragraphs(game, 12)
    lines = [screen.wrap(text, 153) for text in texts[2:] or texts[1:]]
    texts = [" ".join(each[at : at + 4]) for each in lines for at in range(0, len(each), 4)]
    texts = texts or [
        "The bar at the bottom says what the buttons do. START, then Hint, gives a move."
    ]
    return [("How to play", text, lambda on: emblem(on, game, 48, 16)) for text in texts]
