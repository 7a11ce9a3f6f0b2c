"""Each named player's record at each game: wins, stars, bests and a rating."""

from __future__ import annotations

import json
from binascii import crc32

from pencil.core.match import Pages, split_lines
from pencil.core.table import BOTS, LEVELS, PERSON, REMOTE, RIVAL
from pencil.store import matches
from pencil.store.keys import CLOSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pencil.core.game import Game
    from pencil.core.table import Table
    from pencil.store import Store
    from pencil.store.slots import Part

SHELF = "people"
WON, LOST, TIED = 0, 1, 2
MET = (PERSON,) + LEVELS[:2] + (RIVAL, LEVELS[2])  # a match counts against the last that is in it
MOST_BESTS = 12  # of one player at one game
# The bots' ratings define the scale: easy's, and the step to each next level.
EASY, STEP = 600, 400
_FIRST, _LEEWAY = 700, 200  # a newcomer's rating; how far beyond the rival's it may go
_SETTLING, _QUICK, _STEADY = 8, 160, 64  # matches in which a rating moves fast; the most it moves


class Record:
    def __init__(self, game: str, facts: list[Any] | None = None) -> None:
        self.game = game
        self.rating, self.rated = _FIRST, 0  # and from how many matches
        self.counted = 0  # stands for the last match, so that a power cut cannot count it twice
        self.stars = 0  # a bit for each of MET that was beaten without help
        self.tally = [0] * (3 * len(MET))  # won, lost and tied against each
        self.bests: list[list[Any]] = []  # key, title, count and times done; latest first
        if facts:
            self.rating, self.rated, self.counted, self.stars, self.tally, self.bests = facts

    def line(self) -> bytes:
        facts = [self.rating, self.rated, self.counted, self.stars, self.tally, self.bests]
        text = json.dumps(facts, separators=(",", ":"))
        return f"{self.game} {text}\n".encode()

    def rate(self, results: list[tuple[int, float]]) -> None:
        """Elo's rule, for each rival's rating and the score against it."""
        surprise = [
            score - 1 / (1 + 10 ** ((rival - self.rating) / 400)) for rival, score in results
        ]
        pace = _QUICK if self.rated < _SETTLING else _STEADY
        rating = self.rating + round(pace * sum(surprise) / len(surprise))
        self.rating = max(EASY - STEP - _LEEWAY, min(rating, EASY + 2 * STEP + _LEEWAY))
        self.rated += 1

    @property
    def strength(self) -> int:
        """Of the RIVAL that has this rating."""
        return max(-100, min((self.rating - EASY) * 100 // STEP, 200))


def _lines(store: Store, name: str) -> Iterator[str]:
    for label, part in matches.shelf(store, SHELF):
        if label == f"{SHELF}/{name}":
            yield from split_lines(part)


def record(store: Store, name: str, game: str) -> Record:
    for line in _lines(store, name):
        if line.startswith(game + " "):
            return Record(game, json.loads(line[len(game) :]))
    return Record(game)


def name_at(table: Table, seat: int) -> str:
    return matches.player_name(table.names, table.kinds, seat)


def match_rival(store: Store, table: Table) -> None:
    """Set the RIVAL's strength to that of the people at the table."""
    each = [record(store, name_at(table, seat), table.name).strength for seat in table.people()]
    table.strength = sum(each) // len(each) if each else 100


def _setting(game: Game, feat: str) -> tuple[int, str]:
    """A number that stands for a feat with these options, and its title with the unusual ones."""
    key, words = crc32(f"{game.players} {feat}".encode()), []
    if game.players > 2:
        words.append(f"{game.players} players")
    for option in game.OPTIONS:
        value = game.options[option.key]
        # What a feat names is not counted again, such as a track, however that is spelled.
        if option.choices and not (option.library and option.editor):
            key = crc32(value.encode(), key)
            if value != option.default and value not in feat:
                shown = dict(zip(option.choices, option.shown)).get(value, value)
                words.append(f"{option.key} {shown if len(shown) < 13 else 'of your own'}")
    return key & 0xFFFFF, "\n".join([feat] + [", ".join(words)] * bool(words))


def _compare(own: Record, game: Game, seat: int) -> str:
    feat = game.feat(seat)
    if not feat:
        return ""
    (key, title), count = _setting(game, feat[0]), feat[1]
    _, _, best, times = ([old for old in own.bests if old[0] == key] or [[0, "", count, 0]])[0]
    kept = [old for old in own.bests if old[0] != key]
    if len(kept) >= MOST_BESTS:
        # The least played goes, so that a run of random tracks cannot push out a favourite.
        kept.pop(-min([(old[3], -at) for at, old in enumerate(kept)])[1])
    own.bests = [[key, title, min(best, count), times + 1]] + kept
    return f"New best! It was {best}." if count < best else ""


def scores_of(table: Table, seat: int, ratings: dict[int, int]) -> list[tuple[int, float]]:
    """Against each rival with a rating here, unless both lost."""
    winners, found = table.match.game.winners, []
    for other, kind in enumerate(table.kinds, 1):
        if other != seat and kind != REMOTE and (seat in winners or other in winners):
            rating = ratings.get(other, EASY + STEP * table.strength // 100)
            rating = EASY + STEP * LEVELS.index(kind) if kind in LEVELS else rating
            found.append((rating, 0.5 + ((seat in winners) - (other in winners)) / 2))
    return found


def outcome(table: Table, seats: list[int]) -> int:
    """How a match went for these seats together. Giving up is a loss even if nobody wins."""
    match, winners = table.match, table.match.game.winners
    ours = [seat for seat in winners if seat in seats]
    if ours:
        return WON if len(ours) == len(winners) else TIED
    gave_up = all(seat in match.resigned for seat in seats)
    return LOST if winners or gave_up or not match.over else TIED


def _count(own: Record, table: Table, seat: int, ratings: dict[int, int]) -> str:
    helped = table.assisted >> seat - 1 & 1
    others = [
        kind if kind in BOTS else PERSON for kind in table.kinds[: seat - 1] + table.kinds[seat:]
    ]
    if not others:
        return ""
    met = max(map(MET.index, others))
    result = outcome(table, [seat])
    own.tally[3 * met + result] += 1
    if helped and result != LOST:
        return "With help, so no star." if met and result == WON else ""
    before, scores = own.rating, scores_of(table, seat, ratings)
    if scores:
        own.rate(scores)
    if result == WON and met and not own.stars >> met & 1:
        own.stars |= 1 << met
        return f"First win against {MET[met]}!"
    change = own.rating - before
    return f"Rating {own.rating}, {'up' if change > 0 else 'down'} {abs(change)}." if change else ""


def enter(store: Store, table: Table) -> str:
    """Count a finished match, before it is closed, for each person here. Returns a remark."""
    mark = crc32(f"{table.seed} {store.get(CLOSED + table.name)}".encode()) & 0xFFFF
    owns = {seat: record(store, name_at(table, seat), table.name) for seat in table.people()}
    ratings = {seat: own.rating for seat, own in owns.items()}
    remark = ""
    changes: list[tuple[str, Part | None]] = []  # the badge's dict would lose their order
    for seat in sorted(owns, key=lambda seat: seat in table.match.game.winners):
        own, name = owns[seat], name_at(table, seat)
        if own.counted == mark + 1:
            continue
        own.counted = mark + 1
        told = _count(own, table, seat, ratings)
        if not (table.assisted >> seat - 1 & 1 or (table.match.resigned and len(table.kinds) == 2)):
            told = _compare(own, table.match.game, seat) or told
        remark = f"{name}: {told}" if told and len(owns) > 1 else told or remark
        kept = (
            line.encode() + b"\n" for line in _lines(store, name) if line.split(" ")[0] != own.game
        )
        lines = Pages(kept)
        lines.extend(own.line())
        changes.append((name, lines))
    if changes:
        matches.replace(store, SHELF, changes)
    return remark
