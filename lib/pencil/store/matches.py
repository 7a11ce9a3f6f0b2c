"""Reads back what was stored: documents, saved matches as tables, and what players have made."""

from __future__ import annotations

import json

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.match import Pages, split_lines
from pencil.core.table import PERSON, Table
from pencil.runtime import memory
from pencil.store.keys import ASIDE, BLOBS, CLOSED, HISTORY, RENAMED
from pencil.store.slots import HEAD, start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pencil.core.table import ClubMatch
    from pencil.store import Store
    from pencil.store.slots import Medium, Part


# Reads documents back, from the queue or from flash.


class Span:
    """A part that stays on flash, and is read a slice at a time."""

    def __init__(self, disk: Medium, offset: int, size: int) -> None:
        self._disk, self._offset, self._size = disk, offset, size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, cut: slice) -> bytes:
        first = cut.start or 0
        size = min(cut.stop or self._size, self._size) - first
        return self._disk.read(self._offset + first, max(size, 0))


def _number(disk: Medium, offset: int) -> int:
    return int.from_bytes(disk.read(offset, 2), "little")


def each_part(store: Store, serial: int) -> Iterator[Part]:
    """A document's parts one at a time, since a shelf may have more than a crowded heap holds."""
    for _, number, waiting, _ in store.queue:
        if number == serial:
            yield from waiting
            return
    disk = store.slots.disk
    for slot, key in enumerate(store.slots.keys):
        if key and store.slots.serials[slot] == serial:
            at, end = start(slot) + HEAD, start(slot) + _number(disk, start(slot) + 6) - 4
            while at < end:
                size = _number(disk, at)
                yield Span(disk, at + 2, size)
                at += 2 + size
            return


def _key_of(store: Store, serial: int) -> str:
    for key, number, _, _ in store.queue:
        if number == serial:
            return key
    for key, number in zip(store.slots.keys, store.slots.serials):
        if key and number == serial:
            return key
    return ""


def read(store: Store, serial: int) -> tuple[str, list[Part]]:
    """A document's key and parts: "" and none if it is gone. A match has today's names in it."""
    key, parts = _key_of(store, serial), list(each_part(store, serial))
    changes = store.get(RENAMED) if key[:1] not in ("", ".") else ""
    if changes and (names := renamed(parts, serial, json.loads(changes))[0]):
        # The last value of a key counts in JSON. Writing all the facts again needs a large gap.
        old, end = parts[0], len(parts[0]) - 1
        parts[0] = new = Pages(bytes(old[at : min(at + 128, end)]) for at in range(0, end, 128))
        new.extend(b', "names": ' + json.dumps(names).encode() + b"}")
    return key, parts


def renamed(parts: list[Part], serial: int, changes: list[Any]) -> tuple[list[str], list[Any]]:
    """A saved match's names after `changes`, and those that applied; both empty if none did.

    A change is the newest serial at its time, the old name and the new one.
    """
    if not changes or serial > changes[-1][0]:
        return [], []
    saved, applied = facts(parts), []
    names, kinds = saved["names"], saved["kinds"]
    seats = [seat for seat, kind in enumerate(kinds, 1) if kind == PERSON]
    for change in changes:
        newest, old, new = change
        players = [player_name(names, kinds, seat) for seat in seats]
        if serial <= newest and old in players and new not in players:
            names[seats[players.index(old)] - 1] = new
            applied.append(change)
    return names if applied else [], applied


def latest(store: Store, key: str) -> list[Part]:
    """The parts of the newest document with this key."""
    return read(store, store.newest(key))[1]


MOST_ASIDE = 4


def facts(parts: list[Part]) -> dict[str, Any]:
    """Who played and how it stood, without replaying it."""
    found: dict[str, Any] = json.loads(bytes(parts[0][:]))
    if "layout" not in found:
        from pencil.store import migrations

        migrations.facts(found)
    return found


def player_name(names: list[str], kinds: list[str], seat: int) -> str:
    """The name under which the scores, stars and ghosts of the person in `seat` are kept."""
    name = names[seat - 1]
    return "Player 1" if name.startswith("Player ") and kinds.count(PERSON) == 1 else name


def options(parts: list[Part]) -> dict[str, str]:
    return {key: str(part[:], "utf-8") for key, part in zip(facts(parts)["options"], parts[3:])}


def lines(parts: list[Part]) -> Iterator[str]:
    """The transcript, never held whole."""
    return split_lines(parts[2])


def seat(name: str, parts: list[Part]) -> Table:
    """The saved table with its secrets in place, before anything was said."""
    saved, played = facts(parts), options(parts)
    chosen = {
        key: played[key] if value is None else value for key, value in saved["chosen"].items()
    }
    link_state = bytes(parts[1][:])
    if "layout" not in saved:
        from pencil.store import migrations

        played, chosen = migrations.options(name, played), migrations.options(name, chosen)
        link_state = migrations.link_state(link_state)
    table = Table(name, saved["kinds"], saved["names"], played, saved["seed"])
    table.chosen, table.link_state = chosen, link_state
    table.seconds, table.kept = saved["seconds"], saved.get("kept", {})
    table.club, table.assisted = saved.get("club", {}), saved.get("helped", 0)
    table.strength = saved.get("strength", 0)
    for index, secret in enumerate(saved["secrets"]):
        if secret is not None:
            table.match.hide(index + 1, secret)
    return table


def unpack(name: str, parts: list[Part]) -> Table:
    table = seat(name, parts)
    for line in lines(parts):
        table.match.say(line)
    return table


def club_match(store: Store, name: str) -> ClubMatch:
    """The `Table.club` of a game's unfinished match. It is empty if there is no such match."""
    saved = facts(latest(store, name)) if name in store.unfinished() else {}
    club: ClubMatch = saved.get("club", {})
    return club


def linked(store: Store) -> list[str]:
    """The games whose unfinished match is over a cable, the last played first."""
    return [name for name in store.unfinished() if latest(store, name)[1]]


def resume(store: Store, name: str) -> Table:
    if name not in store.unfinished():
        raise Refused("There is no match to continue.")
    serial = store.newest(name)
    if name in dict(catalog.dropped_in):
        catalog.rules(name)  # if the game is broken, that is no fault of its save's
    try:
        parts = read(store, serial)[1]
        table = unpack(name, parts)
        if table.link_state and facts(parts).get("layout", 1) < 3:
            from pencil.store import migrations

            migrations.own_names(table)
    except memory.NOT_FAULTS:
        raise
    except BaseException as error:  # whatever it is, it must not come back at every Continue
        print("Cannot replay the save of", name, repr(error))
    else:
        if serial in store.slots.versions(name):
            table.saved = table.version
        table.needs_saving = store.unfinished()[0] != name  # saving it makes it the one to continue
        return table
    store.set(ASIDE, " ".join(map(str, ([serial] + store.serials(ASIDE))[:MOST_ASIDE])))
    store.discard(name)
    store.flush()
    raise Refused("That match cannot be continued. It has been set aside.")


def make_room(store: Store) -> None:
    """Many games may fill every slot. A closed match goes, or else the oldest past one."""
    slots, history = store.slots, store.serials(HISTORY)
    pins = store.pinned + history + store.serials(ASIDE)
    for wanted in [0] + history[::-1]:
        for slot, (key, serial) in enumerate(zip(slots.keys, slots.serials)):
            closed = serial <= int(store.get(CLOSED + key, "0"))
            if closed and (serial == wanted if wanted else serial not in pins):
                slots.keys[slot] = ""
                store.strike(HISTORY, [serial] * bool(wanted))
                return


def restore(store: Store, serial: int) -> None:
    """Make a match that was set aside its game's unfinished one again."""
    name, parts = read(store, serial)
    store.put(name, parts)
    store.strike(ASIDE, [serial])
    store.flush()


# Shelves: named things that stay on flash. A document holds several: label, data, label, ...


def shelf_key(kind: str) -> str:
    return "." + kind if kind in ("club", "ghost", "people", "spelling") else BLOBS


def shelf(store: Store, kind: str) -> Iterator[tuple[str, Part]]:
    parts = each_part(store, store.newest(shelf_key(kind)))
    for label, data in zip(parts, parts):
        yield str(label[:], "utf-8"), data


def names(store: Store, kind: str) -> list[str]:
    """In the order in which they were last put."""
    return [
        label[len(kind) + 1 :] for label, _ in shelf(store, kind) if label.startswith(kind + "/")
    ]


def fetch(store: Store, kind: str, name: str) -> bytes:
    for label, data in shelf(store, kind):
        if label == f"{kind}/{name}":
            return bytes(data[:])
    raise Refused(f"{name} is no longer on this badge.")


def replace(store: Store, kind: str, changes: list[tuple[str, Part | None]]) -> None:
    """Queue the shelf with these things put last, or dropped if they are None."""
    if any(document[0] == shelf_key(kind) for document in store.queue):
        store.flush()  # so that the others are copied from a slot that stays
    parts: list[Part] = []
    for label, old in shelf(store, kind):
        if not any(label == f"{kind}/{name}" for name, _ in changes):
            parts += [label.encode(), old]
    for name, data in changes:
        if data is not None:
            parts += [f"{kind}/{name}".encode(), data]
    store.put(shelf_key(kind), parts)
