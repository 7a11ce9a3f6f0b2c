"""The order of turns: who is to act, who is looking, and the bots' thinking. It draws nothing."""

from __future__ import annotations

from pencil.core.table import BOTS, PERSON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices, Table

# What a match is waiting for: its viewer, a bot, an animation, another badge, the next person to
# take this badge, or no more moves.
ACTING, THINKING, SHOWING, WAITING, PASSING, OVER = 0, 1, 2, 3, 4, 5

_CLOCK_SAVES = 4  # seconds between saves of a clock that matters


class Turns:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.people = people = table.people()
        # The seat whose sheet may be shown, or 0 until somebody has taken the badge.
        self.viewer = people[0] if len(people) == 1 else 0 if people else 1
        # After the badge has changed hands, A may still be the last player's finger.
        self.taken = len(people) < 2
        self.seat = 0  # the one that was due when `state` was last asked
        if not table.link:
            table.match.settle()  # a save may fall between a move and its answer
        self._follow()

    def _follow(self) -> None:
        self.table.match.listener = self._listen
        self.news = 0  # how many things have been said that the screen has not shown
        self._thought: Slices[str] | None = None
        self._decided = ""

    def _listen(self) -> None:
        self.news += 1
        self._thought, self._decided = None, ""

    def state(self) -> int:
        table = self.table
        if table.ended or table.match.over:
            return OVER
        self.seat = seat = table.due()
        kind = table.kinds[seat - 1] if seat else ""
        if kind in BOTS and (self.viewer or not table.match.opened):
            return THINKING
        if not self.viewer or (kind == PERSON and seat != self.viewer):
            return PASSING
        return ACTING if kind == PERSON else WAITING

    def pass_on(self) -> None:
        """The badge goes to whoever is due."""
        self.viewer = self.seat if self.seat in self.people else self.people[0]
        self.taken = False

    def all_out(self) -> bool:
        """Whether only bots are left to play on."""
        return not self.table.link and all(map(self.table.match.game.is_out, self.people))

    def think(self) -> bool:
        """One slice of the due bot's thought. Returns whether it had already decided."""
        if self._decided:
            return True
        table = self.table
        self._thought = self._thought or table.think(self.seat, table.kinds[self.seat - 1])
        try:
            next(self._thought)
        except StopIteration as stop:
            self._thought, self._decided = None, stop.value
        return False

    def move(self) -> None:
        """Make the move that the bot has decided on."""
        text, self._decided = self.forced() or self._decided, ""
        self.table.act(self.seat, text)

    def forced(self) -> str:
        """The move that the clock forces now, if any."""
        match = self.table.match
        return match.game.timeout(self.table.seconds) if match.opened else ""

    def count_second(self) -> None:
        table, match = self.table, self.table.match
        if match.opened and not match.over:
            table.seconds += 1
            table.needs_saving |= match.game.timed and not table.seconds % _CLOCK_SAVES

    def undo(self) -> bool:
        if not self.table.undo():
            return False
        self._follow()
        return True
