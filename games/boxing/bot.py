"""The computer's Boxing: alpha-beta, with a stack of its own.

In the search a number is one bit, and the higher the number the lower its bit. A set of numbers is
then a small integer, and `numbers & -numbers` is the highest of them, the one to try first.

With a clock, normal and hard reckon from the pace so far after which round the bell will ring, and
play above all to be ahead then. They never stall.
"""

from __future__ import annotations

from games.boxing.layouts import planned, shuffled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.boxing.rules import Rules
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


# What a position is worth: ROUND for each round ahead, or about WON if the bout is over and won.
ROUND = 4
WON = 1000
EDGE = 3  # the bonus for having the higher punch ready when the search stops
# Being ahead when the bell is due counts as so many rounds more. The bout may go on all the same,
# so how it would end after that counts a little too.
AT_BELL, AFTER_BELL = 64, 16
_FIRST_PACE = 6  # seconds that a round is taken to last, until some have been timed
PLAYS_BEGINNER = True
BUDGET = 900  # punches that one move may try
_DEEPEST = {"normal": 1, "hard": 12}  # rounds
_SLICE = 50  # punches tried between yields


def bit(number: int) -> int:
    return 0x8000 >> number


def bell_round(game: Rules) -> int:
    """The round after which the bell will ring, at the pace so far; or 0 if there is no clock."""
    begun, left = len(game.taken) + 1, max(0, 60 * game.minutes - game.seconds)
    return begun + left * begun // (game.seconds + _FIRST_PACE) if game.minutes else 0


class Search:
    """A search of the position in which it was made. Run `prepare` before using it."""

    def __init__(self, game: Rules, bell: int = 0) -> None:
        self.game, self.bell = game, bell
        self.exits: list[dict[int, int]] = [{}, {}]  # by seat - 1, then by number
        self.tried = 0  # counts punches
        # Its entries are reused, because a new tuple for each punch would fill the heap with
        # garbage.
        self._stack: list[list[int]] = []

    def prepare(self) -> Slices[None]:
        for boxer, exits in zip(self.game.boxers, self.exits):
            for number in range(16):
                exits[bit(number)] = sum(map(bit, boxer.exits(number)))
                if number % 8 == 7:
                    yield

    def worth(
        self, punch: int, rounds: int, floor: int, limit: int, ceiling: int = WON
    ) -> Slices[int | None]:
        """The worth of `punch` to its thrower, seen to the end of so many rounds, or `floor` if
        that is more. Gives None, and is good for nothing more, if `tried` reaches `limit` first.
        It stops as soon as the worth is known to reach `ceiling`.
        """
        game, exits = self.game, self.exits
        alternate, played = game.alternate, len(game.taken)
        horizon, final, bell = played + rounds, game.rounds, self.bell
        at = [bit(boxer.trail[-1]) for boxer in game.boxers]
        # As in negamax, `ahead`, `low` and `high` are as `side`, the one to move, sees them.
        side, lead = game.turn - 1, bit(game.lead) if game.lead else 0
        ahead = game.score(side + 1) - game.score(2 - side)
        untried, low, high = bit(punch), floor, ceiling
        stack, top = self._stack, 0
        tried, pause = self.tried, self.tried + _SLICE
        while True:
            if untried and low < high:
                tried += 1
                to = untried & -untried
                untried ^= to
                ring, here = exits[side], at[side]
                after = ahead
                if lead:
                    after += 1 if to < lead else -1
                    if played + 1 == bell and after:
                        after += AT_BELL if after > 0 else -AT_BELL
                    mine, theirs = ring[to] & ~here, exits[1 - side][lead]
                    if not (mine and theirs) or played + 1 == final:
                        # Win soon, and lose late.
                        value = WON - played if after > 0 else played - WON if after else 0
                        if 0 < bell <= played:
                            score = (after + AT_BELL // 2) % AT_BELL - AT_BELL // 2
                            value = ROUND * (after + AFTER_BELL * ((score > 0) - (score < 0)))
                        if value > low:
                            low = value
                        continue
                    if played + 1 == horizon:
                        # Each side's lowest bit is its best number. Equal numbers go to the next
                        # leader, so adding `alternate` turns < into <= where the lead changes.
                        stronger = mine & -mine < (theirs & -theirs) + alternate
                        value = ROUND * after + (EDGE if stronger else -EDGE)
                        if value > low:
                            low = value
                        continue
                if top == len(stack):
                    stack.append([0] * 8)
                kept = stack[top]
                kept[0], kept[1], kept[2] = side, here, lead
                kept[3], kept[4], kept[5] = ahead, played, untried
                kept[6], kept[7] = low, high
                top += 1
                ring[here] ^= to
                ring[to] &= ~here
                at[side] = to
                if lead and alternate:
                    ahead = after
                else:
                    side, ahead = 1 - side, -after
                    low, high = -high, -low
                if lead:
                    lead = 0
                    played += 1
                else:
                    lead = to
                untried = exits[side][at[side]]
            elif top:
                top -= 1
                value, valued_by = low, side
                side, here, lead, ahead, played, untried, low, high = stack[top]
                ring, to = exits[side], at[side]
                ring[here] ^= to
                ring[to] |= here & 0x7FFF  # never back to S
                at[side] = here
                if valued_by != side:
                    value = -value
                if value > low:
                    low = value
                if tried >= pause:
                    if tried >= limit:
                        return None
                    pause = tried + _SLICE
                    yield
            else:
                self.tried = tried
                return low


class Plan:
    """A punch, what it is worth (see `Search.worth`), and over how many rounds."""

    def __init__(self, punch: int, worth: int, rounds: int) -> None:
        self.punch = punch
        self.worth = worth
        self.rounds = rounds

    @property
    def certain(self) -> bool:
        """Whether the search saw the bout won, or lost, whatever the loser does."""
        return abs(self.worth) > WON // 2

    @property
    def belled(self) -> int:
        """1 if the search saw the bell ring with the thrower ahead, -1 if behind, and else 0."""
        return (self.worth + ROUND * AT_BELL // 2) // (ROUND * AT_BELL)

    @property
    def ahead(self) -> int:
        """The lead in rounds that the thrower is sure of, leaving out the EDGE bonus."""
        edge = EDGE if self.worth % ROUND == EDGE else -EDGE
        return (self.worth - edge) // ROUND


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    yield
    return game.write_secret(planned(game.diagonals, rng) if level == "hard" else shuffled(rng))


def move(game: Rules, seat: int, secret: bytes, level: str, rng: Rng) -> Slices[str]:
    punches = game.boxers[seat - 1].punches()
    if level == "beginner":
        return str(rng.choice(punches) if rng.below(2) else min(punches))
    if level == "easy":
        return str(rng.choice(punches) if rng.below(2) else max(punches))
    chosen = yield from plan(game, level)
    return str(chosen.punch)


def advise(game: Rules, seat: int, secret: bytes, rng: Rng) -> Slices[tuple[str, Plan]]:
    chosen = yield from plan(game, "hard")
    return str(chosen.punch), chosen


def plan(game: Rules, level: str) -> Slices[Plan]:
    """Look one round further at a time, until the end is in sight or the budget is spent."""
    search = Search(game, bell_round(game))
    yield from search.prepare()
    punches = sorted(game.boxers[game.turn - 1].punches(), reverse=True)
    best = Plan(punches[0], 0, 0)
    for rounds in range(1, _DEEPEST[level] + 1):
        floor = -WON
        for punch in punches:
            worth = yield from search.worth(punch, rounds, floor, BUDGET)
            if worth is None:
                return best
            if worth > floor:
                floor, best = worth, Plan(punch, worth, rounds)
            yield
        # The next round costs more than all before it, so it is not begun on half a budget.
        if best.certain or 2 * search.tried > BUDGET or len(game.taken) + rounds == game.rounds:
            break
        # The best so far goes first, so that a search cut short can only improve on it.
        punches.remove(best.punch)
        punches.insert(0, best.punch)
    return best
