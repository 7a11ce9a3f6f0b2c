"""The first page of a review: each player's marks, where the slips fell, and the turning point."""

from __future__ import annotations

from pencil.coach import BEST, LUCKY, MISTAKE, ROOM, UNKNOWN, UNLUCKY, Analysis, coach_of
from pencil.coach.marks import INKS, LEAP, SIGNS, WORDS
from pencil.coach.why import Why
from pencil.runtime import routes
from pencil.ui.keys import DOWN, RIGHT, START, A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    BLUE,
    GREY,
    INK,
    PENCIL,
    SEAT_COLOURS,
    SIGN_DOWN,
    SILVER,
    SMALL,
    WHITE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from pencil.core.table import Slices, Table
    from pencil.runtime.app import App
    from pencil.runtime.routes import Place

# The x of each mark's count. The last is for all the moves that have none of those marks.
_COLUMNS, _OTHER = (0, 58, 78, 97, 122, 149), MISTAKE + 1
_MOST_ROWS = 3
_LEFT, _WIDTH, _AXIS = 5, 150, 78  # of the time line


def begin(
    app: App, table: Table, back: Place, analysis: Analysis | None = None, asked: int = 0
) -> None:
    """The report, under the reason for move `asked` if that is given."""
    app.back = back
    if not table.match.moves:
        app.turn_back("Review", "no moves were made")
    elif coach := coach_of(table.name):
        analysis = analysis or Analysis(table.match, ROOM // 2 if table.link else ROOM)
        analysis.skip(table.given_moves)
        analysis.set_coach(coach)
        report = Report(app, table, analysis)
        app.push(report)
        if asked:
            app.push(Why(report, asked, True))
    else:
        app.open(routes.STEPS, table, back, None, 0)


class Report(Scene):
    """The moves are marked in the background while this page shows."""

    def __init__(self, app: App, table: Table, analysis: Analysis) -> None:
        super().__init__(app)
        self.app = app
        self.table, self.analysis = table, analysis
        self._people = people = table.people()
        self._others = [seat for seat in range(1, len(table.kinds) + 1) if seat not in people]
        self.busy = analysis.done < table.match.moves
        self._summed_up = not self.busy  # whether all the people's moves have been marked
        self._rows: list[int] = []  # the seats that have a row, the people first
        self._counts: dict[int, list[int]] = {}  # of each mark, by those seats
        self._turning = 0
        self._marking: Iterable[None] = self._mark()

    def who(self, seat: int) -> str:
        name = "You" if self._people == [seat] else self.table.names[seat - 1]
        return self.screen.font.fit_name(name, 48)

    def save_work(self) -> None:
        self.analysis.set_coach(None)

    def _mark(self) -> Slices[None]:
        """The people's moves come first, so that they need not wait for the bots'."""
        analysis, percent = self.analysis, 0
        for seats in (self._people, self._others):
            for marked in analysis.work(seats) if seats else ():
                if marked:
                    self._add_mark(marked[0])
                if percent != analysis.percent():
                    percent = analysis.percent()
                    self._draw_progress()
                yield
            if analysis.laborious:
                analysis.skip(self.table.match.moves)
            self._summed_up |= bool(seats)
            self.app.redraw()

    def _add_mark(self, number: int) -> None:
        """Show a mark as soon as it is made."""
        seat, mark = self.analysis.seats[number], self._column(number)
        if seat not in self._counts:
            if len(self._counts) < _MOST_ROWS:
                self.app.redraw()
        elif not self.app.stale:
            self._counts[seat][mark] += 1
            self._draw_bar(number)
            self.screen.send()
            self.screen.fill(_COLUMNS[mark] - 9, self._row_top(seat), 19, 7)
            self._draw_count(seat, mark)
            self.screen.send()

    def _column(self, number: int) -> int:
        return min(self.analysis.mark(number) or _OTHER, _OTHER)

    def _row_top(self, seat: int) -> int:
        return 32 + 10 * self._rows.index(seat)

    def _draw_count(self, seat: int, mark: int) -> None:
        count = str(self._counts[seat][mark])
        self.screen.text(_COLUMNS[mark], self._row_top(seat), count, PENCIL, AT_CENTRE)

    def _x(self, number: int) -> int:
        return _LEFT + 3 + (_WIDTH - 7) * number // self.table.match.moves

    def _draw_bar(self, number: int) -> None:
        """The first player's moves go above the time line, the others' below. Slips are tall."""
        seat, loss = self.analysis.seats[number], self.analysis.losses[number]
        high, width = 4 + loss // 20 if loss else 1, 3 if self.table.match.moves < 50 else 2
        y = _AXIS - 1 - high if seat == self._rows[0] else _AXIS + 4
        self.screen.fill(self._x(number) - 1, y, width, high, INKS[self._column(number)])

    def tick(self) -> None:
        if self.busy:
            for _ in self._marking:
                return
            self._marking, self.busy = (), False

    def step(self, number: int) -> None:
        self.app.open(routes.STEPS, self.table, self.app.back, self.analysis, number)

    def press(self, button: int) -> None:
        if button in (B, START):
            self.app.leave()
        elif button in (RIGHT, DOWN):
            self.step(1 if button == RIGHT else LEAP)
        elif button == A and self._turning:
            self.app.push(Why(self, self._turning, False))

    def _draw_progress(self) -> None:
        analysis, moves = self.analysis, self.table.match.moves
        percent = analysis.percent() if analysis.done < moves else 100
        if percent:
            self.screen.fill(_LEFT, _AXIS, _WIDTH * percent // 100, 3, BLUE)
        self.screen.heading(
            f"Looking... {percent}%" if percent < 100 else "The coach says", f"0/{moves}"
        )

    def draw(self) -> None:
        screen, analysis, moves = self.screen, self.analysis, self.table.match.moves
        turning = self._turning = analysis.turning_point(self._people) if self._summed_up else 0
        screen.buttons("Show me" if turning else "", "Back", pad="Step")
        for mark in range(BEST, _OTHER + 1):
            word = "other" if mark == _OTHER else WORDS[mark]
            screen.text(_COLUMNS[mark], 14, SIGNS[mark], INKS[mark], AT_CENTRE)
            screen.text(_COLUMNS[mark], 23, word, GREY, AT_CENTRE, SMALL)
        # A seat that made no move, such as the one that only sets a word, gets no row.
        seats = [seat for seat in self._people + self._others if bytes((seat,)) in analysis.seats]
        self._rows, lucks = seats[:_MOST_ROWS], [0, 0, 0]
        self._counts = {seat: [0] * len(_COLUMNS) for seat in self._rows}
        screen.box(_LEFT - 2, _AXIS - 16, _WIDTH + 4, 30, SILVER, WHITE)
        screen.fill(_LEFT, _AXIS, _WIDTH, 3, SILVER)
        self._draw_progress()
        for number, seat in enumerate(analysis.seats):
            if seat in self._counts:
                self._counts[seat][self._column(number)] += 1
                lucks[analysis.luck(number)] += seat == seats[0] and self._summed_up
                self._draw_bar(number)
        if turning:
            screen.text(self._x(turning), _AXIS - 16, SIGN_DOWN, PENCIL, AT_CENTRE)
        for seat in self._rows:
            name = screen.font.fit(self.who(seat), 46, 1)
            screen.text(3, self._row_top(seat), name, SEAT_COLOURS[seat - 1])
            for mark in range(BEST, _OTHER + 1):
                self._draw_count(seat, mark)
        if turning:
            what = "Turning point" if analysis.decided(turning) else "Biggest slip"
            text = f"{what}: move {turning}"
        elif analysis.done < moves:
            text = "Marking the moves..."
        elif any(analysis.mark(number) == UNKNOWN for number in range(1, moves + 1)):
            text = "Some are too hard for me to tell"
        else:
            text = "No slips that I can see!"
        screen.text(80, 95, text, INK, AT_CENTRE)
        if lucks[LUCKY] or lucks[UNLUCKY]:
            text = f"{self.who(seats[0])}: {lucks[LUCKY]} lucky, {lucks[UNLUCKY]} unlucky"
            screen.text(80, 106, text, GREY, AT_CENTRE)
