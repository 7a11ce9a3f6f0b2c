"""The set-up that opens a match's log, and sessions made from it or from a save."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused, number
from pencil.core.table import LEVELS, PERSON, REMOTE, Table
from pencil.link import COMMITMENT
from pencil.link.ring import GONE, MOST_BADGES, PLAYING, SEATS
from pencil.link.session import AGREED, LEAVING, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.link.ring import Part, Ring

    Player = tuple[str, str]  # kind and name
    Seat = tuple[int, str, str, str]  # member number, badge id in hex, kind and name

LONGEST = 6000  # bytes; the largest track takes 4,300
LONGEST_SENT_NAME = 8  # ASCII characters
SALT = 16  # bytes
_KINDS = (PERSON,) + LEVELS
_FORMAT = 2  # of `link_state`
_SEATS_AT = 5 + SALT


def plain(text: str, length: int) -> str:
    return "".join(c if " " <= c <= "~" else "?" for c in text[:length])


def sent_name(name: str) -> str:
    """What other badges call a person: `Zoe` has no accent, and `Mohamm A` keeps its initial."""
    if len(name.encode()) > len(name):
        from pencil.text import latin

        name = latin.plain(name)
    if len(name) > LONGEST_SENT_NAME and name[-2] == " ":
        name = name[: LONGEST_SENT_NAME - 2] + name[-2:]
    return plain(name, LONGEST_SENT_NAME)


def write_player(kind: str, name: str) -> str:
    return kind[0] + sent_name(name)


def read_player(text: str) -> Player:
    for kind in _KINDS:
        if kind[0] == text[:1]:
            return kind, plain(text[1:], LONGEST_SENT_NAME)
    raise Refused("a seat cannot be read")


def write_seats(seats: list[Seat]) -> str:
    return "\t".join(f"{member}{badge}{write_player(*who)}" for member, badge, *who in seats)


def read_seats(line: str) -> list[Seat]:
    return [
        (number(text[:1], 0, MOST_BADGES - 1, "a member"), text[1:7]) + read_player(text[7:])
        for text in line.split("\t", MOST_BADGES)
    ]


def read(text: bytearray) -> tuple[str, list[Seat], dict[str, str]]:
    """The game, seats and options of a whole set-up."""
    lines: list[str] = []
    start = 5
    try:
        while (end := text.find(b"\n", start)) >= 0 and len(lines) < 20:
            lines.append(str(memoryview(text)[start:end], "utf-8"))
            start = end + 1
        options = {lines[i]: lines[i + 1] for i in range(2, len(lines), 2)}
        return lines[0], read_seats(lines[1]), options
    except (IndexError, UnicodeError):
        raise Refused("the set-up cannot be read")


def pieces(table: Table, seats: list[Seat]) -> list[Part]:
    """The set-up as pieces of a log. A long option is shared with the game, not copied."""
    game = table.match.game
    found: list[Part] = [f"{table.name}\n{write_seats(seats)}\n"]
    for option in game.OPTIONS:
        value = game.options[option.key]
        found += [option.key + "\n", value.encode() if value and max(value) > "~" else value, "\n"]
    size = 5 + sum(map(len, found))
    if size > LONGEST:
        raise Refused("the options are too long to send")
    found.insert(0, f"{size:04}\n")
    return found


def seated(name: str, seats: list[Seat], options: dict[str, str], member: int, seed: int) -> Table:
    """A guest's table."""
    if name not in catalog.names():
        raise Refused(f"this badge has no game called {plain(name, 20)}")
    table = Table(name, kinds(seats, member), [seat[3] for seat in seats], options, seed)
    table.chosen = table.match.game.options
    return table


def kinds(seats: list[Seat], member: int) -> list[str]:
    return [seat[2] if seat[0] == member else REMOTE for seat in seats]


def begin(ring: Ring, table: Table, seats: list[Seat], member: int, salt: bytes) -> Session:
    """Link a new table to the match that `ring.tag` names."""
    stem = bytes((_FORMAT,)) + ring.tag + bytes((member,)) + salt + write_seats(seats).encode()
    table.link_state = stem + b"\n\0\0\0"
    table.edits += 1
    return resume(ring, table)


def seats_of(stem: bytes) -> list[Seat]:
    return read_seats(stem[_SEATS_AT:-1].decode())


def resume(ring: Ring, table: Table) -> Session:
    """Carry on from `table.link_state`."""
    state = bytes(table.link_state[:])
    end = state.find(b"\n", _SEATS_AT) + 1
    if not (0 < end < len(state) - 2 and state[0] == _FORMAT):
        raise Refused("this linked match was saved by a newer release")
    seats = seats_of(state[:end])
    log = pieces(table, seats)
    ring.enter(None, state[1:4], PLAYING, state[4])
    ring.me[GONE], ring.me[SEATS], flags = state[end : end + 3]
    owners = bytes(seat[0] for seat in seats)
    session = Session(ring, table, owners, state[5:_SEATS_AT], state[:end])
    session.agreed, session.leaving = bool(flags & AGREED), bool(flags & LEAVING)
    reveals_at = end + 3 + COMMITMENT * len(table.match.game.keepers)
    session.commitments.extend(state[end + 3 : reveals_at])
    session.reveals.extend(state[reveals_at:])
    session.revealed = state[reveals_at:].count(b"\n")
    ring.log = log + [session.commitments, table.match.transcript, session.reveals]
    ring.hold(ring.size())
    ring.party = table.link = session
    return session
