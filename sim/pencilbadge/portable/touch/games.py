"""What a touch does on the few screens where a cursor and the bar do not say it all."""

from __future__ import annotations

from pencil.ui.keys import DOWN, LEFT, RIGHT, SELECT, UP, A, B
from pencil.ui.theme import TOP
from pencilbadge.portable.touch.sight import centre, inside
from pencilbadge.portable.touch.widgets import Cursor, Rows, Target

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencilbadge.portable.touch.sight import Box, Sight
    from pencilbadge.portable.touch.widgets import Presses

_RACE_CELL, _ROAD_CELL = 7, 4  # pixels
ROAD_WIDTH = 128  # of the part of the screen on which a track is drawn or raced


class Salvo(Cursor):
    """A tap picks a square or lets it go, and a second tap on the last of them fires."""

    def tap(self) -> Presses:
        sheet = self.sight.sheet
        if not self.sight.board_at(self.x, self.y):
            self._light_a_box()
            return
        if sheet._in_tally:
            yield B
        yield from super().tap()

    def _light_a_box(self) -> None:
        sight, sheet = self.sight, self.sight.sheet
        boxes = [(length, box) for length in range(1, 5) for box in range(length)]
        for entry in [(seat,) + box for seat in (sheet._rival, sheet.seat) for box in boxes]:
            sheet._margin.point(*entry)
            if sight.cursor and inside(sight.cursor, self.x, self.y):
                sheet._entry, sheet._in_tally, sight.scene.busy = entry, True, True
                sheet.work = sheet._update()
                break
        sheet._place_cursor()

    def pick_up(self) -> Presses:
        yield from ()

    def act(self, box: Box) -> Presses:
        sight, sheet = self.sight, self.sight.sheet
        if sheet._in_tally:
            return
        square, full = sheet._board.at, sight.bar.get(A) == "Fire"
        if not full or box == self.confirming:
            yield A
        elif square in sheet._aimed:
            yield B
        elif not sheet.game.sheet[square]:
            yield B  # it takes the place of the last square that was picked
            yield A
        if sight.bar.get(A) == "Fire" and sheet.active and square in sheet._aimed:
            self.aimed = box


class Race(Target):
    """A touch aims at the nearest place that the car can go to, and a second tap drives there."""

    def _box(self, move: tuple[int, int]) -> Box:
        sheet = self.sight.sheet
        viewport, car = sheet._viewport, sheet._aim.car
        across, down = car.reach(*move)
        x, y = viewport.corner(*viewport.nearest(car.x + across, car.y + down))
        return x, y, _RACE_CELL, _RACE_CELL

    def _aim_near(self, x: int, y: int) -> None:
        def distance(move: tuple[int, int]) -> int:
            across, down = centre(self._box(move))
            return (across - x) ** 2 + (down - y) ** 2

        sheet = self.sight.sheet
        aim, viewport = sheet._aim, sheet._viewport
        move = min([tuple(aim.move)] + aim.car.choices(), key=distance)
        if distance(move) > (2 * _RACE_CELL) ** 2:
            return
        if move != tuple(aim.move):
            self.confirming, aim.braking = None, False
            aim.choose(*move)
            sheet._show_aim(aim, (viewport.left, viewport.top), False)
            sheet.said = ""
            self.sight.scene.explain()
        self.aimed = self._box(move)

    def tap(self) -> Presses:
        self._aim_near(self.x, self.y)
        if self.aimed and self.aimed == self.confirming:
            self.aimed = None
            yield A

    def drag(self, x: int, y: int) -> Presses:
        self._aim_near(x, y)
        yield from ()

    def drop(self, x: int, y: int) -> Presses:
        yield from self.drag(x, y)


class Road(Target):
    """The track editor's brush follows the finger. Dragging it backwards rubs the road out."""

    def __init__(self, sight: Sight, x: int, y: int) -> None:
        super().__init__(sight, x, y)
        self._editor = editor = sight.scene
        self._top = editor._top  # the view may scroll, which must not carry the brush along
        self._has_brush = bool(sight.cursor and inside(sight.cursor, x, y, _ROAD_CELL))
        self._placed = bool(editor._road.headings)

    def _offset(self, x: int, y: int) -> tuple[int, int]:
        """How many squares across and down a point lies from the brush's middle."""
        road = self._editor._road
        half = (road.width - 1) * _ROAD_CELL // 2
        column = max(0, min((x - half) // _ROAD_CELL, ROAD_WIDTH // _ROAD_CELL - road.width))
        row = max(0, (y - TOP - half) // _ROAD_CELL + self._top)
        return column - road.xs[-1], row - road.ys[-1]

    def _follow(self, x: int, y: int, lag: int) -> Presses:
        """The brush stays `lag` squares behind, so that a wobble makes no bend."""
        editor, road = self._editor, self._editor._road
        if not self._placed:
            self._placed, across = True, self._offset(self.x, self.y)[0]
            yield from [RIGHT if across > 0 else LEFT] * abs(across)
        while True:
            (across, down), steps = self._offset(x, y), len(road.headings)
            if max(abs(across), abs(down)) <= lag:
                return
            if not steps:
                yield DOWN if down > lag else RIGHT if across > 0 else LEFT
            else:
                went = road.xs[-1] - road.xs[-2], road.ys[-1] - road.ys[-2]
                slant = across != 0 and abs(across) < 2 * abs(down) < 4 * abs(across)
                slant = slant and down * (went[1] or 1) > 0
                sideways = slant or abs(across) > abs(down)
                back = across * went[0] < 0 and not went[1] if sideways else down * went[1] < 0
                if back and not (self._has_brush or slant):
                    return
                if sideways and slant != editor._slant:
                    yield SELECT
                yield (RIGHT if across > 0 else LEFT) if sideways else DOWN if down > 0 else UP
            if sum(map(abs, self._offset(x, y))) >= abs(across) + abs(down):
                return

    def tap(self) -> Presses:
        yield from self._follow(self.x, self.y, 0)

    def drag(self, x: int, y: int) -> Presses:
        yield from self._follow(x, y, 2)

    def drop(self, x: int, y: int) -> Presses:
        yield from self._follow(x, y, 1)


class Puzzle(Cursor):
    """A tap makes a square ship, then water, then blank. A count and a drag lay water."""

    def _mask(self) -> int:
        scene = self.sight.scene
        return 0 if scene._line() >= 0 else 1 << int(scene._square())

    def act(self, box: Box) -> Presses:
        yield A if self._mask() & self.sight.scene.attempt.unknown else SELECT

    def pick_up(self) -> Presses:
        self._last = self.x, self.y
        yield from ()

    def drag(self, x: int, y: int) -> Presses:
        sight = self.sight
        if not self._dragged:
            yield from super().drag(self.x, self.y)
        if not self._began_on or (self._last == (self.x, self.y) and inside(self._began_on, x, y)):
            return
        (left, top), self._last = self._last, (x, y)
        steps = max(abs(x - left), abs(y - top)) // 4 + 1  # a quick finger leaves no gaps
        for i in range(steps + 1):
            yield from self.reach(left + (x - left) * i // steps, top + (y - top) * i // steps)
            if self._under() and self._mask() & sight.scene.attempt.unknown:
                yield SELECT

    def drop(self, x: int, y: int) -> Presses:
        yield from self.drag(x, y)
        if self._last == (self.x, self.y):
            yield from self.tap()


class PuzzleMenu(Rows):
    """Under its rows is a page of puzzles, which the buttons do not reach."""

    def tap(self) -> Presses:
        scene = self.sight.scene
        for place in range(16):
            if inside(scene.tile(place) + (19, 13), self.x, self.y):
                scene._open((scene._next - 1) // 16 * 16 + 1 + place)
                return
        yield from super().tap()
