"""Each person's best race on each track, with each steering, kept to be raced as a ghost."""

from __future__ import annotations

from binascii import crc32, hexlify

from games.racing.track import FINISH, RANDOM
from pencil.core.game import Refused
from pencil.store.matches import player_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.table import Table
    from pencil.store import Store

_BLOB = "ghost"  # the kind under which the store keeps them
_MOST = 40
_ONE_OFF = "?"  # begins the name of a ghost on a random track, which will seldom come again


def _name(table: Table, player: str) -> str:
    """By the track's squares, since it may be redrawn or renamed, or widen for more cars."""
    game: Any = table.match.game
    track = game.track
    facts = f"{game.options['steering']} {track.columns} {track.starts} {track.finishes}"
    prefix = _ONE_OFF * game.options["track"].startswith(RANDOM + " ")
    return f"{prefix}{crc32(track.bits, crc32(facts.encode())):x} {player}"


def recall(store: Store, table: Table) -> None:
    """Put the ghosts of a new table's people into `table.kept`, where the screen finds them."""
    kept, ghosts = store.blobs(_BLOB), {}
    for seat in table.people():
        # Somebody alone with no name may also have a ghost stored under their seat's number.
        players = player_name(table.names, table.kinds, seat), table.names[seat - 1]
        names = [_name(table, player) for player in players]
        if trails := [store.blob(_BLOB, name) for name in names if name in kept]:
            ghosts[str(seat)] = hexlify(min(trails, key=len)).decode()
    if ghosts:
        table.kept["0"] = {"ghosts": ghosts}


def keep(store: Store, table: Table, seat: int) -> None:
    """Make `seat`'s race its ghost, if that is the quickest so far."""
    game: Any = table.match.game
    car = game.cars[seat - 1]
    if car.fate != FINISH:
        return
    name = _name(table, player_name(table.names, table.kinds, seat))
    kept = store.blobs(_BLOB)
    if name in kept:
        if len(store.blob(_BLOB, name)) <= len(car.trail):
            return
        kept.remove(name)
    # The oldest make room, and those on random tracks before any other.
    kept = [old for old in kept if old[0] == _ONE_OFF] + [old for old in kept if old[0] != _ONE_OFF]
    while len(kept) >= _MOST or not _fits(store, name, car.trail):
        store.drop_blob(_BLOB, kept.pop(0))


def _fits(store: Store, name: str, trail: bytes) -> bool:
    try:
        store.put_blob(_BLOB, name, trail)
    except Refused:
        return False
    return True
