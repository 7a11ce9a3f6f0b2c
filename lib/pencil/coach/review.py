"""Steps through a finished match, with the secrets shown."""

from __future__ import annotations

from pencil.core.match import RESIGN
from pencil.core.table import Table
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.scene import Scene
from pencil.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.main import App

_LEAP = 10  # moves, for up and down
_STRIDE = 8  # lines that are said again in one pass
_LONG_WAY = 30  # moves, beyond which the player is told to wait


def review_saved(app: App, serial: int) -> None:
    from pencil.store import matches

    try:
        name, parts = matches.read(app.store, serial)
        table = matches.unpack(name, parts)
    except Exception as error:
        print("Cannot replay a past match:", repr(error))
        app.history(serial, "That match cannot be replayed here.")
    else:
        app.push(Review(app, table, lambda: app.history(serial)))


class Review(Scene):
    """A match only runs forwards, so a step back says it again from the start."""

    def __init__(self, app: App, table: Table, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self.table, self._leave = table, leave
        # The same match, said as far as the move on the screen.
        self.shown = Table(table.name, table.kinds, table.names, table.match.game.options, 0)
        self.shown.match.secrets = table.match.secrets
        self.shown.seconds = table.seconds
        self.stage = Stage(app, self.shown)
        self.busy, self.ready = True, False
        self._lines: Iterator[str] = self.table.match.lines()
        self._wanted = 0  # how many moves should be showing

    def draw(self) -> None:
        self.stage.draw()
        self._explain()

    def _explain(self) -> None:
        sheet, last = self.stage.sheet, self.shown.match.last
        if not sheet:
            return
        text = "Review"
        if self._wanted and last:
            seat, move, _ = last
            text = sheet.who(seat) + " gave up" if move == RESIGN else sheet.caption(*last)
        self.screen.heading(text, f"{self._wanted}/{self.table.match.moves}")
        self.screen.buttons(b="Back", select=sheet.keys()[2], pad="Step")

    def press(self, button: int) -> None:
        sheet = self.stage.sheet
        self.stage.hurry()
        self.busy = True
        if button in (B, START):
            self._leave()
        elif button != SELECT:
            self._go(self._wanted + (1 if button == A else DX[button] + _LEAP * DY[button]))
        elif sheet and sheet.keys()[2]:
            sheet.press(SELECT)
        self._explain()

    def _go(self, wanted: int) -> None:
        match, sheet = self.shown.match, self.stage.sheet
        wanted = self._wanted = max(0, min(wanted, self.table.match.moves))
        if wanted == match.moves + 1 and sheet and not sheet.work:
            while match.moves < wanted:
                match.say(next(self._lines))
            self.stage.show_last()
        elif wanted != match.moves:
            self.stage.close()
            self.ready = False
            if wanted < match.moves:
                if wanted > _LONG_WAY:
                    self.app.hold_on()
                self.shown.match, self._lines = match.restarted(), self.table.match.lines()

    def tick(self) -> None:
        match, stage = self.shown.match, self.stage
        for _ in range(0 if stage.sheet else _STRIDE):
            if match.opened and match.moves == self._wanted:
                stage.open((self.shown.people() + [1])[0], revealed=True)
                self.ready = True
                break
            match.say(next(self._lines))
        if self.busy and stage.sheet and not stage.tick():
            self.busy = self.resting = bool(stage.showing)
            self._explain()
        else:
            self.resting = False
