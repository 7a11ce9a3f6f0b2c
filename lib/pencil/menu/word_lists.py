"""The owner's word lists on the screen: choosing one of many, and what the badge makes of it."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.runtime import routes
from pencil.text import files
from pencil.ui.keys import DX, SELECT, A, B
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.scene import Scene, sentence
from pencil.ui.theme import AT_CENTRE, BLUE, INK, SIGN_LEFT, SIGN_RIGHT, SILVER, WHITE
from pencil.words import EVERYDAY, FOLDER, lists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.runtime.app import App
    from pencil.runtime.routes import Place
    from pencil.words.reading import WordList

HOW = (
    "To add your own words, put a text file in a folder called words on the CIRCUITPY drive, with"
    " a word on each line."
)
_MOST_NOTES, _PAGE = 8, 9
_GLANCE = 20  # steps of reading, before a list is first used


def _title(value: str) -> str:
    return value if value == EVERYDAY else lists.shown(value)


class _Files(RowMenu):
    """A row's name is worked out when it is drawn, so a school year of them fits the heap."""

    def _name(self, row: int) -> str:
        file = self.names[row]
        twins = [_title(other) for other in self.names[max(row - 1, 0) : row + 2]]
        return self.screen.font.fit(file if twins.count(_title(file)) > 1 else _title(file), 138, 6)


class Lists(Scene):
    """`done` is given the chosen file, or `chosen` again. `first` go above the owner's."""

    def __init__(
        self, app: App, chosen: str, done: Callable[[str], None], first: list[str]
    ) -> None:
        super().__init__(app)
        self.app = app
        self._chosen, self._done = chosen, done
        try:
            found = lists.values(app.store)
            self._trouble = files.too_many(found)
        except Refused as reason:
            found, self._trouble = [], sentence(str(reason))
        self._trouble = self._trouble or ("" if found else HOW)
        found[:0] = first  # in place: a second list might find no gap in the heap
        self.menu = _Files(self.screen, found or [EVERYDAY])
        self.menu.row = self.menu.names.index(chosen) if chosen in self.menu.names else 0

    def draw(self) -> None:
        self.menu.draw()
        self._update_bars()

    def _update_bars(self) -> None:
        menu, pages = self.menu, (len(self.menu.names) + _PAGE - 1) // _PAGE
        page = f"{SIGN_LEFT} {menu.row // _PAGE + 1}/{pages} {SIGN_RIGHT}"
        self.screen.heading("Word lists", page if pages > 1 else "")
        self.screen.buttons("Choose", "Back", "Check")

    def tick(self) -> None:
        if self._trouble:
            self.app.ask("Word lists", self._trouble)
            self._trouble = ""

    def press(self, button: int) -> None:
        menu = self.menu
        file = menu.names[menu.row]
        if button == B:
            self._done(self._chosen)
        elif button == A:
            check_first(self.app, file, lambda: self._done(file))
        elif button == SELECT and file == EVERYDAY:
            self.app.ask("The badge's own words", HOW)
        elif button == SELECT:
            check(self.app, file)
        elif DX[button]:
            menu.turn_page(DX[button])
            self.app.redraw()
        elif menu.press(button):
            self._update_bars()


def begin(app: App, file: str, back: Place, onward: Place) -> None:
    """This is an activity of its own, since a linked set-up leaves no room to read a list."""
    app.back = back
    check_first(app, file, lambda: app.go(onward))


def for_practice(app: App, file: str, named: bool, starting: bool) -> None:
    """This is an activity of its own, since the reader and practice's menu do not fit together."""

    def done(picked: str) -> None:
        if "." in picked:
            app.open(routes.PRACTICE, {"list": picked}, named, starting)
        else:
            app.leave()

    app.back = routes.place(routes.PRACTICE, None, named)
    app.push(Lists(app, file, done, []))


def check_first(app: App, file: str, then: Callable[[], None]) -> None:
    """Do `then`, after showing any notes on the top of a list that is new or changed."""
    if lists.is_new(app.store, file):
        check(app, file, then)
    else:
        then()


def check(app: App, file: str, then: Callable[[], None] | None = None, notes: bool = True) -> None:
    """Ask which column holds the words if that is not plain, and show the `notes` on the list."""
    app.hold_on()
    from pencil.words.reading import WordList

    def go_on() -> None:
        app.hold_on()
        if then:
            then()

    def answered(answer: str) -> None:
        lists.note_checked(app.store, file, answer)
        if not notes:
            go_on()
            return
        checking = Checking(app, file, WordList(path, answer) if answer else words, then and go_on)
        app.push(checking)
        while then and checking in app.scenes:  # a glance is too short to be worth a screen
            checking.tick()

    path = f"{FOLDER}/{file}"
    try:
        words = WordList(path)
    except Refused as reason:
        app.ask(_title(file), sentence(str(reason)))
        return
    if words.doubt:
        app.push(Columns(app, words.doubt, answered))
    else:
        answered("")


class Columns(Choice):
    """Asks which column of a table holds the words, and then whether its first row is a heading."""

    def __init__(self, app: App, columns: list[list[str]], done: Callable[[str], None]) -> None:
        self._numbers = [number for number, cells in enumerate(columns, 1) if cells] + [0]
        names = [f"Column {number}" if number else "Every column" for number in self._numbers]
        super().__init__(app, "Which column has the words?", [(n, self._chosen) for n in names], 68)
        self._columns, self._done = columns, done

    def draw(self) -> None:
        super().draw()
        self._first = -1  # of the two columns that are shown
        self._preview()

    def _preview(self) -> None:
        """The chosen column is in brackets, beside another."""
        screen, row = self.screen, self.menu.row
        first = min(row // 2 * 2, len(self._numbers) - 3)
        if first != self._first:
            self._first = first
            for x, number in zip((4, 81), self._numbers[first:]):
                screen.box(x, 16, 75, 48, SILVER, WHITE)
                for line, cell in enumerate(self._columns[number - 1]):
                    screen.text(x + 3, 20 + 11 * line, screen.font.fit(cell, 70), BLUE)
        left, width = (4 + 77 * (row - first), 75) if self._numbers[row] else (4, 152)
        screen.cursor(left, 16, width, 48)

    def press(self, button: int) -> None:
        super().press(button)
        self._preview()

    def _chosen(self) -> None:
        number = self._numbers[self.menu.row]

        def answer(heading: str) -> None:
            question.close()
            self.close()
            self._done(f"{number}{heading}")

        top = self.screen.font.fit(self._columns[(number or self._numbers[0]) - 1][0], 80)
        rows = [
            ("Yes, leave it out", lambda: answer("h")),
            ("No, it is a word", lambda: answer("")),
        ]
        question = Choice(self.host, f'Is "{top}" a heading?', rows)
        self.host.push(question)


class Checking(Scene):
    """It reads the file a word at a time, and then gives way to a note."""

    busy = True

    def __init__(
        self, app: App, file: str, words: WordList, then: Callable[[], None] | None
    ) -> None:
        super().__init__(app)
        self._file, self._list, self._then = file, words, then
        self._words = self._noted = self._steps = 0
        self._notes: list[str] = []
        self._reading = self._read()

    def draw(self) -> None:
        self.screen.heading(_title(self._file))
        self.screen.buttons("Enough", "Back")
        self.screen.text(80, 60, "Reading...", INK, AT_CENTRE)

    def press(self, button: int) -> None:
        if button == B:
            self.close()
        elif button == A:
            self._report(False)

    def _read(self) -> Iterator[None]:
        from pencil.words.reading import Tally

        tally = Tally()
        for line, word, _, _, note in self._list.entries():
            tally.add(word)
            self._words = tally.count
            self._noted += bool(note)
            if note and self._noted <= _MOST_NOTES:
                self._notes.append(f"Line {line}: {note}.")
            if not line % 4 or not tally.count % 4:
                yield

    def tick(self) -> None:
        for _ in self._reading:
            self._steps += 1
            if self._then and self._steps > _GLANCE:
                self._report(False)
            return
        self._report(True)

    def _report(self, whole: bool) -> None:
        notes, words = self._notes, self._words
        then = self._then if words or not whole else None
        notes += [f"Line {line}: {notice}." for line, notice in self._list.notices]
        if then and not notes:
            then()
            self.close()
            return
        if self._noted > _MOST_NOTES:
            notes.append(f"And {self._noted - _MOST_NOTES} more: pencilbadge check names them all.")
        count = f"{words} word{'' if words == 1 else 's'} {'can be used' if whole else 'so far'}."
        self.host.ask(_title(self._file), "\n".join([count] + notes), "OK", then)
        self.close()
