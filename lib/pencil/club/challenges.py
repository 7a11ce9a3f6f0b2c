"""Challenges: set positions to win, with up to three stars against a par.

A game's are in `challenges.txt` in its folder. docs/challenges.md gives the format.
"""

from __future__ import annotations

import games
from pencil.core.game import Refused
from pencil.core.table import PERSON, Table
from pencil.ui.theme import STAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.main import App
    from pencil.store import Store

    Challenge = dict[str, list[str]]  # the values of each key

NAME = "challenges"  # of their matches' occasion
NOBODY = "Player 1"  # whoever has typed no name
_SHELF = "club"


def path(game: str) -> str:
    from pencil.words import beside

    return beside(games.__file__, game + "/challenges.txt")


def read(game: str, keys: tuple[str, ...] = (), first: int = 1) -> Iterator[Challenge]:
    """Each challenge in turn from the `first`, with only these `keys` if any are given."""
    from pencil import files

    challenge: Challenge = {}
    for _, line in files.lines(path(game)):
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


def deal(game: str, number: int, challenge: Challenge, player: str) -> Table:
    """The table as it stands when the challenge with that `number`, from 1, begins."""
    kinds = challenge["seats"]
    bots = [seat for seat, kind in enumerate(kinds, 1) if kind != PERSON]
    names = [
        player if seat not in bots else "Robot" if len(bots) == 1 else f"Robot {seat}"
        for seat in range(1, len(kinds) + 1)
    ]
    options = {key: value for key, _, value in (o.partition("=") for o in challenge.get("set", []))}
    table = Table.deal(game, kinds, names, options, int(challenge["seed"][0]))
    for text in challenge.get("secrets", []) + challenge.get("start", []):
        table.act(table.due(), text)
    table.occasion = " ".join(
        [NAME, str(number), str(table.match.moves)] + challenge["par"] + [game]
    )
    return table


def effort(table: Table) -> int:
    """How many moves the person has made since the challenge began."""
    given, replay, count = int(table.occasion.split()[2]), table.match.restarted(), 0
    for line in table.match.lines():
        if replay.awaits_move and replay.moves >= given:
            count += table.kinds[replay.speaker - 1] == PERSON
        replay.say(line)
    return count


def _label(player: str) -> str:
    return "stars " + player


def stars(store: Store, player: str) -> dict[str, str]:
    """For each game that was tried: a digit for each challenge, as far as the last with a star."""
    label = _label(player)
    words = store.blob(_SHELF, label).decode().split() if label in store.blobs(_SHELF) else []
    return {words[at]: words[at + 1] for at in range(0, len(words), 2)}


def earned(digits: str, number: int) -> int:
    return int(digits[number - 1 : number] or 0)


def _award(store: Store, player: str, game: str, number: int, count: int) -> int:
    """Keep `count` stars unless there were more. Returns how many there are now."""
    held = stars(store, player)
    digits = held.get(game, "")
    if count > earned(digits, number):
        held[game] = (digits + "0" * number)[: number - 1] + str(count) + digits[number:]
        text = " ".join([name + " " + held[name] for name in sorted(held)])
        store.put_blob(_SHELF, _label(player), text.encode())
    return max(count, earned(digits, number))


def conclude(store: Store, table: Table) -> tuple[str, str]:
    number, _, par, near = map(int, table.occasion.split()[1:5])
    seat, count = table.people()[0], 0
    if table.match.game.winners != (seat,):
        remark = "No star this time."
    elif table.helped:
        remark = "No star with help."
    else:
        made = effort(table)
        count = 1 + (made <= near) + (made <= par)
        remark = f"{STAR * count} in {made}. Par is {par}."
    try:
        count = _award(store, table.names[seat - 1], table.name, number, count)
    except Refused:
        remark, count = "No room to keep stars.", 0
    return remark, "Next challenge" if count else "Try again"


def begin(app: App, occasion: str = "") -> None:
    from pencil.club.challenge_menu import open_menu

    open_menu(app, occasion)
