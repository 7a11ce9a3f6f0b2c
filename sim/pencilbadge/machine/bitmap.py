"""`displayio.Bitmap`, at Pillow's speed."""

import functools
from collections.abc import Iterable
from typing import Any

from PIL import Image

from pencilbadge.machine.blinka import Area, Changes, displayio
from pencilbadge.portable.bitmaptools import Surface

Box = tuple[int, int, int, int]
Stamp = tuple[Image.Image, Image.Image | None]  # pixels, and a mask of those that count


class Bitmap(Surface, displayio.Bitmap):  # type: ignore[misc]
    """Blinka's layers take it for their own, but its pixels are a Pillow image."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        super().__init__(width, height, value_count)
        self._read_only = False
        self._dirty_area = Area(0, 0, width, height)
        self._image = Image.new("L", (width, height))
        self._pixels: Any = self._image.load()
        self._stamps: dict[tuple[Box, int | None], Stamp] = {}

    def _touch(self, x1: int, y1: int, x2: int, y2: int) -> None:
        """Grow the one dirty rectangle that the device keeps for a bitmap."""
        self._stamps.clear()
        Changes.count += 1
        area = self._dirty_area
        if area.x1 != area.x2:
            if area.x1 <= x1 and area.y1 <= y1 and x2 <= area.x2 and y2 <= area.y2:
                return
            x1, y1, x2, y2 = min(x1, area.x1), min(y1, area.y1), max(x2, area.x2), max(y2, area.y2)
        x1, y1, x2, y2 = max(x1, 0), max(y1, 0), min(x2, self.width), min(y2, self.height)
        if x1 < x2 and y1 < y2:
            area.x1, area.y1, area.x2, area.y2 = x1, y1, x2, y2

    def _stamp(self, box: Box, skip: int | None = None) -> Stamp:
        """A copy of a part, kept until the bitmap changes: glyphs are copied again and again."""
        if (box, skip) not in self._stamps:
            part = self._image.crop(box)
            self._stamps[box, skip] = part, None if skip is None else mapped(part, _all_but(skip))
        return self._stamps[box, skip]

    def _get_pixel(self, x: int, y: int) -> int:
        return int(self._pixels[x, y])

    def _plot(self, points: Iterable[tuple[int, int]], value: int) -> None:
        (width, height), pixels = self._image.size, self._pixels
        for x, y in points:
            if 0 <= x < width and 0 <= y < height:
                pixels[x, y] = value

    def _paint(self, box: Box, value: int) -> None:
        self._image.paste(value, box)

    def _copy(self, box: Box, source: Any, part: Box, skip: int | None, spare: int | None) -> None:
        pixels, mask = source._stamp(part, skip)
        if spare is not None:
            under = self._image.crop(box)
            pixels = Image.composite(pixels, under, mapped(under, _all_but(spare)))
        self._image.paste(pixels, box, mask)

    def _spread(self, box: Box, values: bytes, skip: int | None) -> None:
        pixels, mask = _array_stamp(values, (box[2] - box[0], box[3] - box[1]), self._largest, skip)
        self._image.paste(pixels, box, mask)


def mapped(image: Image.Image, table: bytes) -> Image.Image:
    """Pillow's `point`, which is slow for small images since it converts the table each time."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


@functools.cache
def _all_but(skip: int) -> bytes:
    return bytes(0 if value == skip else 255 for value in range(256))


@functools.cache
def _masked(largest: int) -> bytes:
    return bytes(value & largest for value in range(256))


@functools.lru_cache(4096)
def _array_stamp(data: bytes, size: tuple[int, int], largest: int, skip: int | None) -> Stamp:
    given = Image.frombytes("L", size, data)
    return mapped(given, _masked(largest)), None if skip is None else mapped(given, _all_but(skip))
