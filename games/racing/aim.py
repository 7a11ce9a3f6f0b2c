"""Choosing a move: the squares that a car can go to, and a preview of the chosen one."""

from __future__ import annotations

from games.racing.track import ACROSS, CRASH, DOWN
from games.racing.window import CELL, WRECK
from pencil.ui.keys import DX, DY
from pencil.ui.theme import ORANGE, PENCIL, RED, SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.rules import Rules
    from games.racing.window import Window

_BLANK = b"......."
RING = _BLANK + b"..###.." + b".#YYY#." * 3 + b"..###.." + _BLANK
DOT = _BLANK * 2 + b"..###.." * 3 + _BLANK * 2
_CROSS = _BLANK * 2 + b"..#.#.....#.....#.#.." + _BLANK * 2
_TARGET = b"#######" * 2 + b"##YYY##" * 3 + b"#######" * 2
_BRAKE = b"...#......#.....#.#....#.#...#...#..#...#.#######"


class Aim:
    """The turn of the car with that `index`. It starts out going on as it was."""

    def __init__(self, window: Window, game: Rules, index: int) -> None:
        self._window, self._game, self._index = window, game, index
        self.car = car = game.cars[index]
        self.choose(car.heading, car.speed if car.moves > 1 else car.moves + 1)
        self.braking = False  # whether the preview goes on to show where the car could slow down

    def choose(self, heading: int, length: int) -> None:
        """Find `answer`, and the `end`: where the move stops, or its last square on the sheet."""
        self.heading, self.length = heading, length
        x, y, self.answer = self._game.outcome(self.car, heading, length)
        if not (0 <= x < self._game.track.columns and 0 <= y < self._game.track.rows):
            x, y = x - ACROSS[heading], y - DOWN[heading]
        self.end = x, y

    def press(self, button: int) -> None:
        """Go to the nearest move that lies that way."""
        dx, dy, move = DX[button], DY[button], (self.heading, self.length)
        # Measured along the way that was pressed, and across it.
        ahead = (ACROSS[move[0]] * dx + DOWN[move[0]] * dy) * move[1]
        aside = (ACROSS[move[0]] * dy + DOWN[move[0]] * dx) * move[1]
        nearest, lengths = 9999, self.car.lengths()
        for heading in self._game.headings(self.car):
            along = ACROSS[heading] * dx + DOWN[heading] * dy
            across = ACROSS[heading] * dy + DOWN[heading] * dx
            for length in lengths:
                gain = along * length - ahead
                if gain > 0 and (far := gain + 2 * abs(across * length - aside)) < nearest:
                    nearest, move = far, (heading, length)
        self.choose(*move)

    def draw_choices(self) -> None:
        """A ring where the car can land, and a cross where a move would crash."""
        game, car, lengths = self._game, self.car, self.car.lengths()
        others, stamp = game.others(car), self._window.stamp
        for heading in game.headings(car):
            steps, answer = game.track.drive(car.x, car.y, heading, lengths[-1], others)
            for length in lengths:
                x, y = car.x + ACROSS[heading] * length, car.y + DOWN[heading] * length
                if length < steps or not answer:
                    stamp(x, y, RING, PENCIL)
                elif answer != CRASH:
                    stamp(x + ACROSS[heading] * (steps - length), game.track.rows - 1, RING, PENCIL)
                elif game.track.is_road(x, y) and y * game.track.stride + x not in others:
                    stamp(x, y, _CROSS, RED)

    def preview(self) -> None:
        window, car, (x, y) = self._window, self.car, self.end
        across, down = ACROSS[self.heading], DOWN[self.heading]
        colour = RED if self.answer == CRASH else SEAT_COLOURS[self._index]
        window.unmark()
        window.mark(x, y, WRECK if self.answer == CRASH else _TARGET, colour)
        steps = max(abs(x - car.x), abs(y - car.y))
        for step in range(1, steps, (steps + 2) // 4 or 1):  # a few dots show the way
            window.mark(car.x + across * step, car.y + down * step, DOT, colour)
        # A crash comes before the square that was aimed at, so the cursor points that out.
        aimed = car.x + across * self.length, car.y + down * self.length
        window.screen.hide_cursor()
        if self.answer == CRASH and window.shows(*aimed):
            window.screen.cursor(*window.corner(*aimed), CELL, CELL)
        for length in range(self.length - 1 if self.braking and not self.answer else 0, 0, -1):
            x, y = x + across * length, y + down * length
            window.mark(x, y, _BRAKE, ORANGE)
