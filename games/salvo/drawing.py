"""The printed sheet: the grid, with a look for each square, and the margin of tallies."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, LETTERS, NAMES, RESIGNED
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
    from collections.abc import Callable

    from games.salvo.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen
    from pencil.ui.sheet import Sheet


# The looks that a square can have. A ship shows through the first four, and the others cover it.
# A LEAD is a salvo that hit a ship that is still afloat, and a SPENT one tells nothing more. On a
# ship's own square they are a WRECK_AND_LEAD and a WRECK.
FREE, SPENT, WRECK, WRECK_AND_LEAD = 0, 1, 2, 3
WARM = 4  # and the next two: a hint's patches, from small to large
AIMED, AIMED_AT_SELF = 7, 8
# These bear a salvo's number. LIT is the salvo chosen in a tally, and KIN are the others that hit
# the same ship.
LEAD, KIN, LIT = 9, 10, 11
_SIGHTS = b"...##.....####...#....#.##.##.####.##.##.#....#...####.....##..."
# Three pixels by five each. A sheet bears up to 120 numbers, and `text` is too slow for so many.
_DIGITS = (
    b"####.##.##.####.#.##..#..#.######..#####..######..#.##..#####.##.####..#..#"
    b"####..###..########..####.#######..#..#.#..#.####.#####.########.####..####"
)
_PEGS = (  # for SPENT, WRECK and WRECK_AND_LEAD
    b"....." b"..U.." b".UHU." b"..U.." b".....",
    b"....." b".RRR." b".RHR." b".RRR." b".....",
    b".NNN." b"NRRRN" b"NRHRN" b"NRRRN" b".NNN.",
)  # fmt: skip
_LABEL = b"..###..." + b"#######." * 5 + b"..###..."  # round, to spare a slanting hull beside it


def number(screen: Screen, x: int, y: int, salvo: int, colour: int) -> None:
    """Write a salvo's number in the middle of seven pixels."""
    for digit in (salvo // 10, salvo % 10) if salvo > 9 else (salvo,):
        screen.stamp(x + 2 * (salvo < 10), y, 3, _DIGITS[15 * digit : 15 * digit + 15], colour)
        x += 4


def mark(board: Board, square: int, look: int, salvo: int = 0) -> None:
    screen, (x, y) = board.screen, board.corner(square)
    if look >= LEAD:
        screen.stamp(x, y, 8, _LABEL, PINK if look == LEAD else YELLOW)
        number(screen, x, y + 1, salvo, PENCIL)
        if look == LIT:
            screen.fill(x, y + 7, 8, 1, RED)
    elif look >= AIMED:
        screen.fill(x, y, 8, 8, WHITE if look == AIMED else PINK)
        screen.stamp(x, y, 8, _SIGHTS, RED)
    elif look >= WARM:
        half = look - WARM + 1  # the size of a patch tells as much as its colour does
        screen.fill(x + 4 - half, y + 4 - half, 2 * half, 2 * half, ORANGE)
    elif look:
        screen.sprite(x + 1, y + 1, 5, _PEGS[look - SPENT])


class SeaBoard(Board):
    """Set `ships` and `looks`; then `draw` it all, or `update` what has changed."""

    def __init__(self, screen: Screen, sheet: bytearray) -> None:
        super().__init__(screen, GRID, 10, 19, 9, SEA)
        self.ships: list[tuple[bytes, int]] = []  # each one's squares and colour
        self.looks = bytearray(GRID.size)
        self._sheet = sheet
        self._drawn = bytearray(GRID.size)
        self._hulls = bytearray(GRID.size)  # 1 where a ship may have left ink
        # Whether part of a ship was rubbed out, so the ships need drawing again.
        self._redraw_ships = False

    def draw(self, coordinates: bool = True) -> None:
        # The rows' numbers are white on dark, so that they cannot be taken for salvos' numbers.
        screen = self.screen
        screen.fill(0, 12, 101, 7, INK)
        screen.fill(0, 19, 10, 91, INK)
        for i in range(10):
            number(screen, 1, 21 + 9 * i, i + 1, WHITE)
            screen.text(13 + 9 * i, 13, chr(65 + i), WHITE, size=SMALL)
        super().draw(False)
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
            if drawn[square]:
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


# The margin of the sheet: a tab for each seat, two tallies, and the last report.

OWN_HULL, RIVAL_HULL = SILVER, ORANGE
_LEFT = 103
_TOPS, _REPORTS_TOP = (35, 78), 111
_BOX_WIDTH, _BOX_HEIGHT = 12, 8


def last_report(game: Rules, who: Callable[[int], str], fits: Callable[[str], bool]) -> str:
    """What the last salvo hit, as the tallies have it, in the most detail that fits."""
    salvo = len(game.shooters)
    hits = [
        (seat, length)
        for seat in range(1, game.players + 1)
        for length in LENGTHS
        if bytes((salvo,)) in game.hits(seat, length)
    ]
    owners = [who(seat) for seat in sorted({seat for seat, _ in hits})]
    ships = [f"{_possessive(who(seat))} {NAMES[length - 1]}" for seat, length in hits]
    for told in (" and ".join(ships) or "nothing", f"{len(hits)} ships: {', '.join(owners)}"):
        if fits(text := f"Salvo {salvo} hit {told}"):
            return text
    return f"Salvo {salvo} hit {len(hits)} ship{'s' * (len(hits) > 1)}"


def _possessive(name: str) -> str:
    return "your" if name == "You" else name + "'s"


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
        self._reported = 0  # the salvo whose report is showing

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
        yield from self.report()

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
        screen.text(
            _LEFT, y - 9, screen.font.fit(sheet.who(seat), WIDTH - _LEFT), SEAT_COLOURS[seat - 1]
        )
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

    def report(self, told: bool = True) -> Slices[None]:
        """Say along the foot of the sheet what the last salvo hit, once that has been `told`."""
        sheet, screen = self._sheet, self._sheet.screen
        salvo = len(sheet.game.shooters) * told
        if self._reported != salvo:
            yield
            self._reported = salvo
            screen.fill(0, _REPORTS_TOP, WIDTH, 6, WHITE)
            if salvo:
                font = screen.font
                text = last_report(sheet.game, sheet.who, lambda it: font.measure(it, True) < WIDTH)
                screen.text(1, _REPORTS_TOP, text, INK, size=SMALL)
