"""A whole track at a pixel a square, or squashed if it is taller than the room for it."""

from __future__ import annotations

from bitmaptools import blit, fill_region
from displayio import Bitmap

from pencil.ui.theme import GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Track
    from pencil.ui.screen import Screen


class Overview:
    """`x` is its middle and `y` its top."""

    def __init__(self, screen: Screen, track: Track, x: int, y: int, room: int) -> None:
        self._screen, self._rows = screen, track.rows
        self._left, self._top = x - track.columns // 2, y
        self._road = road = Bitmap(track.columns, min(track.rows, room), 2)
        for row in range(track.rows):
            line = row * road.height // track.rows
            for start, length in track.runs(row, 0, track.columns):
                fill_region(road, start, line, start + length, line + 1, 1)

    def at(self, x: int, y: int) -> tuple[int, int]:
        return self._left + x, self._top + y * self._road.height // self._rows

    def draw(self, colour: int = GREY) -> None:
        road = self._road
        self._screen.fill(self._left, self._top, road.width, road.height, colour)
        # A blit cannot recolour, so the paper is cut out from around the road.
        blit(
            self._screen.bitmap, road, self._left, self._top,
            x1=0, y1=0, x2=road.width, y2=road.height, skip_source_index=1,
        )  # fmt: skip
