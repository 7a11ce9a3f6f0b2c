"""Works out what the answers imply: which ships are sunk, and which squares must be water."""

from __future__ import annotations

from games.battleships import HIT
from pencil.core.table import run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship
    from pencil.core.grid import Grid
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


# A whole sea in one long integer, so that one operation works on every square at once.
#
# A loop over the squares costs the badge some thirty times what one long addition does. A *layer*
# is an integer with a byte for each square, square 0 lowest. A *set* is a layer of noughts and
# ones. Layers add and shift as wholes, provided that no square's byte passes 255.

ACROSS = 8  # the shift from a square to the next in its row


def layer(squares: bytes | bytearray) -> int:
    return int.from_bytes(squares, "little")


def pick(values: bytes | bytearray, value: int, rng: Rng) -> int:
    """The index of one of the bytes that equal `value`, all equally likely; -1 if there is none."""
    wanted = bytes((value,))
    passed_over = rng.below(values.count(wanted) or 1)
    return bytes(values).replace(wanted, bytes((value ^ 1,)), passed_over).find(wanted)


class Layers:
    """The operations on layers that depend on the size of the sea."""

    def __init__(self, sea: Grid) -> None:
        self.size = sea.size
        self.down = 8 * sea.columns  # the shift from a square to the next in its column
        self.ones = layer(b"\1" * self.size)
        self._whole = self.ones * 255
        self._almost_half = self.ones * 127
        # A shift along the rows must not carry a square round to the other side of the sea.
        self._but_last = layer((b"\xff" * (sea.columns - 1) + b"\0") * sea.rows)

    def squares(self, values: int) -> bytes:
        return values.to_bytes(self.size, "little")

    def beside(self, values: int) -> int:
        """For each square, the sum of the squares to its left and right."""
        return (values >> ACROSS & self._but_last) + ((values & self._but_last) << ACROSS)

    def over_and_under(self, values: int) -> int:
        return (values >> self.down) + (values << self.down & self._whole)

    def around(self, values: int) -> int:
        """For each square, the sum of itself and its eight neighbours."""
        values += self.beside(values)
        return values + self.over_and_under(values)

    def nothing(self, values: int) -> int:
        """The set of squares that are 0, for values of up to 128."""
        return (values + self._almost_half >> 7 & self.ones) ^ self.ones

    def bows(self, room: int, shift: int, longest: int) -> list[int]:
        """For each length from 1 up, the set of squares from which a ship fits the set `room`."""
        found, later = [room], room >> shift
        if shift == ACROSS:
            later &= self._but_last
        for _ in range(longest - 1):
            room &= later
            found.append(room)
            later = room >> shift
        return found


class Knowledge:
    """What both players can know of one sea, brought up to date a shot at a time.

    Ships never touch, so hits side by side are one ship, the corners of a hit are empty, and so is
    all around a sunken ship.
    """

    def __init__(self, game: Rules, seat: int) -> None:
        self.sea = game.sea
        self.layers = Layers(game.sea)
        self.marks = game.marks[seat - 1]
        self.noted = 0  # how many shots have been taken into account
        self.afloat, self.lengths, self.names = list(game.counts), game.lengths, game.names
        self.sunk: list[Ship] = []
        self.wounded: list[Ship] = []  # each with just the squares that are hit
        # A byte for each square, 1 where it holds:
        self.water = bytearray(self.sea.size)  # not shot, but surely empty
        self.room = bytearray(b"\1" * self.sea.size)  # a shot here may hit
        self.open = bytearray(self.room)  # a ship not yet found may lie here

    def note(self, square: int) -> None:
        self.noted += 1
        self.water[square] = self.room[square] = self.open[square] = 0
        kind = self.marks[square] - HIT
        if kind < 0:
            return
        across, down = self._steps(square)
        for sideways in across:
            for lengthways in down:
                self._clear(square + sideways + lengthways)
        hit = [square]
        for step in across + down:
            self.open[square + step] = 0
            if self.marks[square + step] == kind + HIT:
                hit.extend(self._take_wounded(square + step))
        ship = kind, bytes(sorted(hit))
        if len(hit) < self.lengths[kind]:
            self.wounded.append(ship)
            return
        self.sunk.append(ship)
        self.afloat[kind] -= 1
        # The corners of its hits have cleared its sides, which leaves the ends.
        for end in (min(hit), max(hit)) if len(hit) > 1 else hit:
            across, down = self._steps(end)
            for step in across + down:
                self._clear(end + step)

    def _steps(self, square: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The steps across and down that stay on the sea. `Grid.around` is too slow for this."""
        columns = self.sea.columns
        across: tuple[int, ...] = (-1,) if square % columns else ()
        down: tuple[int, ...] = (-columns,) if square >= columns else ()
        if (square + 1) % columns:
            across += (1,)
        if square + columns < self.sea.size:
            down += (columns,)
        return across, down

    def _clear(self, square: int) -> None:
        if self.room[square]:
            self.water[square] = 1
            self.room[square] = self.open[square] = 0

    def _take_wounded(self, square: int) -> bytes:
        for ship in self.wounded:
            if bytes((square,)) in ship[1]:
                self.wounded.remove(ship)
                return ship[1]
        return b""


def knowledge_of(game: Rules, seat: int) -> Slices[Knowledge]:
    """What is known of `seat`'s sea. It yields because a resumed match has many shots to note."""
    if game.memo is None:
        game.memo = Knowledge(game, 1), Knowledge(game, 2)
    known: Knowledge = game.memo[seat - 1]
    shots = game.shots[seat - 1]
    while known.noted < len(shots):
        known.note(shots[known.noted])
        if known.noted % 8 == 0:
            yield
    return known


def deduce(game: Rules, seat: int) -> tuple[bytearray, list[Ship]]:
    """For `seat`'s sea: a 1 for each unshot square that must be empty, and the sunken ships."""
    known = run(knowledge_of(game, seat))
    return bytearray(known.water), list(known.sunk)
