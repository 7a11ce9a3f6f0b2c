"""The line that hard drives with vector steering, when it has the track to itself.

The quickest way through one bend can depend on another that is twenty moves off. So the whole race
is planned on the grid.
"""

from __future__ import annotations

from array import array

from games.racing.rules import MOST_MOVES
from games.racing.vector_bot import REST, Beam

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from games.racing.track import Track
    from pencil.core.table import Slices

_WIDTH = 200  # places followed
_DIGITS = 9  # a route's changes of speed are a number in base 9; so many fit a small integer


def line(track: Track, pages: list[bytearray]) -> Slices[bytearray]:
    """The trail that a car leaves up to its last move; only its start if none was found."""
    # Long lists are made once and keep their room, since a well-used heap has few large gaps.
    places, ways = [track.starts[0] << 11 | REST] * _WIDTH, [1] * _WIDTH
    del places[1:], ways[1:]
    beam = Beam(track, pages, (places, ways), _WIDTH, MOST_MOVES)
    # By place: its speed; its route's latest digits; and which of `chains` has the earlier ones.
    speeds, latest, links = array("H", [REST] * _WIDTH), [0] * _WIDTH, bytes(_WIDTH)
    chains: list[tuple[Any, ...]] = [()]
    for made in range(MOST_MOVES):
        if home := (yield from beam.advance()):
            return _trail(track, (chains[links[home >> 9]], latest[home >> 9]), made)
        if not places:
            break
        yield
        unit, links = 9 ** (made % _DIGITS), bytes([links[way >> 9] for way in ways])
        for index, way in enumerate(ways):  # which has room for the digits, while they are mixed
            change = (places[index] & 2047) - speeds[way >> 9] + 33
            ways[index] = latest[way >> 9] + (3 * (change >> 5) + (change & 31)) * unit
        yield
        for index, place in enumerate(places):
            speeds[index], latest[index], ways[index] = place & 2047, ways[index], 1
        if made % _DIGITS == _DIGITS - 1:
            chains = [(chains[link], latest[index]) for index, link in enumerate(links)]
            links = bytes(range(len(links)))
            for index in links:
                latest[index] = 0
        elif made % _DIGITS == 2:  # by now most routes have died out
            chains = [chain if bytes((link,)) in links else () for link, chain in enumerate(chains)]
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
