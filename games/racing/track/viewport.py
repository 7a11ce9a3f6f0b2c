"""The part of the track that is in view, with its cars and their trails."""

from __future__ import annotations

from bitmaptools import blit, fill_region
from displayio import Bitmap

from games.racing.track import ACROSS, DOWN, along
from pencil.ui.theme import GREEN, GREY, PENCIL, RULE, SEAT_COLOURS, TOP, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Car, Track
    from pencil.ui.screen import Screen


CELL = 7
_MOST_COLUMNS = 18
_MOST_MARKS = 12
_TRAIL = 16  # how many of each car's moves are drawn

# Sprites, of a square each.
BLANK = b"......."
RING = BLANK + b"..###.." + b".#YYY#." * 3 + b"..###.." + BLANK
DOT = BLANK * 2 + b"..###.." * 3 + BLANK * 2
WRECK = b"#..O..#.#OYO#..O#Y#O.OYY#YYO.O#Y#O..#OYO#.#..O..#"
_CARS = (  # going east, and going south-east
    b"KK..KK." b"######." b"###H###" b"###H###" b"###H###" b"######." b"KK..KK.",
    b".#KK..." b"####..." b"K####KK" b"K###H#K" b"..#H###" b"..K####" b"..KK##.",
)  # fmt: skip
_TAG = b"..###.." + b".#####." * 5 + b"..###.."
_FLAG = b"KKKKHHH" * 4 + b"HHHHKKK" * 3
_GRIDS = (  # open to the north, east, south and west
    BLANK * 4 + b"#.....#" * 2 + b"#######",
    b"###...." + b"#......" * 5 + b"###....",
    b"#######" + b"#.....#" * 2 + BLANK * 4,
    b"....###" + b"......#" * 5 + b"....###",
)
_DIGITS = (
    b".#.##..#..#.###" b"##...#.#.#..###" b"##...#.#...###."
    b"#.##.####..#..#" b"####..##...###." b".###..####.####"
)  # fmt: skip


def car_sprite(heading: int) -> bytes:
    """One of `_CARS`, mirrored or turned on its side."""
    source, across, down = _CARS[heading & 1], ACROSS[heading], DOWN[heading]
    right, below = (1, CELL) if across else (CELL, 1)  # the steps in `source`
    right, below = -right if across < 0 else right, -below if down < 0 else below
    return bytes([source[24 + x * right + y * below] for y in range(-3, 4) for x in range(-3, 4)])


def draw_tag(screen: Screen, x: int, y: int, index: int, number: int) -> None:
    """A car's number in its colour."""
    screen.stamp(x, y, CELL, _TAG, WHITE)
    screen.stamp(x + 2, y + 1, 3, _DIGITS[15 * number - 15 : 15 * number], SEAT_COLOURS[index])


class Viewport:
    """At most `rows` rows from the height `y`. Marks float: `unmark` puts back what they hid."""

    def __init__(self, screen: Screen, track: Track, y: int = TOP, rows: int = 15) -> None:
        self.screen, self.track = screen, track
        self.columns, self.rows = min(track.columns, _MOST_COLUMNS), min(track.rows, rows)
        self.left = self.top = 0  # the square in its top left corner
        self._area = (0, y, _MOST_COLUMNS * CELL, rows * CELL)
        self._x = (_MOST_COLUMNS - self.columns) * CELL // 2
        self._y = y + (rows - self.rows) * CELL // 2
        self._under = Bitmap(_MOST_MARKS * CELL, CELL, 16)
        self.numbers = b"\1\2\3\4\5\6"  # on the cars
        self._marks: list[tuple[int, int]] = []

    def look_at(self, x: int, y: int) -> None:
        self.left = max(0, min(x - self.columns // 2, self.track.columns - self.columns))
        self.top = max(0, min(y - self.rows // 2, self.track.rows - self.rows))

    def shows(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.columns and 0 <= y - self.top < self.rows

    def nearest(self, x: int, y: int) -> tuple[int, int]:
        """Of the squares in view."""
        return (
            max(self.left, min(x, self.left + self.columns - 1)),
            max(self.top, min(y, self.top + self.rows - 1)),
        )

    def corner(self, x: int, y: int) -> tuple[int, int]:
        return self._x + (x - self.left) * CELL, self._y + (y - self.top) * CELL

    def draw_road(self) -> None:
        screen, track, left, top = self.screen, self.track, self._x, self._y
        fill, width, height = screen.fill, self.columns * CELL, self.rows * CELL
        self._marks = []
        if self._area[2:] != (width, height):
            fill(*self._area, GREEN)
        fill(left, top, width, height, WHITE)
        for x in range(left, left + width, CELL):
            fill(x, top, 1, height, RULE)
        for row in range(self.rows):
            y, right = top + row * CELL, self.columns
            fill(left, y, width, 1, RULE)
            for start, length in track.runs(self.top + row, self.left, right) + [(0, 0)]:
                if grass := right - start - length:
                    fill(left + (right - grass) * CELL, y, grass * CELL, CELL, GREEN)
                right = start
        first, last = self.top * track.stride, (self.top + self.rows) * track.stride
        for squares, mask in ((track.starts, _GRIDS[track.facing >> 1]), (track.finishes, _FLAG)):
            for square in squares:
                if first <= square < last:
                    self.stamp(*track.place(square), mask, PENCIL)

    def draw_cars(self, cars: list[Car], moving: Car | None = None) -> None:
        """The car that is `moving` is left out, with its last move."""
        top, foot = self.top, self.top + self.rows
        for index, car in enumerate(cars):
            trail = car.trail
            end = len(trail) - (4 if car is moving else 2)
            for at in range(max(0, len(trail) - 2 - 2 * _TRAIL), end, 2):
                y1, y2 = trail[at + 1], trail[at + 3]
                if (y1 >= top or y2 >= top) and (y1 < foot or y2 < foot):
                    self.line(trail[at], y1, trail[at + 2], y2, index)
            if car.fate == "crash" and car is not moving:
                self.stamp(car.x, car.y, WRECK, SEAT_COLOURS[index])
        for index, car in enumerate(cars):
            if car.fate in ("", "finish") and car is not moving:
                self.car(car.x, car.y, index, car.heading)
                if len(cars) > 1:
                    self._tag(cars, index)

    def _tag(self, cars: list[Car], index: int) -> None:
        """Put a car's number behind it or else beside it, for those who cannot tell by colour."""
        car, taken = cars[index], [(other.x, other.y) for other in cars]
        for turn in (4, 2, 6):
            x, y = car.x + ACROSS[car.heading + turn & 7], car.y + DOWN[car.heading + turn & 7]
            if self.shows(car.x, car.y) and self.shows(x, y) and (x, y) not in taken:
                draw_tag(self.screen, *self.corner(x, y), index, self.numbers[index])
                return

    def line(self, x1: int, y1: int, x2: int, y2: int, index: int) -> None:
        """The part of a move that is in view, with a dot where it began."""
        across, down, shows = x2 - x1, y2 - y1, self.shows
        began, steps = shows(x1, y1), max(abs(across), abs(down))
        if not (began and shows(x2, y2)):
            x, y, found = x1, y1, began
            for step in range(steps + 1 if steps else 0):
                left, top = x + along(across, step, steps), y + along(down, step, steps)
                if shows(left, top):
                    if not found:
                        x1, y1, found = left, top, True
                    x2, y2 = left, top
            if not found:
                return
        x, y = self.corner(x1, y1)
        colour = SEAT_COLOURS[index]
        self.screen.line(x + 3, y + 3, x + 3 + (x2 - x1) * CELL, y + 3 + (y2 - y1) * CELL, colour)
        if began:
            self.screen.fill(x + 2, y + 2, 3, 3, colour)

    def car(self, x: int, y: int, index: int, heading: int) -> None:
        self.stamp(x, y, car_sprite(heading), SEAT_COLOURS[index])

    def stamp(self, x: int, y: int, mask: bytes, colour: int) -> None:
        if self.shows(x, y):
            self.screen.stamp(*self.corner(x, y), CELL, mask, colour)

    def mark(self, x: int, y: int, mask: bytes, colour: int) -> None:
        """Stamp a square, and keep what it hid. It is on the path of every press."""
        x, y, left = x - self.left, y - self.top, len(self._marks) * CELL
        if 0 <= x < self.columns and 0 <= y < self.rows and left < _MOST_MARKS * CELL:
            x, y = self._x + x * CELL, self._y + y * CELL
            blit(self._under, self.screen.bitmap, left, 0, x1=x, y1=y, x2=x + CELL, y2=y + CELL)
            self._marks.append((x, y))
            self.screen.stamp(x, y, CELL, mask, colour)

    def unmark(self) -> None:
        while self._marks:
            x, y = self._marks.pop()
            left = len(self._marks) * CELL
            blit(self.screen.bitmap, self._under, x, y, x1=left, y1=0, x2=left + CELL, y2=CELL)


# A whole track at a pixel a square, or squashed if it is larger than the room for it.


class Overview:
    """`x` is its middle and `y` its top. It keeps within `across` by `down` pixels."""

    def __init__(
        self, screen: Screen, track: Track, x: int, y: int, across: int, down: int
    ) -> None:
        self._screen, self._track, columns = screen, track, track.columns
        across = min(columns, across)
        self._left, self._top = x - across // 2, y
        self._road = road = Bitmap(across, min(track.rows, down), 2)
        for row in range(track.rows):
            line = row * road.height // track.rows
            for start, length in track.runs(row, 0, columns):
                end = (start + length - 1) * across // columns + 1
                fill_region(road, start * across // columns, line, end, line + 1, 1)

    def at(self, x: int, y: int) -> tuple[int, int]:
        road, track = self._road, self._track
        return (
            self._left + x * road.width // track.columns,
            self._top + y * road.height // track.rows,
        )

    def draw(self, colour: int = GREY) -> None:
        road = self._road
        self._screen.fill(self._left, self._top, road.width, road.height, colour)
        # A blit cannot recolour, so the paper is cut out from around the road.
        blit(
            self._screen.bitmap, road, self._left, self._top,
            x1=0, y1=0, x2=road.width, y2=road.height, skip_source_index=1,
        )  # fmt: skip
        if self._track.freeform:  # so its finish may be anywhere
            finishes = self._track.finishes
            x, y = self.at(*self._track.place(finishes[len(finishes) // 2]))
            self._screen.sprite(x - 1, y - 1, 3, b"KYKYKYKYK")
