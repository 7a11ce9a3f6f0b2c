"""What is kept of past races: each person's best on each track as a ghost, and a few pars."""

from __future__ import annotations

import json
from binascii import crc32, hexlify

from games.racing.track import FINISH, NAMES, RANDOM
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
_PARS, _MOST_PARS = ".pars", 6  # a setting, since solving one of the owner's tracks takes seconds


def _course(table: Table) -> str:
    """Names a track and a steering. A track may be redrawn or renamed, or widen for more cars."""
    game: Any = table.match.game
    track = game.track
    facts = f"{game.options['steering']} {track.columns} {track.starts} {track.finishes}"
    prefix = _ONE_OFF * game.options["track"].startswith(RANDOM + " ")
    return f"{prefix}{crc32(track.bits, crc32(facts.encode())):x}"


def _name(table: Table, player: str) -> str:
    return f"{_course(table)} {player}"


def _pars(store: Store) -> list[tuple[str, int]]:
    """Each course and its par, the last raced first."""
    found: list[tuple[str, int]] = json.loads(store.get(_PARS, "[]"))
    return found


def recall(store: Store, table: Table) -> None:
    """Put a new table's ghosts and par into `table.kept`, where the screen finds them."""
    kept, ghosts = store.blobs(_BLOB), {}
    for seat in table.people():
        # Somebody alone with no name may also have a ghost stored under their seat's number.
        players = player_name(table.names, table.kinds, seat), table.names[seat - 1]
        names = [_name(table, player) for player in players]
        if trails := [store.blob(_BLOB, name) for name in names if name in kept]:
            ghosts[str(seat)] = hexlify(min(trails, key=len)).decode()
    if ghosts:
        table.kept["0"] = {"ghosts": ghosts}
    for course, par in _pars(store) if len(table.kinds) == 1 else ():
        if course == _course(table):
            table.kept.setdefault("0", {})["par"] = par


def keep(store: Store, table: Table, seat: int) -> None:
    game: Any = table.match.game
    car, course, par = game.cars[seat - 1], _course(table), table.kept.get("0", {}).get("par")
    if par is not None and course[0] != _ONE_OFF and game.options["track"] not in NAMES:
        others = [pair for pair in _pars(store) if pair[0] != course]
        store.set(_PARS, json.dumps([(course, par)] + others[: _MOST_PARS - 1]))
    if car.fate == FINISH and not table.assisted >> seat - 1 & 1:
        _keep_ghost(store, table, seat, car.trail)


def _keep_ghost(store: Store, table: Table, seat: int, trail: bytes) -> None:
    """Make `seat`'s race its ghost, if that is the quickest so far."""
    name = _name(table, player_name(table.names, table.kinds, seat))
    kept = store.blobs(_BLOB)
    if name in kept:
        if len(store.blob(_BLOB, name)) <= len(trail):
            return
        kept.remove(name)
    # The oldest make room, and those on random tracks before any other.
    kept = [old for old in kept if old[0] == _ONE_OFF] + [old for old in kept if old[0] != _ONE_OFF]
    while len(kept) >= _MOST or not _fits(store, name, trail):
        store.drop_blob(_BLOB, kept.pop(0))


def _fits(store: Store, name: str, trail: bytes) -> bool:
    try:
        store.put_blob(_BLOB, name, trail)
    except Refused:
        return False
    return True
