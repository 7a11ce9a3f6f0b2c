"""A solo race's par: the fewest moves in which a lone car can finish."""

from __future__ import annotations

from games.racing.rules import STEERINGS
from games.racing.track import NAMES, RANDOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from pencil.core.table import Slices

ROOM = 18_000  # bytes that the search may take; a solo race has about 22 KB free
# Unless steering is free, the whole search seldom fits. On a random track it costs no move to close
# the road so many moves behind the leaders; the tests hold that against the whole search.
_MEMORY = 4
# Of the built-in tracks, in the order of STEERINGS and then of NAMES.
_PARS = ((13, 14, 22, 23, 17, 33), (15, 17, 35, 31, 19, 52), (26, 28, 49, 44, 30, 78))


def par(game: Rules, room: int = ROOM) -> Slices[int]:
    """The par of a race for one car, or 0 if there is none or `room` is too little to be sure."""
    name = game.options["track"]
    if name in NAMES:
        return _PARS[STEERINGS.index(game.options["steering"])][NAMES.index(name)]
    from games.racing.search.exact import fewest_from_start

    closing = name == game.name and name.startswith(RANDOM) and (game.tight or game.vector)
    return (yield from fewest_from_start(game, room, _MEMORY if closing else 0))
