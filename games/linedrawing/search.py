"""Looks ahead in Line Drawing, in little memory and without recursion.

A `Sketch` is the sheet at twice its scale, so that the middle of a stroke has a spot of its own,
halfway between the spots of its ends. Two diagonals cross exactly when they share their middle, so
a stroke is legal when its far end and its middle are both free of ink.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.linedrawing.rules import Rules, Stroke
    from pencil.core.table import Slices

    # The ink on each spot, the end just reached, and the other end (-1 if that may not grow).
    Position = tuple[bytearray, int, int]

_SLICE = 80  # strokes tried between yields


class Sketch:
    """Good for every position of one match, once `prepare` has run."""

    def __init__(self, game: Rules) -> None:
        size = game.size
        self.game = game
        self.width = 2 * size
        self.spots = bytes(p // size * 4 * size + p % size * 2 for p in range(size * size))
        self.ways = [b""] * (self.spots[-1] + 1)  # by spot: the spots of its neighbours
        self.blot = 0 if game.crossing else 1  # the ink that a stroke leaves on its middle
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
            self.ways[spots[point]] = bytes(rank & 255 for rank in ranked)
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
            for to in self.ways[end] if end >= 0 else b"":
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
        # `untried` holds the strokes from `head`. Those from `spare`, the tail, come after them.
        spare, untried = tail, iter(ways[head])
        stack: list[tuple[int, int, int, Iterator[int], int]] = []
        tried, pause = self.tried, self.tried + _SLICE
        while True:
            for to in untried:
                if not (ink[to] or ink[(head + to) >> 1]):
                    tried += 1
                    stack.append((head, tail, spare, untried, to))
                    ink[to] = 1
                    ink[(head + to) >> 1] = blot
                    head = to
                    if len(stack) < depth:
                        spare = tail
                        untried = iter(ways[to])
                    else:
                        spare = -1
                        untried = iter(b"")
                    break
            else:
                if spare >= 0:
                    head, tail, spare, untried = tail, head, -1, iter(ways[tail])
                    continue
                # The player to move has lost. So the last stroke wins, and the one before it was a
                # mistake: rub out both, and try another in its place.
                if len(stack) < 2:
                    self.tried = tried
                    return not stack
                head, tail, spare, untried, to = stack.pop()
                ink[to] = ink[(head + to) >> 1] = 0
                head, tail, spare, untried, to = stack.pop()
                ink[to] = ink[(head + to) >> 1] = 0
                if tried >= pause:
                    if tried >= limit:
                        self.tried = tried
                        return None
                    pause = tried + _SLICE
                    yield
