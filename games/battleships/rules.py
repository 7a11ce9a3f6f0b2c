"""The rules of Battleships."""

from __future__ import annotations

from games.battleships import HIT, LENGTHS, NAMES, WATER
from pencil.core.game import Game, Option, Refused, number
from pencil.core.grid import Grid, read_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    Ship = tuple[int, bytes]  # its class, and its squares from top left

MOST_OF_A_CLASS = 36  # as many submarines as fit in the largest sea


def read_class(text: str) -> int:
    """The class called `text`: singular or plural, with or without a space or dash inside."""
    letters = "".join(c for c in text.lower() if c not in " -_")
    for kind, name in enumerate(NAMES):
        name = name.replace(" ", "")
        if letters in (name, name + "s"):
            return kind
    raise Refused(f"{text.strip()[:20] or 'that'} is not a class of ship ({', '.join(NAMES)})")


def read_fleet(text: str) -> list[int]:
    """Read `1 carrier, 2 cruiser` as a count for each class."""
    counts = [0] * len(NAMES)
    for item in text.split(","):
        words = item.split()
        if len(words) < 2:
            raise Refused("a fleet is counts and classes, such as 1 carrier, 2 cruiser")
        kind = read_class(" ".join(words[1:]))
        counts[kind] += number(words[0], 0, MOST_OF_A_CLASS, f"the count of {NAMES[kind]}s")
    if not sum(counts):
        raise Refused("a fleet needs at least one ship")
    return counts


def write_fleet(counts: list[int]) -> str:
    return ", ".join(f"{count} {NAMES[kind]}" for kind, count in enumerate(counts) if count)


_CLASSIC = "1 battleship, 3 cruiser, 3 torpedo boat, 4 submarine"
_FLEETS = (
    "1 cruiser, 1 torpedo boat, 2 submarine",
    _CLASSIC,
    "1 carrier, 2 battleship, 3 cruiser, 3 torpedo boat, 2 minesweeper, 4 submarine",
)
# The last options whose fleet was found to fit. Checking is slow, and a review or the link's audit
# starts the same match again.
_fitted = {"sea": "9x8", "fleet": _CLASSIC}


class Rules(Game):
    SECRET = "fleet"
    OPTIONS = (
        Option(
            "sea",
            "9x8",
            ("6x6", "9x8", "10x10", "12x12"),
            free=True,
            editor=True,
        ),
        Option(
            "fleet",
            _CLASSIC,
            _FLEETS,
            ("small", "classic", "grand"),
            free=True,
            editor=True,
        ),
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        rows, columns = read_size(self.options["sea"], 5, 12, "the sea")
        self.sea = Grid(rows, columns)
        self.counts = read_fleet(self.options["fleet"])
        self.options = {"sea": f"{rows}x{columns}", "fleet": write_fleet(self.counts)}
        if self.options != _fitted:
            # The packer is imported late so that it need not stay in memory during the match.
            from games.battleships.packing import fits

            if not fits(self.sea, self.counts):
                raise Refused(f"that fleet does not fit a {rows}x{columns} sea")
            _fitted.update(self.options)
        # By seat - 1: the shots at that seat's sea, what they have found, and how many squares of
        # each class they have yet to find.
        self.shots = [bytearray(), bytearray()]
        self.marks = [bytearray(self.sea.size) for _ in range(2)]
        self.unhit = [[n * LENGTHS[k] for k, n in enumerate(self.counts)] for _ in range(2)]

    def read_secret(self, seat: int, text: str) -> list[Ship]:
        sea, missing = self.sea, list(self.counts)
        fleet: list[Ship] = []
        text = text.lower().replace(",", " ").replace("torpedo b", "torpedob")
        for sign in "-:":
            text = sign.join(part.strip() for part in text.split(sign))
        for word in text.split():
            named = word.split(":")
            squares = bytes(sorted(sea.line(named[-1], False)))
            kind = self._class_of(squares, named[0] if len(named) > 1 else "", missing)
            for _, other in fleet:
                if reason := self.clash(squares, other):
                    raise Refused(f"{sea.line_name(squares)} {reason} {sea.line_name(other)}")
            missing[kind] -= 1
            fleet.append((kind, squares))
        if sum(missing):
            raise Refused(f"the fleet still lacks {write_fleet(missing)}")
        return fleet

    def _class_of(self, squares: bytes, named: str, missing: list[int]) -> int:
        where, length = self.sea.line_name(squares), len(squares)
        if named:
            kinds = [read_class(named)]
            if LENGTHS[kinds[0]] != length:
                raise Refused(f"{where} is the wrong length for a {NAMES[kinds[0]]}")
        else:
            kinds = [k for k, count in enumerate(self.counts) if count and LENGTHS[k] == length]
            if not kinds:
                raise Refused(f"{where} is {length} long, and no ship of this fleet is")
        if not missing[kinds[0]]:
            raise Refused(f"{where} is one {NAMES[kinds[0]]} too many")
        return kinds[0]

    def clash(self, ship: bytes, other: bytes) -> str:
        """How two ships are too close, "overlaps" or "touches", or "" if they are not."""
        columns = self.sea.columns
        gap = max(
            ship[0] // columns - other[-1] // columns,
            other[0] // columns - ship[-1] // columns,
            ship[0] % columns - other[-1] % columns,
            other[0] % columns - ship[-1] % columns,
        )
        return "overlaps" if gap < 1 else "touches" if gap == 1 else ""

    def write_secret(self, secret: list[Ship]) -> str:
        return " ".join(
            ("" if LENGTHS.index(len(squares)) == kind else NAMES[kind] + ":")
            + self.sea.line_name(squares)
            for kind, squares in secret
        )

    def check(self, text: str) -> str:
        square = self.sea.square(text)
        if self.marks[2 - self.turn][square]:
            raise Refused(f"{self.sea.name(square)} has been shot already")
        return self.sea.name(square)

    def answerers(self, move: str) -> tuple[int, ...]:
        return (3 - self.turn,)

    def reply(self, seat: int, secret: list[Ship], move: str) -> str:
        square = bytes((self.sea.square(move),))
        for kind, squares in secret:
            if square in squares:
                return "hit " + NAMES[kind]
        return "water"

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        unhit = self.unhit[seat - 1]
        if reply == "water":
            possible = self.marks[seat - 1].count(b"\0") > sum(unhit)
        else:
            possible = (
                reply[:4] == "hit " and reply[4:] in NAMES and unhit[NAMES.index(reply[4:])] > 0
            )
        if not possible:
            raise Refused(f"{move} cannot be {reply[:20]}")

    def apply(self, move: str, replies: list[str]) -> str:
        answer, target = replies[0], 3 - self.turn
        mark = WATER
        if answer != "water":
            kind = NAMES.index(answer[4:])
            self.unhit[target - 1][kind] -= 1
            mark = HIT + kind
        square = self.sea.square(move)
        self.shots[target - 1].append(square)
        self.marks[target - 1][square] = mark
        if sum(self.unhit[target - 1]):
            self.turn = target
        else:
            self.finish(self.turn)
        return answer

    def feat(self, seat: int) -> tuple[str, int] | None:
        sunk = self.winners == (seat,) and not sum(self.unhit[2 - seat])
        return ("fewest shots", len(self.shots[2 - seat])) if sunk else None
