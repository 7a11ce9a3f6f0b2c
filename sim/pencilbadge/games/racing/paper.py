"""Motor Racing on paper: squared paper for a track, and a log of each car's speed."""

from pencilbadge.paper import Page

RULES = (
    "Draw a track from the start to the finish, with sharp bends and parallel sides, at least as "
    "many squares wide as there are cars. Each car takes a square of the top row, and its own "
    "colour or mark.",
    "Take turns to move straight in any of the eight directions: 1 square first, then 2. After "
    "that each move is as long as your last, one shorter or one longer, but never 0. Write its "
    "length in your column.",
    "Follow a move square by square. If you meet a wall or another car, leave the sheet, or "
    "squeeze between two walls that touch at their corners, you are out.",
    "The first car to reach the finish wins. A last car still has to get there.",
)
_CELL, _ROWS = 5, 36


def draw(page: Page, players: int) -> None:
    columns = min(32, 33 - players)  # the badge takes tracks of up to 32 columns
    middle, log = columns * _CELL / 2, 180 - players * _CELL
    page.text(middle, 5, "START", 11, bold=True, align=0.5)
    page.boxes(0, 7, _ROWS, columns, _CELL)
    page.boxes(0, 7, 1, columns, _CELL, tinted=True)
    page.boxes(0, 7 + (_ROWS - 1) * _CELL, 1, columns, _CELL, tinted=True)
    page.text(middle, 12 + _ROWS * _CELL, "FINISH", 11, bold=True, align=0.5)
    page.text(log - 1.5, 5, "Car", align=1)
    page.letters(log, 5, [str(car + 1) for car in range(players)], _CELL)
    page.boxes(log, 7, _ROWS, players, _CELL)
    for move in range(1, _ROWS + 1):
        page.text(log - 1.5, 5.6 + move * _CELL, str(move), 7, align=1)
    page.text(180, 12 + _ROWS * _CELL, "Moves", align=1)
