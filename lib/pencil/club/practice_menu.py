"""The screens of practising a list: who and what, and everybody's scores."""

from __future__ import annotations

from games import PRACTICE_GAME
from pencil.club import practice
from pencil.club.practice import PracticeRun
from pencil.core import codes
from pencil.core.game import Refused
from pencil.core.table import SEEDS
from pencil.runtime import routes
from pencil.store.matches import club_match
from pencil.ui.keys import DX, START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene, sentence
from pencil.ui.theme import AT_CENTRE, BIG, GREEN, GREY, INK, ORANGE, SILVER, STAR
from pencil.words import lists

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App
    from pencil.store import Store

_SHELF = "club"
_MOST_LISTS = 8  # that are remembered for each player, or more after two names were merged
_GO_ON, _START, _NAME, _LIST, _SCORES = "Go on", "Start", "Name", "List", "Scores"
# The game's options that are offered here: the row, the key, and the values.
_OPTIONS = (
    ("Picture", "picture", ("rocket", "gallows")),
    ("Wrong tries", "errors", ("6", "8", "10", "13")),
)


def scores(store: Store, player: str) -> list[list[str]]:
    """The list's name, the last and best scores, and its length; the latest first."""
    name = f"{practice.NAME} {player}"
    text = store.blob(_SHELF, name).decode() if name in store.blobs(_SHELF) else ""
    return [line.split("\t") for line in text.split("\n") if line]


def _enter_score(store: Store, run: PracticeRun) -> int:
    """Returns the best. Doing it twice, as after a power cut, does no harm."""
    title, kept = lists.shown(run.chosen["list"]), scores(store, run.player)
    same = [old for old in kept if old[0] == title and old[3] == str(run.count)]
    best = max([run.right] + [int(old[2]) for old in same])
    rows = [[title, str(run.right), str(best), str(run.count)]]
    rows += [old for old in kept if old[0] != title][: max(_MOST_LISTS, len(kept)) - 1]
    if rows != kept:
        text = "\n".join(["\t".join(row) for row in rows])
        store.put_blob(_SHELF, f"{practice.NAME} {run.player}", text.encode())
    return best


def _play(app: App, yes: str, new: str = "", by_code: bool = False) -> None:
    """Ask first, if that will cost an unfinished match that is not a practice."""

    def go() -> None:
        app.open(routes.PRACTICE_WORD, PRACTICE_GAME, new, by_code)

    if club_match(app.store, PRACTICE_GAME).get("kind") == practice.NAME:
        go()
    else:
        app.replacing(PRACTICE_GAME, yes, go)


def begin(app: App, chosen: dict[str, str] | None = None, seed: int = 0) -> None:
    """The options and the seed are those that a friend's code stands for."""
    app.back = routes.place(routes.CLUB, routes.PRACTICE)
    run, shared = PracticeRun.load(app.store), PracticeRun("", chosen, seed) if chosen else None
    menu = PracticeMenu(app, run)
    app.push(menu)
    # The score of a finished run is entered before a friend's code can replace that run.
    if run and run.over and app.store.get(practice.SCORED) != str(run.seed):
        try:
            best = _enter_score(app.store, run)
        except Refused as reason:
            then = (lambda: menu.start(shared, True)) if shared else None
            app.ask("Score not kept", str(reason), "OK", then)
            return
        app.store.set(practice.SCORED, str(run.seed))
        if not shared:
            app.push(Score(app, run, best))
    if shared:
        menu.start(shared, True)


class PracticeMenu(Scene):
    def __init__(self, app: App, run: PracticeRun | None) -> None:
        super().__init__(app)
        self.app = app
        self._reload_run()
        self._chosen = dict(run.chosen) if run else {key: each[0] for _, key, each in _OPTIONS}
        self._chosen["list"] = lists.recall(app.store, self._chosen.get("list", "."))
        names = [_GO_ON] * bool(self._run) + [_START, _NAME, _LIST]
        self.menu = RowMenu(self.screen, names + [row for row, _, _ in _OPTIONS] + [_SCORES])

    def _reload_run(self) -> None:
        run = PracticeRun.load(self.app.store)
        self._run = run if run and not run.over else None

    @property
    def _player(self) -> str:
        return self.app.store.get("name 1") or "Player 1"

    def draw(self) -> None:
        run, file = self._run, self._chosen["list"]
        values = {row: self._chosen[key] for row, key, _ in _OPTIONS}
        values[_NAME], values[_LIST] = self._player, lists.shown(file) if file else "choose one"
        values[_GO_ON] = f"{run.player}, {run.done} of {run.count}" if run else ""
        self.menu.values, self.menu.arrows = [values.get(row, "") for row in self.menu.names], False
        self.menu.draw()
        if run:
            self.screen.text(80, 104, "Code " + _code(run), GREY, AT_CENTRE)
        self.screen.heading("Practise a list")
        self.screen.buttons("Choose", "Back")

    def press(self, button: int) -> None:
        app, row = self.app, self.menu.names[self.menu.row]
        turned = [(key, values) for name, key, values in _OPTIONS if name == row]
        if button == B:
            app.leave()
        elif turned and (button == A or DX[button]):
            key, values = turned[0]
            at = values.index(self._chosen[key]) if self._chosen[key] in values else 0
            self._chosen[key] = values[(at + (DX[button] or 1)) % len(values)]
            self.menu.set_value(self._chosen[key])
        elif button == START:
            self._choose(self.menu.names[0])
        elif button == A:
            self._choose(row)
        else:
            self.menu.press(button)

    def _choose(self, row: str) -> None:
        app = self.app
        if row == _GO_ON and self._run:
            if club_match(app.store, PRACTICE_GAME) == self._run.club_match():
                app.open(routes.RESUME, PRACTICE_GAME)
            else:
                _play(app, "Go on")
        elif row == _NAME:
            from pencil.menu.names import ask_name

            ask_name(app, 1, 1, self._reload_run)
        elif row == _SCORES:
            app.push(PracticeScores(app, self._player))
        elif row == _LIST or not self._chosen["list"]:
            self._pick(row == _START)
        else:
            self.start(PracticeRun("", dict(self._chosen), app.hardware.random(4) % SEEDS))

    def _pick(self, starting: bool) -> None:
        from pencil.menu.word_lists import Lists

        def done(file: str) -> None:
            picker.close()
            self._chosen["list"] = file if "." in file else ""
            if starting and "." in file:
                self._choose(_START)

        picker = Lists(self.app, self._chosen["list"], done, [])
        self.app.push(picker)

    def start(self, run: PracticeRun, by_code: bool = False) -> None:
        app, old = self.app, self._run

        def go() -> None:
            _play(app, "Start", run.write(), by_code)

        try:
            app.hold_on()
            run.player = self._player
            run.measure()
        except Refused as reason:
            app.ask("Cannot practise", sentence(str(reason)))
            return
        if old:
            app.ask("Start again?", f"{old.player} has not finished. That is lost.", "Start", go)
        else:
            go()


def _code(run: PracticeRun) -> str:
    return codes.spell(PRACTICE_GAME, practice.KINDS, run.chosen, run.seed, codes.WHOLE)


class Score(Scene):
    """The end of a run: a star for each fifth of the words that was found at the first try."""

    def __init__(self, app: App, run: PracticeRun, best: int) -> None:
        super().__init__(app)
        self._run, self._best = run, best

    def draw(self) -> None:
        screen, run = self.screen, self._run
        screen.heading(lists.shown(run.chosen["list"]))
        screen.buttons("OK")
        screen.text(80, 20, f"Well done, {run.player}!", INK, AT_CENTRE)
        screen.text(80, 36, f"{run.right} of {run.count}", GREEN, AT_CENTRE, BIG)
        screen.text(80, 56, "at the first try", INK, AT_CENTRE)
        for star in range(5):
            earned = 5 * run.right >= (star + 1) * run.count
            screen.text(
                40 + 20 * star,
                69,
                STAR if earned else "-",
                ORANGE if earned else SILVER,
                AT_CENTRE,
                BIG,
            )
        screen.text(80, 91, f"Your best is {self._best}", INK, AT_CENTRE)
        screen.text(80, 104, "Code " + _code(run), GREY, AT_CENTRE)

    def press(self, button: int) -> None:
        if button in (A, B, START):
            self.close()


class PracticeScores(Scene):
    """Each player's scores, a page for each."""

    def __init__(self, app: App, player: str) -> None:
        super().__init__(app)
        self.app = app
        mark = practice.NAME + " "
        names = [name[len(mark) :] for name in app.store.blobs(_SHELF) if name.startswith(mark)]
        self._pages = [
            (name, first)
            for name in (sorted(names) if player in names else [player] + sorted(names))
            for first in range(0, len(scores(app.store, name)) or 1, _MOST_LISTS)
        ]
        self._at = self._pages.index((player, 0))

    def draw(self) -> None:
        screen, (player, first) = self.screen, self._pages[self._at]
        screen.heading(player, f"{self._at + 1}/{len(self._pages)}")
        screen.buttons(b="Back", pad="Player" * (len(self._pages) > 1))
        rows = scores(self.app.store, player)[first : first + _MOST_LISTS]
        if not rows:
            screen.text(80, 58, "No list finished yet.", GREY, AT_CENTRE)
        for i, (title, last, best, count) in enumerate(rows):
            if not i:
                screen.text(106, 15, "Last", GREY, AT_CENTRE)
                screen.text(141, 15, "Best", GREY, AT_CENTRE)
            screen.text(5, 27 + 11 * i, screen.font.fit(title, 82, 5))
            screen.text(106, 27 + 11 * i, f"{last}/{count}", INK, AT_CENTRE)
            screen.text(141, 27 + 11 * i, best + STAR * (best == count), GREEN, AT_CENTRE)

    def press(self, button: int) -> None:
        if button in (B, START):
            self.close()
        elif DX[button]:
            self._at = (self._at + DX[button]) % len(self._pages)
            self.app.redraw()
