"""The rules of Battleships."""

from __future__ import annotations

from games.battleships import HIT, LENGTHS, NAMES, WATER
from pencil.core.game import Game, Option, Refused, number
from pencil.core.grid import Grid, read_size

TYPE_CHECKING = False
if TYPE_CHECKING:
    Ship = tuple[int, bytes]  # its class, and its squares from top left

MOST_OF_A_CLASS = 36  # as many submarines as fit in the largest sea
MOST_CLASSES, MOST_OWN = 6, 3  # in one fleet; and how many of them the player may invent
LONGEST_SHIP, LONGEST_NAME = 6, 10


class Fleet:
    """The classes of ship, longest first, and how many of each: `1 carrier, 2 dragon (6)`.

    A class is an index in `names`, `lengths` and `counts`. The usual classes are always there. When
    two have one length, a ship that is not named belongs to the first of them.
    """

    def __init__(self, text: str) -> None:
        self.names, self.lengths, self.counts = list(NAMES), list(LENGTHS), [0] * len(NAMES)
        for item in text.split(","):
            item, bracket, length = item.partition("(")
            words = item.split()
            if len(words) < 2:
                raise Refused("a fleet is counts and classes, such as 1 carrier, 2 cruiser")
            name = " ".join(words[1:])
            if bracket:
                length = length.strip().rstrip(")").strip()
                self.add(name, number(length, 1, LONGEST_SHIP, "a ship's length"))
            kind = self.kind(name)
            what = f"the count of {self.names[kind]}s"
            self.counts[kind] += number(words[0], 0, MOST_OF_A_CLASS, what)

    def add(self, name: str, length: int) -> None:
        """Make a class of the player's own, with no ships in it yet."""
        if not 0 < len(name) <= LONGEST_NAME or name.strip("abcdefghijklmnopqrstuvwxyz"):
            raise Refused(f"a ship's name is one word, of up to {LONGEST_NAME} letters from a to z")
        if self._find(name) >= 0:
            raise Refused(f"there is a ship called {name} already")
        if len(self.names) == len(NAMES) + MOST_OWN:
            raise Refused(f"a fleet may have {MOST_OWN} classes of your own")
        at = len([other for other in self.lengths if other >= length])
        self.names.insert(at, name)
        self.lengths.insert(at, length)
        self.counts.insert(at, 0)

    def _find(self, text: str) -> int:
        letters = "".join(c for c in text.lower() if c not in " -_")
        names = [name.replace(" ", "") for name in self.names]
        for wanted in (letters, letters[:-1] if letters[-1:] == "s" else ""):
            if wanted in names:
                return names.index(wanted)
        return -1

    def kind(self, text: str) -> int:
        """The class called `text`: singular or plural, with or without a space or dash inside."""
        if (kind := self._find(text)) < 0:
            name = text.strip()[:20] or "that"
            raise Refused(f"{name} is not a class of ship ({', '.join(self.names)})")
        return kind

    def ships(self) -> list[int]:
        """The class of each ship."""
        return [kind for kind, count in enumerate(self.counts) for _ in range(count)]

    def write(self, counts: list[int]) -> str:
        """So many ships of each class, as `Fleet` reads them."""
        return ", ".join(
            f"{count} {name}" + f" ({length})" * (name not in NAMES)
            for count, name, length in zip(counts, self.names, self.lengths)
            if count
        )

    def check(self, sea: Grid) -> None:
        """Refuse a fleet that cannot be played on that sea."""
        # The packer is imported late so that it need not stay in memory during the match.
        from games.battleships.packing import fits

        if not 0 < len(self.counts) - self.counts.count(0) <= MOST_CLASSES:
            raise Refused(
                f"a fleet may have {MOST_CLASSES} classes of ship"
                if any(self.counts)
                else "a fleet needs at least one ship"
            )
        if not fits(sea, self):
            raise Refused(f"that fleet does not fit a {sea.rows}x{sea.columns} sea")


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
        self.fleet = fleet = Fleet(self.options["fleet"])
        self.options = {"sea": f"{rows}x{columns}", "fleet": fleet.write(fleet.counts)}
        self.names, self.lengths, self.counts = fleet.names, fleet.lengths, fleet.counts
        if self.options != _fitted:
            fleet.check(self.sea)
            _fitted.update(self.options)
        # By seat - 1: the shots at that seat's sea, what they have found, and how many squares of
        # each class they have yet to find.
        self.shots = [bytearray(), bytearray()]
        self.marks = [bytearray(self.sea.size) for _ in range(2)]
        self.unhit = [[n * self.lengths[k] for k, n in enumerate(self.counts)] for _ in range(2)]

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
            raise Refused(f"the fleet still lacks {self.fleet.write(missing)}")
        return fleet

    def _class_of(self, squares: bytes, named: str, missing: list[int]) -> int:
        where, length = self.sea.line_name(squares), len(squares)
        if named:
            kinds = [self.fleet.kind(named)]
            if self.lengths[kinds[0]] != length:
                raise Refused(f"{where} is the wrong length for a {self.names[kinds[0]]}")
        else:
            kinds = [
                k for k, count in enumerate(self.counts) if count and self.lengths[k] == length
            ]
            if not kinds:
                raise Refused(f"{where} is {length} long, and no ship of this fleet is")
        if not missing[kinds[0]]:
            raise Refused(f"{where} is one {self.names[kinds[0]]} too many")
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
            ("" if self.lengths.index(len(squares)) == kind else self.names[kind] + ":")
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
                return "hit " + self.names[kind]
        return "water"

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        unhit = self.unhit[seat - 1]
        if reply == "water":
            possible = self.marks[seat - 1].count(b"\0") > sum(unhit)
        else:
            possible = (
                reply[:4] == "hit "
                and reply[4:] in self.names
                and unhit[self.names.index(reply[4:])] > 0
            )
        if not possible:
            raise Refused(f"{move} cannot be {reply[:20]}")

    def apply(self, move: str, replies: list[str]) -> str:
        answer, target = replies[0], 3 - self.turn
        mark = WATER
        if answer != "water":
            kind = self.names.index(answer[4:])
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
