"""What the firmware is showing now: its scene, cursor, button bar, boards and keyboard."""

from __future__ import annotations

from pencil.ui.keys import SELECT, START, A, B
from pencil.ui.theme import BOTTOM

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pencilbadge.portable.probe import Probe

    Box = tuple[int, int, int, int]  # x, y, width and height

PAD = 8  # stands for the four directions, among the buttons of the bar
_OPEN_SECRETS = ("boxing",)  # games in which every secret is shown once play has begun


def inside(box: Box, x: int, y: int, slack: int = 0) -> bool:
    left, top, width, height = box
    return -slack <= x - left < width + slack and -slack <= y - top < height + slack


def centre(box: Box) -> tuple[int, int]:
    return box[0] + box[2] // 2, box[1] + box[3] // 2


def is_a(thing: object, name: str) -> bool:
    """`isinstance` by name, since the firmware unloads its classes and loads them anew."""
    kinds = [type(thing)]
    for kind in kinds:
        kinds.extend(getattr(kind, "__bases__", ()))
    return any(kind.__name__ == name for kind in kinds)


def box_of(board: Any) -> Box:
    return board.x, board.y, board.grid.columns * board.cell, board.grid.rows * board.cell


def square_at(board: Any, x: int, y: int) -> int:
    """The square of a `Board` that is nearest to a point."""
    grid = board.grid
    row = max(0, min((y - board.y) // board.cell, grid.rows - 1))
    column = max(0, min((x - board.x) // board.cell, grid.columns - 1))
    return int(row * grid.columns + column)


def _members(thing: Any) -> Iterator[Any]:
    for member in getattr(thing, "__dict__", {}).values():
        if isinstance(member, dict):
            yield from member.values()
        elif isinstance(member, (list, tuple)):
            yield from member
        else:
            yield member


class Sight:
    """Points and boxes are in the canvas's pixels, unless they are said to be the display's."""

    def __init__(self, app: Any, probe: Probe) -> None:
        self.app, self.probe, self.screen = app, probe, app.screen

    @property
    def scene(self) -> Any:
        return self.app.scenes[-1] if self.app.scenes else None

    @property
    def sheet(self) -> Any:
        """The game's sheet, if the scene shows one."""
        stage = getattr(self.scene, "stage", None)
        return stage and stage.sheet

    @property
    def situation(self) -> tuple[object, int]:
        """A touch is meant for the scene and the seat that were showing when it was made."""
        return self.scene, self.sheet.seat if self.sheet else 0

    @property
    def cursor(self) -> Box | None:
        group = self.screen._cursor
        if group.hidden:
            return None
        return group.x + 1, group.y + 1, group[1].x + 2, group[2].y + 2

    @property
    def bar(self) -> dict[int, str]:
        """What each button does, in the bar's words."""
        words = zip((PAD, A, B, SELECT, START), self.screen._buttons)
        return {button: word for button, word in words if word}

    def button_for(self, *words: str) -> list[int]:
        """The button that the bar calls by one of these words, or none."""
        return [button for button, word in self.bar.items() if word in words and button != PAD][:1]

    def _parts(self) -> list[Any]:
        owner = self.sheet or self.scene
        return [owner] + list(_members(owner))

    def board_at(self, x: int, y: int) -> Any:
        """The `Board` at a point. A game may keep it in a list, or in an object of its own."""
        parts = self._parts()
        for part in parts + [inner for outer in parts for inner in _members(outer)]:
            if hasattr(part, "cell") and is_a(part, "Board") and inside(box_of(part), x, y):
                return part
        return None

    @property
    def keyboard(self) -> Any:
        """The keyboard or number pad that is on the screen, unless its match is over."""
        if self.sheet and self.sheet.revealed:
            return None
        for part in self._parts():
            if isinstance(getattr(part, "keys", None), str) and hasattr(part, "_corner"):
                x, y = part._corner(0)
                for each in self.probe.writings:
                    if each.text == part.keys[0] and each.within(x, y, x + 20, y + 18):
                        return part
        return None

    @property
    def shows_secret(self) -> bool:
        """Whether there is something on the screen, or under its menu, for one player's eyes."""
        for scene in self.app.scenes:
            stage = getattr(scene, "stage", None)
            if (sheet := stage and stage.sheet) and not sheet.revealed:
                holds_one = any(sheet.secrets) and sheet.table.name not in _OPEN_SECRETS
                return bool(sheet.PRIVATE or holds_one)
        return False

    def from_display(self, x: int, y: int) -> tuple[int, int]:
        """A large display has the canvas enlarged, but perhaps the bar at its own size."""
        screen, root = self.screen, self.screen._root
        if getattr(screen, "_strip", None) is not None and y >= screen._shown[1].y:
            return x - screen._shown[1].x, BOTTOM + 5
        return (x - root.x) // root.scale, (y - root.y) // root.scale

    def on_display(self, box: Box) -> Box:
        root, (x, y, width, height) = self.screen._root, box
        scale = root.scale
        return root.x + scale * x, root.y + scale * y, scale * width, scale * height
