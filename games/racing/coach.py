"""The coach of Motor Racing. It counts the moves that a car alone would still need."""

from __future__ import annotations

from games.racing.arrows import words
from games.racing.search.positions import HOME, LoneRace, last_move, solve, speed_limit
from games.racing.track import CRASH, FINISH
from pencil.coach import BEST, DECISIVE, EVEN, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.core.rng import Rng
from pencil.ui.theme import GREEN, INK, PENCIL, RED, SEA, SEAT_COLOURS, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from games.racing.rules import Rules
    from games.racing.track import Car
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

NEVER = 250  # moves, for a car that is bound to crash
_SOLVED = -1  # a key of the cache, once the exact search has ended
_CELL, _COLUMNS, _ROWS = 5, 17, 18  # of the picture


class Study:
    """A lone car's fewest moves from each position of one race.

    The exact search finds them all at once, if it fits in `room` bytes. If not, the hard bot makes
    a trial run from each. `cache` holds the moves << 5, with the index of the car's best choice, by
    position. It is in sixteen pages, since a crowded heap has only small gaps.
    """

    def __init__(self, game: Rules, room: int, cache: dict[int, Any]) -> None:
        self._game, self._cache, self._race = game, cache, LoneRace(game)
        self._limit, self._every_speed = speed_limit(game, room)
        self.laborious = not self._limit and game.players > 2  # too many cars for trial runs
        unsolved = self._limit and _SOLVED not in cache
        self.percent = 0 if unsolved else 100
        self._solving: Iterable[None] = self._solve() if unsolved else ()

    def _page(self, position: int) -> dict[int, int]:
        page: dict[int, int] = self._cache.setdefault(position >> 15 & 15, {})
        return page

    def _found(self, position: int) -> int:
        return 0 if position == HOME else self._page(position).get(position, NEVER << 5)

    def _solve(self) -> Slices[None]:
        """For wherever a car was after a move, and all that it could have done with its first."""
        race, count = self._race, 0
        waiting: dict[int, list[int]] = {}
        for car in self._game.cars:
            start, ended = race.position(car, 0), car.fate in (CRASH, FINISH)
            positions = [race.after(start, move) for move in race.car_at(start).choices()]
            positions += [race.position(car, made) for made in range(2, car.moves + 1 - ended)]
            for position in positions:
                if position >= 0:
                    waiting.setdefault(last_move(position)[1], []).append(position)
                    count += 1
            yield
        for solved in solve(race, waiting, self._limit):
            if solved:
                position, moves, choice = solved
                self._page(position)[position] = moves << 5 | choice
                self.percent = 100 - 100 * sum(map(len, waiting.values())) // count
            yield
        self._cache[_SOLVED] = self.percent = 100

    def _trial_run(self, position: int) -> Slices[None]:
        """Let the hard bot drive until it is home, or in a position where it has been before."""
        race = self._race
        route: list[int] = []
        choices = bytearray()
        while position >= 0 and position not in self._page(position) and position not in route:
            car = race.car_at(position)
            move = car.read((yield from _hint(race.game)))
            route.append(position)
            choices.append(car.choices().index(move))
            position = race.after(position, move)
        needed = self._found(position) >> 5
        while route:
            needed, position = min(needed + 1, NEVER), route.pop()
            self._page(position)[position] = needed << 5 | choices[len(route)]

    def _count_moves(self, seat: int, car: Car, move: str) -> Slices[tuple[int, int, str]]:
        """The moves needed in all by way of `move`; the fewest; and the first of those."""
        race, choices = self._race, car.choices()
        position = race.position(car, car.moves)
        after = race.after(position, car.read(move))
        if not self._limit:
            yield from self._trial_run(position)
            yield from self._trial_run(after)
        found = self._found(position)
        for index, first in enumerate(choices if self._limit and not car.moves else ()):
            found = min(found, (self._found(race.after(position, first)) >> 5) + 1 << 5 | index)
        needed, at_the_end = min((self._found(after) >> 5) + 1, NEVER), self._game.cars[seat - 1]
        if at_the_end.fate == FINISH:  # the race itself may have been quicker than a trial run
            needed = min(needed, at_the_end.moves - car.moves)
        return needed, min(found >> 5, needed), car.write(*choices[found & 31])

    def judge(self, game: Rules, seat: int, secret: None, move: str) -> Slices[Verdict]:
        car = game.cars[seat - 1]
        answer = _answer(game, car, move)
        if answer == FINISH:
            return Verdict(BEST, "Over the line!")
        for _ in self._solving:  # whichever verdict is wanted first takes the search further
            yield
        self._solving = ()  # a generator that has ended still holds its memory
        if not self._limit:
            game.memo = self._race.game.memo  # the map of distances serves both
            quick = yield from _compare_with_hint(game, car, move)
            self._race.game.memo = game.memo
            if self.laborious or quick.mark != UNKNOWN:
                return quick
        needed, fewest, best = yield from self._count_moves(seat, car, move)
        if fewest == NEVER:
            why = "It was too late. I can find no way to keep the car on the road."
            return Verdict(EVEN, why, sure=self._every_speed)
        if answer == CRASH:
            needed = NEVER
        # A speed that was left out of the search takes so many moves to reach that it cannot help.
        proved = self._every_speed or 0 < needed + car.speed <= self._limit + 1
        sure = proved and not game.others(car)
        if needed <= fewest:
            why = f"This can finish in {needed} move{'s' * (needed > 1)}, and "
            why += "nothing is quicker." if sure else "I see nothing quicker."
            return Verdict(BEST, why, sure=sure)
        if _answer(game, car, best) == CRASH:
            if needed < NEVER:
                return Verdict(GOOD, "Another car was in the way of the quickest line.", sure=False)
            return (yield from _compare_with_hint(game, car, move))
        if answer == CRASH:
            return Verdict(MISTAKE, f"This crashes. {words(best)} does not.", best, DECISIVE)
        if needed == NEVER:
            why = f"After this I see no way to stop a crash. {words(best)} stays on the road."
            return Verdict(MISTAKE, why, best, DECISIVE, sure)
        lost = needed - fewest
        why = f"From here {'it takes' if sure else 'I take'} {needed} moves this way, "
        why += f"and {fewest} with {words(best)}. " + _advice(_steps(car, move), _steps(car, best))
        return Verdict(MISTAKE if lost > 1 else SLIP, why, best, min(25 * lost, 90), sure)


def _steps(car: Car, move: str) -> tuple[int, int]:
    return car.reach(*car.read(move))


def _compare_with_hint(game: Rules, car: Car, move: str) -> Slices[Verdict]:
    best = yield from _hint(game)
    if _answer(game, car, best) == CRASH:
        return Verdict(EVEN, "Every move crashes here.")
    if _answer(game, car, move) == CRASH:
        return Verdict(MISTAKE, f"This crashes. {words(best)} does not.", best, DECISIVE)
    if best == move:
        return Verdict(BEST, "I would drive this too.", sure=False)
    return Verdict(UNKNOWN, f"Other cars make it hard to tell. I would drive {words(best)}.", best)


def _hint(game: Rules) -> Slices[str]:
    from games.racing.bot import advise  # most reviews never need the bot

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
