"""Reads a game's `challenges.txt` a line at a time. See docs/formats/challenges.md."""

from __future__ import annotations

import games
from pencil.core.game import Refused
from pencil.core.table import LEVELS, PERSON, Table
from pencil.text import files
from pencil.words import data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.runtime.app import App

    Challenge = dict[str, list[str]]  # the values of each key


def path(game: str) -> str:
    return data_path(games.__file__, game + "/challenges.txt")


def read(file: str, keys: tuple[str, ...] = (), first: int = 1) -> Iterator[Challenge]:
    """Each challenge in turn from the `first`, with only these `keys` if any are given."""
    challenge: Challenge = {}
    for _, line in files.lines(file):
        if line.startswith("title: "):
            first -= 1
            if challenge:
                yield challenge
                challenge = {}
        # Every new string costs the badge a search, so a line that is not wanted is left whole.
        if first < 1 and line and not line.startswith(";"):
            key = line[: line.find(": ")]
            if key in keys or not keys:
                challenge.setdefault(key, []).extend(line[len(key) + 2 :].split("; "))
    if challenge:
        yield challenge


def card(challenge: Challenge) -> tuple[str, str, str, str]:
    """Its title, its goal and its two pars."""
    title, pars = challenge.get("title", [""])[0], challenge.get("par", [])
    if not (title and "goal" in challenge):
        raise Refused("each challenge needs a title and a goal")
    if len(pars) != 2 or not (pars[0].isdigit() and pars[1].isdigit()):
        raise Refused(f"the challenge {title} needs two pars, as in par: 3; 5")
    return title, challenge["goal"][0], pars[0], pars[1]


def deal(game: str, number: int, challenge: Challenge, player: str) -> Table:
    """The table as it stands when the challenge with that `number`, from 1, begins."""
    kinds, seed = challenge.get("seats", []), challenge.get("seed", [""])[0]
    if kinds.count(PERSON) != 1 or set(kinds).difference(LEVELS) != {PERSON} or not seed.isdigit():
        raise Refused(
            "a challenge needs a seed, and seats with one person, as in seats: person; easy"
        )
    bots = [seat for seat, kind in enumerate(kinds, 1) if kind != PERSON]
    names = [
        player if seat not in bots else "Robot" if len(bots) == 1 else f"Robot {seat}"
        for seat in range(1, len(kinds) + 1)
    ]
    options = {key: value for key, _, value in (o.partition("=") for o in challenge.get("set", []))}
    table = Table.deal(game, kinds, names, options, int(seed))
    for text in challenge.get("secrets", []) + challenge.get("start", []):
        table.act(table.due(), text)
    par, near = map(int, challenge["par"])
    given = table.match.moves
    table.club = {"kind": "challenge", "number": number, "given": given, "par": par, "near": near}
    return table


def begin(app: App, game: str, number: int, player: str) -> None:
    from pencil.match.start import sit_down  # not at the top, since the menu needs only `read`

    try:
        table = deal(game, number, next(read(path(game), (), number)), player)
    except Refused as reason:
        app.turn_back("Cannot start", str(reason))
    else:
        app.store.set("last", game)
        sit_down(app, table)
