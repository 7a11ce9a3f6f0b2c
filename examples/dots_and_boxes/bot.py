"""Easy takes any box. Normal also gives away as few as it can. Hard plays for control.

Late in a match every line opens a chain or a loop of boxes, and whoever takes them all must open
the next. The double-cross avoids that: leave the last two of a chain, or four of a loop, and the
other player must open the next instead. Hard searches to learn whether that is worth the price.

A position here is a copy of `Rules.lacks`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng
    from pencil.core.table import Slices

    from .rules import Rules

    # The boxes that a line gives away; the line; how many of them a double-cross would leave,
    # or 0 if there can be none; and the position once all are taken.
    Offer = tuple[int, int, int, bytes]

_FEW = 8  # hard searches once there are no more safe lines than this
_EFFORT = 6000  # bytes of positions that a search may keep, which bounds its time too


def move(game: Rules, seat: int, secret: None, level: str, rng: Rng) -> Slices[str]:
    position = bytes(game.lacks)
    safe = _safe(game, position)
    yield
    ready = [box for box in range(0, len(position), 2) if position[box] == 1]
    searching = level == "hard" and len(safe) <= _FEW
    if ready and searching:
        line = yield from _take_or_leave(game, ready)
    elif ready:
        line = ready[0] + _way_out(game, position, ready[0])
    elif level == "easy":
        line = rng.choice([line for line in game.lines if position[line]])
    elif searching:
        _, line = yield from _search(game, position)
    elif safe:
        line = rng.choice(safe)
    else:
        _, line, _, _ = (yield from _offers(game, position))[0]
    return game.spell(line)


def _safe(game: Rules, position: bytes) -> list[int]:
    """The lines that are no box's third side, nor its fourth."""
    safe = []
    for line in game.lines:
        if position[line]:
            one, other = game.beside(line)
            if not (0 < position[one] < 3 or 0 < position[other] < 3):
                safe.append(line)
    return safe


def _way_out(game: Rules, position: bytes | bytearray, box: int) -> int:
    """The step from a box to a side that it lacks."""
    for step in (-1, 1, -game.span):
        if position[box + step]:
            return step
    return game.span


def _take(game: Rules, position: bytearray, box: int, lines: list[int], boxes: list[int]) -> None:
    """Take a box if it is ready, and all that it leads to. Note the lines and the boxes."""
    while position[box] == 1:
        step = _way_out(game, position, box)
        position[box] = position[box + step] = 0
        lines.append(box + step)
        boxes.append(box)
        box += 2 * step
        if position[box]:
            position[box] -= 1
            if not position[box]:  # one line has closed two boxes, as at the end of a loop
                boxes.append(box)


def _offers(game: Rules, position: bytes) -> Slices[list[Offer]]:
    """The safe lines, or else one way to open each chain and loop, with the cheapest first."""
    offers = []
    seen: list[int] = []
    for line in _safe(game, position) or game.lines:
        if not position[line] or line in seen:
            continue
        yield
        after, lines = bytearray(position), [line]
        boxes: list[int] = []
        after[line] = 0
        sides = [box for box in game.beside(line) if after[box]]
        for box in sides:
            after[box] -= 1
        for box in sides:
            _take(game, after, box, lines, boxes)
        count = len(boxes)
        if sum(position[box] for box in boxes) == 2 * count:  # no fork, so these lines are alike
            seen += lines
        price = 0 if count < 3 else 4 if len(lines) == count else 2
        # Two boxes are opened between them, which allows no double-cross.
        offers.append((count, sum(boxes) // 2 if count == 2 else line, price, bytes(after)))
    return sorted(offers)


def _take_or_leave(game: Rules, ready: list[int]) -> Slices[int]:
    """Take boxes until only the chance of a double-cross is left, and then weigh it."""
    chances = []
    for box in ready:
        after = bytearray(game.lacks)
        lines: list[int] = []
        boxes: list[int] = []
        _take(game, after, box, lines, boxes)
        if (len(boxes), len(lines)) not in ((2, 2), (4, 3)):  # the end of a chain, or of a loop
            return lines[0]
        chances.append((len(boxes), lines, bytes(after)))
        yield
    price, lines, rest = max(chances)
    if len(ready) > price // 2:  # there is another chance, and no dearer: a loop has two ends
        return lines[0]
    gain, _ = yield from _search(game, rest)
    return lines[1] if price + gain < 0 else lines[0]


def _search(game: Rules, start: bytes) -> Slices[tuple[int, int]]:
    """The boxes that the player to move will gain on the other, and the line to draw.

    Once its effort is spent, it tries only the cheapest offer in each position.
    """
    gains: dict[bytes, int] = {}
    offers = yield from _offers(game, start)
    stack = [(start, offers)]
    while stack:
        yield
        position, offers = stack[-1]
        waiting = [offer[3] for offer in offers if offer[3] not in gains]
        if waiting and (len(gains) * len(start) < _EFFORT or offers[0][3] not in gains):
            offers = yield from _offers(game, waiting[0])
            stack.append((waiting[0], offers))
            continue
        best = (0, 0)
        for count, line, price, after in offers:
            if after in gains:
                loss = count + gains[after]  # they take all, and must move
                if price:
                    loss = max(loss, count - 2 * price - gains[after])  # or they double-cross
                if not best[1] or -loss > best[0]:
                    best = (-loss, line)
        gains[position] = best[0]
        stack.pop()
    return best
