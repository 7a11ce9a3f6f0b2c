"""Draw a track with the pad. The brush is a square, so the sides of the road stay parallel."""

from __future__ import annotations

from games.racing.track import (
    ACROSS,
    DOWN,
    MOST_CARS,
    MOST_ROWS,
    NAMES,
    RANDOM,
    ROAD_COLUMNS,
    SOUTH,
    library,
)
from games.racing.track.drawn_road import Road
from games.racing.track.library import DRAFT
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


class RoadEditor(Scene):
    """Goes on with the unfinished drawing, redraws the track called `name`, or draws a new one.

    `done` is given the track's value in `library`, or "" if it is left unfinished.
    """

    def __init__(self, app: App, name: str, players: int, done: Callable[[str], None]) -> None:
        super().__init__(app)
        self.app = app
        self._name, self._fewest, self._done = name, players, done
        self._slant = False  # whether left and right lay diagonal road
        if draft := app.store.get(DRAFT):
            self._name, x, slant, strokes = draft.split(",")
            self._road, self._slant = Road.read(strokes, int(x)), bool(slant)
        elif name:
            self._road = Road.read(app.store.blob(library.BLOB, name).decode())
        else:
            self._road = Road(max(players, 4), 3)
        self._unsaved = False
        self._top = 0  # the first row in view

    def draw(self) -> None:
        self._scroll()
        self._draw_sheet()
        screen = self.screen
        for y, word in ((20, "width"), (52, "pen")):
            screen.text(144, y, word, GREY, AT_CENTRE, SMALL)
        screen.text(144, 28, str(self._road.width), INK, AT_CENTRE)
        screen.line(134, 61, 134, 67, INK, 3)
        screen.line(134, 67, 152, 85 if self._slant else 67, INK, 3)
        self._update_bars()

    def _scroll(self) -> bool:
        y, width = self._road.ys[-1], self._road.width
        before = self._top
        if not before + _MARGIN <= y <= before + _ROWS - width - _MARGIN:
            self._top = max(0, min(y + (width - _ROWS) // 2, MOST_ROWS - _ROWS))
        return self._top != before

    def _draw_sheet(self) -> None:
        road, top = self._road, self._top
        self.screen.fill(0, TOP, _PANEL, _ROWS * _CELL + 1, GREEN)
        low, high = top - road.width, top + _ROWS
        for at, y in enumerate(road.ys):
            if low <= y <= high:
                self._draw_step(at)

    def _draw_step(self, at: int) -> None:
        road, side = self._road, self._road.width * _CELL
        y = road.ys[at] - self._top
        top, foot = max(y, 0) * _CELL, min(y + road.width, _ROWS) * _CELL
        if top < foot:
            left = road.xs[at] * _CELL
            if at and road.headings[at - 1] & 1:  # a slant is a staircase
                left, side = min(left, road.xs[at - 1] * _CELL), side + _CELL
            self.screen.fill(left, TOP + top, side, foot - top, WHITE)
        if not self._top:
            self.screen.fill(road.xs[0] * _CELL, TOP, road.width * _CELL, 2, PENCIL)

    def _update_bars(self) -> None:
        road, screen, side = self._road, self.screen, self._road.width * _CELL
        y = road.ys[-1]
        screen.cursor(
            road.xs[-1] * _CELL + 1, TOP + (y - self._top) * _CELL + 1, side - 2, side - 2
        )
        if road.headings:
            screen.heading("Lay the road", f"row {y + road.width}")
            screen.buttons("Finish", "Undo", "Pen", "Quit")
        else:
            screen.heading("Place the start, then go down")
            screen.buttons("", "Back", "Width", pad="Draw")

    def tick(self) -> None:
        if self._unsaved:
            self.save_work()

    def save_work(self) -> None:
        road, unsaved, self._unsaved = self._road, self._unsaved, False
        if unsaved:
            draft = f"{self._name},{road.xs[0]},{'/' * self._slant},{road.spell()}"
            self.app.store.set(DRAFT, draft if road.headings else "")

    def close(self) -> None:
        self.save_work()
        self._done("")
        super().close()

    def press(self, button: int) -> None:
        self._unsaved = self._unsaved or button not in (A, START)
        try:
            if button == A:
                self._ask_name(self._road.write())
            elif self._road.headings:
                self._lay(button)
            else:
                self._place(button)
        except Refused as reason:
            self.app.refuse(str(reason))
        else:
            self.screen.send()
            self._update_bars()

    def _place(self, button: int) -> None:
        road = self._road
        if button in (B, START):
            self.close()
        elif DY[button] > 0:
            road.step(SOUTH)
        elif button == SELECT:
            road.width = road.width + 1 if road.width < MOST_CARS else self._fewest
            self.app.redraw()
        road.xs[0] = max(0, min(road.xs[0] + DX[button], ROAD_COLUMNS - road.width))
        self._draw_sheet()

    def _lay(self, button: int) -> None:
        road = self._road
        last = road.headings[-1]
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
        # Going back rubs out as B does, but repeats when it is held down.
        back = heading == last ^ 4 or DY[button] * DOWN[last] < 0
        if back:
            road.back()
        else:
            road.step(heading)
            self.app.effects.cue("pencil")
        if self._scroll() or back:
            self._draw_sheet()
        else:
            self._draw_step(len(road.headings))

    def _ask_name(self, strokes: str) -> None:
        app, store = self.app, self.app.store

        def keep(typed: str) -> None:
            name, taken = typed.lower(), store.blobs(library.BLOB)
            if name != self._name and (name in taken or name in NAMES or name == RANDOM):
                raise Refused("that name is taken")
            store.put_blob(library.BLOB, name, strokes.encode())
            store.set(DRAFT, "")
            self._unsaved = False
            self._done(library.DRAWN + name)

        app.push(Entry(app, "Name your track", 10, keep, self._name.upper()))
