"""Before practising a list: who, what and how, and everybody's scores."""

from __future__ import annotations

import json

from games import PRACTICE_GAME
from pencil.core import catalog
from pencil.core.table import LEVELS, PERSON
from pencil.runtime import routes
from pencil.store import players, spelling
from pencil.ui.keys import DX, START, A, B
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREEN, INK, SILVER, STAR, WHITE
from pencil.words import lists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App
    from pencil.store import Store

_LIST_SETTING, _WAY_SETTING = "practice list", "practice way"
_OLD_SCORES = "practice "  # and a name: on the club's shelf, as earlier releases kept them
_PAGE = 8  # scores
_START, _NAME, _LIST, _HOW, _SCORES, _CODE = range(6)
# In the order of the ways in `practice.py`.
_WAYS = (
    ("look, cover, write", "See each word, cover it up, and write it from memory."),
    ("from the clue", "Write each word from its clue, without seeing it first."),
    (
        catalog.title(PRACTICE_GAME) + " warm-up",
        "Guess each word letter by letter. This is not scored.",
    ),
)


def scores(store: Store, pupil: str) -> list[list[str]]:
    """The list's name, the last and best scores, and its length; the latest first."""
    rows = [
        [lists.shown(run.file), str(run.last), str(run.best), str(run.count)]
        for run in spelling.runs(store, pupil)
        if run.passes
    ]
    name = _OLD_SCORES + pupil
    text = store.blob("club", name).decode() if name in store.blobs("club") else ""
    rows.reverse()
    return rows + [line.split("\t") for line in text.split("\n") if line]


def begin(
    app: App, chosen: dict[str, str] | None = None, named: bool = False, starting: bool = False
) -> None:
    """A link, a code or the pupil has `chosen` a list. If `named`, no name is asked for."""
    app.back = routes.place(routes.HOME, ".practice")
    store = app.store
    if chosen:
        store.set_together([(_LIST_SETTING, chosen["list"]), ("code", "")])
    old = json.loads(store.get(players.PRACTICE_RUN) or "[]")
    if old and lists.recall(store, old[1]["list"]):  # a missing list may yet be put back
        from pencil.club.practice_upgrade import upgrade

        file = upgrade(store)
        store.set(_LIST_SETTING, store.get(_LIST_SETTING) or file)
        if file:
            app.go(app.place)  # to unload the reader
            return
    menu = PracticeMenu(app, bool(chosen), named)
    app.push(menu)
    if starting:
        menu.start()


class PracticeMenu(Scene):
    def __init__(self, app: App, list_chosen: bool, name_chosen: bool) -> None:
        super().__init__(app)
        self.app = app
        self._file = lists.recall(app.store, app.store.get(_LIST_SETTING) or ".")
        self._way = int(app.store.get(_WAY_SETTING, "0"))
        # Whether these were settled at this visit, and are not just what the last pupil left.
        self._name_chosen, self._list_chosen = name_chosen, list_chosen
        self.menu = RowMenu(self.screen, ["Start", "Name", "List", "How", "Scores", "Code"])
        self.menu.arrows = False

    @property
    def _pupil(self) -> str:
        return players.seated(self.app.store, 1)[0]

    def draw(self) -> None:
        title = lists.shown(self._file) if self._file else "choose one"
        self.menu.values = ["", self._pupil, title, _WAYS[self._way][0], "", ""]
        self.menu.draw()
        self._describe()
        self.screen.heading("Practise these words" if self._list_chosen else "Practise a list")
        self.screen.buttons("Choose", "Back")

    def _describe(self) -> None:
        self.screen.box(4, 86, 152, 26, SILVER, WHITE)
        self.screen.prose(7, 90, 146, _WAYS[self._way][1], INK, AT_CENTRE)

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.row
        if button == B:
            app.leave()
        elif button == START or (button == A and row == _START):
            self.start()
        elif row == _HOW and (button == A or DX[button]):
            self._way = (self._way + (DX[button] or 1)) % len(_WAYS)
            app.store.set(_WAY_SETTING, str(self._way))
            self.menu.set_value(_WAYS[self._way][0])
            self.screen.send()
            self._describe()
        elif button != A:
            self.menu.press(button)
        elif row == _NAME:
            self._ask_name(False)
        elif row == _SCORES:
            app.push(PracticeScores(app, self._pupil))
        elif row == _CODE and self._file:
            self._show_code()
        else:
            self._ask_list(False)

    def _ask_name(self, starting: bool) -> None:
        self.app.hold_on()
        from pencil.menu.names import ask_name

        self._name_chosen = True
        ask_name(self.app, 1, 1, self.start if starting else None)

    def _ask_list(self, starting: bool) -> None:
        self.app.open(routes.PRACTICE_LIST, self._file, self._name_chosen, starting)

    def _take_list(self, file: str) -> None:
        self.app.store.set(_LIST_SETTING, file)
        self.app.open(routes.PRACTICE_DEAL, self._pupil, file, self._way)

    def start(self) -> None:
        """Ask whatever is not yet settled, coming back here after each answer."""
        app, file = self.app, self._file
        if not file:
            self._ask_list(True)
        elif not self._name_chosen:
            self._ask_name(True)
        elif not self._list_chosen and (own := self._left_unfinished()) not in ("", file):
            rows = [
                ("Go on with " + lists.shown(own), lambda: self._take_list(own)),
                ("Practise " + lists.shown(file), lambda: self._take_list(file)),
            ]
            app.push(Choice(app, self._pupil, rows))
        else:
            self._take_list(file)

    def _left_unfinished(self) -> str:
        """The file of the pupil's last list, if they are in the middle of it."""
        file = ""
        for run in spelling.runs(self.app.store, self._pupil):
            file = run.file if run.done else ""
        return file and lists.recall(self.app.store, file)

    def _show_code(self) -> None:
        self.app.hold_on()
        from pencil.core import codes

        kinds, chosen = [LEVELS[1], PERSON], {"list": self._file}
        if code := codes.spell(PRACTICE_GAME, kinds, chosen, 0, codes.WHOLE):
            self.app.ask(
                "Code", f"{code}\nIt opens this list on any badge that has the same words."
            )
        else:
            self.app.ask("Code", "This list has no code.")


class PracticeScores(Scene):
    """Each pupil's scores. Left and right go through the pupils, and any further pages."""

    def __init__(self, app: App, pupil: str) -> None:
        super().__init__(app)
        self.app = app
        old = [name for name in app.store.blobs("club") if name.startswith(_OLD_SCORES)]
        names = {name.split(" ", 1)[1] for name in old + app.store.blobs(spelling.SHELF)}
        self._pupils = sorted(names | {pupil})
        self._at, self._first = self._pupils.index(pupil), 0
        self._rows: list[list[str]] = []

    def draw(self) -> None:
        screen, pupil = self.screen, self._pupils[self._at]
        self._rows = scores(self.app.store, pupil)
        screen.heading(pupil, f"{self._at + 1}/{len(self._pupils)}")
        screen.buttons(b="Back", pad="More" * (len(self._pupils) > 1 or len(self._rows) > _PAGE))
        if not self._rows:
            screen.text(80, 58, "No list finished yet.", INK, AT_CENTRE)
        for i, (title, last, best, count) in enumerate(self._rows[self._first :][:_PAGE]):
            if not i:
                screen.text(106, 15, "Last", INK, AT_CENTRE)
                screen.text(143, 15, "Best", INK, AT_CENTRE)
            screen.text(5, 27 + 11 * i, screen.font.fit(title, 76, 5))
            screen.text(106, 27 + 11 * i, f"{last}/{count}", INK, AT_CENTRE)
            screen.text(143, 27 + 11 * i, best + STAR * (best == count), GREEN, AT_CENTRE)

    def press(self, button: int) -> None:
        if button in (B, START):
            self.close()
        elif step := DX[button]:
            self._first += step * _PAGE
            if not 0 <= self._first < len(self._rows):
                self._at, self._first = (self._at + step) % len(self._pupils), 0
            self.app.redraw()
