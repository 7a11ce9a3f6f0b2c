"""The margin of the sheet: a tab for each seat, two tallies, and the last reports."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, LETTERS, RESIGNED
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    SEAT_COLOURS,
    SILVER,
    SMALL,
    WHITE,
    WIDTH,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen
    from pencil.ui.sheet import Sheet

OWN_HULL, RIVAL_HULL = SILVER, ORANGE
_LEFT = 103
_RIVAL_TOP, _OWN_TOP, _REPORTS_TOP = 35, 78, 111
_BOX_WIDTH, _BOX_HEIGHT = 12, 8


def draw_row(screen: Screen, x: int, y: int, length: int, hits: bytes) -> None:
    """One ship's row of the tally whose top left is (x, y)."""
    sunk, y = len(hits) == length, y + (length - 1) * _BOX_HEIGHT
    screen.text(x, y + 1, LETTERS[length - 1], GREY if sunk else INK)
    for i in range(length):
        left, filled = x + 7 + i * _BOX_WIDTH, i < len(hits)
        inside = SILVER if sunk else PINK if filled else WHITE
        screen.box(left, y, _BOX_WIDTH + 1, _BOX_HEIGHT + 1, GREY, inside)
        if filled:
            screen.text(left + 6, y + 2, str(hits[i]), PENCIL, AT_CENTRE, SMALL)


def point(screen: Screen, x: int, y: int, length: int, box: int) -> None:
    """Put the cursor on one box of the tally whose top left is (x, y)."""
    x, y = x + 7 + box * _BOX_WIDTH, y + (length - 1) * _BOX_HEIGHT
    screen.cursor(x, y, _BOX_WIDTH + 1, _BOX_HEIGHT + 1)


class Margin:
    """The lower tally is always the sheet's own. The upper one is `rival`'s."""

    def __init__(self, sheet: Sheet, rival: int) -> None:
        self._sheet = sheet
        self.rival = rival

    def _top(self, seat: int) -> int:
        return _OWN_TOP if seat == self._sheet.seat else _RIVAL_TOP

    def point(self, seat: int, length: int, box: int) -> None:
        point(self._sheet.screen, _LEFT, self._top(seat), length, box)

    def draw_tally(self, seat: int) -> None:
        sheet, screen, y = self._sheet, self._sheet.screen, self._top(seat)
        if seat != sheet.seat:
            before, self.rival = self.rival, seat
            if before != seat:
                self.draw_tab(before)
        self.draw_tab(seat)
        screen.fill(_LEFT, y - 9, WIDTH - _LEFT, 42)
        screen.text(_LEFT, y - 9, sheet.who(seat), SEAT_COLOURS[seat - 1])
        for length in LENGTHS:
            draw_row(screen, _LEFT, y, length, sheet.game.hits(seat, length))
        if sheet.revealed:  # a key to the two fleets on the grid
            screen.box(
                WIDTH - 18, y + 10, 16, 5, INK, OWN_HULL if seat == sheet.seat else RIVAL_HULL
            )
        if fell := sheet.game.fell[seat - 1]:
            screen.text(WIDTH - 2, y + 1, "Quit" if fell == RESIGNED else "OUT", RED, AT_RIGHT)

    def draw_tab(self, seat: int) -> None:
        """The seat's number, over a bar that shrinks with its fleet or a cross once it is out."""
        screen, game = self._sheet.screen, self._sheet.game
        width = 56 // game.players - 1
        x, colour = _LEFT + (seat - 1) * (width + 1), SEAT_COLOURS[seat - 1]
        middle, chosen = x + width // 2, seat == self.rival
        screen.fill(x, 13, width, 12)
        if chosen:
            screen.fill(x, 13, width, 7, colour)
        screen.text(middle, 14, str(seat), WHITE if chosen else colour, AT_CENTRE, SMALL)
        if game.is_out(seat):
            screen.stamp(middle - 1, 21, 3, b"#.#.#.#.#", RED)
        else:
            screen.fill(x, 21, width, 3, SILVER)
            screen.fill(x, 21, (width * game.unhit(seat) + 9) // 10, 3, colour)

    def clear_reports(self) -> None:
        self._sheet.screen.fill(0, _REPORTS_TOP, WIDTH, 6)

    def draw_report(self, place: int, speakers: int, seat: int, report: str) -> None:
        screen = self._sheet.screen
        name = self._sheet.who(seat) if speakers < 3 else str(seat)
        x, y = 1 + place * (WIDTH // speakers), _REPORTS_TOP
        x = screen.text(x, y, name + ":", SEAT_COLOURS[seat - 1], size=SMALL)
        screen.text(x, y, report, PENCIL, size=SMALL)
