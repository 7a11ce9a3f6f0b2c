"""Before a match: who sits where, and the game's options."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import BOTS, LEVELS, PERSON, REMOTE, RIVAL
from pencil.runtime import memory, routes
from pencil.ui.keys import DX, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, capital, sentence
from pencil.ui.theme import BOTTOM, INK, SILVER, TOP, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.game import Option
    from pencil.match.cable import Cable
    from pencil.runtime.app import App
    from pencil.runtime.routes import Place
    from pencil.store import Store

_START, _CONTINUE, _PLAYERS, _SEAT, _OPTION, _LESSON = 0, 1, 2, 3, 4, 5
_WHO = {
    PERSON: "Somebody at this badge. A chooses a name.",
    REMOTE: "Somebody at another badge.",
    RIVAL: "A robot that learns to play as well as you do.",
    LEVELS[0]: "A robot that makes lots of mistakes.",
    LEVELS[1]: "A robot that plays quite well.",
    LEVELS[2]: "A robot that is very hard to beat.",
}
_PANEL, _PICTURE_WIDTH = 81, 46  # the top of the explanation, and the width of its picture
_KINDS = (PERSON,) + LEVELS + (REMOTE, RIVAL)  # by their digits in a remembered set-up


def seat_names(store: Store, kinds: list[str]) -> list[str]:
    """People go by the names kept for the first, second... person at this badge."""
    names: list[str] = []
    people = 0
    bots = sum(kind in BOTS for kind in kinds)
    for i, kind in enumerate(kinds):
        if kind == PERSON:
            people += 1
            name = store.get(f"name {people}")
            names.append(name if name and name not in names else f"Player {i + 1}")
        elif kind in BOTS:
            names.append("Robot" if bots == 1 else f"Robot {i + 1}")
        else:
            names.append(f"Player {i + 1}")
    return names


class Setup(Scene):
    """With a `cable`, seats may be linked ones, and the match is offered instead of being dealt."""

    def __init__(
        self,
        app: App,
        name: str,
        cable: Cable | None,
        edits: dict[str, str] | None,
        row: int,
    ) -> None:
        super().__init__(app)
        self.app = app
        self._name, self._cable = name, cable
        self._key = ("offer " if cable else "setup ") + name
        self._rules = rules = catalog.rules(name)
        self.chosen = {option.key: option.default for option in rules.OPTIONS}
        self.kinds = [LEVELS[1]] * (max(rules.PLAYERS[0], min(2, rules.PLAYERS[1])) - 1)
        if cable:
            self.kinds = [REMOTE] * min(max(len(cable.ring.others), 1), rules.PLAYERS[1] - 1)
        self.kinds.insert(rules.FIRST_PERSON - 1, PERSON)
        self.choices = {each.key: list(zip(each.choices, each.shown)) for each in rules.OPTIONS}
        self._library_values: list[str] | None = None  # the owner's own, once they are listed
        self._library_trouble = ""  # to be told when they are first wanted
        self.busy = True
        self._recall(app.store.get(self._key), not cable or edits is not None)
        self.chosen.update(edits or {})
        self._at_first = dict(self.chosen)
        self._help = catalog.optional(name, "options")  # labels, explanations and a picture
        self._said = self._pictured = ""  # what the panel shows: its text, and for which choices
        self._rows: list[tuple[int, int]] = []
        self.menu = RowMenu(self.screen, [], y=TOP + 2, bottom=_PANEL)
        self._name_rows()
        if edits is not None:
            self.menu.row = min(row, len(self._rows) - 1)
            self._remember()

    def _own(self, option: Option) -> list[str]:
        """The values besides the usual choices. One made in an editor can be turned back to."""
        if not option.library:
            value = self._at_first[option.key]
            return [] if value in option.choices else [value]
        values = self._list_library(option.library)
        if self._library_trouble:
            self.app.ask(capital(option.key), sentence(self._library_trouble))
            self._library_trouble = ""
        return values

    def _list_library(self, library: str) -> list[str]:
        if self._library_values is None:
            from pencil.text.files import too_many

            try:
                self._library_values = memory.load(library).values(self.app.store)
                self._library_trouble = too_many(self._library_values)
            except Refused:
                self._library_values = []
                self._library_trouble = "there are many files, so choose this row to see them"
        return self._library_values

    def tick(self) -> None:
        if self.busy:
            self.busy = False
            self._explain()
            self.screen.show()
            # A full folder takes half a second to list, so do that while the player is reading.
            for option in self._rules.OPTIONS:
                if option.library:
                    self._list_library(option.library)

    def _recall(self, text: str, seats: bool) -> None:
        """Take up the last set-up: a digit for each seat's kind, then a value for each option."""
        parts, rules = text.split("|"), self._rules
        fits = rules.PLAYERS[0] <= len(parts[0]) <= rules.PLAYERS[1]
        if seats and fits and not parts[0].strip("01234" if self._cable else "01235"):
            self.kinds = [_KINDS[int(digit)] for digit in parts[0]]
        for option, value in zip(rules.OPTIONS, parts[1:]):
            if value and option.library and value not in option.choices:
                value = memory.load(option.library).recall(self.app.store, value)
            if value in option.choices or (value and (option.editor or option.library)):
                self.chosen[option.key] = value

    def _remember(self) -> None:
        values = [self.chosen[option.key] for option in self._rules.OPTIONS]
        parts = ["".join(str(_KINDS.index(kind)) for kind in self.kinds)]
        parts += [value if len(value) < 130 else "" for value in values]
        self.app.store.set(self._key, "|".join(parts))

    def label(self, key: str) -> str:
        """The name of an option's row."""
        return str(getattr(self._help, "LABELS", {}).get(key, capital(key)))

    def _name_rows(self) -> None:
        rules, menu = self._rules, self.menu
        rows, names = [(_START, 0)], ["Start"]
        if not self._cable and self._name in self.app.store.unfinished():
            rows, names = [(_CONTINUE, 0)] + rows, ["Continue", "New match"]
        if rules.PLAYERS[0] < rules.PLAYERS[1]:
            rows.append((_PLAYERS, 0))
            names.append("Players")
        for i, name in enumerate(seat_names(self.app.store, self.kinds)):
            own = self.kinds[i] == PERSON and not name.startswith("Player ")
            rows.append((_SEAT, i))
            role = rules.ROLES[i] if rules.ROLES else f"Seat {i + 1}"
            room = 78 - self.screen.font.measure(role)
            names.append(f"{role}: {self.screen.font.fit_name(name, room)}" if own else role)
        for i, option in enumerate(rules.OPTIONS):
            if self.choices[option.key]:
                rows.append((_OPTION, i))
                names.append(self.label(option.key))
        self._rows, menu.names = rows + [(_LESSON, 0)], names + ["How to play"]
        menu.values = [self._value(kind, i) for kind, i in self._rows]

    def draw(self) -> None:
        self._name_rows()
        self.menu.draw()
        self._update_bars()
        self.screen.fill(0, _PANEL, WIDTH, BOTTOM - _PANEL, WHITE)
        self.screen.fill(0, _PANEL, WIDTH, 1, SILVER)
        self._said = self._pictured = ""
        self._explain()

    def _explanation(self, kind: int, i: int) -> str:
        if kind == _SEAT:
            return _WHO[self.kinds[i]]
        if kind == _OPTION and hasattr(self._help, "explain"):
            key = self._rules.OPTIONS[i].key
            return str(self._help.explain(key, self.chosen[key]))
        return (
            "Play with these choices.",
            "Go on with your last match.",
            "How many will play.",
            "",
            "Left and right change this.",
            "Read the rules.",
        )[kind]

    def _explain(self) -> None:
        """Bring the panel up to date: what the chosen row does, and a picture of the choices."""
        screen, left, top = self.screen, 4, _PANEL + 2
        if hasattr(self._help, "picture"):
            left += _PICTURE_WIDTH + 2
            if self._pictured != (choices := repr((self.chosen, len(self.kinds)))):
                self._pictured = choices
                screen.fill(2, top, _PICTURE_WIDTH + 2, BOTTOM - top, WHITE)
                self._help.picture(screen, 2, top + 1, self.chosen, len(self.kinds))
                screen.send()
        if self._said != (text := self._explanation(*self._rows[self.menu.row])):
            self._said, lines = text, screen.wrap(text, WIDTH - 1 - left)[:3]
            screen.fill(left, top + 2, WIDTH - left, 30, WHITE)
            for row, line in enumerate(lines):
                screen.text(left, top + 17 - 5 * len(lines) + 10 * row, line, INK)

    def _value(self, kind: int, i: int) -> str:
        if kind == _PLAYERS:
            return str(len(self.kinds))
        if kind == _SEAT:
            who = self.kinds[i]
            return who + " bot" if who in BOTS else "linked" if who == REMOTE else who
        if kind == _OPTION:
            option = self._rules.OPTIONS[i]
            value = self.chosen[option.key]
            if option.library and value not in option.choices:
                return str(memory.load(option.library).shown(value))
            return dict(self.choices[option.key]).get(
                value, value if len(value) < 9 else "your own"
            )
        return ""

    def _update_bars(self) -> None:
        kind, i = self._rows[self.menu.row]
        action = ("Start", "Go on", "", "Name", "Open", "Read")[kind]
        if kind in (_SEAT, _OPTION) and not self._has_editor(kind, i):
            action = ""
        self.screen.heading(catalog.title(self._name))
        self.screen.buttons(action, "Back", pad="Change" if _PLAYERS <= kind <= _OPTION else "Move")

    def press(self, button: int) -> None:
        kind, i = self._rows[self.menu.row]
        if DX[button]:
            self._turn(kind, i, DX[button])
        else:
            self.menu.press(button)
        self._update_bars()
        self.busy = True  # the panel follows once no press is waiting
        if button == B:
            self.app.leave()
        elif button == START or (button == A and kind == _START):
            if self._cable:
                self._start()
            else:
                self.app.replacing(self._name, "Start", self._start)
        elif button == A:
            self._open(kind, i)

    def _turn(self, kind: int, i: int, step: int) -> None:
        kinds = self.kinds
        if kind == _PLAYERS:
            fewest, most = self._rules.PLAYERS
            count = (len(kinds) + step - fewest) % (most - fewest + 1) + fewest
            bot = kinds[-1] if kinds[-1] in BOTS else LEVELS[1]
            self.kinds = (kinds + [bot] * most)[:count]
            self.app.redraw()
        elif kind == _SEAT:
            offered = _KINDS[:4] + (REMOTE if self._cable else RIVAL,)
            kinds[i] = offered[(offered.index(kinds[i]) + step) % len(offered)]
            if any(self.app.store.get(f"name {n + 1}") for n in range(len(kinds))):
                self.app.redraw()  # the names move with the people
        elif kind == _OPTION:
            option = self._rules.OPTIONS[i]
            value, fixed, own = self.chosen[option.key], option.choices, self._own(option)
            at = fixed.index(value) + step if value in fixed else 0
            at = len(fixed) + own.index(value) + step if value in own else at
            at %= len(fixed) + len(own)
            self.chosen[option.key] = fixed[at] if at < len(fixed) else own[at - len(fixed)]
        self.menu.set_value(self._value(kind, i))
        self._remember()

    def _here(self) -> Place:
        """The way back to this row."""
        linked = bool(self._cable)
        route = routes.LINK_SETUP if linked else routes.SETUP
        return routes.place(route, self._name, linked, self.chosen, self.menu.row)

    def _open(self, kind: int, i: int) -> None:
        app, name, linked = self.app, self._name, bool(self._cable)
        if kind == _CONTINUE:
            app.open(routes.RESUME, name)
        elif kind == _LESSON:
            self._remember()
            app.open(routes.LESSON, name, self._here(), self._here())
        elif self._has_editor(kind, i):
            self._remember()
            seat = i + 1 if kind == _SEAT else 0
            app.open(routes.EDITOR, name, linked, self.chosen, self.menu.row, self.kinds, seat, i)

    def _has_editor(self, kind: int, i: int) -> bool:
        if kind == _OPTION:
            return bool(self._rules.OPTIONS[i].editor or self._rules.OPTIONS[i].library)
        return kind == _SEAT and self.kinds[i] == PERSON

    def _start(self) -> None:
        app, kinds, names = self.app, list(self.kinds), seat_names(self.app.store, self.kinds)
        self._remember()
        self._library_values = None
        if not self._cable:
            onward = routes.place(routes.START, self._name, kinds, names, self.chosen)
        elif 0 < kinds.count(REMOTE) < len(kinds):
            onward = self._offer(kinds, names)
        else:
            app.refuse("one seat must be linked, and one must be here")
            return
        if "." in (file := self.chosen.get("list", "")):
            from pencil.words.lists import is_new

            if is_new(app.store, file):
                onward = routes.place(routes.NEW_LIST, file, self._here(), onward)
        app.go(onward)

    def _offer(self, kinds: list[str], names: list[str]) -> Place:
        # Those with no name of their own are numbered once the seats are known.
        names = [
            name if kind == PERSON and not name.startswith("Player ") else ""
            for kind, name in zip(kinds, names)
        ]
        unusual = [
            f"{option.key} {self._value(_OPTION, i).replace('your ', '')}"
            for i, option in enumerate(self._rules.OPTIONS)
            if self.chosen[option.key] != option.default
        ]
        return routes.place(routes.OFFER, self._name, kinds, names, self.chosen, ", ".join(unusual))


def begin(
    app: App, game: str, linked: bool = False, edits: dict[str, str] | None = None, row: int = 0
) -> None:
    """`edits` and `row` are given on the way back from an editor, the lesson or a refusal."""
    app.back = routes.place(routes.LOBBY) if linked else routes.place(routes.HOME, game)
    app.push(Setup(app, game, app.plug_in() if linked else None, edits, row))
