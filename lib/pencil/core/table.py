"""A match and who sits at it: people, bots, and seats on other badges.

Solo, pass-and-play and linked play differ only in the kinds of the seats.
"""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Game
from pencil.core.match import RESIGN, Match
from pencil.core.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any, Protocol, TypedDict, TypeVar

    from pencil.core.match import Pages
    from pencil.runtime.routes import Place

    T = TypeVar("T")
    # Work done in slices of at most 20 ms on the badge, with a bare `yield` between them.
    Slices = Generator[None, None, T]

    class ClubMatch(TypedDict, total=False):
        """What the club notes about a match that it sets. It is saved with the match."""

        kind: str  # "challenge", "practice" or "tournament"
        seed: int  # of the practice run or the tournament
        number: int  # of the challenge, of the word in its list, or of the match in its tournament
        given: int  # how many moves a challenge begins with
        par: int  # the most moves that earn three stars
        near: int  # the most that earn two

    class Link(Protocol):
        """What a table and its screen need of the cable. `Session` explains each."""

        seats: list[int]
        leaving: bool
        forfeited: bool
        agreed: bool
        may_audit: bool

        @property
        def resigning(self) -> bool: ...

        def only_watching(self, seats: list[int]) -> bool: ...

        def break_off(self) -> None: ...

        @property
        def ready(self) -> bool:
            """Whether this badge is up to date, and so may move."""

        @property
        def awaited(self) -> int:
            """The seat that is being waited for, or 0."""

        @property
        def ended(self) -> bool:
            """Whether the match is done with: revealed and checked, or broken off."""

        @property
        def verdict(self) -> str:
            """Once ended, why the result does not stand (a lie, a badge that left), or ""."""

        def absent(self) -> list[int]:
            """The seats that cannot be reached."""

        def changed(self) -> None:
            """A secret or a move was added here. The link says what is owed, when it may."""

        def resign(self, seat: int) -> None: ...

        def leave(self) -> None: ...

        def rematch(self) -> None: ...


PERSON = "person"
REMOTE = "remote"
LEVELS = ("easy", "normal", "hard")
RIVAL = "rival"  # a bot that mixes the levels, to suit the person at the table
BEGINNER = "beginner"  # a level below easy, which only the rival plays at
BOTS = LEVELS + (RIVAL,)
LONGEST_NAME = 14
SEEDS = 20**4  # for a match on one badge: as many as a match code can hold
TIE = "A tie!"  # the headline


class Ending:
    """What the screens after a match show and offer."""

    serial = 0  # of the match among the past ones, if it is there
    headline = summary = remark = code = ""
    won = False
    onward: tuple[str, Place] | None = None  # a row in place of Rematch, and where it leads


class Table:
    """`kinds` holds PERSON, REMOTE or one of BOTS for each seat. `seed` never leaves this badge."""

    def __init__(
        self, name: str, kinds: list[str], names: list[str], options: dict[str, str], seed: int
    ) -> None:
        self.name = name
        self.kinds = kinds
        self.names = names
        self.seed = seed
        self.match = Match(catalog.rules(name), len(kinds), options)
        self.chosen = options  # as picked at set-up, before `Game.resolve`
        self.seconds = 0  # of play, for games with a clock
        self.club: ClubMatch = {}  # empty unless the club set this match
        self.reads_files = False  # whether one of the owner's files goes with it
        self.assisted = 0  # a bit for each seat, lowest first, that took a hint or a move back
        self.strength = 0  # of a RIVAL: -100 is a beginner, 0 easy, 100 normal and 200 hard
        self.ending: Ending | None = None  # once it has been entered in the history
        self.link: Link | None = None
        # What the link needs in a save, to carry on after a power cut.
        self.link_state: bytes | Pages = b""
        self.edits = 0  # counts changes outside the transcript; see `version`
        # Each sheet's `kept`, such as half a fleet or a cursor, by its seat. A shared sheet's is
        # under "0".
        self.kept: dict[str, dict[str, Any]] = {}
        self.needs_saving = False  # set it to have `kept` and `seconds` saved
        self.save_now = False  # set by a link that holds something back until the save is done
        self.saved = (-1, -1)  # the newest `version` known to be on flash

    @staticmethod
    def deal(
        name: str, kinds: list[str], names: list[str], chosen: dict[str, str], seed: int
    ) -> Table:
        """A new table from what was chosen at set-up."""
        bots = any(kind in BOTS for kind in kinds)
        options = catalog.rules(name).resolve(dict(chosen), bots, Rng(seed))
        table = Table(name, kinds, names, options, seed)
        table.chosen = chosen
        return table

    @property
    def version(self) -> tuple[int, int]:
        """Differs whenever there is something new to save."""
        return self.edits, len(self.match.transcript)

    @property
    def ended(self) -> bool:
        return self.link.ended if self.link else self.match.over

    def people(self) -> list[int]:
        """The seats of the people at this badge."""
        return [i + 1 for i, kind in enumerate(self.kinds) if kind == PERSON]

    @property
    def given_moves(self) -> int:
        """How many moves a challenge began with."""
        return self.club.get("given", 0)

    def number(self, seat: int) -> int:
        """The number shown for a seat. A rematch moves the seats round, but Player 2 stays 2."""
        for other, name in enumerate(self.names, 1):
            if name[:-1] in ("Player ", "Robot ") and "1" <= name[-1] <= str(len(self.names)):
                return (seat - other + int(name[-1]) - 1) % len(self.names) + 1
        return seat

    def headline(self) -> str:
        """Who has won a match that is over."""
        winners = self.match.game.winners
        if len(winners) != 1:
            return TIE if winners else "Nobody wins"
        return (
            "You win!" if self.people() == list(winners) else self.names[winners[0] - 1] + " wins!"
        )

    def people_hiding(self) -> bool:
        """Whether a person at this badge has yet to make a secret."""
        match = self.match
        return not match.opened and any(seat in self.people() for seat in match.unhidden())

    def due(self) -> int:
        """The seat on this badge that has a secret to hide or a move to make now, or 0."""
        match = self.match
        if not match.opened:
            for seat in match.unhidden():
                if self.kinds[seat - 1] != REMOTE:
                    return seat
        if not match.awaits_move or (self.link and not self.link.ready):
            return 0
        return 0 if self.kinds[match.game.turn - 1] == REMOTE else match.game.turn

    def _call_bot(self) -> Any:
        """The game's bot. A timed game is first told the clock, which a person could see too."""
        if self.match.game.timed:
            self.match.game.seconds = self.seconds
        return catalog.bot(self.name)

    def think(self, seat: int, level: str) -> Slices[str]:
        """A bot's secret or move for `seat`, from the public state and that seat's own secret."""
        match, bot = self.match, self._call_bot()
        if level == RIVAL:  # at 130, three moves in ten are hard's, and the rest normal's
            roll = Rng(self.seed, seat, match.moves + match.opened, 1).below(100)
            weakest = BEGINNER if getattr(bot, "PLAYS_BEGINNER", False) else LEVELS[0]
            level = ((weakest,) + LEVELS)[(100 + self.strength + roll) // 100]
        if match.opened:
            rng = Rng(self.seed, seat, match.moves + 1)
            thought: Slices[str] = bot.move(match.game, seat, match.secrets[seat - 1], level, rng)
        else:
            thought = bot.hide(match.game, seat, level, Rng(self.seed, seat, 0))
        return thought

    def advise(self, seat: int) -> Slices[tuple[str, Any]]:
        """What hard would do in `seat`, and why, if its bot has an `advise` that tells."""
        match, bot = self.match, self._call_bot()
        self.assisted |= match.opened << seat - 1
        self.needs_saving = True
        if match.opened and hasattr(bot, "advise"):
            rng = Rng(self.seed, seat, match.moves + 1)
            advice: tuple[str, Any] = yield from bot.advise(
                match.game, seat, match.secrets[seat - 1], rng
            )
            return advice
        return (yield from self.think(seat, LEVELS[-1])), None

    def act(self, seat: int, text: str) -> None:
        """Take `seat`'s secret if that is what is due, and otherwise its move."""
        if self.match.opened:
            self.match.play(seat, text)
        else:
            self.match.hide(seat, text)
            self.edits += 1
        if self.link:
            self.link.changed()
        else:
            self.match.settle()

    def resign(self, seat: int) -> None:
        if self.link:
            self.link.resign(seat)
        else:
            self.match.play(seat, RESIGN)

    def may_take_back(self) -> bool:
        """Whether undo is allowed: only against bots, and only if no answer gives a secret away."""
        answered = type(self.match.game).answerers is not Game.answerers
        return not (answered or self.link) and len(self.people()) == 1

    def undo(self) -> bool:
        """Go back to before the last move that a person made, if there is one."""
        given = self.given_moves
        replay, target, seat = self.match.restarted(), -1, 0
        for line in self.match.lines():
            own = replay.awaits_move and self.kinds[replay.speaker - 1] == PERSON
            if own and replay.moves >= given:
                target, seat = replay.moves, replay.speaker
            replay.say(line)
        if target >= 0:
            self.match = self.match.rewound(target)
            self.assisted |= 1 << seat - 1
            self.edits += 1
        return target >= 0


def run(work: Slices[T]) -> T:
    """Run a generator to its end without pausing, and return its result."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result
