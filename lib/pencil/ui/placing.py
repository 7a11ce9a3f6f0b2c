"""The sheet on which a fleet is hidden: shuffled, or placed ship by ship."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.ui.board import draw_ship
from pencil.ui.keys import DX, DY, SELECT, A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import (
    AT_CENTRE,
    CROSS,
    GREEN,
    GREY,
    NORMAL,
    PENCIL,
    PINK,
    RED,
    SIGN_A,
    SMALL,
    TICK,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencil.core.table import Slices
    from pencil.ui.board import Board

# The ways that a ship may lie, as steps down and across.
_WAYS = ((0, 1), (1, 0), (1, 1), (1, -1))
# A shuffle that takes fewer slices than this is finished before the sea is drawn.
_QUICK_SHUFFLE = 24


class Placing(Sheet):
    """A ship is its squares in rising order; `ships[i]` is the one that `fleet[i]` describes.

    A subclass's `start` sets `board` and `fleet` before it calls this one.
    """

    PRIVATE = True
    DIAGONALS = False
    board: Board
    fleet: list[tuple[str, int]]  # each ship's name and length, in the order of placing

    def objection(self, ship: bytes, other: bytes) -> str:
        """Why two ships cannot both lie so, as a verb such as "touches"; or ""."""
        raise NotImplementedError

    def complete(self, rng: Rng) -> Slices[list[bytes] | None]:
        """`ships` and the rest of the fleet, or None if there is no room for the rest."""
        raise NotImplementedError

    def write(self) -> str:
        """The whole fleet as a secret."""
        raise NotImplementedError

    def start(self) -> None:
        self.ships: list[bytes] = []
        self._held = b""  # the ship that is being placed
        self._row = self._column = self._way = 0
        self._fault = ""
        self._panel: list[str] = []  # as last drawn
        self._own_work = False  # whether any of the ships was placed by hand
        self._place_rest()

    def draft(self) -> list[Any] | None:
        if self.work and not self.ships:
            return None  # it is being shuffled
        ships = [list(ship) for ship in self.ships]
        return [ships, self._own_work, self._row, self._column, self._way]

    def restore(self, draft: list[Any]) -> None:
        self.work = None
        ships, self._own_work, self._row, self._column, self._way = draft
        self.ships = [bytes(ship) for ship in ships]
        if len(ships) < len(self.fleet):
            self._hold()

    def own_work(self) -> bool:
        return self._own_work

    def _shuffle(self) -> None:
        self.ships, self._own_work = [], False
        self._place_rest()

    def _place_rest(self) -> None:
        """A roomy sea is filled at once, so that it is drawn once. A crowded one takes `work`."""
        self.work = work = self._completing()
        if len(list(zip(range(_QUICK_SHUFFLE), work))) < _QUICK_SHUFFLE:
            self.work = None

    def _completing(self) -> Slices[None]:
        ships = yield from self.complete(Rng(self.host.random(6)))
        if ships:
            self.ships, self._held = ships, b""
            self.host.redraw()
        else:
            self.said = "No room for the other ships"
            self.cue("no")

    def _hiding(self) -> Slices[None]:
        text = self.write()
        yield
        self.play(text)
        self._draw_held()  # the panel no longer offers A

    def hint(self) -> Slices[None]:
        """Shuffle the fleet. That is as good as a bot's choice, and needs no bot in memory."""
        self._shuffle()
        return self.work or (None for _ in ())

    def extras(self) -> list[tuple[str, Callable[[], None]]]:
        return [("Place the rest" if self._held else "Place by hand", self._switch)]

    def _switch(self) -> None:
        if not self.active:
            self.said = "Your fleet is already hidden"
        elif self._held:
            self._place_rest()
        else:
            self.instead(self._by_hand, self._own_work)

    def prompt(self) -> str:
        if self._held:
            return "Place your " + self.fleet[len(self.ships)][0]
        return self.whose(self.seat) + " fleet"

    def keys(self) -> tuple[str, str, str]:
        if not self.active:
            return "", "", ""
        if self._held:
            return "Put", "Undo" if self.ships else "Mix", "Turn"
        return ("OK", "Undo", "Mix") if self._own_work else ("OK", "By hand", "Mix")

    def draw(self) -> None:
        self._panel = []
        self.board.draw()
        for ship in self.ships:
            draw_ship(self.board, ship)
        self._draw_held()

    def _draw_held(self) -> None:
        board, held = self.board, self._held
        verb = name = ""
        for i, other in enumerate(self.ships if held else ()):
            if verb := self.objection(held, other):
                name = self.fleet[i][0]
                break
        self._fault = verb and f"that {verb} your {name}"
        lines = ["All hidden!", "", SIGN_A + " to play"] if self.active else []
        if held:
            lines = [CROSS + " No:", "it " + verb, name] if verb else [TICK + " Fits"]
            draw_ship(board, held, PINK if verb else YELLOW)
            (x1, y1), (x2, y2) = board.corner(held[0]), board.corner(held[-1])
            span = board.cell + 1
            self.screen.cursor(min(x1, x2) - 1, y1 - 1, abs(x2 - x1) + span, y2 - y1 + span)
        self._draw_panel([f"{len(self.ships)} of {len(self.fleet)}"] + lines)

    def _draw_panel(self, lines: list[str]) -> None:
        """Show how many ships are placed, and whether this one fits. It is too slow to repeat."""
        screen, board = self.screen, self.board
        if lines == self._panel:
            return
        self._panel = lines
        screen.send()
        left = board.x + board.grid.columns * board.cell + 2
        colour = RED if self._fault else GREEN if self._held else GREY
        screen.fill(left, 26, 160 - left, 52)
        for i, line in enumerate(lines):
            y, size = (26, 48, 58, 69)[i], SMALL if i == 3 and self._fault else NORMAL
            screen.text((left + 160) // 2, y, line, colour if i else PENCIL, AT_CENTRE, size)

    def begin_turn(self) -> None:
        self._draw_held()

    def _bounds(self, ship: bytes) -> tuple[int, int, int, int]:
        columns = self.board.grid.columns
        first, last = ship[0] % columns, ship[-1] % columns
        return ship[0] // columns, min(first, last), ship[-1] // columns + 1, max(first, last) + 1

    def _rub_out(self, ship: bytes) -> None:
        top, left, bottom, right = self._bounds(ship)
        self.board.wipe(top, left, bottom, right)
        for other in self.ships:
            above, before, below, after = self._bounds(other)
            if above < bottom and top < below and before < right and left < after:
                draw_ship(self.board, other)

    def _show_next(self) -> None:
        if self._held:
            self._rub_out(self._held)
        self._hold()
        self._draw_held()

    def _hold(self) -> None:
        """Hold the next ship at the cursor, pushed back onto the sea if it would stick out."""
        grid, (down, across) = self.board.grid, _WAYS[self._way]
        reach = self.fleet[len(self.ships)][1] - 1
        self._row = max(0, min(self._row, grid.rows - 1 - down * reach))
        self._column = max(
            reach * (across < 0), min(self._column, grid.columns - 1 - reach * (across > 0))
        )
        first, stride = self._row * grid.columns + self._column, down * grid.columns + across
        self._held = bytes([first + i * stride for i in range(reach + 1)])

    def _by_hand(self) -> None:
        self.ships, self._own_work, self.work = [], False, None
        self._row = self._column = self._way = 0
        self._hold()
        self.host.redraw()

    def _take_back(self) -> None:
        ship, columns = self.ships.pop(), self.board.grid.columns
        self._own_work = bool(self.ships)
        self._rub_out(ship)
        self._row, self._column = ship[0] // columns, ship[0] % columns
        if len(ship) > 1:
            self._way = (1, columns, columns + 1, columns - 1).index(ship[1] - ship[0])
        self._show_next()

    def press(self, button: int) -> None:
        if self.work or not self.active:
            return
        if not self._held:
            if button == A:
                self.cue("ok")
                self.work = self._hiding()
            elif button == SELECT:
                self.instead(self._shuffle, self._own_work)
            elif button == B and self._own_work:
                self._take_back()
            elif button == B:
                self._by_hand()
        elif button == A:
            self._put()
        elif button == B:
            if self.ships:
                self._take_back()
            else:
                self._shuffle()
        else:
            if button == SELECT:
                self._way = (self._way + 1) % (4 if self.DIAGONALS else 2)
            self._row += DY[button]
            self._column += DX[button]
            self._show_next()

    def _put(self) -> None:
        if self._fault:
            raise Refused(self._fault)
        self.cue("pencil")
        ship, self._held = self._held, b""
        self.ships.append(ship)
        self._own_work = True
        draw_ship(self.board, ship)
        if len(self.ships) < len(self.fleet):
            self._show_next()
        else:
            self.screen.hide_cursor()
            self._draw_held()
