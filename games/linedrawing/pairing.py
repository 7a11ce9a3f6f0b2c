"""The trick that wins Line Drawing without looking ahead.

Suppose that the points still within reach can be split into pairs, side by side or one above the
other. Whichever point the opponent takes, its partner is free, and no diagonal can bar the way to
it. So there is always an answer, and it is the opponent who runs out.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.linedrawing.rules import Stroke
    from games.linedrawing.search import Position, Sketch


def pairs(sketch: Sketch, position: Position) -> list[Stroke]:
    """Such pairs for the points that are left, or an empty list."""
    width, ways = sketch.width, sketch.ways
    ink, head, tail = position
    reached, seen = [head, head if tail < 0 else tail], bytearray(ink)
    for spot in reached:
        for other in ways[spot]:
            if not seen[other]:
                seen[other] = 1
                reached.append(other)
    # Coloured as a chessboard, each pair has one dark point and one light.
    dark = [spot for spot in reached[2:] if (spot // width + spot) & 2]
    if 2 * len(dark) != len(reached) - 2:
        return []
    partner: dict[int, int] = {}
    for spot in dark:
        if not _find_partner(sketch, ink, partner, spot):
            return []
    return [(sketch.point(spot), sketch.point(partner[spot])) for spot in dark]


def _find_partner(sketch: Sketch, ink: bytearray, partner: dict[int, int], single: int) -> bool:
    """Pair `single`, if need be by a chain of dark points that each change partner."""
    steps = (2, 2 * sketch.width)
    wanted_by: dict[int, int] = {}
    seekers = [single]
    for seeker in seekers:
        for light in sketch.ways[seeker]:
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
