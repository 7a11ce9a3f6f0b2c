"""Setting up a tournament: its format, its game, and the people and bots who enter."""

from __future__ import annotations

from games import PRACTICE_GAME
from pencil.club import tournament
from pencil.club.tournament_schedule import FEWEST, MIX, MOST, Schedule
from pencil.core import catalog
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, PERSON, SEEDS
from pencil.runtime import routes
from pencil.store import players
from pencil.ui.keys import DX, SELECT, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, capital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App

_DRAFT = "tournament draft"  # a setting: the entries, until the tournament starts
_START, _PLAYERS, _FORMAT, _GAME = "Start", "Players", "Format", "Game"
_LIST, _CLASS = "Word list", "Enter the whole class"
_KINDS = (PERSON,) + LEVELS


def begin(app: App, row: int = 0) -> None:
    last = tournament.load(app.store)
    app.back = routes.place(routes.TOURNAMENT) if last else routes.place(routes.HOME, ".tournament")
    app.push(Entries(app, last, row))


class Entries(Scene):
    def __init__(self, app: App, last: Schedule | None, row: int) -> None:
        super().__init__(app)
        self.app = app
        self._unfinished = bool(last and last.next())
        text = app.store.get(_DRAFT)
        draft = Schedule.read(text) if text else last
        draft = draft or Schedule(players.seated(app.store, 4), False, MIX, 0)
        self._knockout, self._game, self._list = draft.knockout, draft.game, draft.word_list
        # Each entrant's kind, and their name if they are a person who has one.
        self._kinds = [players.bot_level(name) or PERSON for name in draft.names]
        self._people = ["" if players.is_reserved(name) else name for name in draft.names]
        self._rows = [_START, _PLAYERS, _FORMAT, _GAME]  # those above the entrants
        self._rows += [_LIST] * (PRACTICE_GAME not in catalog.left_out)
        self._rows += [_CLASS] * bool(players.roster_file())
        self.menu = RowMenu(self.screen, [])
        self.menu.row = row
        self._at_first = self._schedule(0).write()

    def _names(self) -> list[str]:
        names = []
        for at, kind in enumerate(self._kinds):
            if kind == PERSON:
                names.append(self._people[at] or f"Player {at + 1}")
            else:
                before = self._kinds[:at].count(kind)
                names.append(capital(kind) + " bot" + (f" {before + 1}" if before else ""))
        return names

    def _schedule(self, seed: int) -> Schedule:
        return Schedule(self._names(), self._knockout, self._game, seed, self._list)

    def save_work(self) -> None:
        """Names are slow to type, so they outlast a slip onto B."""
        if (text := self._schedule(0).write()) != self._at_first:
            self.app.store.set(_DRAFT, text)

    def _value(self, row: str) -> str:
        if row == _LIST and self._list:
            from pencil.text.files import title_of

            return title_of(self._list)
        return {
            _PLAYERS: str(len(self._kinds)),
            _FORMAT: "knockout" if self._knockout else "all play all",
            _GAME: catalog.title(self._game) if self._game else "a mix",
            _LIST: "everyday",
        }.get(row, "")

    def draw(self) -> None:
        menu, fit = self.menu, self.screen.font.fit_name
        entrants = [f"{at}. {fit(name, 70)}" for at, name in enumerate(self._names(), 1)]
        menu.names = self._rows + entrants
        menu.values = [self._value(row) for row in self._rows] + self._kinds
        menu.row = min(menu.row, len(menu.names) - 1)
        menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        screen, at = self.screen, self.menu.row - len(self._rows)
        screen.heading("New tournament")
        if at >= 0:
            screen.buttons("Name" * (self._kinds[at] == PERSON), "Back", "Take out")
        elif self._rows[at] in (_PLAYERS, _FORMAT, _GAME):
            screen.buttons("", "Back", pad="Change")
        else:
            screen.buttons("Start" if self._rows[at] == _START else "Choose", "Back", pad="Move")

    def press(self, button: int) -> None:
        app, at = self.app, self.menu.row - len(self._rows)
        row = self._rows[at] if at < 0 else ""
        if button == B:
            app.leave()
        elif button == START or (button == A and row == _START):
            if self._unfinished:
                text = "The unfinished tournament is lost, with any match of it that is in play."
                app.ask("Start again?", text, "Start", self._start)
            else:
                self._start()
        elif self.menu.press(button):
            self._update_bars()
        elif at >= 0:
            self._change_entrant(at, button)
        elif row == _LIST and button != SELECT:
            self._pick_list()
        elif row == _CLASS and button == A:
            self._enter_class()
        elif DX[button] and row in (_PLAYERS, _FORMAT, _GAME):
            self._turn(row, DX[button])

    def _turn(self, row: str, step: int) -> None:
        if row == _PLAYERS:
            count = (len(self._kinds) + step - FEWEST) % (MOST - FEWEST + 1) + FEWEST
            self._kinds = (self._kinds + self._kinds[-1:] * MOST)[:count]
            self._people = (self._people + [""] * MOST)[:count]
            self.app.redraw()
            return
        if row == _FORMAT:
            self._knockout = not self._knockout
        else:
            games = [MIX] + catalog.names()
            at = games.index(self._game) if self._game in games else 0
            self._game = games[(at + step) % len(games)]
        self.menu.set_value(self._value(row))

    def _change_entrant(self, at: int, button: int) -> None:
        def named(name: str) -> None:
            self._people[at] = "" if players.is_reserved(name) else name

        if DX[button]:
            self._kinds[at] = _KINDS[(_KINDS.index(self._kinds[at]) + DX[button]) % len(_KINDS)]
            self.app.redraw()
        elif button == SELECT and len(self._kinds) == FEWEST:
            self.app.refuse(f"it takes at least {FEWEST} players")
        elif button == SELECT:
            del self._kinds[at], self._people[at]
            self.app.redraw()
        elif self._kinds[at] == PERSON:
            from pencil.menu.names import Picker

            others = self._people[:at] + self._people[at + 1 :]
            Picker(self.app, self._names()[at], others, named).open()

    def _pick_list(self) -> None:
        from pencil.menu.word_lists import Lists
        from pencil.words import EVERYDAY

        def done(file: str) -> None:
            self._list = "" if file == EVERYDAY else file
            self.app.open(routes.ENTRIES, self.menu.row)  # which unloads the reader of lists

        self.app.push(Lists(self.app, self._list or EVERYDAY, done, [EVERYDAY]))

    def _enter_class(self) -> None:
        """A class is too large for all to play all, so this also suggests a knockout."""
        self.app.hold_on()
        from pencil.menu.names import read_roster

        names, trouble = read_roster(self.app)
        if trouble:
            self.app.ask("The roster cannot be read", trouble)
            return
        if len(names) > MOST:
            self.app.ask("Too many", f"Only the first {MOST} of the class have been entered.")
        self._people = (names + [""] * FEWEST)[: min(max(len(names), FEWEST), MOST)]
        self._kinds = [PERSON if name else LEVELS[0] for name in self._people]
        self._knockout |= len(names) > 8
        self.app.redraw()

    def _start(self) -> None:
        schedule = self._schedule(self.app.random(4) % SEEDS)
        Rng(schedule.seed).shuffle(schedule.names)
        tournament.replace(self.app.store, schedule)
        self.app.store.set(_DRAFT, "")
        self._at_first = self._schedule(0).write()
        self.app.open(routes.TOURNAMENT)
