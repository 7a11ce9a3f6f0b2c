"""The contract between a game's rules and everything else.

A `Game` is the public state of one match: what anybody at the table could know. It never holds a
secret. Secrets are passed in to the two methods that speak for their owner, `opening` and `reply`,
and only the words that come back are folded into the state. Seats count from 1.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencil.core.rng import Rng
    from pencil.core.table import Table


class Refused(Exception):
    """A move, secret or option is not allowed. The message says why, in a player's words."""


class Progress:
    """Slow work that has no screen of its own tells `show` how far it is, out of 100."""

    show: Callable[[int], None] | None = None


class Option:
    """One thing to agree on before a match.

    `choices` are what the set-up screen offers, and `shown` their names there if those differ.
    Match codes count on their order, so new ones go at the end. With no choices it is not offered.

    With `free`, other values reach the rules, which must check them. With `editor`, the scene
    `Editor` in the game's `editor.py` makes such a value. `library` names a module that has the
    owner's own values, as `pencil.words.lists` does. `prepare` is then called with the
    table before each sitting, to read what the match needs while there is room.
    """

    def __init__(
        self,
        key: str,
        default: str,
        choices: tuple[str, ...],
        shown: tuple[str, ...] = (),
        free: bool = False,
        editor: bool = False,
        library: str = "",
        prepare: Callable[[Table], None] | None = None,
    ) -> None:
        self.key = key
        self.default = default
        self.choices = choices
        self.shown = shown or choices
        self.free = free
        self.editor = editor
        self.library = library
        self.prepare = prepare


def number(text: str, low: int, high: int, what: str) -> int:
    """Read a whole number from `low` to `high`; `what` names it in the refusal."""
    if not (0 < len(text) < 10 and all("0" <= c <= "9" for c in text) and low <= int(text) <= high):
        raise Refused(f"{what} must be a number from {low} to {high}")
    return int(text)


class Game:
    """Subclass this as `Rules` in `games/<name>/rules.py`."""

    PLAYERS = (2, 2)  # fewest, most
    OPTIONS: tuple[Option, ...] = ()
    SECRET = ""  # the word that begins a secret's line in a record, such as "fleet"
    ROLES: tuple[str, ...] = ()  # what the set-up screen calls the seats, if they differ
    # Whether its `replays.py` has `keep(store, table, seat)`, for a person's finished match on one
    # badge, and `recall(store, table)`, for a new table.
    KEEPS_REPLAYS = False
    FIRST_PERSON = 1  # the seat that a lone person takes unless they choose another
    accents = False  # whether what is said may be more than ASCII
    timed = False  # whether the clock matters, so that it is saved as it runs
    seconds = 0  # in a timed game, the clock when a bot last began to think

    def __init__(self, players: int, options: dict[str, str]) -> None:
        fewest, most = self.PLAYERS
        if not fewest <= players <= most:
            allowed = str(most) if fewest == most else f"{fewest} to {most}"
            raise Refused(f"this game is for {allowed} players")
        self.players = players
        self.options: dict[str, str] = {}
        for option in self.OPTIONS:
            value = " ".join(options.get(option.key, option.default).lower().split())
            if not (option.free or value in option.choices):
                raise Refused(f"{option.key} must be {' or '.join(option.choices)}")
            self.options[option.key] = value
        for key in options:
            if key not in self.options:
                raise Refused(f"this game has no option called {key}")
        self.keepers = tuple(range(1, players + 1)) if self.SECRET else ()  # seats with a secret
        self.turn = 1  # the seat to move, or 0 once the match is over
        self.winners: tuple[int, ...] = ()
        # Bots may keep working here that follows from the public state alone. It is a cache: a
        # move must come out the same without it.
        self.memo: Any = None

    @staticmethod
    def resolve(options: dict[str, str], bots: bool, rng: Rng) -> dict[str, str]:
        """Turn the set-up's choices into the match's options, such as by making a random choice.

        `bots` is whether any seat is played by the computer.
        """
        return options

    def finish(self, *winners: int) -> None:
        self.turn = 0
        self.winners = winners

    # Secrets. A game without any leaves these alone.

    def read_secret(self, seat: int, text: str) -> Any:
        """Check a secret as written after the word SECRET, and return it in a handy form."""
        raise NotImplementedError

    def write_secret(self, secret: Any) -> str:
        """The text that `read_secret` turns back into `secret`."""
        return str(secret)

    def opening(self, seat: int, secret: Any) -> str:
        """What `seat` tells the table of its secret once all the secrets are in place."""
        return ""

    def open(self, seat: int, said: str) -> str:
        """Fold an opening into the state, or refuse it. Returns the answer to the secret's line."""
        if said:
            raise Refused("nothing is told before the first move")
        return ""

    # Moves. Only `open`, `apply` and `resign` change the state.

    def check(self, text: str) -> str:
        """Return a move by the seat in `turn` in its standard spelling, or refuse it."""
        raise NotImplementedError

    def answerers(self, move: str) -> tuple[int, ...]:
        """The seats that must consult their secrets about `move`, in speaking order."""
        return ()

    def reply(self, seat: int, secret: Any, move: str) -> str:
        """What `seat` truthfully says to `move`."""
        raise NotImplementedError

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        """Refuse a reply that is plainly impossible.

        Replies may come from another badge. Whatever passes must be safe to `apply`, and must not
        let a match go on for ever; subtler lies are found when the secrets are revealed.
        """
        raise NotImplementedError

    def excuse(self, seat: int, move: str) -> str:
        """A reply that passes `check_reply`, for a seat that has gone for good; or none."""
        return ""

    def apply(self, move: str, replies: list[str]) -> str:
        """Fold a checked move and its replies into the state. Returns what the table hears."""
        raise NotImplementedError

    def resign(self, seat: int) -> None:
        """Take `seat` out, whoever's turn it is. Games for more than two override this."""
        self.finish(3 - seat)

    def is_out(self, seat: int) -> bool:
        """Whether `seat` has left a match that may go on without it."""
        return False

    def timeout(self, seconds: int) -> str:
        """The move that the clock forces on the seat in `turn` after so long, if any."""
        return ""

    def feat(self, seat: int) -> tuple[str, int] | None:
        """A result that may be a personal best: its name, and a count for which lower is better."""
        return None
