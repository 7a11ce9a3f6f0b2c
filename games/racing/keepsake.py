"""Each person's best race on each track, with each steering, kept to be raced as a ghost."""

from __future__ import annotations

from binascii import crc32, hexlify

from games.racing.rules import RANDOM
from games.racing.track import FINISH
from pencil.core.game import Refused
from pencil.store.matches import player_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.table import Table
    from pencil.store import Store

_SHELF = "ghost"
_MOST = 40
_PASSING = "?"  # begins the name of one on a random track, which will seldom come again


def _name(table: Table, player: str) -> str:
    """By the track's squares, since it may be redrawn or renamed, or widen for more cars."""
    game: Any = table.match.game
    track = game.track
    facts = f"{game.options['steering']} {track.columns} {track.starts} {track.finishes}"
    passing = _PASSING * game.options["track"].startswith(RANDOM + " ")
    return f"{passing}{crc32(track.bits, crc32(facts.encode())):x} {player}"


def recall(store: Store, table: Table) -> None:
    """Put the ghosts of a new table's people among its work in hand, for the screen to find."""
    kept, ghosts = store.blobs(_SHELF), {}
    for seat in table.people():
        # Somebody alone with no name may also have a ghost stored under their seat's number.
        players = player_name(table.names, table.kinds, seat), table.names[seat - 1]
        names = [_name(table, player) for player in players]
        if trails := [store.blob(_SHELF, name) for name in names if name in kept]:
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
    kept = store.blobs(_SHELF)
    if name in kept:
        if len(store.blob(_SHELF, name)) <= len(car.trail):
            return
        kept.remove(name)
    # The oldest make room, and those on random tracks before any other.
    kept = [old for old in kept if old[0] == _PASSING] + [old for old in kept if old[0] != _PASSING]
    while len(kept) >= _MOST or not _fits(store, name, car.trail):
        store.drop_blob(_SHELF, kept.pop(0))


def _fits(store: Store, name: str, trail: bytes) -> bool:
    try:
        store.put_blob(_SHELF, name, trail)
    except Refused:
        return False
    return True
