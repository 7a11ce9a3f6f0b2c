"""Joins the page's touches and typing to one running firmware, as further presses of buttons."""

from __future__ import annotations

from pencil.runtime import routes
from pencil.ui.keys import RIGHT, SELECT, START, A, B
from pencil.ui.theme import BOTTOM, TICK, TOP, WIDTH
from pencilbadge.portable.touch import games
from pencilbadge.portable.touch.daily import solved_days
from pencilbadge.portable.touch.fleet import Ship
from pencilbadge.portable.touch.letters import type_key
from pencilbadge.portable.touch.sight import PAD, Sight, is_a
from pencilbadge.portable.touch.widgets import DOWNWARD, Bar, Cursor, Rows, Target

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencilbadge.portable.probe import Probe
    from pencilbadge.portable.touch.sight import Box
    from pencilbadge.portable.touch.widgets import Presses

_NONE = -1  # no press on this pass
_NAMES = ("b", "a", "start", "select", "right", "down", "up", "left")
_STILL = 3  # pixels that a finger may move in a tap
_PATIENCE_MS = 4000  # for which a touch waits for its player's turn
_DOUBLE_TAP_MS = 400
# What the page may send, and the types of what follows each word.
_EVENTS = {
    "down": [int, int],  # at a pixel of the display
    "move": [int, int],
    "up": [int, int],
    "cancel": [],
    "type": [str],
    "press": [str],  # one of the buttons that `state` gives
    "daily": [int],  # open the puzzle of this date
}


def _target(sight: Sight, x: int, y: int) -> Target:
    scene, sheet = sight.scene, sight.sheet
    playing = sheet and sheet.active
    game = sheet.table.name if sheet and not sheet.revealed else ""
    kind = Target
    if y >= BOTTOM:
        kind = Bar
    elif y < TOP:
        kind = Target
    elif playing and is_a(sheet, "Placing"):
        kind = Ship if sight.board_at(x, y) else Target
    elif game == "salvo" and is_a(scene, "PlayScene"):
        kind = games.Salvo
    elif game == "racing" and playing and sheet._aim and not sheet._looking:
        kind = games.Race
    elif is_a(scene, "RoadEditor"):
        kind = games.Road if x < games.ROAD_WIDTH else Target
    elif is_a(scene, "PuzzleMenu"):
        kind = games.PuzzleMenu
    elif sight.cursor and not (sheet and sheet.revealed):
        kind = games.Puzzle if is_a(scene, "Solving") else Cursor
    elif is_a(getattr(scene, "menu", None), "RowMenu") and scene.menu.names:
        kind = Rows
    return kind(sight, x, y)


class Finger:
    """It takes over the app's queue of presses, and adds its own when that is empty.

    `today` gives the date as a puzzle's number, which spares the player typing it.
    """

    def __init__(self, app: Any, probe: Probe, today: Callable[[], int]) -> None:
        self.app, self.sight = app, Sight(app, probe)
        self.steering = False  # more presses follow at once, so the screen is not worth showing
        self._events: list[tuple[list[Any], object]] = []  # each with its `Sight.situation`
        self._presses: Presses | None = None  # of the event in hand
        self._situation: object = None  # in which the last event was made
        self._touched: Target | None = None  # by the finger that is down
        self._dragging = False
        self._aimed: Box | None = None  # what a second tap would confirm
        self._today = today
        self._days: dict[str, bool] | None = None
        self._noted: object = None  # the scene, and whether it was a solved puzzle
        self._appeared_at = 0  # when that scene did
        self._marks: object = None  # for `has_news`
        buttons = app.hardware.buttons
        self._read_button, self._button_waits = buttons.read, buttons.waiting
        buttons.read = self._read
        buttons.waiting = lambda: self._button_waits() or self.busy
        app.power.state_due = lambda now: 0  # a page has no battery to spare by going dark

    @property
    def busy(self) -> bool:
        return bool(self._events or self._presses)

    def tell(self, event: list[Any]) -> None:
        """Take an event from the page, or raise ValueError."""
        word = event[0] if event and isinstance(event[0], str) else ""
        if [type(each) for each in event[1:]] != _EVENTS.get(word):
            raise ValueError("there is no such touch")
        self._events.append((event, self.sight.situation))

    def has_news(self, drawn: bool) -> bool:
        """Whether `state`, which is too slow for every pass, may have changed since last asked."""
        before, self._marks = self._marks, (self.busy, self.app.busy, self._aimed, self._days)
        return drawn or before != self._marks

    def state(self) -> dict[str, Any]:
        """What the page needs to know, besides the picture."""
        sight, scene = self.sight, self.sight.scene
        keyboard, sheet = sight.keyboard, sight.sheet
        aimed = self._situation == sight.situation and A in sight.bar and self._aimed
        return {
            "words": self._words(),
            "letters": keyboard.keys.replace(TICK, "\n") if keyboard else "",
            "aimed": list(sight.on_display(aimed)) if aimed else [],
            "tip": f"Tap again: {sight.bar[A]}" if aimed else self._tip(),
            "secret": sight.shows_secret,
            "sheet": list(sight.on_display((0, TOP, WIDTH, BOTTOM - TOP))),
            "waiting": bool(sheet and not sheet.active and not scene.busy),
            "days": self._days,
        }

    def _tip(self) -> str:
        """What a finger can do here that the screen does not show."""
        sheet, menu = self.sight.sheet, getattr(self.sight.scene, "menu", None)
        if menu and is_a(menu, "RowMenu") and menu._first + menu._page < len(menu.names):
            return "Drag up for more"
        if is_a(sheet, "Placing") and sheet.active:
            return "Drag ships, tap to turn"
        return "Drag to draw" if is_a(self.sight.scene, "RoadEditor") else ""

    def _words(self) -> list[list[str]]:
        """The bar, as buttons for the page to draw: each has its name, and what it says."""
        bar = self.sight.bar
        words = [[_NAMES[button], bar[button]] for button in (A, B, SELECT, START) if button in bar]
        if self.app.place[0] == routes.LESSON:
            words.append(["play", "Play now"])
        elif PAD in bar and bar[PAD] not in DOWNWARD and not hasattr(self.sight.scene, "menu"):
            words += [["left", "◀"], ["right", bar[PAD] + " ▶"]]
        return words

    # All that follows is called by the firmware's loop.

    def _read(self, now: int) -> int:
        self._note_the_scene()
        if not self.steering and (button := int(self._read_button(now))) != _NONE:
            self._presses = self._aimed = None
            return button
        self.steering = False
        while self.busy:
            if not self._presses:
                event, situation = self._events.pop(0)
                if situation != self._situation:
                    self._touched = self._aimed = None
                self._situation, self._presses = situation, self._answer(*event)
            if self._situation in (None, self.sight.situation):
                for button in self._presses:
                    self.steering = button >= RIGHT
                    return button
            self._presses = None
        return _NONE

    def _note_the_scene(self) -> None:
        scene = self.sight.scene
        solved = hasattr(scene, "attempt") and scene.attempt.solved
        if self._noted == (scene, solved):
            return
        self._noted, self._appeared_at = (scene, solved), self.app.now
        if solved or self._days is None or is_a(scene, "Home"):
            self._days = solved_days(self.app.store)
        if getattr(scene, "wants_date", False):
            scene.typed = str(self._today())
            self._events.append((["press", "start"], self.sight.situation))

    def _answer(self, word: str, *details: Any) -> Presses:
        self.app.wake()
        if word in ("down", "press") and self._too_soon():
            return
        if word == "down":
            yield from self._come_down(*self.sight.from_display(*details))
        elif word in ("move", "up", "cancel"):
            yield from self._go_on(word, details)
        else:
            self._aimed = None
            if word == "type":
                yield from self._await_turn()
                yield from type_key(self.sight, details[0])
            elif word == "daily":
                self.app.open(routes.PUZZLES, "easy", details[0])
            elif details[0] == "play":
                self._situation = None  # it goes on from the lesson to the set-up
                yield START
                if self.sight.probe.screen == "setup":
                    yield START
            elif details[0] in _NAMES:
                yield from self._await_guard()
                yield _NAMES.index(details[0])

    def _too_soon(self) -> bool:
        """A hand-over asks for SELECT so that A twice cannot pass it. Nor may a double tap."""
        bar, fresh = self.sight.bar, self.app.now - self._appeared_at < _DOUBLE_TAP_MS
        lists = self.sight.sheet or hasattr(self.sight.scene, "menu")
        return fresh and SELECT in bar and not (A in bar or PAD in bar or lists)

    def _come_down(self, x: int, y: int) -> Presses:
        if y < BOTTOM:
            yield from self._await_turn()
            if self.sight.sheet and y >= TOP:
                yield from self.sight.button_for("My turn")
        else:
            yield from self._await_guard()
        self._touched, self._dragging = _target(self.sight, x, y), False
        self._touched.confirming = self._aimed

    def _go_on(self, word: str, point: tuple[int, ...]) -> Presses:
        target = self._touched
        if not target:
            return
        if word == "cancel":
            self._touched = None
            target.cancel()
            return
        x, y = self.sight.from_display(*point)
        self._dragging |= max(abs(x - target.x), abs(y - target.y)) > _STILL
        if word == "up":
            self._touched = self._aimed = None
            yield from target.drop(x, y) if self._dragging else target.tap()
            self._aimed = target.aimed
        elif self._dragging:
            self._aimed = None
            yield from target.drag(x, y)

    def _await_turn(self) -> Presses:
        """As a button does, a touch cuts an animation short. Then it waits for the robot's move."""
        scene, until = self.sight.scene, self.app.now + _PATIENCE_MS
        while hasattr(scene, "turns") and self.app.now < until:
            sheet = self.sight.sheet
            # A letter also waits for another badge to answer the one before it.
            if not (scene.busy or (scene.table.link and self.sight.keyboard)):
                break
            if (sheet and sheet.active and not sheet.work) or self._bar_is_wanted():
                break
            scene.stage.hurry()
            yield _NONE
        yield from self._await_guard()

    def _bar_is_wanted(self) -> bool:
        return any(
            event[0] == "press"
            or (event[0] == "down" and self.sight.from_display(*event[1:])[1] >= BOTTOM)
            for event, _ in self._events
        )

    def _await_guard(self) -> Presses:
        """A match ignores A for a moment after the turn has come round."""
        while self.app.now < getattr(self.sight.scene, "_guarded_until", 0):
            yield _NONE
