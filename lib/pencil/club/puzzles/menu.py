"""The puzzles' menu, the pad on which a number is typed, and the wait while a puzzle is made."""

from __future__ import annotations

from pencil.club.puzzles import DAILY_LEVEL, DIGITS, LAST
from pencil.club.puzzles.make import make
from pencil.club.puzzles.progress import (
    PAGE,
    STARRED,
    Attempt,
    SolvedPuzzles,
    is_day,
    load_attempt,
    place,
)
from pencil.club.puzzles.puzzle import SIZES
from pencil.club.puzzles.solving import Solving, teach, title
from pencil.core.table import LEVELS
from pencil.runtime import routes
from pencil.ui.keys import DX, START, A, B, step
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    BIG,
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    SEA,
    SILVER,
    SMALL,
    STAR,
    TICK,
    TOP,
    WHITE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App

_LEVEL, _MONTH = "puzzle level", "puzzle month"  # the keys of settings
_PROGRESS_Y = 81
_KEYS = "12345" + "<" + "67890" + TICK
_SHIP = (
    b"SSSSSSSSRRSSSSSSSS"
    b"SSSSSSSSRRSSSSSSSS"
    b"SSSSSDDDDDDDDSSSSS"
    b"SSSSSDHDHHDHDSSSSS"
    b"SSDDDDDDDDDDDDDDSS"
    b"SSSDDDDDDDDDDDDSSS"
    b"SSSSDDDDDDDDDDSSSS"
)
_SLICES = 8  # slices of puzzle making for each pass of the main loop


def begin(app: App, level: str = "", number: int = 0) -> None:
    """The puzzles' menu or, given a level, that level's puzzle of this number."""
    app.back = routes.place(routes.HOME, ".puzzles")
    PuzzleMenu(app).enter(level, number)


class PuzzleMenu(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.app = app
        self.level = int(app.store.get(_LEVEL, "0"))
        self._unfinished: Attempt | None = None
        self._next = 0

    def enter(self, level: str, number: int) -> None:
        app = self.app
        app.push(self)
        if level in LEVELS and 0 <= number <= LAST:
            self.level = LEVELS.index(level)
            self._open(number)
        elif level:
            app.ask("No such puzzle", f"They are easy, normal or hard, with up to {DIGITS} digits.")
        elif not app.store.get("taught puzzles"):
            teach(app)

    def draw(self) -> None:
        self._unfinished = unfinished = load_attempt(self.app.store)
        names = ["Continue " + _name(unfinished).replace(" puzzle", "")] if unfinished else []
        names += ["New puzzle", "Level", "Puzzle of the day", "Type a number", "How to play"]
        self.menu = RowMenu(self.screen, names, y=TOP + 1)
        self.menu.values[-4] = self._level_name()
        self.menu.draw()
        self._draw_progress()
        self.screen.heading("Fleet puzzles")
        self.screen.buttons("Choose", "Back")

    def _level_name(self) -> str:
        return f"{LEVELS[self.level]}, {SIZES[self.level]}x{SIZES[self.level]}"

    def tile(self, place: int) -> tuple[int, int]:
        """The top left of one of the page's puzzles."""
        return 4 + place % 8 * 19, _PROGRESS_Y + 10 + place // 8 * 13

    def _draw_progress(self) -> None:
        """Show the page with the next puzzle, the first that is neither solved nor begun."""
        screen, solved_puzzles = self.screen, SolvedPuzzles(self.app.store, self.level)
        self._next = solved_puzzles.following(0)
        if self._holds(self._unfinished, self._next):
            self._next = solved_puzzles.following(self._next)
        solved, stars = solved_puzzles.totals()
        page = place(self._next)[0]
        screen.text(5, _PROGRESS_Y, f"{solved} solved", PENCIL)
        screen.text(155, _PROGRESS_Y, f"{stars} {STAR}", ORANGE, AT_RIGHT)
        for i, state in enumerate(solved_puzzles.page(page)):
            (x, y), number = self.tile(i), (page - 1) * PAGE + 1 + i
            screen.box(x, y, 18, 12, BLUE if number == self._next else SILVER, WHITE)
            if state:
                sign, colour = (STAR, ORANGE) if state == STARRED else (TICK, GREEN)
                screen.text(x + 9, y + 2, sign, colour, AT_CENTRE)
            else:
                screen.text(x + 9, y + 4, str(number), GREY, AT_CENTRE, SMALL)

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.names[self.menu.row]
        if button == B:
            app.leave()
        elif row == "Level" and (DX[button] or button == A):
            self.level = (self.level + (DX[button] or 1)) % len(LEVELS)
            self.menu.set_value(self._level_name())
            self.screen.send()
            self.screen.fill(4, _PROGRESS_Y, 152, 9)
            self._draw_progress()
        elif button != A:
            self.menu.press(button)
        elif row == "New puzzle":
            self._open(self._next)
        elif row == "Puzzle of the day":
            app.push(NumberPad(app, -1, self._open_day, app.store.get(_MONTH)))
        elif row == "Type a number":
            app.push(NumberPad(app, self.level, self._open))
        elif row == "How to play":
            teach(app)
        elif self._unfinished:
            self._solve(self._unfinished)

    def _holds(self, unfinished: Attempt | None, number: int) -> bool:
        return bool(
            unfinished
            and unfinished.puzzle.geometry.level == self.level
            and unfinished.puzzle.number == number
        )

    def _open_day(self, number: int) -> None:
        self.app.store.set(_MONTH, str(number // 100))  # so that tomorrow takes two digits
        self.level = DAILY_LEVEL
        self._open(number)

    def _open(self, number: int) -> None:
        """Ask first, if that will cost the marks in another puzzle."""
        app, unfinished = self.app, load_attempt(self.app.store)

        def begin() -> None:
            app.push(Making(app, self.level, number, self._solve))

        if unfinished and self._holds(unfinished, number):
            self._solve(unfinished)
        elif unfinished and unfinished.begun:
            app.ask(
                "New puzzle?",
                f"Your marks in {_name(unfinished)} will be rubbed out.",
                "Yes",
                begin,
            )
        else:
            begin()

    def _solve(self, attempt: Attempt) -> None:
        app = self.app

        def onward() -> None:
            number = attempt.puzzle.number
            after = 0 if is_day(number) else number  # tomorrow's puzzle is left for tomorrow
            self._open(SolvedPuzzles(app.store, self.level).following(after))

        self.level = attempt.puzzle.geometry.level
        app.store.set(_LEVEL, str(self.level))
        attempt.save(app.store)
        app.push(Solving(app, attempt, onward))


def _name(attempt: Attempt) -> str:
    return title(attempt.puzzle.geometry.level, attempt.puzzle.number).lower()


class NumberPad(Scene):
    """It asks for a number of that `level`, or with -1 for today's date."""

    def __init__(self, app: App, level: int, done: Callable[[int], None], typed: str = "") -> None:
        super().__init__(app)
        self._level, self._done, self.wants_date = level, done, level < 0
        self.keys, self.at, self.typed = _KEYS, 0, typed

    def _corner(self, key: int) -> tuple[int, int]:
        return 15 + key % 6 * 22, 66 + key // 6 * 20

    def draw(self) -> None:
        screen = self.screen
        text = "Year, month, day: 20300704" if self.wants_date else "Friends get the same puzzle"
        screen.text(80, 19, text, PENCIL, AT_CENTRE)
        for key, sign in enumerate(_KEYS):
            x, y = self._corner(key)
            screen.box(x, y, 20, 18, SILVER, WHITE)
            screen.text(x + 10, y + 5, sign, GREEN if sign == TICK else PENCIL, AT_CENTRE)
        self._draw_typed()
        self._update_bars()

    def _draw_typed(self) -> None:
        self.screen.box(25, 34, 110, 24, SILVER, WHITE)
        self.screen.text(80, 39, self.typed, BLUE, AT_CENTRE, BIG)

    def _update_bars(self) -> None:
        which = f"Which {LEVELS[self._level]} puzzle?"
        self.screen.heading("What is the date today?" if self.wants_date else which)
        self.screen.buttons("Type", "Undo" if self.typed else "Back", start="Done")
        x, y = self._corner(self.at)
        self.screen.cursor(x, y, 20, 18)

    def press(self, button: int) -> None:
        key = {A: _KEYS[self.at], B: "<", START: TICK}.get(button, "")
        typed, refusal = self.typed, ""
        self.at = step(self.at, button, 2, 6)
        if button == B and not typed:
            self.close()
        elif key == TICK and self.wants_date and not is_day(int(typed or "0")):
            refusal = "that is not a date"
        elif key == TICK and typed:
            self.close()
            self._done(int(typed))
        elif key == TICK:
            refusal = "type a number first"
        elif key == "<":
            self.typed = typed[:-1]
        elif key and len(typed) == DIGITS:
            refusal = f"no more than {DIGITS} digits"
        else:
            self.typed += key
        if self.typed != typed:
            self._draw_typed()
        self._update_bars()
        if refusal:
            self.host.refuse(refusal)


class Making(Scene):
    """A ship sails by while the puzzle is made. B cancels, leaving any unfinished one alone."""

    busy = True

    def __init__(self, app: App, level: int, number: int, done: Callable[[Attempt], None]) -> None:
        super().__init__(app)
        self._work, self._done, self._title = make(level, number), done, title(level, number)
        self._ticks = 0

    def draw(self) -> None:
        screen = self.screen
        screen.heading(self._title)
        screen.buttons(b="Back")
        screen.text(80, 44, "Hiding the fleet...", PENCIL, AT_CENTRE)
        screen.box(9, 62, 142, 14, INK, SEA)
        self._draw_ship()

    def _draw_ship(self) -> None:
        """It goes to and fro, and rubs out its own wake."""
        self.screen.sprite(10 + 2 * abs((self._ticks + 61) % 122 - 61), 65, 18, _SHIP)

    def press(self, button: int) -> None:
        if button == B:
            self.close()

    def tick(self) -> None:
        try:
            for _ in range(_SLICES):
                next(self._work)
        except StopIteration as stop:
            self.close()
            self._done(Attempt(stop.value))
            return
        self._ticks += 1
        self._draw_ship()
