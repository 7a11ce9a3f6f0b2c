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

_COLUMNS = (0, 66, 89, 112, 141)  # the x of each mark's count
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
        self._marked = [] if self.busy else people + self._others  # seats, the people first
        self._turning = 0
        self._marking: Iterable[None] = self._mark()

    def who(self, seat: int) -> str:
        return "You" if self._people == [seat] else self.table.names[seat - 1]

    def save_work(self) -> None:
        self.analysis.set_coach(None)

    def _mark(self) -> Slices[None]:
        """The people's moves come first, so that they need not wait for the bots'."""
        analysis, percent = self.analysis, 0
        for seats in (self._people, self._others):
            for _ in analysis.work(seats) if seats else ():
                if percent != analysis.percent():
                    percent = analysis.percent()
                    self._draw_progress()
                yield
            if analysis.laborious:
                analysis.skip(self.table.match.moves)
            self._marked += seats
            self.app.redraw()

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
        seats = self._marked
        turning = self._turning = analysis.turning_point(self._people) if seats else 0
        screen.buttons("Show me" if turning else "", "Back", pad="Step")
        for mark in range(BEST, MISTAKE + 1):
            screen.text(_COLUMNS[mark], 14, SIGNS[mark], INKS[mark], AT_CENTRE)
            screen.text(_COLUMNS[mark], 23, WORDS[mark], GREY, AT_CENTRE, SMALL)
        # A seat that made no move, such as the one that only sets a word, gets no row.
        seats = [seat for seat in seats if bytes((seat,)) in analysis.seats]
        counts, lucks = {seat: [0] * len(SIGNS) for seat in seats[:_MOST_ROWS]}, [0, 0, 0]
        screen.box(_LEFT - 2, _AXIS - 16, _WIDTH + 4, 30, SILVER, WHITE)
        screen.fill(_LEFT, _AXIS, _WIDTH, 3, SILVER)
        self._draw_progress()
        for number, seat in enumerate(analysis.seats):
            x, loss = _LEFT + 3 + (_WIDTH - 7) * number // moves, analysis.losses[number]
            if seat in counts:
                counts[seat][analysis.mark(number)] += 1
                lucks[analysis.luck(number)] += seat == seats[0]
                if loss:  # the first player's bars go above the line, and the others' below
                    high = 2 + loss // 14
                    y = _AXIS - high if seat == seats[0] else _AXIS + 3
                    screen.fill(x - 1, y, 2 + (moves < 50), high, SEAT_COLOURS[seat - 1])
            if loss and number == turning:
                screen.text(x, _AXIS - 16, SIGN_DOWN, PENCIL, AT_CENTRE)
        for row, seat in enumerate(seats[:_MOST_ROWS]):
            screen.text(4, 32 + 10 * row, self.who(seat), SEAT_COLOURS[seat - 1])
            for mark in range(BEST, MISTAKE + 1):
                screen.text(
                    _COLUMNS[mark], 32 + 10 * row, str(counts[seat][mark]), PENCIL, AT_CENTRE
                )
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
