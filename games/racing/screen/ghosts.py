"""The ghosts of a race: where each person's best one had got to after as many moves."""

from __future__ import annotations

from binascii import unhexlify

from games.racing.track.viewport import CELL
from pencil.ui.theme import AT_RIGHT, PENCIL, SEAT_COLOURS, SMALL, VIOLET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Car
    from games.racing.track.viewport import Overview, Viewport
    from pencil.ui.screen import Screen

_GHOST = b".#####.#HHHHH##HKHKH##HHHHH##HHHHH##H#H#H###.#.##"


class Ghosts:
    """`kept` has the trail of each seat that has one, as `replays.recall` left it."""

    def __init__(self, screen: Screen, cars: list[Car], kept: dict[str, str]) -> None:
        self._screen, self._cars = screen, cars
        self._trails = sorted([(int(seat) - 1, unhexlify(kept[seat])) for seat in kept])

    def __len__(self) -> int:
        return len(self._trails)

    def moves(self, ghost: int) -> int:
        """How many it takes to finish. Ghosts count from 0, in the order of their seats."""
        return len(self._trails[ghost][1]) // 2 - 1

    def _places(self) -> list[tuple[int, int, int]]:
        """Of those that no car hides: x, y and colour."""
        taken, found = [(car.x, car.y) for car in self._cars], []
        for index, trail in self._trails:
            at = min(2 * self._cars[index].moves, len(trail) - 2)
            if (trail[at], trail[at + 1]) not in taken:
                found.append((trail[at], trail[at + 1], SEAT_COLOURS[index]))
        return found

    def draw(self, viewport: Viewport) -> None:
        for x, y, colour in self._places():
            viewport.stamp(x, y, _GHOST, colour)

    def draw_on(self, overview: Overview) -> None:
        for x, y, _ in self._places():
            x, y = overview.at(x, y)
            self._screen.box(x - 1, y - 1, 3, 3, VIOLET)

    def draw_list(self, x: int, y: int, pitch: int) -> None:
        """A row for each, with the moves that it takes."""
        for row, (index, _) in enumerate(self._trails):
            self._screen.stamp(x, y + row * pitch, CELL, _GHOST, SEAT_COLOURS[index])
            moves = f"in {self.moves(row)}"
            self._screen.text(159, y + row * pitch + 1, moves, PENCIL, AT_RIGHT, SMALL)
