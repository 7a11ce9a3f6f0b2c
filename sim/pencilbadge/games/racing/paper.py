"""Motor Racing on paper: squared paper for a track, and a log of each car's speed."""

import math

from games.racing.rules import Rules
from pencil.ui.scene import capital
from pencilbadge.paper import INK, WHITE, Page

RULES = (
    "A track runs from the start to the finish, with sharp bends and parallel sides, at least as "
    "many squares wide as there are cars. Each car takes a start square, and its own colour or "
    "mark.",
    "Take turns to move straight in any of the eight directions: 1 square first, then 2. After "
    "that each move is as long as your last, one shorter or one longer, but never 0. Write its "
    "length in your column.",
    "Follow a move square by square. If you meet a wall or another car, leave the sheet, or "
    "squeeze between two walls that touch at their corners, you are out.",
    "The first car to reach the finish wins. A last car still has to get there.",
)
_VECTOR_MOVES = (
    "Take turns. A car starts at rest. Count your last move again, across and down, and go to that "
    "square or one of the eight round it, but never stand still. Follow the squares nearest to a "
    "straight line, rounding a half away from where you were."
)
_TIGHT = " Each move turns at most 45 degrees from the last."
_CELL, _ROWS = 5, 36
_LARGEST_CELL, _GUTTER = 9, 4
_GRASS = "#b9d3b4"


def rules(game: Rules) -> tuple[str, ...]:
    moves = _VECTOR_MOVES if game.vector else RULES[1] + _TIGHT * game.tight
    return RULES[0], moves, RULES[2], RULES[3]


def draw(page: Page, players: int) -> None:
    """Squared paper, to draw a track on."""
    columns = min(32, 33 - players)
    middle = columns * _CELL / 2
    page.text(middle, 5, "START", 11, bold=True, align=0.5)
    page.boxes(0, 7, _ROWS, columns, _CELL)
    page.boxes(0, 7, 1, columns, _CELL, tinted=True)
    page.boxes(0, 7 + (_ROWS - 1) * _CELL, 1, columns, _CELL, tinted=True)
    page.text(middle, 12 + _ROWS * _CELL, "FINISH", 11, bold=True, align=0.5)
    _log(page, players)


def draw_track(page: Page, game: Rules) -> None:
    """The game's track, as large as will fit. A long one is cut into strips, side by side."""
    track, room = game.track, (33 - game.players) * _CELL

    def cell_for(strips: int) -> float:
        across = (room - _GUTTER * (strips - 1)) / strips / track.columns
        return min(across, (_ROWS * _CELL - 6) / math.ceil(track.rows / strips), _LARGEST_CELL)

    strips = max((1, 2, 3), key=cell_for)
    cell, rows = cell_for(strips), math.ceil(track.rows / strips)
    page.heading(0, 5, f"{capital(game.name)}, {game.options['steering']} steering")
    for strip in range(strips):
        left, first = strip * (track.columns * cell + _GUTTER), strip * rows
        count = min(rows, track.rows - first)
        _strip(page, game, left, 12, cell, range(first, first + count))
        for joint, y in ((strip, 11), (strip + 1, 15 + count * cell)):
            if 0 < joint < strips:
                page.text(left, y, f"join {'AB'[joint - 1]}", 7)
    _log(page, game.players)


def _strip(page: Page, game: Rules, left: float, top: float, cell: float, rows: range) -> None:
    track = game.track
    page.shade(left, top, track.columns * cell, len(rows) * cell, _GRASS)
    for y in rows:
        for x, length in track.runs(y, 0, track.columns):
            page.shade(left + x * cell, top + (y - rows.start) * cell, length * cell, cell, WHITE)
    page.boxes(left, top, len(rows), track.columns, cell)
    for index, square in enumerate(track.starts + track.finishes):
        x, y = track.place(square)
        if y in rows:
            across, down = left + x * cell, top + (y - rows.start) * cell
            if index < len(track.starts):
                mark = str(index + 1) if index < game.players else "S"
                page.text(across + cell / 2, down + 0.78 * cell, mark, 2.2 * cell, True, 0.5)
            else:
                for corner in (0, cell / 2):
                    page.shade(across + corner, down + corner, cell / 2, cell / 2, INK)


def _log(page: Page, players: int) -> None:
    log = 180 - players * _CELL
    page.text(log - 1.5, 5, "Car", align=1)
    page.letters(log, 5, [str(car + 1) for car in range(players)], _CELL)
    page.boxes(log, 7, _ROWS, players, _CELL)
    for move in range(1, _ROWS + 1):
        page.text(log - 1.5, 5.6 + move * _CELL, str(move), 7, align=1)
    page.text(180, 12 + _ROWS * _CELL, "Moves", align=1)
