"""Before a match: who sits where, and the game's options."""

from __future__ import annotations

from pencil.app import seating
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, LONGEST_NAME, PERSON, REMOTE
from pencil.ui.keys import DX, START, A, B
from pencil.ui.menu import Menu
from pencil.ui.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App
    from pencil.core.game import Option

_START, _CONTINUE, _PLAYERS, _SEAT, _OPTION, _LESSON = 0, 1, 2, 3, 4, 5
_KINDS = (PERSON,) + LEVELS + (REMOTE,)


class Setup(Scene):
    """For the link, `remotes` seats start out as linked ones, and nothing is dealt here.

    `done(kinds, names, chosen)` is then called instead, and may raise Refused.
    """

    def __init__(
        self,
        app: App,
        name: str,
        remotes: int = 0,
        done: Callable[[list[str], list[str], dict[str, str]], None] | None = None,
    ) -> None:
        super().__init__(app)
        self._name, self._done = name, done
        self.screen.crowded = True
        self._rules = rules = catalog.rules(name)
        self.chosen = {option.key: option.default for option in rules.OPTIONS}
        self.kinds = [REMOTE] * remotes or [LEVELS[1]]
        self.kinds.insert(rules.FIRST_PERSON - 1, PERSON)
        self.choices = {option.key: self._offer(option) for option in rules.OPTIONS}
        self._recall(app.store.get("setup " + name))
        self._rows: list[tuple[int, int]] = []
        self._menu = Menu(self.screen, [])

    def _offer(self, option: Option) -> list[tuple[str, str]]:
        choices = list(zip(option.choices, option.shown))
        if option.shelf:
            choices += catalog.load(option.shelf).choices(self.app.store)
        return choices

    def _recall(self, text: str) -> None:
        """Take up the last set-up: a digit for each seat's kind, then a value for each option."""
        parts, rules = text.split("|"), self._rules
        fits = rules.PLAYERS[0] <= len(parts[0]) <= rules.PLAYERS[1] and not parts[0].strip("0123")
        if fits and not self._done:
            self.kinds = [_KINDS[int(digit)] for digit in parts[0]]
        for option, value in zip(rules.OPTIONS, parts[1:]):
            offered = any(value == choice for choice, _ in self.choices[option.key])
            if offered or (value and option.editor and not option.shelf):
                self.chosen[option.key] = value

    def _remember(self) -> None:
        values = [self.chosen[option.key] for option in self._rules.OPTIONS]
        parts = ["".join(str(_KINDS.index(kind)) for kind in self.kinds)]
        parts += [value if len(value) < 100 else "" for value in values]
        self.app.store.set("setup " + self._name, "|".join(parts))

    def draw(self) -> None:
        rules, menu = self._rules, self._menu
        rows, names = [(_START, 0)], ["Start"]
        if not self._done and self._name in self.app.store.unfinished():
            rows, names = [(_CONTINUE, 0)] + rows, ["Continue", "New match"]
        if rules.PLAYERS[0] < rules.PLAYERS[1]:
            rows.append((_PLAYERS, 0))
            names.append("Players")
        for i, name in enumerate(seating.seat_names(self.app.store, self.kinds)):
            own = self.kinds[i] == PERSON and not name.startswith("Player ")
            rows.append((_SEAT, i))
            role = rules.ROLES[i] if rules.ROLES else f"Seat {i + 1}"
            names.append(f"{role}: {name}" if own else role)
        for i, option in enumerate(rules.OPTIONS):
            if self.choices[option.key]:
                rows.append((_OPTION, i))
                names.append(option.key[0].upper() + option.key[1:])
        self._rows, menu.names = rows + [(_LESSON, 0)], names + ["How to play"]
        menu.values = [self._value(kind, i) for kind, i in self._rows]
        menu.draw()
        self._explain()

    def _value(self, kind: int, i: int) -> str:
        if kind == _PLAYERS:
            return str(len(self.kinds))
        if kind == _SEAT:
            who = self.kinds[i]
            return who + " bot" if who in LEVELS else "linked" if who == REMOTE else who
        if kind == _OPTION:
            key = self._rules.OPTIONS[i].key
            value = self.chosen[key]
            return dict(self.choices[key]).get(value, value if len(value) < 9 else "your own")
        return ""

    def _explain(self) -> None:
        kind, i = self._rows[self._menu.row]
        action = ("Start", "Go on", "", "Name", "Open", "Read")[kind]
        if (kind == _SEAT and self.kinds[i] != PERSON) or (
            kind == _OPTION and not self._rules.OPTIONS[i].editor
        ):
            action = ""
        self.screen.heading(catalog.title(self._name))
        self.screen.buttons(action, "Back", pad="Change" if _PLAYERS <= kind <= _OPTION else "Move")

    def press(self, button: int) -> None:
        kind, i = self._rows[self._menu.row]
        if DX[button]:
            self._turn(kind, i, DX[button])
        else:
            self._menu.press(button)
        self._explain()
        if button == B:
            self.app.pop()
        elif button == START or (button == A and kind == _START):
            if self._done:
                self._start()
            else:
                seating.replacing(self.app, self._name, "Start", self._start)
        elif button == A:
            self._open(kind, i)

    def _turn(self, kind: int, i: int, step: int) -> None:
        kinds = self.kinds
        if kind == _PLAYERS:
            fewest, most = self._rules.PLAYERS
            count = (len(kinds) + step - fewest) % (most - fewest + 1) + fewest
            bot = kinds[-1] if kinds[-1] in LEVELS else LEVELS[1]
            self.kinds = (kinds + [bot] * most)[:count]
            self.app.redraw()
        elif kind == _SEAT:
            kinds[i] = _KINDS[(_KINDS.index(kinds[i]) + step) % (5 if self._done else 4)]
            if self.app.store.get("name 1"):
                self.app.redraw()  # the names move with the people
        elif kind == _OPTION:
            key = self._rules.OPTIONS[i].key
            values = [value for value, _ in self.choices[key]]
            at = values.index(self.chosen[key]) + step if self.chosen[key] in values else 0
            self.chosen[key] = values[at % len(values)]
        self._menu.set_value(self._value(kind, i))

    def _open(self, kind: int, i: int) -> None:
        app = self.app
        if kind == _CONTINUE:
            app.go("pencil.app.resume.Resume", self._name)
        elif kind == _LESSON:
            app.push("pencil.app.lesson.Lesson", self._name)
        elif kind == _SEAT and self.kinds[i] == PERSON:
            key = f"name {self.kinds[: i + 1].count(PERSON)}"
            app.push(
                "pencil.app.entry.Entry",
                "Your name",
                LONGEST_NAME,
                lambda name: app.store.set(key, name[0] + name[1:].lower()),
                app.store.get(key).upper(),
            )
        elif kind == _OPTION and (editor := self._rules.OPTIONS[i].editor):
            app.push(editor, dict(self.chosen), len(self.kinds), self._edited)

    def _edited(self, changes: dict[str, str]) -> None:
        self.chosen.update(changes)
        self.choices = {option.key: self._offer(option) for option in self._rules.OPTIONS}

    def _start(self) -> None:
        app, kinds = self.app, list(self.kinds)
        names = seating.seat_names(app.store, kinds)
        try:
            if self._done:
                self._done(kinds, names, seating.fetched(app.store, self._name, self.chosen))
            else:
                table = seating.deal(app, self._name, kinds, names, self.chosen)
                self._remember()
                app.swap("pencil.app.play.Play", table)
        except Refused as reason:
            app.refuse(str(reason))
