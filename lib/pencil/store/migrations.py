"""Brings what earlier releases stored up to date. Nothing else in the firmware knows its old shape.

The settings are rewritten once. A saved match is converted whenever it is read, since its serial
gives its place in the history, and writing it again would change that.
"""

from __future__ import annotations

import json

from pencil.text import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.table import ClubMatch, Table
    from pencil.store import Store

# Where the word list stands in each remembered set-up.
_LIST_PLACES = (("hangman", 3), ("jotto", 4))
_LINK_SEATS_AT = 21  # in a link's state


def options(game: str, old: dict[str, str]) -> dict[str, str]:
    """Hangman had an option to forbid phrases. Any word that it allowed is allowed still."""
    return {key: value for key, value in old.items() if (game, key) != ("hangman", "phrases")}


def _list_file(name: str) -> str:
    """A set-up once held a word list's name, and not its file's."""
    found = [file for file in files.listed("words") if files.name_of(file, 99)[:32].strip() == name]
    return min(found) if found else name


def settings(store: Store) -> None:
    if run := json.loads(store.get("practice") or "[]"):
        run[1] = options("hangman", run[1])
        store.set("practice", json.dumps(run))
    for game, at in _LIST_PLACES:
        for key in ("setup " + game, "offer " + game):
            values = store.get(key).split("|")
            if len(values) > at and values[at] != "everyday" and "." not in values[at]:
                values[at] = _list_file(values[at])
                store.set(key, "|".join(values))


def _club(occasion: str) -> ClubMatch:
    """It was one string, such as `challenges 3 10 4 6 boxing` or `practice 1234 7`."""
    words = occasion.split()
    if words[0] == "challenges":
        number, given, par, near = map(int, words[1:5])
        return {"kind": "challenge", "number": number, "given": given, "par": par, "near": near}
    return {"kind": words[0], "seed": int(words[1]), "number": int(words[2])}


def facts(old: dict[str, Any]) -> None:
    """Those of a saved match."""
    if "occasion" in old:
        old["club"] = _club(old.pop("occasion"))


def own_names(table: Table) -> None:
    """A person here kept the name that the link gave the second of two Jonathans: `Jonath 2`."""
    for seat in table.people():
        name = table.names[seat - 1]
        for other in table.names:
            if name[-2:-1] == " " and " " not in other and other[:6] == name[:-2]:
                table.names[seat - 1] = other


def link_state(old: bytes) -> bytes:
    """Its first format had neither the seats that wish to resign nor any flags."""
    if old[:1] != b"\1":
        return old
    end = old.find(b"\n", _LINK_SEATS_AT) + 2
    return b"\2" + old[1:end] + b"\0\0" + old[end:]
