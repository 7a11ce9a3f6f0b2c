"""Choosing a name: one from the roster, one that the badge knows, or a new one."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.store import players
from pencil.ui.keys import DX, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, sentence
from pencil.ui.theme import INK, RULE, SIGN_LEFT, SIGN_RIGHT, TOP, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App

_SOMEBODY_NEW, _RENAME, _FIRST_NAME = "Somebody new", "Change my name", "Type my name"
_NO_NAME = "No name"
_TAKEN = "that name is taken"
_PAGE = 8  # rows


def _unnamed(name: str) -> bool:
    return name.startswith("Player ")


def ask_name(app: App, person: int, people: int, then: Callable[[], None] | None = None) -> None:
    """Let the first, second... person at this badge take a name that none of the `people` has."""
    SeatPicker(app, person, people, then).open()


def read_roster(app: App) -> tuple[list[str], str]:
    """The names of the class, if the drive has a roster, or else what is wrong with that file."""
    if not (file := players.roster_file()):
        return [], ""
    app.hold_on()
    from pencil.store import roster

    try:
        return roster.read(file), ""
    except Refused as reason:
        return [], sentence(str(reason))


class _Pages(RowMenu):
    """A name keeps its place on its page, so that a pupil finds it there each time."""

    def _first_for(self, row: int) -> int:
        return row - row % _PAGE

    def _draw_scroll_bar(self) -> None:
        """The heading has the page's number instead."""


class Picker(Scene):
    """Names to choose from in place of `name`. `done` is given one that the `others` lack."""

    def __init__(self, app: App, name: str, others: list[str], done: Callable[[str], None]) -> None:
        super().__init__(app)
        self.app = app
        self.name, self.others, self._done = name, others, done
        self.roster, self._trouble = read_roster(app)
        self.known = players.everyone(app.store)
        known = [name for name in self.known if name not in self.roster]
        rows = self.roster + known + self.actions() if self.roster else self.actions() + known
        self.menu = _Pages(self.screen, rows, y=TOP + 16)
        self.menu.row = rows.index(name) if name in self.roster else 0

    def actions(self) -> list[str]:
        """The rows that are not names."""
        return [_SOMEBODY_NEW]

    def open(self) -> None:
        """Until somebody has a name, there is nobody to pick, so go straight to the keyboard."""
        if all(map(_unnamed, self.roster + self.known + [self.name])):
            self.choose(self.menu.names[0])
        else:
            self.app.push(self)
        if self._trouble:
            self.app.ask("The roster cannot be read", self._trouble)

    def draw(self) -> None:
        self.screen.fill(4, TOP + 13, WIDTH - 8, 1, RULE)
        self.menu.draw()
        self._update_bars()

    def describe(self, row: str) -> str:
        if row == _SOMEBODY_NEW:
            return "Start with no scores or stars."
        return "They are playing already." if row in self.others else f"Play as {row}."

    def _update_bars(self) -> None:
        screen, menu, pages = self.screen, self.menu, (len(self.menu.names) + _PAGE - 1) // _PAGE
        screen.fill(0, TOP, WIDTH, 13)
        screen.text(7, TOP + 3, self.describe(menu.names[menu.row]), INK)
        page = f"{SIGN_LEFT} {menu.row // _PAGE + 1}/{pages} {SIGN_RIGHT}"
        screen.heading("Who are you?", page if pages > 1 else self.name)
        screen.buttons("Choose", "Back")

    def press(self, button: int) -> None:
        menu = self.menu
        if button in (B, START):
            self.close()
        elif button == A:
            self.choose(menu.names[menu.row])
        elif DX[button] and len(menu.names) > _PAGE:
            pages = (len(menu.names) + _PAGE - 1) // _PAGE
            menu.row = (menu.row // _PAGE + DX[button]) % pages * _PAGE
            self.app.redraw()
        elif menu.press(button):
            self.screen.send()
            self._update_bars()

    def choose(self, row: str) -> None:
        if row == _SOMEBODY_NEW:
            self.type(self.accept)
        elif row in self.others:
            self.app.refuse(_TAKEN)
        else:
            self.accept(row)

    def type(self, done: Callable[[str], None], text: str = "") -> None:
        from pencil.ui.name_entry import NameEntry

        def check(typed: str) -> None:
            # The keyboard chooses the capitals itself, so it cannot tell Mckay from McKay.
            same = [name for name in self.roster + self.known if name.lower() == typed.lower()]
            name = (same + [typed])[0]
            rows = (_SOMEBODY_NEW, _RENAME, _FIRST_NAME, _NO_NAME)
            if name in self.others or name in rows or players.is_reserved(name):
                raise Refused(_TAKEN)
            done(name)

        self.app.push(NameEntry(self.app, check, text))

    def accept(self, name: str) -> None:
        if self in self.app.scenes:
            self.close()
        self._done(name)


class SeatPicker(Picker):
    """For a seat at this badge, whose person may also take their scores to another name."""

    def __init__(self, app: App, person: int, people: int, then: Callable[[], None] | None) -> None:
        self._person, self._then = person, then
        others = players.seated(app.store, people)
        super().__init__(app, others.pop(person - 1), others, self._sit)

    def actions(self) -> list[str]:
        if _unnamed(self.name):
            return [_FIRST_NAME] + [_SOMEBODY_NEW] * (self.name in self.known)
        # The next pupil must not take the last one's work by changing the name.
        return [_SOMEBODY_NEW] + [_RENAME] * (self.name not in self.roster) + [_NO_NAME]

    def describe(self, row: str) -> str:
        if row in (_RENAME, _FIRST_NAME):
            return "You keep your scores and stars."
        if row == _NO_NAME:
            return f"Play as Player {self._person}."
        if _unnamed(row) and row != self.name and row not in self.others:
            return "Was that you? Take the scores."
        return super().describe(row)

    def choose(self, row: str) -> None:
        if row == _FIRST_NAME:
            self.type(self._typed_own)
        elif row == _RENAME:
            self.type(self._typed_own, self.name)
        elif row == _NO_NAME:
            self.accept(f"Player {self._person}")
        elif _unnamed(row) and row != self.name and row not in self.others:
            self._ask_to_merge(row, self.name)
        else:
            super().choose(row)

    def _typed_own(self, name: str) -> None:
        """The person in the seat stays, and what they have follows them to `name`."""
        if name == self.name:
            self.accept(name)
        elif name in self.known and self.name in self.known:
            self._ask_to_merge(self.name, name)
        else:
            self._rename(self.name, name)

    def _ask_to_merge(self, old: str, new: str) -> None:
        text = f"{old}'s scores, stars and ghosts will be added to {new}'s. That cannot be undone."
        self.app.ask("The same person?", text, "Add them", lambda: self._rename(old, new))

    def _rename(self, old: str, new: str) -> None:
        self.app.hold_on()
        from pencil.store.renaming import rename

        try:
            rename(self.app.store, old, new, self._person)
        except Refused as reason:
            self.app.ask("Name not changed", str(reason))
        else:
            self.accept(new)

    def _sit(self, name: str) -> None:
        self.app.store.set(f"name {self._person}", "" if _unnamed(name) else name)
        if self._then:
            self._then()
