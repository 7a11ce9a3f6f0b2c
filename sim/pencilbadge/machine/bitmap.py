"""`displayio.Bitmap` and `bitmaptools`, with the device's checks, at Pillow's speed."""

import functools
from typing import Any, BinaryIO

from PIL import Image

from pencilbadge.machine.blinka import Area, Changes, displayio
from pencilbadge.machine.native import whole, within

Box = tuple[int, int, int, int]
Stamp = tuple[Image.Image, Image.Image | None]  # pixels, and a mask of those that count


class Bitmap(displayio.Bitmap):  # type: ignore[misc]
    """Blinka's layers take it for their own, but its pixels are a Pillow image."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self._bmp_width = within(width, 0, 32767, "width")
        self._bmp_height = within(height, 0, 32767, "height")
        within(value_count, 1, 256, "value_count, in the simulator,")
        self._bits_per_value = next(bits for bits in (1, 2, 4, 8) if value_count <= 1 << bits)
        self._largest = (1 << self._bits_per_value) - 1
        self._read_only = False
        self._dirty_area = Area(0, 0, width, height)
        self._image = Image.new("L", (width, height))
        self._pixels: Any = self._image.load()
        self._stamps: dict[tuple[Box, int | None], Stamp] = {}

    @property
    def bits_per_value(self) -> int:
        return self._bits_per_value

    def _place(self, index: Any) -> tuple[int, int]:
        if isinstance(index, tuple | list):
            x, y = index
        else:
            y, x = divmod(whole(index, "index"), self._bmp_width)
        if not (0 <= whole(x, "x") < self._bmp_width and 0 <= whole(y, "y") < self._bmp_height):
            raise IndexError(f"pixel {x}, {y} is outside the bitmap")
        return x, y

    def _value(self, value: object) -> int:
        return within(value, 0, self._largest, "value")

    def _box(self, x1: int, y1: int, x2: int | None, y2: int | None) -> Box:
        width, height = self._bmp_width, self._bmp_height
        return (
            within(x1, 0, width, "x1"),
            within(y1, 0, height, "y1"),
            width if x2 is None else within(x2, x1, width, "x2"),
            height if y2 is None else within(y2, y1, height, "y2"),
        )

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

    def __getitem__(self, index: Any) -> int:
        return int(self._pixels[self._place(index)])

    def __setitem__(self, index: Any, value: int) -> None:
        x, y = self._place(index)
        self._pixels[x, y] = self._value(value)
        self._touch(x, y, x + 1, y + 1)

    def fill(self, value: int) -> None:
        fill_region(self, 0, 0, self.width, self.height, value)

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        self._touch(*self._box(x1, y1, None if x2 == -1 else x2, None if y2 == -1 else y2))


def mapped(image: Image.Image, table: bytes) -> Image.Image:
    """Pillow's `point`, which is slow for small images since it converts the table each time."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


@functools.cache
def _all_but(skip: int) -> bytes:
    return bytes(0 if value == skip else 255 for value in range(256))


@functools.cache
def _masked(largest: int) -> bytes:
    return bytes(value & largest for value in range(256))


def fill_region(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    box = dest_bitmap._box(x1, y1, x2, y2)
    dest_bitmap._image.paste(dest_bitmap._value(value), box)
    dest_bitmap._touch(*box)


def blit(
    dest_bitmap: Bitmap,
    source_bitmap: Bitmap,
    x: int,
    y: int,
    x1: int = 0,
    y1: int = 0,
    x2: int | None = None,
    y2: int | None = None,
    *,
    skip_source_index: int | None = None,
    skip_dest_index: int | None = None,
) -> None:
    within(x, 0, dest_bitmap._bmp_width, "x")
    within(y, 0, dest_bitmap._bmp_height, "y")
    x1, y1, x2, y2 = part = source_bitmap._box(x1, y1, x2, y2)
    if dest_bitmap._largest < source_bitmap._largest:
        raise ValueError("source palette too large")
    if x1 == x2 or y1 == y2:
        return
    box = x, y, x + x2 - x1, y + y2 - y1
    pixels, mask = source_bitmap._stamp(part, skip_source_index)
    if skip_dest_index is not None:
        under = dest_bitmap._image.crop(box)
        pixels = Image.composite(pixels, under, mapped(under, _all_but(skip_dest_index)))
    dest_bitmap._image.paste(pixels, box, mask)
    dest_bitmap._touch(*box)


@functools.lru_cache(4096)
def _array_stamp(data: bytes, size: tuple[int, int], largest: int, skip: int | None) -> Stamp:
    given = Image.frombytes("L", size, data)
    return mapped(given, _masked(largest)), None if skip is None else mapped(given, _all_but(skip))


def arrayblit(
    bitmap: Bitmap,
    data: bytes | str,
    x1: int,
    y1: int,
    x2: int | None,
    y2: int | None,
    skip_index: int | None = None,
) -> None:
    """Only version 10 lets the corners be left out."""
    x1, y1, x2, y2 = box = bitmap._box(x1, y1, x2, y2)
    size = x2 - x1, y2 - y1
    # On the device a string is a buffer too.
    values = memoryview(data.encode() if isinstance(data, str) else data)[: size[0] * size[1]]
    if len(values) < size[0] * size[1]:
        raise IndexError("index out of range")
    if values.itemsize > 1:
        raise NotImplementedError("the simulator's arrayblit takes one byte for each pixel")
    if values:
        pixels, mask = _array_stamp(bytes(values), size, bitmap._largest, skip_index)
        bitmap._image.paste(pixels, box, mask)
        bitmap._touch(*box)


def readinto(
    bitmap: Bitmap,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
) -> None:
    if bits_per_pixel not in (1, 2, 4, 8) or element_size != 1:
        raise NotImplementedError("the simulator's readinto takes bytes of 1, 2, 4 or 8 bit pixels")
    shifts = range(0, 8, bits_per_pixel)[:: -1 if reverse_pixels_in_element else 1]
    size, largest = -(-bitmap.width // len(shifts)), (1 << bits_per_pixel) - 1
    for y in range(bitmap.height):
        if len(row := file.read(size)) < size:
            raise EOFError
        arrayblit(bitmap, bytes(b >> s & largest for b in row for s in shifts), 0, y, None, y + 1)


def _plot(bitmap: Bitmap, points: list[tuple[int, int]], value: int) -> None:
    (width, height), pixels = bitmap._image.size, bitmap._pixels
    for x, y in points:
        if 0 <= x < width and 0 <= y < height:
            pixels[x, y] = value


def draw_line(dest_bitmap: Bitmap, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    """Bresenham's line, rounded as on the device."""
    dest_bitmap._value(value)
    left, right = sorted((whole(x1, "x1"), whole(x2, "x2")))
    top, bottom = sorted((whole(y1, "y1"), whole(y2, "y2")))
    box = left, top, right + 1, bottom + 1
    dest_bitmap._touch(*box)
    if left == right or top == bottom:
        dest_bitmap._image.paste(value, box)
        return
    steep = bottom - top > right - left
    (u1, v1), (u2, v2) = sorted([(y1, x1), (y2, x2)] if steep else [(x1, y1), (x2, y2)])
    run, rise, step = u2 - u1, abs(v2 - v1), 1 if v1 < v2 else -1
    points = [(u1 + i, v1 - step * ((run // 2 - i * rise) // run)) for i in range(run + 1)]
    _plot(dest_bitmap, [(v, u) for u, v in points] if steep else points, value)


@functools.cache
def _circle(radius: int) -> set[tuple[int, int]]:
    """Bresenham's circle about the origin."""
    eighth, x, y, error = [], 0, radius, 3 - 2 * radius
    while x <= y:
        eighth += [(x, y), (y, x)]
        if error <= 0:
            error += 4 * x + 6
        else:
            error, y = error + 4 * (x - y) + 10, y - 1
        x += 1
    return {(a * x, b * y) for x, y in eighth for a in (1, -1) for b in (1, -1)}


def draw_circle(dest_bitmap: Bitmap, x: int, y: int, radius: int, value: int) -> None:
    """The rim is clipped, but the centre must be on the bitmap.

    As on the device, its last row and column are left out of the dirty area.
    """
    dest_bitmap._value(value)
    within(x, 0, dest_bitmap.width, "x")
    within(y, 0, dest_bitmap.height, "y")
    rim = _circle(within(radius, 0, 32767, "radius"))
    _plot(dest_bitmap, [(x + dx, y + dy) for dx, dy in rim], value)
    dest_bitmap._touch(x - radius, y - radius, x + radius, y + radius)


TOOLS = (fill_region, blit, arrayblit, readinto, draw_line, draw_circle)
