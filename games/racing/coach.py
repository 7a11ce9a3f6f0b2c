"""The coach of Motor Racing. It counts the moves that a car alone would still need."""

from __future__ import annotations

from games.racing.homing import Homing
from games.racing.rules import RETIRED, Car, Rules
from games.racing.track import ACROSS, CRASH, DOWN, FINISH
from pencil.coach import BEST, EVEN, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.core.rng import Rng
from pencil.ui.theme import GREEN, INK, PENCIL, RED, SEA, SEAT_COLOURS, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

NEVER = 250  # moves, for a car that is bound to crash
_USUAL = 30  # moves of a race, to show progress by where its length is not known
_CELL, _COLUMNS, _ROWS = 5, 17, 18  # of the picture


# A position is all that matters to a lone car's future, in one small integer: where it is, where it
# was, and whether it has made no move, one, or more. These are not positions.
_HOME, _WRECKED = -1, -2
_EXACT = -3  # among what is known: whether it all came from the search


def _position(trail: bytearray, moves: int) -> int:
    here = trail[2 * moves] << 7 | trail[2 * moves + 1]
    before = trail[2 * moves - 2] << 7 | trail[2 * moves - 1] if moves else here
    return (here << 14 | before) << 2 | min(moves, 2)


def _motion(position: int) -> tuple[int, int, int, int]:
    """Where the car is, and how far across and down it last went."""
    x, y = position >> 23, position >> 16 & 127
    return x, y, x - (position >> 9 & 127), y - (position >> 2 & 127)


def _steps(car: Car, move: str) -> tuple[int, int]:
    return car.reach(*car.read(move))


class Study:
    """A lone car's fewest moves from each position of one race.

    They are worked out all at once if there is `room`. If not, hard drives on from each. `known`
    holds them by position, over five bits that say which of the car's choices comes first.
    """

    def __init__(self, game: Rules, room: int, known: dict[int, int]) -> None:
        self._game, self._room, self._known = game, room, known
        self._alone = self._race()
        self.percent = 100 * known.get(_EXACT, 0)
        # Whichever verdict is wanted first takes it further.
        self._solving: Iterable[None] = () if _EXACT in known else self._solve()

    @property
    def laborious(self) -> bool:
        """Whether there are too many cars to drive on from every position, or to mark the bots."""
        return self._known.get(_EXACT) == 0 and self._game.players > 2

    def _race(self) -> Rules:
        race = Rules(self._game.players, self._game.options)
        for car in race.cars[1:]:
            car.fate = RETIRED
        return race

    def _put(self, race: Rules, position: int) -> Car:
        car = race.cars[0]
        car.x, car.y, across, down = _motion(position)
        car.moves, speed = position & 3, max(abs(across), abs(down))
        if not speed:
            car = race.cars[0] = type(car)(car.x, car.y, race.track.facing, race.tight)
        elif race.vector:
            car.take(across, down)
        else:
            car.take(list(zip(ACROSS, DOWN)).index((across // speed, down // speed)), speed)
        return car

    def _after(self, position: int, move: tuple[int, int]) -> int:
        x, y, answer = self._alone.outcome(self._put(self._alone, position), *move)
        if answer:
            return _HOME if answer == FINISH else _WRECKED
        return ((x << 7 | y) << 14 | position >> 16) << 2 | min((position & 3) + 1, 2)

    def _choices(self, position: int) -> list[tuple[int, int]]:
        return self._put(self._alone, position).choices()

    def _solve(self) -> Slices[None]:
        """For wherever a car was after a move, and all that it could have done with its first."""
        waiting = []
        for car in self._game.cars:
            start, ended = _position(car.trail, 0), car.fate in (CRASH, FINISH)
            waiting += [self._after(start, move) for move in self._choices(start)]
            waiting += [_position(car.trail, made) for made in range(2, car.moves + 1 - ended)]
            yield
        waiting = [position for position in waiting if position >= 0]
        top = max([max(map(abs, _motion(position)[2:])) for position in waiting] + [0])
        homing, growing, count = Homing(self._game, top, self._room), True, len(waiting)
        while waiting and growing:
            growing = yield from homing.widen()
            for position in waiting[:]:
                # The search knows nothing of a second move's rule, so each car's own are tried.
                held = homing.holds(*_motion(position))
                for index, move in enumerate(self._choices(position) if held else ()):
                    yield
                    after = self._after(position, move)
                    if after == _HOME or (
                        after >= 0 and homing.holds(*_motion(after), sooner=True)
                    ):
                        self._known[position] = homing.moves << 5 | index
                        waiting.remove(position)
                        break
            self.percent = 100 - 100 * len(waiting) // count
        self._known[_EXACT], self.percent = 1, 100

    def _drive_on(self, position: int) -> Slices[None]:
        """Let hard drive until it is home, or where it has been before."""
        race = self._race()
        way: list[int] = []
        while position >= 0 and position not in self._known and len(way) < 2 * NEVER:
            car, race.memo = self._put(race, position), self._alone.memo
            move = car.read((yield from _hard(race)))
            self._alone.memo = race.memo
            way += (position, car.choices().index(move))
            position, driven = self._after(position, move), len(self._known) + len(way) // 2
            self.percent = max(self.percent, 100 * driven // (driven + _USUAL))
        needed = self._needs(position)
        while way:
            needed, index = min(needed + 1, NEVER), way.pop()
            self._known[way.pop()] = needed << 5 | index

    def _needs(self, position: int) -> int:
        return 0 if position == _HOME else self._known.get(position, NEVER << 5) >> 5

    def _weigh(self, car: Car, move: str) -> Slices[tuple[int, int, str]]:
        """The moves needed in all by way of `move`; the fewest; and the first of those."""
        position, choices = _position(car.trail, car.moves), car.choices()
        after = self._after(position, car.read(move))
        if not self._known[_EXACT]:
            yield from self._drive_on(position)
            yield from self._drive_on(after)
        found = self._known.get(position, NEVER << 5)
        for index, first in enumerate(choices if self._known[_EXACT] and not car.moves else ()):
            found = min(found, self._needs(self._after(position, first)) + 1 << 5 | index)
        return min(self._needs(after) + 1, NEVER), found >> 5, car.write(*choices[found & 31])

    def judge(self, game: Rules, seat: int, secret: None, move: str) -> Slices[Verdict]:
        car = game.cars[seat - 1]
        answer = _answer(game, car, move)
        if answer == FINISH:
            return Verdict(BEST, "Over the line!")
        try:
            for _ in self._solving:
                yield
        except MemoryError:
            self._known[_EXACT] = 0
        self._solving = ()  # a generator that has ended still holds its heap
        if self.laborious:
            return (yield from _at_a_glance(game, car, move))
        needed, fewest, best = yield from self._weigh(car, move)
        alone = not game.others(car)
        sure = self._known[_EXACT] == 1 and alone
        if answer == CRASH:
            needed = NEVER
        if fewest == NEVER:
            why = "It was too late. I can find no way to keep the car on the road."
            return Verdict(EVEN, why, sure=self._known[_EXACT] == 1)
        if needed <= fewest:
            why = f"This can finish in {needed} moves, and "
            why += "nothing is quicker." if sure else "I see nothing quicker."
            return Verdict(BEST, why, sure=sure)
        if _answer(game, car, best) == CRASH:
            if needed < NEVER:
                return Verdict(GOOD, "Another car was in the way of the quickest line.", sure=False)
            return (yield from _at_a_glance(game, car, move))
        if answer == CRASH:
            return Verdict(MISTAKE, f"This crashes. {best} does not.", best, 100)
        if needed == NEVER:
            why = f"After this I can find no way to avoid a crash. {best} stays on the road."
            return Verdict(MISTAKE, why, best, 100, sure)
        lost = needed - fewest
        why = f"From here it takes {needed} moves this way, and {fewest} with {best}. "
        why += _advice(_steps(car, move), _steps(car, best))
        return Verdict(MISTAKE if lost > 1 else SLIP, why, best, min(25 * lost, 90), sure)


def _at_a_glance(game: Rules, car: Car, move: str) -> Slices[Verdict]:
    best = yield from _hard(game)
    if _answer(game, car, best) == CRASH:
        return Verdict(EVEN, "Every move crashes here.")
    if _answer(game, car, move) == CRASH:
        return Verdict(MISTAKE, f"This crashes. {best} does not.", best, 100)
    if best == move:
        return Verdict(BEST, "I would drive this too.", sure=False)
    return Verdict(UNKNOWN, f"With other cars about, I cannot tell. I would drive {best}.", best)


def _hard(game: Rules) -> Slices[str]:
    from games.racing.bot import advise  # most reviews do without

    return (yield from advise(game, game.turn, None, Rng(0)))[0]


def _answer(game: Rules, car: Car, move: str) -> str:
    return game.outcome(car, *car.read(move))[2]


def _advice(played: tuple[int, int], best: tuple[int, int]) -> str:
    gain = max(map(abs, best)) - max(map(abs, played))
    return (
        "Go faster!" if gain > 0 else "Slow down to line up." if gain else "Steer the other line."
    )


def draw(screen: Screen, game: Rules, secret: None, move: str, verdict: Verdict) -> None:
    track, car = game.track, game.cars[game.turn - 1]
    columns, rows = min(track.columns, _COLUMNS), min(track.rows, _ROWS)
    across, down = _steps(car, verdict.better or move)
    left = max(0, min(car.x + across // 2 - columns // 2, track.columns - columns))
    top = max(0, min(car.y + down // 2 - rows // 2, track.rows - rows))

    def centre(x: int, y: int) -> tuple[int, int]:
        """Of a square, or of the nearest one in the picture."""
        x, y = max(0, min(x - left, columns - 1)), max(0, min(y - top, rows - 1))
        return 5 + x * _CELL, 17 + y * _CELL

    width, height = columns * _CELL, rows * _CELL
    screen.box(2, 14, width + 2, height + 2, INK, WHITE)
    for x in range(3 + _CELL, 3 + width, _CELL):
        screen.fill(x, 15, 1, height, SEA)
    for row in range(rows):
        y, right = 15 + row * _CELL, columns
        screen.fill(3, y, width, 1, SEA)
        for start, length in track.runs(top + row, left, columns) + [(0, 0)]:
            if grass := right - start - length:
                screen.fill(3 + (right - grass) * _CELL, y, grass * _CELL, _CELL, GREEN)
            right = start
    for x, y in map(track.place, track.finishes):
        if 0 <= x - left < columns and 0 <= y - top < rows:
            x, y = centre(x, y)
            screen.fill(x - 2, y - 2, 3, 3, PENCIL)
            screen.fill(x + 1, y + 1, 2, 2, PENCIL)
    here = centre(car.x, car.y)
    for text, better in ((move, False), (verdict.better, True)):
        if text:
            across, down = _steps(car, text)
            x, y = centre(car.x + across, car.y + down)
            screen.line(here[0], here[1], x, y, INK if better else RED)
            pin(screen, x, y, better)
    for index, other in enumerate(game.cars):
        if not other.fate and 0 <= other.x - left < columns and 0 <= other.y - top < rows:
            x, y = centre(other.x, other.y)
            screen.box(x - 2, y - 2, 5, 5, SEAT_COLOURS[index], -1 if other is not car else INK)
