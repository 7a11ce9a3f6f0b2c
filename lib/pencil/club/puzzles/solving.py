"""The screen on which a puzzle is solved."""

from __future__ import annotations

from pencil.club.puzzles.board import PuzzleBoard, draw_fleet
from pencil.club.puzzles.hints import hint
from pencil.club.puzzles.progress import SolvedPuzzles
from pencil.club.puzzles.puzzle import squares
from pencil.core.game import Refused
from pencil.core.table import LEVELS, run
from pencil.ui.keys import DX, DY, SELECT, START, A, B, step
from pencil.ui.rows import Choice
from pencil.ui.scene import Scene, capital
from pencil.ui.theme import (
    AT_CENTRE,
    BIG,
    BOTTOM,
    GREEN,
    GREY,
    HEIGHT,
    INK,
    ORANGE,
    PENCIL,
    STAR,
    TICK,
    TOP,
    WHITE,
    WIDTH,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.club.puzzles.hints import Hint
    from pencil.club.puzzles.progress import Attempt
    from pencil.runtime.app import App

HINT_WIDTH = 54
_CELLS = (15, 11, 9)  # by level
_X, _Y, _WIDTH, _HEIGHT = 103, TOP, 57, BOTTOM - TOP  # of the panel beside the sea


def title(level: int, number: int) -> str:
    return f"{capital(LEVELS[level])} puzzle {number}"


def teach(app: App) -> None:
    from pencil.club.puzzles.lesson import PAGES
    from pencil.menu.lesson import Lesson

    app.push(Lesson(app, "puzzles", None, PAGES))


class Solving(Scene):
    """`onward` is called for the next puzzle, once this one is solved and the scene has closed."""

    def __init__(self, app: App, attempt: Attempt, onward: Callable[[], None]) -> None:
        super().__init__(app)
        self.app = app
        self.attempt, self._onward = attempt, onward
        self.geometry = geometry = attempt.puzzle.geometry
        self.view = PuzzleBoard(self.screen, attempt, 1, 14, _CELLS[geometry.level])
        self.at = 0  # the cursor, on a grid that takes in the counts
        self.hint: Hint | None = None
        self._found: list[int] = []

    def draw(self) -> None:
        # Filling the whole bitmap is far quicker than a part.
        self.screen.fill(0, 0, WIDTH, HEIGHT, WHITE)
        self._light(self.hint)
        self.view.draw()
        self._draw_panel()
        self._update_bars()

    def _line(self) -> int:
        """The line whose count the cursor is on, or -1."""
        size = self.geometry.size
        row, column = divmod(self.at, size + 1)
        return row if column == size else size + column if row == size else -1

    def _update_bars(self) -> None:
        screen, attempt, line = self.screen, self.attempt, self._line()
        screen.heading(title(self.geometry.level, attempt.puzzle.number))
        if attempt.solved:
            screen.buttons("Next puzzle", "Back")
        elif self.hint:
            screen.buttons("Do it for me", "Got it")
        else:
            screen.buttons("Ship", "Undo", "Water", "Menu")
        if attempt.solved or self.hint:
            screen.hide_cursor()
        elif line >= 0:
            screen.cursor(*self.view.count_box(line))
        else:
            x, y = self.view.corner(self._square())
            screen.cursor(x - 1, y - 1, self.view.board.cell + 1, self.view.board.cell + 1)

    def _square(self) -> int:
        return self.at + self.geometry.down + 1

    def _draw_panel(self) -> None:
        screen, attempt, middle = self.screen, self.attempt, _X + _WIDTH // 2
        if self.hint:
            screen.prose(_X + 2, _Y + 3, HINT_WIDTH, self.hint.words)
        elif attempt.solved:
            hinted = attempt.hinted
            screen.text(middle, 22, "Solved!", GREEN, AT_CENTRE)
            sign, colour = (TICK, GREEN) if hinted else (STAR, ORANGE)
            screen.text(middle, 38, sign, colour, AT_CENTRE, BIG)
            text = "Do one with no hints to earn a star." if hinted else "All by yourself!"
            screen.prose(_X + 1, 62, _WIDTH - 2, text, PENCIL, AT_CENTRE)
        else:
            screen.text(_X + 3, _Y + 3, "Find these", INK)
            self._draw_fleet(True)
            screen.prose(_X + 3, 84, _WIDTH - 3, "Water on a number fills its line", GREY)

    def _draw_fleet(self, fresh: bool = False) -> None:
        geometry, attempt = self.geometry, self.attempt
        found = sorted(geometry.lengths(geometry.whole(attempt.ships, attempt.unknown)))
        if fresh or found != self._found:
            self._found = found
            if not fresh:
                self.screen.fill(_X, _Y + 15, _WIDTH, 48, WHITE)
            draw_fleet(self.screen, _X + 3, _Y + 17, geometry.fleet, found)

    def _light(self, shown: Hint | None) -> None:
        view, attempt = self.view, self.attempt
        self.hint, view.lit, view.because, view.line = shown, 0, 0, -1
        if shown:
            view.lit = shown.ships ^ attempt.ships | shown.water ^ attempt.water
            view.because, view.line = shown.because, shown.line
            self.at = squares(view.lit)[0] - self.geometry.down - 1

    def _drop_hint(self) -> None:
        view, lit = self.view, self.view.lit | self.view.because
        self._light(None)
        self.screen.fill(_X, _Y, _WIDTH, _HEIGHT, WHITE)
        self._draw_panel()
        self.screen.send()
        view.draw_squares(lit)
        self.screen.send()
        view.draw_counts()

    def press(self, button: int) -> None:
        attempt, size, shown = self.attempt, self.geometry.size, self.hint
        if attempt.solved:
            if button in (A, B, START):
                self.close()
            if button == A:
                self._onward()
            return
        if button == START:
            self._menu()
        elif shown:
            self._drop_hint()
            if button == A:
                self._mark(shown.ships, shown.water)
        elif DX[button] or DY[button]:
            self.at = step(self.at, button, size + 1, size + 1)
            if self.at == size * (size + 2):  # the corner between the counts
                self.at = step(self.at, button, size + 1, size + 1)
        self._update_bars()
        try:
            if not shown and button in (A, SELECT):
                self._pencil(button == A)
            elif not shown and button == B:
                self._undo()
        except Refused as reason:
            self.app.refuse(str(reason))

    def _pencil(self, ship: bool) -> None:
        """Mark the cursor's square, or rub out that very mark. On a count, mark its whole line."""
        attempt, line = self.attempt, self._line()
        if line >= 0:
            mask = self.geometry.lines[line] & attempt.unknown
            if not mask:
                raise Refused("that line is filled in")
        else:
            mask = 1 << self._square()
            if mask & attempt.puzzle.shown:
                raise Refused("that square is given")
        if ship:
            self._mark(attempt.ships ^ mask, attempt.water & ~mask)
        else:
            self._mark(attempt.ships & ~mask, attempt.water ^ mask)

    def _mark(self, ships: int, water: int) -> None:
        attempt = self.attempt
        before = attempt.ships, attempt.water
        attempt.mark(ships, water)
        self._changed(*before)

    def _undo(self) -> None:
        before = self.attempt.ships, self.attempt.water
        if not self.attempt.undo():
            raise Refused("nothing to undo")
        self._changed(*before)

    def _changed(self, ships: int, water: int) -> None:
        """Save and redraw after a change. `ships` and `water` are the marks from before it."""
        app, attempt, geometry = self.app, self.attempt, self.geometry
        if attempt.solved:
            attempt.water = geometry.all ^ attempt.ships
            app.effects.cue("win")
            app.redraw()
            try:
                SolvedPuzzles(app.store, geometry.level).enter(
                    attempt.puzzle.number, not attempt.hinted
                )
            except Refused as reason:
                app.ask("Not written down", str(reason))
        attempt.save(app.store)
        if attempt.solved:
            return
        app.effects.cue("pencil")
        changed = ships ^ attempt.ships | water ^ attempt.water
        self.view.draw_squares(changed | geometry.sides(changed) & attempt.ships)
        self.screen.send()
        self.view.draw_counts()
        self._draw_fleet()
        if len(squares(attempt.ships)) == sum(geometry.fleet) and ships != attempt.ships:
            self.screen.heading("Not quite. Look again!")

    def _menu(self) -> None:
        app = self.app

        def closing(action: Callable[[], None]) -> Callable[[], None]:
            def close_and_act() -> None:
                menu.close()
                action()

            return close_and_act

        rows = [
            ("Hint" if self.attempt.hinted else "Hint (then no star)", closing(self._think)),
            ("How to play", closing(lambda: teach(app))),
            ("Start again", closing(self._start_again)),
            ("Settings", closing(self._settings)),
            ("Quit" if app.store.trouble else "Save and quit", closing(self.close)),
        ]
        menu = Choice(app, "Fleet puzzle", rows)
        self.hint = None
        app.push(menu)

    def _settings(self) -> None:
        from pencil.menu.settings import Settings

        self.app.push(Settings(self.app))

    def _think(self) -> None:
        self.hint = run(hint(self.attempt))
        self.attempt.hinted = True
        self.attempt.save(self.app.store)

    def _start_again(self) -> None:
        if self.attempt.begun:
            self.app.ask("Start again?", "Your marks will be rubbed out.", "Yes", self._rub_out)

    def _rub_out(self) -> None:
        self.attempt.mark(*self.attempt.bare)
        self.attempt.save(self.app.store)
