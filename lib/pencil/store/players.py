"""Who is seated at this badge, and who has anything stored on it. See docs/playing/scores.md."""

from __future__ import annotations

import json

from pencil.core import catalog
from pencil.core.table import LEVELS, PERSON, REMOTE
from pencil.runtime import memory
from pencil.store import matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store

SHELVES = ("people", "club", "ghost", "spelling")  # those that hold things by player
PRACTICE_RUN = "practice"  # a setting: a JSON list that begins with the player's name
OLD_BESTS = ".bests "  # and a game. A setting: a JSON list of [feat, count, player, times done]


def seated(store: Store, count: int) -> list[str]:
    """The names of the first `count` people at this badge. One without a name has a number."""
    names: list[str] = []
    for person in range(1, count + 1):
        name = store.get(f"name {person}")
        names.append(name if name and name not in names else f"Player {person}")
    return names


def bot_level(name: str) -> str:
    """The level of an entrant such as `Easy bot` or `Hard bot 2`, or "" for a person."""
    words = name.encode().lower().split()  # the badge is slow to make a string
    return words[0].decode() if words[1:2] == [b"bot"] and words[0].decode() in LEVELS else ""


def is_reserved(name: str) -> bool:
    """Whether the badge itself gives out this name."""
    first = name.encode().split(b" ")[0]
    return name == "You" or first in (b"Player", b"Robot") or bool(bot_level(name))


def is_roster(file: str) -> bool:
    """Windows hides a name's ending, so people also make `roster.txt.txt`."""
    name = file.encode().lower()
    return name[:6] == b"roster" and name[-4:] in (b".txt", b".csv", b".tsv")


def roster_file() -> str:
    """The path of the drive's roster, or "". `pencil.store.roster` reads it."""
    found = [file for file in memory.list_folder("/") or () if is_roster(file)]
    return "/" + min(found) if found else ""


def player_of(label: str) -> str:
    """The name with which a label on one of SHELVES ends, or "" if the thing is the badge's."""
    if label.startswith("club/puzzles "):
        return ""
    return label[label.find("/" if label.startswith("people/") else " ") + 1 :]


def sole_player(store: Store, serial: int) -> str:
    """Whose a saved match is, or "" unless it has exactly one person in it."""
    parts = matches.read(store, serial)[1]
    if not parts:
        return ""
    facts = matches.facts(parts)
    kinds = facts["kinds"]
    if kinds.count(PERSON) != 1 or REMOTE in kinds:
        return ""
    return matches.player_name(facts["names"], kinds, kinds.index(PERSON) + 1)


def everyone(store: Store) -> list[str]:
    """All who have a score, a star, a ghost, a practice run or an unfinished match, by name."""
    found = set(json.loads(store.get(PRACTICE_RUN) or "[]")[:1])
    for shelf in SHELVES:
        for label, _ in matches.shelf(store, shelf):
            found.add(player_of(label))
    for game in store.unfinished():
        found.add(sole_player(store, store.newest(game)))
    for game in catalog.names():
        for best in json.loads(store.get(OLD_BESTS + game, "[]")):
            found.add(best[2])
    return sorted([name for name in found if name])
