"""What a touch does to the things that screens are made of: signs, rows, and a cursor's places."""

from __future__ import annotations

from pencil.ui import theme
from pencil.ui.keys import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B
from pencilbadge.portable.touch.sight import PAD, centre, inside, is_a, square_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencilbadge.portable.touch.sight import Box, Sight

    Presses = Iterator[int]

SWIPE = 10  # pixels; a finger that goes less far was only unsteady
_SLACK = 3  # pixels by which a tap may miss
_BUTTONS = {
    theme.SIGN_A: A,
    theme.SIGN_B: B,
    theme.SIGN_SELECT[0]: SELECT,
    theme.SIGN_START[0]: START,
    theme.SIGN_PAD: PAD,
}
_ARROWS = {theme.SIGN_LEFT: LEFT, theme.SIGN_RIGHT: RIGHT, theme.SIGN_UP: UP, theme.SIGN_DOWN: DOWN}

# The bar's words tell what kind of thing a button does.
DOWNWARD = ("Move", "Draw", "Choose", "What next?")  # with others, the pad goes across
_READING_ON = ("Next", "More", "OK", "Done")  # a tap anywhere on a page of text does these
_HARMLESS = ("Pick", "Swap", "Start here", "Ready")  # one tap does these; any other takes two
_LEAVING = ("", "Done", "Start")  # on a row with a value, these are not about that row
_PICKING_UP = ("Pick", "Start here")  # a drag begins with these
_SHOWING_THE_CURSOR = ("By hand", "Swap")  # a tap on a board that lacks the cursor does these


def steer(sight: Sight, x: int, y: int) -> Presses:
    """Bring the cursor as near to a point as the pad can. A step that does not help is undone."""

    def gap(box: Box, axis: int) -> int:
        place, first = (x, y)[axis], box[axis]
        return place - max(first, min(place, first + box[2 + axis] - 1))

    for _ in range(3):  # a short row may have to be left before the cursor can go across
        start = sight.cursor
        for axis, ways in enumerate(((LEFT, RIGHT), (UP, DOWN))):
            while (before := sight.cursor) and (far := gap(before, axis)):
                yield ways[far > 0]
                after = sight.cursor
                if not after or after == before:
                    break
                if abs(gap(after, axis)) >= abs(far):
                    yield ways[far < 0]
                    break
        if sight.cursor == start:
            return


class Target:
    """Whatever a finger has come down on, at (x, y). This one is the plain page.

    If the last touch aimed at something, `confirming` is its box. One that aims sets `aimed`.
    """

    def __init__(self, sight: Sight, x: int, y: int) -> None:
        self.sight, self.x, self.y = sight, x, y
        self.confirming: Box | None = None
        self.aimed: Box | None = None

    def tap(self) -> Presses:
        sight = self.sight
        if (button := self._sign()) >= 0:
            yield button
        elif sight.sheet and sight.board_at(self.x, self.y) and not sight.sheet.revealed:
            yield from sight.button_for(*_SHOWING_THE_CURSOR)
        elif sight.bar.get(A) in _READING_ON and not self._asks():
            yield A

    def _asks(self) -> bool:
        """Whether A would decide something, and not just turn the page."""
        scene, sheet = self.sight.scene, self.sight.sheet
        return bool(
            (sheet and not sheet.revealed)
            or getattr(scene, "menu", None)
            or (hasattr(scene, "_yes") and scene._then)
        )

    def _sign(self) -> int:
        """The button whose sign is in the text that was touched, or an arrow's direction."""
        measure = self.sight.screen.font.measure
        for each in self.sight.probe.writings:
            if not each.top - _SLACK <= self.y < each.bottom + _SLACK:
                continue
            for at, sign in enumerate(each.text):
                if sign in _ARROWS and not self.sight.sheet:
                    if abs(each.left + measure(each.text[:at]) + 2 - self.x) <= 2 * _SLACK:
                        return _ARROWS[sign]
                elif _BUTTONS.get(sign, PAD) != PAD and each.left <= self.x < each.right:
                    return _BUTTONS[sign]
        return -1

    def drag(self, x: int, y: int) -> Presses:
        """The finger has moved, and is still down."""
        yield from ()

    def drop(self, x: int, y: int) -> Presses:
        """The finger is lifted after a drag."""
        across, down = x - self.x, y - self.y
        if max(abs(across), abs(down)) < SWIPE:
            yield from self.tap()
        elif abs(across) > abs(down):
            yield from self.swipe(LEFT if across > 0 else RIGHT)
        else:
            yield from self.swipe(UP if down > 0 else DOWN)

    def swipe(self, way: int) -> Presses:
        """Pushing the page to the left brings on what lies to the RIGHT."""
        yield way

    def cancel(self) -> None:
        """The browser has taken the touch away, so nothing is to come of it."""


class Bar(Target):
    """A word of the button bar reaches from its sign to the next one."""

    def tap(self) -> Presses:
        sight, button, end = self.sight, -1, 0
        for each in sight.probe.writings:
            for at, sign in enumerate(each.text if each.top >= theme.BOTTOM else ""):
                left, end = each.left + sight.screen.font.measure(each.text[:at]), each.right
                if sign in _BUTTONS and left - _SLACK <= max(self.x, 0):
                    button = _BUTTONS[sign]
        if button >= 0 and self.x < end + SWIPE:
            yield button if button != PAD else DOWN if sight.bar[PAD] in DOWNWARD else RIGHT

    def swipe(self, way: int) -> Presses:
        """Sliding off a word is a change of mind."""
        yield from ()


class Rows(Target):
    """The scene's `RowMenu`."""

    def _row(self) -> int:
        menu = self.sight.scene.menu
        top = menu._top(menu._first)
        place = (self.y - top) // (menu._top(menu._first + 1) - top)
        on_it = menu._x - 4 <= self.x < menu._x + menu._width + _SLACK and 0 <= place < menu._page
        return int(menu._first + place) if on_it and menu._first + place < len(menu.names) else -1

    def _point_at(self, row: int) -> Presses:
        menu = self.sight.scene.menu
        for _ in range(len(menu.names) + 1):
            if menu.row != row or not menu.pointing:
                yield DOWN if menu.row <= row else UP

    def tap(self) -> Presses:
        menu, row = self.sight.scene.menu, self._row()
        if row < 0:
            on_the_cover = is_a(self.sight.scene, "Home") and self.x > menu._x + menu._width
            yield from [A] if on_the_cover else super().tap()
            return
        if len(menu.names) > menu._page and self.x >= menu._x + menu._width - 5:  # the scroll bar
            last_page = menu._first + menu._page >= len(menu.names)
            upper_half = 2 * (row - menu._first) < menu._page
            yield from self.swipe(UP if last_page or (menu._first and upper_half) else DOWN)
        else:
            yield from self._choose(row, row - menu._first)

    def _choose(self, row: int, place: int) -> Presses:
        """A tap on a value turns it, and one on its name opens it, if it can be opened."""
        sight, menu = self.sight, self.sight.scene.menu
        had_arrows = menu.row == row
        yield from self._point_at(row)
        if menu.row != row:
            return
        if not (menu.arrows and menu.values[row]):
            yield A
        elif had_arrows and -12 <= self.x - menu._lefts[place] < 0:
            yield LEFT
        elif self.x < menu._lefts[place] - 12 and sight.bar.get(A, "") not in _LEAVING:
            yield A
        else:
            yield RIGHT

    def swipe(self, way: int) -> Presses:
        """Up and down turn the pages of a long menu. Sideways, it never changes a value."""
        menu = self.sight.scene.menu
        row = menu._first + menu._page if way == DOWN else menu._first - 1
        if way in (LEFT, RIGHT):
            if not (menu.arrows and menu.values[menu.row]):
                yield way
        elif 0 <= row < len(menu.names):
            yield from self._point_at(row)


class Cursor(Target):
    """Anywhere that the cursor can go: a square, a point, a key, a tile."""

    _dragged = False

    def reach(self, x: int, y: int) -> Presses:
        """Steer to a point. `_under` then tells whether the cursor could go there."""
        if board := not self.sight.keyboard and self.sight.board_at(x, y):
            x, y = board.centre(square_at(board, x, y))
        self._point = x, y
        yield from steer(self.sight, x, y)

    def _under(self) -> Box | None:
        cursor = self.sight.cursor
        return cursor if cursor and inside(cursor, *self._point, slack=_SLACK) else None

    def tap(self) -> Presses:
        sight, start = self.sight, self.sight.cursor
        yield from self.reach(self.x, self.y)
        # A cursor on lines reaches only those that lie its own way, until it is turned.
        for button in sight.button_for("Turn") * 2:
            if not self._under():
                yield button
                yield from self.reach(self.x, self.y)
        if box := self._under():
            yield from self.act(box)
        elif start:
            yield from steer(sight, *centre(start))
            yield from super().tap()

    def act(self, box: Box) -> Presses:
        """The cursor has come to the place that was touched."""
        word = self.sight.bar.get(A)
        if word and (self.sight.keyboard or word in _HARMLESS or box == self.confirming):
            yield A
        elif word:
            self.aimed = box

    def drag(self, x: int, y: int) -> Presses:
        if not self._dragged:
            self._dragged = True
            yield from self.reach(self.x, self.y)
            self._began_on = self._under()
            yield from self.pick_up()
        yield from self.reach(x, y)

    def pick_up(self) -> Presses:
        if self._began_on and self.sight.bar.get(A) in _PICKING_UP:
            yield A

    def drop(self, x: int, y: int) -> Presses:
        """It only aims, unless a line has been drawn from one place to another."""
        yield from self.drag(x, y)
        box, far = self._under(), max(abs(x - self.x), abs(y - self.y)) >= SWIPE
        if box and self._began_on not in (box, None) and far and self.sight.bar.get(A) == "Draw":
            yield A
        elif box and (box != self._began_on or self.sight.bar.get(A) != "Swap"):
            self.confirming = self.confirming if box == self._began_on else None
            yield from self.act(box)
