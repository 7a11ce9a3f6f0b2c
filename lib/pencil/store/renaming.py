"""Moves all that a player has stored to another name, or forgets it.

The settings and each of the shelves are separate writes. The settings go first, with a note of
the job in RENAMING, so that the next start finishes a job that a power cut interrupted.

Where two names are merged, wins and losses are added, the better star, best, ghost and practice
score is kept, and the ratings are averaged by their numbers of matches.
"""

from __future__ import annotations

import json

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.match import Pages, split_lines
from pencil.runtime import memory
from pencil.store import matches
from pencil.store.keys import ASIDE, HISTORY, RENAMED, RENAMING
from pencil.store.players import OLD_BESTS, PRACTICE_RUN, SHELVES, player_of, sole_player
from pencil.store.slots import ROOM, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store
    from pencil.store.slots import Part

_TOURNAMENT = "tournament"  # a setting: a JSON list that begins with the list of its players
_MOST_PEOPLE = 8  # who can be seated at one badge


def rename(store: Store, old: str, new: str, person: int) -> None:
    """Add all that is `old`'s to what `new` has, and seat `new` as the `person`th at this badge."""
    for shelf in SHELVES:
        if len(new.encode()) > len(old.encode()) and not _fits(store, shelf, old, new):
            raise Refused("There is no room for a longer name. Forget a player under Scores first.")
    _rename_in_matches(store, old, new)
    if text := store.get(_TOURNAMENT):
        draw = json.loads(text)
        if new not in draw[0]:  # two of its players cannot become one
            draw[0] = [new if name == old else name for name in draw[0]]
            store.set(_TOURNAMENT, json.dumps(draw))
    _rewrite_settings(store, old, new)
    store.set(f"name {person}", "" if new.startswith("Player ") else new)
    finish(store)


def forget(store: Store, name: str) -> None:
    """Remove all that is `name`'s alone. Matches and tournaments with other people stay."""
    for game in store.unfinished():
        if sole_player(store, store.newest(game)) == name:
            store.discard(game)
    for key in (HISTORY, ASIDE):
        store.strike(key, [each for each in store.serials(key) if sole_player(store, each) == name])
    _rewrite_settings(store, name, "")
    finish(store)


def finish(store: Store) -> None:
    """Rewrite the shelves for the job in RENAMING. Doing it twice does no harm."""
    old, new = store.get(RENAMING).split("\t")
    store.flush()
    for shelf in SHELVES:
        parts = _rewritten(store, shelf, old, new)
        if parts is not None:
            store.put(matches.shelf_key(shelf), parts)
            store.flush()
    store.set(RENAMING, "")
    store.flush()


def _rename_in_matches(store: Store, old: str, new: str) -> None:
    """Add to the changes that `matches.read` applies, and drop those that no match needs."""
    changes = json.loads(store.get(RENAMED) or "[]") + [[store.serial, old, new]]
    needed = []
    unfinished = [store.newest(game) for game in store.unfinished()]
    for serial in unfinished + store.serials(HISTORY) + store.serials(ASIDE):
        if parts := list(matches.each_part(store, serial)):
            applied = matches.renamed(parts, serial, changes)[1]
            needed += [change for change in applied if change not in needed]
    changes = [change for change in changes if change in needed]
    store.set(RENAMED, json.dumps(changes) if changes else "")


def _fits(store: Store, shelf: str, old: str, new: str) -> bool:
    """Whether a shelf has room for its labels with `new` in place of `old`."""
    size, olds, news = length([]), [], []
    for label, data in matches.shelf(store, shelf):
        size += 4 + len(label.encode()) + len(data)  # each of the two parts begins with its size
        if player_of(label) == old:
            olds.append(label[: -len(old)])
        elif player_of(label) == new:
            news.append(label[: -len(new)])
    unmerged = len([stem for stem in olds if stem not in news])
    return size + unmerged * (len(new.encode()) - len(old.encode())) <= ROOM


def _rewrite_settings(store: Store, old: str, new: str) -> None:
    """Here and below, a `new` of "" forgets."""
    for person in range(1, _MOST_PEOPLE + 1):
        if store.get(f"name {person}") == old:
            store.set(f"name {person}", new)
    run = json.loads(store.get(PRACTICE_RUN) or "[]")
    if run[:1] == [old]:
        store.set(PRACTICE_RUN, json.dumps([new] + run[1:]) if new else "")
    for game in catalog.names():
        if bests := json.loads(store.get(OLD_BESTS + game, "[]")):
            for best in bests:
                best[2] = new if best[2] == old else best[2]
            store.set(OLD_BESTS + game, json.dumps([best for best in bests if best[2]]))
    store.set(RENAMING, f"{old}\t{new}")


def _rewritten(store: Store, shelf: str, old: str, new: str) -> list[Part] | None:
    """The parts of a shelf's next document, in the same order; None if `old` has nothing on it."""
    places: dict[str, int] = {}  # of the things that are now `new`'s
    parts: list[Part] = []
    changed = False
    for count, (label, data) in enumerate(matches.shelf(store, shelf), 1):
        if not count % 8:
            memory.collect()
        if player_of(label) == old:
            changed = True
            if not new:
                continue
            label = label[: -len(old)] + new
        if label in places:
            parts[places[label]] = _merged(label, parts[places[label]], data)
            continue
        parts += [label.encode(), data]
        if player_of(label) == new:
            places[label] = len(parts) - 1
    return parts if changed else None


def _merged(label: str, earlier: Part, later: Part) -> Part:
    """One thing in place of the two that both names have under `label`."""
    if label.startswith("ghost/"):
        return min(later, earlier, key=len)  # the quicker race
    if label.startswith("people/"):
        return _merged_records(earlier, later)
    if label.startswith("spelling/"):
        from pencil.store.spelling import merged

        return merged(earlier, later)
    texts = [str(part[:], "utf-8") for part in (later, earlier)]
    if label.startswith("club/stars "):
        return _merged_stars(" ".join(texts).split()).encode()
    return _merged_practice("\n".join(texts).split("\n")).encode()


def _merged_records(earlier: Part, later: Part) -> Part:
    """Each has a line for each game, in the format of `people.Record`."""
    lines = Pages()
    for line in split_lines(later):
        game, _, text = line.partition(" ")
        for other in split_lines(earlier):
            if other.startswith(game + " "):
                text = _merged_record(text, other[len(game) :])
        lines.extend(f"{game} {text}\n".encode())
    games = [line.partition(" ")[0] for line in split_lines(later)]
    for line in split_lines(earlier):
        if line.partition(" ")[0] not in games:
            lines.extend(line.encode() + b"\n")
    return lines


def _merged_record(later: str, earlier: str) -> str:
    rating, rated, counted, stars, tally, bests = json.loads(later)
    other_rating, other_rated, _, other_stars, other_tally, other_bests = json.loads(earlier)
    if other_rated:
        rating = (rating * rated + other_rating * other_rated) // (rated + other_rated)
    tally = [count + other for count, other in zip(tally, other_tally)]
    for other in other_bests:  # its key, title, count and times done
        if same := [best for best in bests if best[0] == other[0]]:
            same[0][2] = min(same[0][2], other[2])
            same[0][3] += other[3]
        else:
            bests.append(other)
    facts = [rating, rated + other_rated, counted, stars | other_stars, tally, bests]
    return json.dumps(facts, separators=(",", ":"))


def _merged_stars(words: list[str]) -> str:
    """`words` are by turns a game and its digits: the stars of each challenge."""
    stars: dict[str, str] = {}
    for at in range(0, len(words), 2):
        short, long = sorted([words[at + 1], stars.get(words[at], "")], key=len)
        stars[words[at]] = "".join(map(max, short, long)) + long[len(short) :]
    return " ".join([game + " " + stars[game] for game in sorted(stars)])


def _merged_practice(lines: list[str]) -> str:
    """Each line has a list's name, its last and best scores, and its length; the latest first."""
    rows: list[list[str]] = []
    for line in lines:
        row = line.split("\t")
        if same := [other for other in rows if (other[0], other[3]) == (row[0], row[3])]:
            same[0][2] = max(same[0][2], row[2], key=int)
        else:
            rows.append(row)
    return "\n".join(["\t".join(row) for row in rows])
