"""Line Drawing in play: the points, the line so far, and where it may go next."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.ui.board import Board
from pencil.ui.keys import SELECT, A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import GREEN, GREY, INK, PENCIL, SEAT_COLOURS, SIGN_LEFT, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.linedrawing.rules import Stroke
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen


# The points on the screen, and the line between them.

# How a point may look, 7 pixels each way. All have one outline, so each covers any other.
FREE = b"..HHH...HHHHH.HHMMMHHHHMMMHHHHMMMHH.HHHHH...HHH.."
OPEN = b"..GGG...GYYYG.GYYYYYGGYYYYYGGYYYYYG.GYYYG...GGG.."
USED = b"..KKK...KKKKK.KKKKKKKKKKKKKKKKKKKKK.KKKKK...KKK.."
END = b"..KKK...KKKKK.KKHHHKKKKHHHKKKKHHHKK.KKKKK...KKK.."
STUCK = b"..RRR...RRRRR.RRHRHRRRRRHRRRRRHRHRR.RRRRR...RRR.."


def pencil_line(screen: Screen, x: int, y: int, dx: int, dy: int, seat: int) -> None:
    """Seat 1 draws a solid line, and seat 2 a hollow one."""
    screen.line(x, y, x + dx, y + dy, SEAT_COLOURS[seat - 1], 3)
    if seat == 2:
        screen.line(x, y, x + dx, y + dy, WHITE)


class Points(Board):
    """A board with a point in the middle of each square, and no ruled lines."""

    def wipe(self, top: int, left: int, bottom: int, right: int) -> None:
        """Blank the whole sheet; a part of it is never wiped alone."""
        cell = self.cell
        self.screen.box(self.x, self.y, right * cell + 1, bottom * cell + 1, INK, WHITE)

    def centre(self, square: int) -> tuple[int, int]:
        cell, columns = self.cell, self.grid.columns
        return (
            self.x + square % columns * cell + cell // 2,
            self.y + square // columns * cell + cell // 2,
        )

    def go(self, square: int) -> None:
        self.at = square
        x, y = self.centre(square)
        self.screen.cursor(x - 6, y - 6, 13, 13)

    def point(self, point: int, look: bytes) -> None:
        x, y = self.centre(point)
        self.screen.sprite(x - 3, y - 3, 7, look)

    def stroke(self, stroke: Stroke, seat: int, quarters: int = 4) -> None:
        """Draw the first `quarters` of a stroke. Its points must be drawn again afterwards."""
        (x, y), (to_x, to_y) = self.centre(stroke[0]), self.centre(stroke[1])
        dx, dy = (to_x - x) // 4 * quarters, (to_y - y) // 4 * quarters
        pencil_line(self.screen, x, y, dx, dy, seat)

    def thread(self, stroke: Stroke, colour: int) -> None:
        """A thin line that stops short of its points, and so can be rubbed out in white."""
        (x, y), (to_x, to_y) = self.centre(stroke[0]), self.centre(stroke[1])
        dx, dy = 4 * (to_x - x) // self.cell, 4 * (to_y - y) // self.cell
        self.screen.line(x + dx, y + dy, to_x - dx, to_y - dy, colour)


_PANEL = 108
# What a hint says, for each value of `bot.Plan.reason`.
_REASONS = (
    "This leaves them stuck!",
    "The rest make pairs: you win",
    "This wins, if you keep it up",
    "No danger in sight here",
    "Hard to win. Try this trap",
)


class View(Sheet):
    def start(self) -> None:
        cell = 96 // self.game.size & ~3  # a stroke is drawn in quarters
        self._points = Points(self.screen, self.game.grid, 9, 20, cell)
        self._from = -1  # where the next stroke starts; -1 until a first point is chosen
        self._preview: Stroke | None = None
        self._pairs: list[Stroke] = []  # the pairs of points that a hint shows
        self._open: list[int] = []
        self._follow_line()

    def _follow_line(self) -> None:
        """Put the pencil and the cursor on the end of the line."""
        game = self.game
        self._drawn, self._pairs = len(game.strokes), []
        # Until a person has drawn, B is left free to take back the choice of a first point.
        self.UNDO = self._drawn > self.table.given_moves and self._drawn >= self.seat
        if game.strokes:
            self._from = self._points.at = (game.starts() or game.ends)[0]

    def draft(self) -> list[int]:
        return [self._from, self._points.at]

    def restore(self, draft: list[int]) -> None:
        self._from, self._points.at = draft

    def draw(self) -> None:
        game, points, screen = self.game, self._points, self.screen
        if self._drawn != len(game.strokes):
            self._follow_line()
        points.draw()
        for i, stroke in enumerate(game.strokes):
            points.stroke(stroke, 1 + i % 2)
        for point, used in enumerate(game.used):
            points.point(point, USED if used else FREE)
        self._preview, self._open = None, []
        self._draw_choices()
        for seat in (1, 2):
            screen.text(_PANEL, 24 * seat - 3, self.who(seat), SEAT_COLOURS[seat - 1])
            pencil_line(screen, _PANEL, 24 * seat + 9, 28, 0, seat)
        self._draw_turn()
        self._draw_pairs(GREEN)

    def _draw_choices(self) -> None:
        """Mark the ends of the line, and the points that it may reach."""
        game, points = self.game, self._points
        for point in self._open:
            points.point(point, USED if game.used[point] else FREE)
        self._open = []
        for end in game.ends or ([self._from] if self._from >= 0 else []):
            reachable = game.reachable(end)
            points.point(end, END if reachable else STUCK)
            for point in reachable:
                points.point(point, OPEN)
            self._open += reachable + [end]

    def _draw_turn(self) -> None:
        screen, turn = self.screen, self.game.turn
        for seat in (1, 2):
            screen.fill(_PANEL + 32, 24 * seat + 6, 5, 9)
        if turn:
            screen.text(_PANEL + 32, 24 * turn + 6, SIGN_LEFT, PENCIL)
        screen.fill(_PANEL, 69, 160 - _PANEL, 9)
        screen.text(_PANEL, 69, f"Lines: {len(self.game.strokes)}", GREY)

    def _draw_pairs(self, colour: int) -> None:
        for pair in self._pairs:
            self._points.thread(pair, colour)
        self.screen.fill(_PANEL, 86, 160 - _PANEL, 30)
        if self._pairs and colour != WHITE:
            for i, line in enumerate(("Reply with", "the other", "of a pair.")):
                self.screen.text(_PANEL, 86 + 10 * i, line, colour)

    def _aim(self, point: int) -> None:
        """Move the cursor, and show the stroke that A would draw."""
        game = self.game
        self._rub_out_preview()
        self._points.go(point)
        if self._from >= 0:
            for end in [self._from] + game.ends:
                if point == end or point in game.reachable(end):
                    self._from = end
                    if point != end:
                        self._preview = (end, point)
                        self._points.thread(self._preview, SEAT_COLOURS[self.seat - 1])
                    break

    def _rub_out_preview(self) -> None:
        preview, points = self._preview, self._points
        if preview:
            self._preview = None
            points.thread(preview, WHITE)
            if crossed := self.game.across(*preview):
                points.stroke(crossed, 1 + self.game.strokes.index(crossed) % 2)
                points.point(crossed[0], USED)
                points.point(crossed[1], USED)
                self._draw_choices()

    def begin_turn(self) -> None:
        self._aim(self._points.at)

    def prompt(self) -> str:
        if self._from >= 0:
            return super().prompt()
        return "Start anywhere" if self.who(self.seat) == "You" else self.who(self.seat) + " starts"

    def corner(self) -> str:
        return self.game.grid.name(self._points.at) if self.active else ""

    def keys(self) -> tuple[str, str, str]:
        if self._from < 0:
            return "Start here", "", ""
        back = "Undo" if self.UNDO else "" if self.game.strokes else "Back"
        return "Draw", back, "Swap" if len(self.game.ends) > 1 else ""

    def press(self, button: int) -> None:
        game, points = self.game, self._points
        if not self.active:
            return
        if button == A and self._from >= 0:
            if points.at == self._from:
                raise Refused("move to a yellow point")
            self.play(game.name((self._from, points.at)))
        elif button == A or (button == B and not game.strokes):
            self._set_first(points.at if button == A else -1)
        elif button == SELECT and len(game.ends) > 1:
            self._from = sum(game.ends) - self._from
            self._aim(points.at if points.at in game.reachable(self._from) else self._from)
        else:
            points.press(button)
            self._aim(points.at)

    def _set_first(self, point: int) -> None:
        self.cue("ok")
        self._rub_out_preview()
        self._draw_pairs(WHITE)
        self._from, self._pairs = point, []
        self._draw_choices()

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        game, points = self.game, self._points
        stroke = game.read(move)
        self.said = f"{self.who(seat)}: {move}"
        self.screen.hide_cursor()
        self.host.effects.play(
            0x0040FF if seat == 1 else 0xFF1000, "q1m1q1" if seat == 1 else "j1f1j1"
        )
        yield 0
        self._rub_out_preview()
        self._draw_pairs(WHITE)
        for quarters in (1, 2, 3, 4):
            yield 40
            points.stroke(stroke, seat, quarters)
            points.point(stroke[0], USED)
        self._follow_line()
        self._draw_choices()
        self._draw_turn()
        yield 350

    def suggest(self, text: str) -> Slices[None]:
        stroke = self.game.read(text)
        plan = self.reason
        self._rub_out_preview()
        self._draw_pairs(WHITE)
        self._from, self._pairs = stroke[0], plan.pairs
        self._draw_choices()
        self._aim(stroke[1])
        self._draw_pairs(GREEN)
        yield
        self.said = _REASONS[plan.reason]

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {move.replace('-', ' to ')}"

    def summary(self) -> str:
        game = self.game
        if game.starts():
            return ""
        return f"{self.who(3 - game.winners[0])} got stuck after {len(game.strokes)} lines."
