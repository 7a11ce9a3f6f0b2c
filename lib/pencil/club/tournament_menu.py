"""A tournament's screens: who enters, and then the table or the bracket."""

from __future__ import annotations

from pencil.club import tournament
from pencil.club.tournament_schedule import BYE, FEWEST, MIX, MOST, Schedule
from pencil.core import catalog
from pencil.core.rng import Rng
from pencil.core.table import PERSON, SEEDS
from pencil.runtime import routes
from pencil.store.matches import club_match
from pencil.store.players import seated
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, AT_RIGHT, BLUE, GREEN, GREY, INK, PENCIL, RULE, STAR, YELLOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App

_START, _PLAYERS, _FORMAT, _GAME, _NAMES = 0, 1, 2, 3, 4  # rows


def begin(app: App) -> None:
    app.back = routes.place(routes.CLUB, routes.TOURNAMENT)
    schedule = tournament.load(app.store)
    app.push(Standings(app, schedule) if schedule else Entries(app, None))


class Entries(Scene):
    """Setting up a tournament. The entrants have the names saved for this badge's players."""

    def __init__(self, app: App, last: Schedule | None) -> None:
        super().__init__(app)
        self.app = app
        self._last = last
        self._count = len(last.names) if last else 4
        self._knockout, self._game = (last.knockout, last.game) if last else (False, MIX)
        self.menu = RowMenu(self.screen, [])

    def _names(self) -> list[str]:
        return seated(self.app.store, self._count)

    def draw(self) -> None:
        menu, form = self.menu, "knockout" if self._knockout else "all play all"
        menu.names = ["Start", "Players", "Format", "Game"]
        menu.names += [f"{i + 1}. {name}" for i, name in enumerate(self._names())]
        game = catalog.title(self._game) if self._game else "a mix"
        menu.values = ["", str(self._count), form, game] + [""] * self._count
        menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        row = self.menu.row
        action = "Start" if row == _START else "Name" if row >= _NAMES else ""
        self.screen.heading("New tournament")
        self.screen.buttons(action, "Back", pad="Move" if action else "Change")

    def press(self, button: int) -> None:
        app, row, step = self.app, self.menu.row, DX[button]
        if button == B and self._last:
            app.open(routes.TOURNAMENT)
        elif button == B:
            app.leave()
        elif button == START or (button == A and row == _START):
            if self._last and self._last.next():
                text = "The unfinished tournament is lost, with any match of it that is in play."
                app.ask("Start again?", text, "Start", self._start)
            else:
                self._start()
        elif button == A and row >= _NAMES:
            from pencil.menu.names import ask_name

            ask_name(app, row - _NAMES + 1, self._count)
        elif step and _START < row < _NAMES:
            self._turn(row, step)
            app.redraw()
        elif self.menu.press(button):
            self._update_bars()

    def _turn(self, row: int, step: int) -> None:
        if row == _PLAYERS:
            self._count = (self._count + step - FEWEST) % (MOST - FEWEST + 1) + FEWEST
        elif row == _FORMAT:
            self._knockout = not self._knockout
        else:
            games = [MIX] + catalog.names()
            self._game = games[(games.index(self._game) + step) % len(games)]

    def _start(self) -> None:
        names, seed = self._names(), self.app.hardware.random(4) % SEEDS
        Rng(seed).shuffle(names)
        schedule = Schedule(names, self._knockout, self._game, seed)
        tournament.replace(self.app.store, schedule)
        self.give_way(Standings(self.app, schedule))


class Standings(Scene):
    def __init__(self, app: App, schedule: Schedule) -> None:
        super().__init__(app)
        self.app = app
        self._schedule, self._next = schedule, schedule.next()
        if not self._next:
            app.effects.cue("win")

    def draw(self) -> None:
        screen, schedule, fixture = self.screen, self._schedule, self._next
        draw = self._draw_bracket if schedule.knockout else self._draw_table
        draw(fixture[1:] if fixture else ())
        if fixture:
            number, a, b = fixture
            left = len(schedule.columns()) - 2 - number if schedule.knockout else 2
            stage = ("Final", "Semi-final")[left] if left < 2 else f"Round {number + 1}"
            screen.heading(f"{stage}: {catalog.title(schedule.game_of(number))}")
            label = "Swap roles" if schedule.leg else "Play again" if schedule.replaying else "Next"
            news = f"{label}: {schedule.names[a]} v {schedule.names[b]}"
        else:
            winners = schedule.champions()
            screen.heading("The tournament is over")
            news = f"{len(winners)} players" if len(winners) > 2 else " and ".join(winners)
            news = f"{STAR} {news} {'wins' if len(winners) == 1 else 'tie'}! {STAR}"
        screen.fill(0, 105, 160, 12, YELLOW)
        screen.text(80, 107, news, INK, AT_CENTRE)
        screen.buttons(
            "Play" if fixture else "", "Back", "New", pad="Last" if schedule.last else ""
        )

    def _draw_table(self, playing: tuple[int, ...]) -> None:
        screen, table = self.screen, self._schedule.table()
        pitch, edges = min(13, 80 // len(table)), (154, 76, 98, 121)
        for x, title in zip(edges, ("Points", "Won", "Tied", "Lost")):
            screen.text(x + 2 * (x > 150), 14, title, GREY, AT_RIGHT)
        screen.fill(3, 23, 154, 1, RULE)
        for row, line in enumerate(table):
            y, place = 25 + pitch * row, 1 + sum([other[0] > line[0] for other in table])
            name = screen.font.fit(self._schedule.names[line[4]], 50)
            screen.text(4, y, str(place), GREY)
            screen.text(12, y, name, BLUE if line[4] in playing else PENCIL)
            for x, count in zip(edges, line):
                screen.text(x, y, str(count), GREEN if x > 150 else PENCIL, AT_RIGHT)

    def _draw_bracket(self, playing: tuple[int, ...]) -> None:
        screen, columns = self.screen, self._schedule.columns()
        width = 158 // len(columns)
        for number, column in enumerate(columns):
            x, pitch = 2 + number * width, 88 // len(column)
            for row, player in enumerate(column):
                y = 19 + pitch // 2 + row * pitch  # of the line that the name stands on
                screen.fill(x, y, width, 1, GREY)
                if len(column) > 1 and row % 2:
                    screen.fill(x + width - 1, y - pitch, 1, pitch, GREY)
                if player is not None and player != BYE:
                    name = screen.font.fit(self._schedule.names[player], width - 2, 1)
                    due = player in playing and self._next and number == self._next[0]
                    screen.text(x + 1, y - 9, name, BLUE if due else PENCIL)

    def _play(self, fixture: tuple[int, int, int]) -> None:
        """The fixture's next match, or the one that was left unfinished."""
        app, schedule, match = self.app, self._schedule, tournament.next_match(self._schedule)
        game = schedule.game_of(fixture[0])
        names = [schedule.names[player] for player in fixture[1:]]
        if schedule.leg:
            names.reverse()
        onward = routes.place(routes.START, game, [PERSON, PERSON], names, {}, match)
        if not app.store.get("taught " + game):
            onward = routes.place(routes.LESSON, game, app.place, onward)
        if club_match(app.store, game) == match:
            app.open(routes.RESUME, game)
        else:
            app.replacing(game, "Play", lambda: app.go(onward))

    def press(self, button: int) -> None:
        if button == B:
            self.app.leave()
        elif button == SELECT:
            self.give_way(Entries(self.app, self._schedule))
        elif button in (A, START) and self._next:
            self._play(self._next)
        elif (DX[button] or DY[button]) and self._schedule.last:
            first, second = [self._schedule.names[player] for player in self._schedule.last[0]]
            lines = (f"{first} v {second}",) + self._schedule.verdict()
            self.app.ask("The last result", "\n".join(lines).strip())
