"""Draw a track with the pad. The brush is a square, so the sides of the road stay parallel."""

from __future__ import annotations

from games.racing import shelf
from games.racing.editor import DRAFT
from games.racing.rules import MOST_CARS, NAMES, RANDOM
from games.racing.sketch import Sketch
from games.racing.track import ACROSS, DOWN, MOST_ROWS, ROAD_COLUMNS, SOUTH
from pencil.core.game import Refused
from pencil.ui.entry import Entry
from pencil.ui.keys import DX, DY, SELECT, START, A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREEN, GREY, INK, PENCIL, SMALL, TOP, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.runtime.app import App


_CELL, _ROWS = 4, 26
_PANEL = ROAD_COLUMNS * _CELL
_MARGIN = 4  # rows kept in view above and below the brush


class Easel(Scene):
    """Goes on with the unfinished drawing, redraws the track called `name`, or draws a new one.

    `done` is given the track's shelf value, or "" if it is left unfinished.
    """

    def __init__(self, app: App, name: str, players: int, done: Callable[[str], None]) -> None:
        super().__init__(app)
        self._name, self._fewest, self._done = name, players, done
        self._slant = False  # whether left and right lay diagonal road
        if draft := app.store.get(DRAFT):
            self._name, x, slant, road = draft.split(",")
            self._sketch, self._slant = Sketch.read(road, int(x)), bool(slant)
        elif name:
            self._sketch = Sketch.read(app.store.blob(shelf.BLOB, name).decode())
        else:
            self._sketch = Sketch(max(players, 4), 3)
        self._unsaved = False
        self._top = 0  # the first row in view

    def draw(self) -> None:
        self._scroll()
        self._draw_sheet()
        screen = self.screen
        for y, word in ((20, "width"), (52, "pen")):
            screen.text(144, y, word, GREY, AT_CENTRE, SMALL)
        screen.text(144, 28, str(self._sketch.width), INK, AT_CENTRE)
        screen.line(134, 61, 134, 67, INK, 3)
        screen.line(134, 67, 152, 85 if self._slant else 67, INK, 3)
        self._explain()

    def _scroll(self) -> bool:
        y, width = self._sketch.ys[-1], self._sketch.width
        before = self._top
        if not before + _MARGIN <= y <= before + _ROWS - width - _MARGIN:
            self._top = max(0, min(y + (width - _ROWS) // 2, MOST_ROWS - _ROWS))
        return self._top != before

    def _draw_sheet(self) -> None:
        sketch, top = self._sketch, self._top
        self.screen.fill(0, TOP, _PANEL, _ROWS * _CELL + 1, GREEN)
        low, high = top - sketch.width, top + _ROWS
        for at, y in enumerate(sketch.ys):
            if low <= y <= high:
                self._draw_step(at)

    def _draw_step(self, at: int) -> None:
        sketch, side = self._sketch, self._sketch.width * _CELL
        y = sketch.ys[at] - self._top
        top, foot = max(y, 0) * _CELL, min(y + sketch.width, _ROWS) * _CELL
        if top < foot:
            left = sketch.xs[at] * _CELL
            if at and sketch.headings[at - 1] & 1:  # a slant is a staircase
                left, side = min(left, sketch.xs[at - 1] * _CELL), side + _CELL
            self.screen.fill(left, TOP + top, side, foot - top, WHITE)
        if not self._top:
            self.screen.fill(sketch.xs[0] * _CELL, TOP, sketch.width * _CELL, 2, PENCIL)

    def _explain(self) -> None:
        sketch, screen, side = self._sketch, self.screen, self._sketch.width * _CELL
        y = sketch.ys[-1]
        screen.cursor(
            sketch.xs[-1] * _CELL + 1, TOP + (y - self._top) * _CELL + 1, side - 2, side - 2
        )
        if sketch.headings:
            screen.heading("Lay the road", f"row {y + sketch.width}")
            screen.buttons("Finish", "Undo", "Pen", "Quit")
        else:
            screen.heading("Place the start, then go down")
            screen.buttons("", "Back", "Width", pad="Draw")

    def tick(self) -> None:
        if self._unsaved:
            self.keep()

    def keep(self) -> None:
        sketch, unsaved, self._unsaved = self._sketch, self._unsaved, False
        if unsaved:
            draft = f"{self._name},{sketch.xs[0]},{'/' * self._slant},{sketch.spell()}"
            self.app.store.set(DRAFT, draft if sketch.headings else "")

    def close(self) -> None:
        self.keep()
        self._done("")
        super().close()

    def press(self, button: int) -> None:
        self._unsaved = self._unsaved or button not in (A, START)
        try:
            if button == A:
                self._ask_name(self._sketch.write())
            elif self._sketch.headings:
                self._lay(button)
            else:
                self._place(button)
        except Refused as reason:
            self.app.refuse(str(reason))
        else:
            self.screen.send()
            self._explain()

    def _place(self, button: int) -> None:
        sketch = self._sketch
        if button in (B, START):
            self.close()
        elif DY[button] > 0:
            sketch.step(SOUTH)
        elif button == SELECT:
            sketch.width = sketch.width + 1 if sketch.width < MOST_CARS else self._fewest
            self.app.redraw()
        sketch.xs[0] = max(0, min(sketch.xs[0] + DX[button], ROAD_COLUMNS - sketch.width))
        self._draw_sheet()

    def _lay(self, button: int) -> None:
        sketch = self._sketch
        last = sketch.headings[-1]
        if button == START:
            self.close()
            return
        if button == SELECT:
            self._slant = not self._slant
            self.app.redraw()
            return
        way = DX[button], DY[button]
        if self._slant and way[0]:
            way = way[0], DOWN[last] or 1  # slants go on up or down, as the road was going
        heading = last ^ 4 if button == B else list(zip(ACROSS, DOWN)).index(way)
        # Going back rubs out, and can be held down as B cannot.
        back = heading == last ^ 4 or DY[button] * DOWN[last] < 0
        if back:
            sketch.back()
        else:
            sketch.step(heading)
            self.app.effects.cue("pencil")
        if self._scroll() or back:
            self._draw_sheet()
        else:
            self._draw_step(len(sketch.headings))

    def _ask_name(self, road: str) -> None:
        app, store = self.app, self.app.store

        def keep(typed: str) -> None:
            name, taken = typed.lower(), store.blobs(shelf.BLOB)
            if name != self._name and (name in taken or name in NAMES or name == RANDOM):
                raise Refused("that name is taken")
            store.put_blob(shelf.BLOB, name, road.encode())
            store.set(DRAFT, "")
            self._done(shelf.DRAWN + name)
            app.close(self)

        app.push(Entry(app, "Name your track", 10, keep, self._name.upper()))
