"""The computer's Line Drawing. The levels differ only in how far they look."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.linedrawing.rules import Rules, Stroke
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

    # The ink on each spot, the end just reached, and the other end (-1 if that may not grow).
    Position = tuple[bytearray, int, int]

# Strokes that one move may try. Any position of the default game is solved in fewer.
BUDGET = 6000
_FEW_POINTS = 16  # with no more points free than this, the search goes straight to the end
_SLICE = 80  # strokes tried between yields
_NO_MORE = 255
PLAYS_BEGINNER = True
_DEPTHS = {"easy": [1], "normal": [1, 2]}


class Plan:
    """A stroke, and why it was chosen."""

    LAST, PAIRED, WINS, SAFE, LOSES = range(5)

    def __init__(self, stroke: Stroke, reason: int, paired: list[Stroke] | None = None) -> None:
        self.stroke = stroke
        self.reason = reason
        self.pairs = paired or []


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    strokes = yield from candidates(game, rng)
    if level == "beginner":
        return game.name(rng.choice(strokes))
    chosen = yield from plan(game, level, strokes)
    return game.name(chosen.stroke)


def advise(game: Rules, seat: int, secret: None, rng: Rng) -> Slices[tuple[str, Plan]]:
    chosen = yield from plan(game, "hard", (yield from candidates(game, rng)))
    return game.name(chosen.stroke), chosen


def plan(game: Rules, level: str, strokes: list[Stroke]) -> Slices[Plan]:
    """The best of `strokes`. Each deeper search may prove a win, or rule out strokes that lose."""
    if game.memo is None:
        search = Search(game)
        yield from search.prepare()
        game.memo = search
    search, free = game.memo, game.used.count(b"\0")
    search.tried = 0
    # A step of 3 alternates odd depths, which prove wins, with even ones, which prove losses.
    between = range(5, free, 3) if free > _FEW_POINTS else ()
    for depth in _DEPTHS.get(level) or [1, 2] + list(between) + [max(free, 3)]:
        to_the_end = depth >= free
        survivors: list[Stroke] = []
        for stroke in strokes:
            position = search.after(stroke)
            if depth == 2 and level == "hard" and (paired := pairs(search, position)):
                return Plan(stroke, Plan.PAIRED, paired)
            yield
            won = yield from search.wins(position, depth, BUDGET)
            if won is None:
                return Plan(survivors[0] if survivors else stroke, Plan.SAFE)
            if won and (depth % 2 or to_the_end):
                return Plan(stroke, Plan.LAST if depth == 1 else Plan.WINS)
            if won or (depth % 2 and not to_the_end):
                survivors.append(stroke)
        if not survivors:
            trap = yield from _best_trap(search, strokes, depth)
            return Plan(trap, Plan.LOSES)
        strokes = survivors
    return Plan(strokes[0], Plan.SAFE)


def _best_trap(search: Search, strokes: list[Stroke], depth: int) -> Slices[Stroke]:
    """Of strokes that all lose, the one with most replies that look safe but throw the win away."""
    best, most = strokes[0], 0
    for stroke in strokes:
        plausible = wrong = 0
        for reply in search.replies(search.after(stroke)):
            yield
            if (yield from search.wins(reply, 2, BUDGET)):
                won = yield from search.wins(reply, depth + depth % 2, BUDGET)
                if won is None:
                    return best
                plausible += 1
                wrong += not won
        if wrong and 100 * wrong // plausible > most:
            best, most = stroke, 100 * wrong // plausible
    return best


def candidates(game: Rules, rng: Rng) -> Slices[list[Stroke]]:
    """The legal strokes in random order; for the first move, those from one random point.

    On an even sheet every point starts a winning stroke, and on 3x3 none does.
    """
    strokes = []
    for start in game.ends or [rng.below(game.grid.size)]:
        strokes += [(start, point) for point in game.reachable(start)]
        yield
    rng.shuffle(strokes)
    return strokes


class Search:
    """Looks ahead without recursion, from any position of one match once `prepare` has run.

    It is the sheet at twice its scale, so that the middle of a stroke has a spot of its own,
    halfway between the spots of its ends. Two diagonals cross exactly when they share their middle,
    so a stroke is legal when its far end and its middle are both free of ink.
    """

    def __init__(self, game: Rules) -> None:
        size = game.size
        self.game = game
        self.width = 2 * size
        self.spots = bytes(p // size * 4 * size + p % size * 2 for p in range(size * size))
        self.ways = [b""] * (self.spots[-1] + 1)  # by spot: its neighbours' spots, then _NO_MORE
        self.blot = 0 if game.crossing else 1  # the ink that a stroke leaves on its middle
        self._stack = [0] * size * size
        self.tried = 0  # counts the strokes that `wins` tries

    def prepare(self) -> Slices[None]:
        """Fill in `ways`, hemmed-in points first: they are the likeliest to end the match."""
        spots, around = self.spots, []
        for point in range(len(spots)):
            around.append(bytes(self.game.grid.around(point)))
            if point % 8 == 7:
                yield
        for point, near in enumerate(around):
            ranked = sorted(len(around[other]) << 8 | spots[other] for other in near)
            self.ways[spots[point]] = bytes([rank & 255 for rank in ranked] + [_NO_MORE])
            if point % 8 == 7:
                yield

    def point(self, spot: int) -> int:
        return self.spots.find(bytes((spot,)))

    def after(self, stroke: Stroke) -> Position:
        """The match as it would stand after `stroke`."""
        game, spots = self.game, self.spots
        ink = bytearray(len(self.ways))
        for start, point in game.strokes + [stroke]:
            tail, head = spots[start], spots[point]
            ink[tail] = ink[head] = 1
            ink[(tail + head) >> 1] = self.blot
        if not game.both_ends:
            return ink, head, -1
        return ink, head, spots[sum(game.ends) - start] if game.ends else tail

    def replies(self, position: Position) -> Iterator[Position]:
        ink, head, tail = position
        for end, other in ((head, tail), (tail, head)):
            for to in self.ways[end][:-1] if end >= 0 else b"":
                if not (ink[to] or ink[(end + to) >> 1]):
                    more = bytearray(ink)
                    more[to], more[(end + to) >> 1] = 1, self.blot
                    yield more, to, other

    def wins(self, position: Position, depth: int, limit: int) -> Slices[bool | None]:
        """Whether whoever drew last wins, if the match were to stop `depth` strokes from now.

        The last to draw wins. So with an odd depth, True is a certain win in the real match, and
        with an even one, False is a certain loss. Gives None if `tried` reaches `limit` first.
        """
        if self.tried >= limit:
            return None
        ways, blot = self.ways, self.blot
        ink, head, tail = bytearray(position[0]), position[1], position[2]
        # The strokes from `head` are tried from `index` on, and then those from `spare`, the tail.
        # A stroke is stacked as one small integer, since a tuple for each would fill the heap.
        spare, index, stack, height = tail, 0, self._stack, 0
        tried, pause = self.tried, self.tried + _SLICE
        while True:
            near = ways[head]
            while (to := near[index]) != _NO_MORE:
                index += 1
                if not (ink[to] or ink[(head + to) >> 1]):
                    tried += 1
                    stack[height] = ((tail + 1) << 8 | head) << 5 | index << 1 | (spare >= 0)
                    height += 1
                    ink[to] = 1
                    ink[(head + to) >> 1] = blot
                    head, near = to, ways[to]
                    if height < depth:
                        spare, index = tail, 0
                    else:
                        spare, index = -1, -1
            if spare >= 0:
                head, tail = tail, head
                spare, index = -1, 0
                continue
            # The player to move has lost. So the last stroke wins, and the one before it was a
            # mistake: rub out both, and try another in its place.
            if height < 2:
                self.tried = tried
                return not height
            for _ in range(2):
                height -= 1
                stroke = stack[height]
                head, index = stroke >> 5 & 255, stroke >> 1 & 15
                to = ways[head][index - 1]
                ink[to] = ink[(head + to) >> 1] = 0
            tail = (stroke >> 13) - 1
            spare = tail if stroke & 1 else -1
            if tried >= pause:
                if tried >= limit:
                    self.tried = tried
                    return None
                pause = tried + _SLICE
                yield


def pairs(search: Search, position: Position) -> list[Stroke]:
    """The points still within reach as pairs, side by side or one above the other; or none.

    They win without looking ahead. Whichever point the opponent takes, its partner is free, and no
    diagonal can bar the way to it. So there is always an answer, and the opponent runs out.
    """
    width, ways = search.width, search.ways
    ink, head, tail = position
    reached, seen = [head, head if tail < 0 else tail], bytearray(ink)
    for spot in reached:
        for other in ways[spot][:-1]:
            if not seen[other]:
                seen[other] = 1
                reached.append(other)
    # Coloured as a chessboard, each pair has one dark point and one light.
    dark = [spot for spot in reached[2:] if (spot // width + spot) & 2]
    if 2 * len(dark) != len(reached) - 2:
        return []
    partner: dict[int, int] = {}
    for spot in dark:
        if not _find_partner(search, ink, partner, spot):
            return []
    return [(search.point(spot), search.point(partner[spot])) for spot in dark]


def _find_partner(search: Search, ink: bytearray, partner: dict[int, int], single: int) -> bool:
    """Pair `single`, if need be by a chain of dark points that each change partner."""
    steps = (2, 2 * search.width)
    wanted_by: dict[int, int] = {}
    seekers = [single]
    for seeker in seekers:
        for light in search.ways[seeker][:-1]:
            if ink[light] or light in wanted_by or abs(light - seeker) not in steps:
                continue
            wanted_by[light] = seeker
            if light not in partner:
                while light >= 0:
                    dark = wanted_by[light]
                    left = partner.get(dark, -1)
                    partner[dark], partner[light] = light, dark
                    light = left
                return True
            seekers.append(partner[light])
    return False
