"""How the home menu shows what is not a game, in the form of a game's cover."""

from __future__ import annotations

from types import SimpleNamespace

from pencil.ui.theme import (
    AT_CENTRE,
    BIG,
    BLUE,
    BROWN,
    GREEN,
    INK,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    RULE,
    SEA,
    SEAT_COLOURS,
    SILVER,
    STAR,
    TICK,
    WHITE,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _link(screen: Screen, x: int, y: int) -> None:
    wire = ((36, 14), (52, 14), (52, 24), (11, 31), (11, 41), (28, 41))
    for i in range(len(wire) - 1):
        screen.line(
            x + wire[i][0], y + wire[i][1], x + wire[i + 1][0], y + wire[i + 1][1], ORANGE, 2
        )
    for left, top in ((x + 3, y + 4), (x + 27, y + 33)):
        screen.fill(left, top, 34, 20, INK)
        screen.fill(left + 9, top + 3, 16, 13, SEA)
        screen.fill(left + 2, top + 9, 5, 1, WHITE)
        screen.fill(left + 4, top + 7, 1, 5, WHITE)
        screen.disc(left + 29, top + 9, 2, RED)


def _puzzles(screen: Screen, x: int, y: int) -> None:
    for row, line in enumerate(("##~~", "~~~#", "?~~#", "?~~~")):
        for column, sign in enumerate(line):
            left, top = x + 6 + 10 * column, y + 4 + 10 * row
            screen.box(left, top, 11, 11, RULE, WHITE if sign == "?" else SEA)
            if sign == "#":
                screen.disc(left + 5, top + 5, 4, INK)
            elif sign == "?":
                screen.text(left + 6, top + 2, sign, RED, AT_CENTRE)
        screen.text(x + 51, y + 6 + 10 * row, "2120"[row], GREEN)
        screen.text(x + 10 + 10 * row, y + 47, "2102"[row], GREEN)
    screen.fill(x + 11, y + 5, 11, 9, INK)
    screen.fill(x + 37, y + 19, 9, 11, INK)


def _challenges(screen: Screen, x: int, y: int) -> None:
    for step in range(3):
        left, height = x + 4 + 19 * step, 10 + 10 * step
        screen.box(left, y + 53 - height, 20, height, INK, SEA)
        screen.text(left + 11, y + 36 - height, STAR, ORANGE, AT_CENTRE, BIG)
        screen.text(left + 10, y + 55 - height, str(step + 1), INK, AT_CENTRE)


def _practice(screen: Screen, x: int, y: int) -> None:
    screen.fill(x + 8, y, 1, 56, PINK)
    for row, word in enumerate(("friend", "island", "bec")):
        screen.fill(x, y + 16 + 16 * row, 64, 1, RULE)
        screen.text(x + 12, y + 8 + 16 * row, word, BLUE)
        screen.text(x + 50, y + 8 + 16 * row, TICK * (row < 2), GREEN)
    screen.line(x + 34, y + 47, x + 58, y + 37, YELLOW, 5)
    screen.line(x + 58, y + 37, x + 61, y + 36, PINK, 5)
    screen.line(x + 31, y + 48, x + 34, y + 47, BROWN, 3)
    screen.line(x + 28, y + 49, x + 30, y + 48, PENCIL)


def _tournament(screen: Screen, x: int, y: int) -> None:
    for place in range(4):
        top = y + 8 + 13 * place
        screen.fill(x + 8, top, 12, 1, SILVER if place in (1, 2) else INK)
        screen.disc(x + 7, top, 4, SEAT_COLOURS[place])
    for top in (y + 8, y + 34):
        screen.fill(x + 20, top, 1, 14, INK)
        screen.fill(x + 20, top + 7, 10, 1, INK)
    screen.fill(x + 30, y + 15, 1, 27, INK)
    screen.fill(x + 30, y + 28, 8, 1, INK)
    for side in (40, 58):
        screen.circle(x + side, y + 20, 4, ORANGE)
    screen.disc(x + 49, y + 22, 8, ORANGE)
    screen.fill(x + 41, y + 13, 17, 9, ORANGE)
    screen.fill(x + 44, y + 15, 2, 9, YELLOW)
    screen.fill(x + 48, y + 30, 3, 7, ORANGE)
    screen.fill(x + 43, y + 37, 13, 4, BROWN)


# By the name of each one's file.
COVERS = {
    name: SimpleNamespace(preview=preview, BLURB=blurb, ICON=icon)
    for name, preview, blurb, icon in (
        (
            "link",
            _link,
            "Join badges\nwith a cable\nand play",
            b"DDDD.....DSSD.....DSSDOO...DDDD.O.......OO......O.DDDD...OODSSD.....DSSD.....DDDD",
        ),
        (
            "puzzles",
            _puzzles,
            "Find the ships\nby thinking.\nNo guessing!",
            b"DDDDDDDDDDSSSDSSSDDSKSDSSSDDSSSDSSSDDDDDDDDDDDSSSDSRSDDSSSDSRSDDSSSDSRSDDDDDDDDDD",
        ),
        (
            "challenges",
            _challenges,
            "Twelve for\neach game.\nWin the stars!",
            b"....O........O.......OOO...OOOOOOOOO.OOOOOOO...OOOOO....OOOOO...OOO.OOO..O.....O.",
        ),
        (
            "practice",
            _practice,
            "Learn your\nown spelling\nlist",
            b"......NN......ONNN....OOON....OOO.....OOO.....OOO.....ZOO.....KZZ......KK........",
        ),
        (
            "tournament",
            _tournament,
            "Who will\nbe the\nchampion?",
            b"..OOOOO..OOOYOOOOOO.OYOOO.O.OOYOOOO...OOOOO.....OOO.......O.......OOO.....ZZZZZ..",
        ),
    )
}
