"""The line that hard drives with vector steering, when it has the track to itself.

The quickest way through one bend can depend on another that is twenty moves off. So the whole race
is planned on the grid.
"""

from __future__ import annotations

from games.racing.rules import MOST_MOVES
from games.racing.vector_bot import REST, Beam

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.racing.track import Track
    from pencil.core.table import Slices

_WIDTH = 240  # places followed
_DIGITS = 9  # a route's changes of speed are a number in base 9; so many fit a small integer


def line(track: Track, pages: list[bytearray]) -> Slices[bytearray]:
    """The trail that a car leaves up to its last move; only its start if none was found."""
    places, ways = [track.starts[0] << 11 | REST], [1]
    beam = Beam(track, pages, (places, ways), _WIDTH, MOST_MOVES)
    # By place: its route's latest digits, and a chain of the earlier ones, which routes share.
    latest, made = [0], 0
    chains: list[tuple[Any, ...]] = [()]
    while places and made < MOST_MOVES:
        before = places[:]
        if home := (yield from beam.advance()):
            return _trail(track, (chains[home >> 9], latest[home >> 9]), made)
        yield
        latest, chains = [latest[way >> 9] for way in ways], [chains[way >> 9] for way in ways]
        unit, made = 9 ** (made % _DIGITS), made + 1
        for index, way in enumerate(ways):
            change = (places[index] & 2047) - (before[way >> 9] & 2047) + 33
            latest[index] += (3 * (change >> 5) + (change & 31)) * unit
            if not made % _DIGITS:
                chains[index], latest[index] = (chains[index], latest[index]), 0
        yield
    return _trail(track, (), 0)


def _trail(track: Track, chain: tuple[Any, ...], moves: int) -> bytearray:
    numbers: list[int] = []
    while chain:
        chain, number = chain
        numbers.insert(0, number)
    trail, across, down = bytearray(track.place(track.starts[0])), 0, 0
    for move in range(moves):
        digit = numbers[move // _DIGITS] // 9 ** (move % _DIGITS) % 9
        across, down = across + digit % 3 - 1, down + digit // 3 - 1
        trail.extend(bytes((trail[-2] + across, trail[-1] + down)))
    return trail
