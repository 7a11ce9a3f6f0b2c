"""The rules of Salvo."""

from __future__ import annotations

from pencil.core.game import Game, Refused
from pencil.core.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng

    Fleet = list[bytes]  # each ship's squares, shortest ship first

SEA = Grid(10, 10, lettered_rows=False)
SHOTS = 3
WAYS = ((1, 0), (0, 1), (1, 1), (-1, 1))  # how a ship may lie: a step across, a step down
# A ship is known by its length. These are in that order.
LENGTHS = (1, 2, 3, 4)
NAMES = ("submarine", "cruiser", "destroyer", "battleship")
LETTERS = "SCDB"
MISSED = "-"
RESIGNED = 255


# Up to eight seats answer the same move, and parsing it is slow, so the last one is cached.
_last_read: dict[str, bytes] = {}


def squares_of(move: str) -> bytes:
    if move not in _last_read:
        squares = bytes([SEA.square(name) for name in move.replace(",", " ").split()])
        _last_read.clear()
        _last_read[move] = squares
    return _last_read[move]


def write_salvo(squares: bytes | list[int]) -> str:
    return " ".join(SEA.name(square) for square in squares)


def random_place(length: int, taken: bytes, rng: Rng) -> bytes:
    """A uniformly random place for a ship, clear of the squares in `taken`.

    The other three ships leave most places open, so only a few tries are needed.
    """
    while True:
        across, down = rng.choice(WAYS)
        bow = rng.below(SEA.size)
        ship = [bow + i * (across + 10 * down) for i in range(length)]
        on_sea = 0 <= bow % 10 + across * (length - 1) < 10 and ship[-1] < SEA.size
        if on_sea and not any(square in ship for square in taken):
            return bytes(ship)


class Rules(Game):
    PLAYERS = (2, 8)
    SECRET = "fleet"

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.sheet = bytearray(SEA.size)  # the number of the salvo that took each square, or 0
        self.shooters = bytearray()  # by salvo - 1
        # By seat - 1: the ten boxes of its tally, row after row, and the salvo that put it out.
        self.tallies = [bytearray(sum(LENGTHS)) for _ in range(players)]
        self.fell = bytearray(players)

    def hits(self, seat: int, length: int) -> bytes:
        """One row of a tally: the salvos that hit this ship, oldest first."""
        start = length * (length - 1) // 2
        return bytes(self.tallies[seat - 1][start : start + length]).rstrip(b"\0")

    def unhit(self, seat: int) -> int:
        """How many squares of its fleet `seat` has left."""
        return self.tallies[seat - 1].count(b"\0")

    def squares(self, salvo: int) -> list[int]:
        """Where a salvo fell. Salvo 0 is all the squares that are still free."""
        found, mark = [], bytes((salvo,))
        square = self.sheet.find(mark)
        while square >= 0:
            found.append(square)
            square = self.sheet.find(mark, square + 1)
        return found

    def free(self) -> int:
        """How many squares no salvo has taken."""
        return self.sheet.count(b"\0")

    def shots(self) -> int:
        """How many squares the next salvo takes."""
        return min(SHOTS, self.free())

    def afloat(self, after: int) -> list[int]:
        """The seats still playing, round the table from the one `after`, which comes last."""
        seats = [(after + i) % self.players + 1 for i in range(self.players)]
        return [seat for seat in seats if not self.fell[seat - 1]]

    def is_out(self, seat: int) -> bool:
        return self.fell[seat - 1] != 0

    def read_secret(self, seat: int, text: str) -> Fleet:
        fleet = [b""] * len(LENGTHS)
        for word in text.replace(",", " ").split():
            ship = bytes(sorted(SEA.line(word, True)))
            where, length = SEA.line_name(ship), len(ship)
            if length not in LENGTHS:
                raise Refused(f"{where} is {length} long, and the longest ship is 4")
            if fleet[length - 1]:
                raise Refused(f"{where} is a second {NAMES[length - 1]}")
            for other in fleet:
                for square in other:
                    if bytes((square,)) in ship:
                        both = f"{where} and {SEA.line_name(other)}"
                        raise Refused(f"{both} share {SEA.name(square)}")
            fleet[length - 1] = ship
        for length in LENGTHS:
            if not fleet[length - 1]:
                raise Refused(f"the fleet still lacks its {NAMES[length - 1]} ({length} long)")
        return fleet

    def write_secret(self, secret: Fleet) -> str:
        return " ".join(SEA.line_name(ship) for ship in reversed(secret))

    def check(self, text: str) -> str:
        squares = list(squares_of(text))
        for square in squares:
            if self.sheet[square]:
                raise Refused(f"{SEA.name(square)} was shot in salvo {self.sheet[square]}")
            if squares.count(square) > 1:
                raise Refused(f"{SEA.name(square)} is in this salvo twice")
        if len(squares) != self.shots():
            size = "three squares" if self.shots() == SHOTS else "the one square left"
            raise Refused(f"a salvo is {size}, not {len(squares)}")
        return write_salvo(squares)

    def answerers(self, move: str) -> tuple[int, ...]:
        return tuple(self.afloat(self.turn))

    def reply(self, seat: int, secret: Fleet, move: str) -> str:
        squares = list(squares_of(move))
        hit = [LETTERS[len(ship) - 1] for ship in secret for square in ship if square in squares]
        return "".join(reversed(hit)) or MISSED

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        # Rebuild the report from the hits that the tally still has room for. An impossible report
        # comes out different.
        fair = ""
        for length in LENGTHS if reply != MISSED else ():
            letter, room = LETTERS[length - 1], length - len(self.hits(seat, length))
            fair = letter * min(reply.count(letter), room) + fair
        free = self.free()
        misses = min(SHOTS, free) - len(fair)
        if reply != (fair or MISSED) or not 0 <= misses <= free - self.unhit(seat):
            raise Refused(f"seat {seat} cannot report {reply[:20] or 'nothing'} to {move}")

    def excuse(self, seat: int, move: str) -> str:
        free = self.free()
        # Near the end, so few squares are free that some shots must hit.
        forced = max(0, min(SHOTS, free) - free + self.unhit(seat))
        left = [LETTERS[n - 1] * (n - len(self.hits(seat, n))) for n in reversed(LENGTHS)]
        return "".join(left)[:forced] or MISSED

    def apply(self, move: str, replies: list[str]) -> str:
        speakers = self.afloat(self.turn)
        self.shooters.append(self.turn)
        salvo = len(self.shooters)
        for square in squares_of(move):
            self.sheet[square] = salvo
        for seat, reply in zip(speakers, replies):
            tally = self.tallies[seat - 1]
            for letter in reply if reply != MISSED else ():
                row = LETTERS.index(letter)
                tally[tally.find(b"\0", row * (row + 1) // 2)] = salvo
            if not self.unhit(seat):
                self.fell[seat - 1] = salvo
        self._pass_on(self.turn, speakers)
        return " ".join([f"{seat}:{reply}" for seat, reply in zip(speakers, replies)])

    def resign(self, seat: int) -> None:
        self.fell[seat - 1] = RESIGNED
        self._pass_on(self.turn - 1, [])

    def _pass_on(self, after: int, tied: list[int]) -> None:
        left = self.afloat(after)
        if len(left) > 1:
            self.turn = left[0]
        else:
            self.finish(*sorted(left or tied))

    def feat(self, seat: int) -> tuple[str, int] | None:
        if self.winners == (seat,) and max(self.fell) != RESIGNED:
            return "salvos to win", len(self.shooters)
        return None
