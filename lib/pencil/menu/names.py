"""Who is in a seat: somebody known, somebody new, or the same person under another name."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.table import LONGEST_NAME
from pencil.store import players
from pencil.ui.entry import Entry
from pencil.ui.keys import START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, capital
from pencil.ui.theme import GREY, RULE, TOP, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App

_SOMEBODY_NEW, _RENAME, _FIRST_NAME = "Somebody new", "Change my name", "Type my name"
_NO_NAME = "No name"
_TAKEN = "that name is taken"


def _unnamed(name: str) -> bool:
    return name.startswith("Player ")


def ask_name(app: App, person: int, people: int, then: Callable[[], None] | None = None) -> None:
    """Let the first, second... person at this badge take a name that none of the `people` has."""
    Picker(app, person, people, then).open()


class Picker(Scene):
    def __init__(self, app: App, person: int, people: int, then: Callable[[], None] | None) -> None:
        super().__init__(app)
        self.app = app
        self._person, self._then = person, then
        self._others = players.seated(app.store, people)
        self._name = self._others.pop(person - 1)
        self._known = players.everyone(app.store)
        if _unnamed(self._name):
            rows = [_FIRST_NAME] + [_SOMEBODY_NEW] * (self._name in self._known)
        else:
            rows = [_SOMEBODY_NEW, _RENAME, _NO_NAME]
        self.menu = RowMenu(self.screen, rows + self._known, y=TOP + 16)

    def open(self) -> None:
        """Until somebody has a name, there is nobody to pick, so go straight to the keyboard."""
        if all(map(_unnamed, self._known + [self._name])):
            self._type(self._typed_own)
        else:
            self.app.push(self)

    def draw(self) -> None:
        self.screen.fill(4, TOP + 13, WIDTH - 8, 1, RULE)
        self.menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        row = self.menu.names[self.menu.row]
        if row == _SOMEBODY_NEW:
            text = "Start with no scores or stars."
        elif row in (_RENAME, _FIRST_NAME):
            text = "You keep your scores and stars."
        elif row == _NO_NAME:
            text = f"Play as Player {self._person}."
        elif row in self._others:
            text = "They are in another seat."
        elif _unnamed(row) and row != self._name:
            text = "Was that you? Take the scores."
        else:
            text = f"Play as {row}."
        self.screen.fill(0, TOP, WIDTH, 13)
        self.screen.text(7, TOP + 3, text, GREY)
        self.screen.heading("Who are you?", self._name)
        self.screen.buttons("Choose", "Back")

    def press(self, button: int) -> None:
        if button in (B, START):
            self.close()
        elif button == A:
            self._choose(self.menu.names[self.menu.row])
        elif self.menu.press(button):
            self.screen.send()
            self._update_bars()

    def _choose(self, row: str) -> None:
        if row == _SOMEBODY_NEW:
            self._type(self._sit)
        elif row == _FIRST_NAME:
            self._type(self._typed_own)
        elif row == _RENAME:
            self._type(self._typed_own, self._name.upper())
        elif row in self._others:
            self.app.refuse(_TAKEN)
        elif row == _NO_NAME:
            self._sit("")
        elif not _unnamed(row):
            self._sit(row)
        elif row == self._name:
            self.close()
        else:
            self._ask_to_merge(row, self._name)

    def _type(self, done: Callable[[str], None], text: str = "") -> None:
        def check(typed: str) -> None:
            name = capital(typed.lower())
            if name in self._others + ["You", "Robot"]:
                raise Refused(_TAKEN)
            done(name)

        self.app.push(Entry(self.app, "Your name", LONGEST_NAME, check, text))

    def _typed_own(self, name: str) -> None:
        """The person in the seat stays, and what they have follows them to `name`."""
        if name == self._name:
            self._sit(name)
        elif name in self._known and self._name in self._known:
            self._ask_to_merge(self._name, name)
        else:
            self._rename(self._name, name)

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
            self._leave()

    def _sit(self, name: str) -> None:
        self.app.store.set(f"name {self._person}", name)
        self._leave()

    def _leave(self) -> None:
        if self in self.app.scenes:
            self.close()
        if self._then:
            self._then()
