"""The printed sheet: the grid, with a look for each square, and the margin of tallies."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, LETTERS, MISSED, RESIGNED
from games.salvo.rules import SEA as GRID
from pencil.core.table import run
from pencil.ui.board import Board, draw_ship
from pencil.ui.theme import (
    AT_RIGHT,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    SEA,
    SEAT_COLOURS,
    SILVER,
    SMALL,
    WHITE,
    WIDTH,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.salvo.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen
    from pencil.ui.sheet import Sheet


# The looks that a square can have. A ship shows through the first two, and the others cover it.
FREE, WRECK = 0, 1
WARM = 2  # and the next two: a hint's patches, from small to large
AIMED, AIMED_AT_SELF = 5, 6
# These bear a salvo's number. A LEAD hit a ship that is still afloat; LIT is the salvo chosen in a
# tally, and KIN are the others that hit the same ship.
SPENT, LEAD, OWN, KIN, LIT = 7, 8, 9, 10, 11
_GROUNDS = (SEA, SEA, SEA, SEA, SEA, WHITE, PINK, WHITE, PINK, INK, YELLOW, YELLOW)
_INKS = (GREY, PENCIL, WHITE, PENCIL, PENCIL)
_SIGHTS = b"...##.....####...#....#.##.##.####.##.##.#....#...####.....##..."
# Three pixels by five each. A sheet bears up to 120 numbers, and `text` is too slow for so many.
_DIGITS = (
    b"####.##.##.####.#.##..#..#.######..#####..######..#.##..#####.##.####..#..#"
    b"####..###..########..####.#######..#..#.#..#.####.#####.########.####..####"
)
_HOLE = b"RRRRHRRRR"


def number(screen: Screen, x: int, y: int, salvo: int, colour: int) -> None:
    """Write a salvo's number in the middle of seven pixels."""
    for digit in (salvo // 10, salvo % 10) if salvo > 9 else (salvo,):
        screen.stamp(x + 2 * (salvo < 10), y, 3, _DIGITS[15 * digit : 15 * digit + 15], colour)
        x += 4


def mark(board: Board, square: int, look: int, salvo: int = 0) -> None:
    screen, (x, y) = board.screen, board.corner(square)
    if look == WRECK:
        screen.sprite(x + 2, y + 2, 3, _HOLE)
        return
    screen.fill(x, y, 8, 8, _GROUNDS[look])
    if look == LIT:
        screen.fill(x, y + 7, 8, 1, RED)
    if look >= SPENT:
        number(screen, x, y + 1, salvo, _INKS[look - SPENT])
    elif look >= AIMED:
        screen.stamp(x, y, 8, _SIGHTS, RED)
    elif look >= WARM:
        half = look - WARM + 1  # the size of a patch tells as much as its colour does
        screen.fill(x + 4 - half, y + 4 - half, 2 * half, 2 * half, ORANGE)


class SeaBoard(Board):
    """Set `ships` and `looks`; then `draw` it all, or `update` what has changed."""

    def __init__(self, screen: Screen, sheet: bytearray) -> None:
        super().__init__(screen, GRID, 9, 19, 9, SEA)
        self.ships: list[tuple[bytes, int]] = []  # each one's squares and colour
        self.looks = bytearray(GRID.size)
        self._sheet = sheet
        self._drawn = bytearray(GRID.size)
        self._hulls = bytearray(GRID.size)  # 1 where a ship may have left ink
        # Whether part of a ship was rubbed out, so the ships need drawing again.
        self._redraw_ships = False

    def draw(self, coordinates: bool = True) -> None:
        super().draw(coordinates)
        self._drawn[:] = self._hulls[:] = bytes(GRID.size)
        for ship, _ in self.ships:
            for i, square in enumerate(ship):
                # A diagonal hull also crosses the corners of the two squares between its own.
                before = ship[i - 1] if i else square
                shift = square % 10 - before % 10
                self._hulls[square] = self._hulls[square - shift] = self._hulls[before + shift] = 1
        self._redraw_ships = True
        run(self.update())

    def update(self) -> Slices[None]:
        """Safe to abandon or to overtake: the next one takes up whatever is left."""
        looks, drawn, hulls = self.looks, self._drawn, self._hulls
        changed = self._changed()
        for square in changed:
            if looks[square] <= WRECK and drawn[square]:
                self.paint(square)
                drawn[square] = FREE
                self._redraw_ships |= hulls[square] == 1
        if self._redraw_ships:
            for ship, colour in self.ships:
                yield
                draw_ship(self, ship, colour)
            for square, hull in enumerate(hulls):
                if hull:
                    drawn[square] = FREE
            self._redraw_ships = False
            changed = self._changed()
        for count, square in enumerate(changed):
            if not count % 8:
                yield
            if drawn[square] != looks[square]:
                mark(self, square, looks[square], self._sheet[square])
                drawn[square] = looks[square]

    def _changed(self) -> bytes:
        looks, drawn = self.looks, self._drawn
        return bytes(square for square in range(GRID.size) if looks[square] != drawn[square])


# The margin of the sheet: a tab for each seat, two tallies, and the last reports.

OWN_HULL, RIVAL_HULL = SILVER, ORANGE
_LEFT = 103
_TOPS, _REPORTS_TOP = (35, 78), 111
_BOX_WIDTH, _BOX_HEIGHT = 12, 8


def last_reports(game: Rules) -> list[tuple[int, str]]:
    """Who said what to the last salvo, in speaking order, as the tallies have it."""
    salvo, reports = len(game.shooters), []
    for i in range(game.players if salvo else 0):
        seat = (game.shooters[-1] + i) % game.players + 1
        if game.fell[seat - 1] in (0, salvo):
            report = ""
            for box, struck_by in enumerate(game.tallies[seat - 1]):
                if struck_by == salvo:
                    report = "SCCDDDBBBB"[box] + report
            reports.append((seat, report or MISSED))
    return reports


def draw_row(screen: Screen, x: int, y: int, length: int, hits: bytes) -> None:
    """One ship's row of the tally whose top left is (x, y)."""
    sunk, y = len(hits) == length, y + (length - 1) * _BOX_HEIGHT
    screen.text(x, y + 1, LETTERS[length - 1], INK)
    for i in range(length):
        left, filled = x + 7 + i * _BOX_WIDTH, i < len(hits)
        inside = SILVER if sunk else PINK if filled else WHITE
        screen.box(left, y, _BOX_WIDTH + 1, _BOX_HEIGHT + 1, GREY, inside)
        if filled:
            number(screen, left + 3, y + 2, hits[i], PENCIL)


def point(screen: Screen, x: int, y: int, length: int, box: int) -> None:
    """Put the cursor on one box of the tally whose top left is (x, y)."""
    x, y = x + 7 + box * _BOX_WIDTH, y + (length - 1) * _BOX_HEIGHT
    screen.cursor(x, y, _BOX_WIDTH + 1, _BOX_HEIGHT + 1)


class Margin:
    """It remembers what it has drawn, and draws only what differs.

    The lower tally is always the sheet's own, and the upper one a rival's.
    """

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.forget()

    def forget(self) -> None:
        self._tallies = [(0, 0), (0, 0)]  # upper and lower: the seat, and `_state` of it
        self._tabs = bytearray(self._sheet.game.players)
        self._reports: list[tuple[int, str]] = []
        self._salvo = self._reported = 0  # whose reports those are, and how many are drawn

    def _state(self, seat: int) -> int:
        """A number that changes whenever the seat's tally does. It is never 0."""
        game = self._sheet.game
        state: int = 1 + game.unhit(seat) + 16 * game.is_out(seat)
        return state

    def point(self, seat: int, length: int, box: int) -> None:
        point(self._sheet.screen, _LEFT, _TOPS[seat == self._sheet.seat], length, box)

    def update(self, rival: int) -> Slices[None]:
        """Safe to abandon: the next one takes up whatever is left."""
        yield from self.show(rival)
        yield from self.show(self._sheet.seat)
        for seat in range(1, len(self._tabs) + 1):
            yield from self._draw_tab(seat)
        yield from self.report(len(self._tabs))

    def show(self, seat: int) -> Slices[None]:
        """Bring a seat's tally into view."""
        sheet, screen, own = self._sheet, self._sheet.screen, seat == self._sheet.seat
        y, wanted = _TOPS[own], (seat, self._state(seat))
        before = self._tallies[own][0]
        if self._tallies[own] == wanted:
            return
        yield
        self._tallies[own] = (seat, 0)
        screen.fill(_LEFT, y - 9, WIDTH - _LEFT, 9)
        screen.text(_LEFT, y - 9, sheet.who(seat), SEAT_COLOURS[seat - 1])
        screen.fill(WIDTH - 24, y, 24, 8)
        if fell := sheet.game.fell[seat - 1]:
            screen.text(WIDTH - 2, y + 1, "Quit" if fell == RESIGNED else "OUT", RED, AT_RIGHT)
        if sheet.revealed:  # a key to the two fleets on the grid
            screen.box(WIDTH - 18, y + 10, 16, 5, INK, OWN_HULL if own else RIVAL_HULL)
        for length in LENGTHS:
            yield
            draw_row(screen, _LEFT, y, length, sheet.game.hits(seat, length))
        self._tallies[own] = wanted
        yield from self._draw_tab(before or seat)
        yield from self._draw_tab(seat)

    def _draw_tab(self, seat: int) -> Slices[None]:
        """The seat's number, over a bar that shrinks with its fleet or a cross once it is out."""
        screen, game, chosen = self._sheet.screen, self._sheet.game, seat == self._tallies[0][0]
        state = 2 * self._state(seat) + chosen
        if self._tabs[seat - 1] == state:
            return
        yield
        self._tabs[seat - 1], width = state, 56 // game.players - 1
        x, colour = _LEFT + (seat - 1) * (width + 1), SEAT_COLOURS[seat - 1]
        screen.fill(x, 13, width, 11)
        if chosen:
            screen.fill(x, 13, width, 7, colour)
        number(screen, x + width // 2 - 3, 14, seat, WHITE if chosen else colour)
        if game.is_out(seat):
            screen.stamp(x + width // 2 - 1, 21, 3, b"#.#.#.#.#", RED)
        else:
            screen.fill(x, 21, width, 3, SILVER)
            screen.fill(x, 21, (width * game.unhit(seat) + 9) // 10, 3, colour)

    def report(self, count: int) -> Slices[None]:
        """Write the first `count` reports to the last salvo along the foot of the sheet."""
        sheet, screen = self._sheet, self._sheet.screen
        if self._salvo != len(sheet.game.shooters):
            self._salvo, self._reported = len(sheet.game.shooters), 0
            self._reports = last_reports(sheet.game)
            screen.fill(0, _REPORTS_TOP, WIDTH, 6)
        while self._reported < min(count, speakers := len(self._reports)):
            seat, report = self._reports[self._reported]
            name = sheet.who(seat) if speakers < 3 else str(sheet.table.number(seat))
            x = 1 + self._reported * (WIDTH // speakers)
            screen.text(x, _REPORTS_TOP, f"{name}:{report}", SEAT_COLOURS[seat - 1], size=SMALL)
            self._reported += 1
            yield
