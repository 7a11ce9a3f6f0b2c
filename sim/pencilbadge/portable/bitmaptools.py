"""`bitmaptools`, and `displayio.Bitmap` but for its pixels: the device's checks and its shapes."""

from __future__ import annotations

from pencilbadge.portable.arguments import whole, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, BinaryIO

    Box = tuple[int, int, int, int]


class Surface:
    """A subclass holds the pixels, and clips what it is given."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self._bmp_width = within(width, 0, 32767, "width")
        self._bmp_height = within(height, 0, 32767, "height")
        within(value_count, 1, 256, "value_count, in the simulator,")
        self._bits_per_value = next(bits for bits in (1, 2, 4, 8) if value_count <= 1 << bits)
        self._largest = (1 << self._bits_per_value) - 1

    def _get_pixel(self, x: int, y: int) -> int:
        raise NotImplementedError

    def _plot(self, points: Iterable[tuple[int, int]], value: int) -> None:
        raise NotImplementedError

    def _paint(self, box: Box, value: int) -> None:
        raise NotImplementedError

    def _copy(self, box: Box, source: Any, part: Box, skip: int | None, spare: int | None) -> None:
        """All of `part` but the pixels that are `skip` there, or `spare` here."""
        raise NotImplementedError

    def _spread(self, box: Box, values: bytes, skip: int | None) -> None:
        """Rows of values, of which the low bits are kept."""
        raise NotImplementedError

    def _touch(self, x1: int, y1: int, x2: int, y2: int) -> None:
        """The device would send this rectangle to the glass."""
        raise NotImplementedError

    @property
    def width(self) -> int:
        return self._bmp_width

    @property
    def height(self) -> int:
        return self._bmp_height

    @property
    def bits_per_value(self) -> int:
        return self._bits_per_value

    def _place(self, index: Any) -> tuple[int, int]:
        if isinstance(index, (tuple, list)):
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

    def __getitem__(self, index: Any) -> int:
        return self._get_pixel(*self._place(index))

    def __setitem__(self, index: Any, value: int) -> None:
        x, y = self._place(index)
        self._plot([(x, y)], self._value(value))
        self._touch(x, y, x + 1, y + 1)

    def fill(self, value: int) -> None:
        fill_region(self, 0, 0, self.width, self.height, value)

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        self._touch(*self._box(x1, y1, None if x2 == -1 else x2, None if y2 == -1 else y2))


def fill_region(dest_bitmap: Surface, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    box = dest_bitmap._box(x1, y1, x2, y2)
    dest_bitmap._paint(box, dest_bitmap._value(value))
    dest_bitmap._touch(*box)


def blit(
    dest_bitmap: Surface,
    source_bitmap: Surface,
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
    if x1 != x2 and y1 != y2:
        box = x, y, x + x2 - x1, y + y2 - y1
        dest_bitmap._copy(box, source_bitmap, part, skip_source_index, skip_dest_index)
        dest_bitmap._touch(*box)


def arrayblit(
    bitmap: Surface,
    data: bytes | str,
    x1: int,
    y1: int,
    x2: int | None,
    y2: int | None,
    skip_index: int | None = None,
) -> None:
    """Only version 10 lets the corners be left out."""
    x1, y1, x2, y2 = box = bitmap._box(x1, y1, x2, y2)
    count = (x2 - x1) * (y2 - y1)
    # On the device a string is a buffer too.
    given = memoryview(data.encode() if isinstance(data, str) else data)[:count]
    if len(given) < count:
        raise IndexError("index out of range")
    if len(values := bytes(given)) > count:
        raise NotImplementedError("the simulator's arrayblit takes one byte for each pixel")
    if values:
        bitmap._spread(box, values, skip_index)
        bitmap._touch(*box)


def readinto(
    bitmap: Surface,
    file: BinaryIO,
    bits_per_pixel: int,
    element_size: int = 1,
    reverse_pixels_in_element: bool = False,
) -> None:
    if bits_per_pixel not in (1, 2, 4, 8) or element_size != 1:
        raise NotImplementedError("the simulator's readinto takes bytes of 1, 2, 4 or 8 bit pixels")
    shifts = sorted(range(0, 8, bits_per_pixel), reverse=reverse_pixels_in_element)
    size, largest = -(-bitmap.width // len(shifts)), (1 << bits_per_pixel) - 1
    for y in range(bitmap.height):
        if len(row := file.read(size)) < size:
            raise EOFError
        arrayblit(bitmap, bytes([b >> s & largest for b in row for s in shifts]), 0, y, None, y + 1)


def draw_line(dest_bitmap: Surface, x1: int, y1: int, x2: int, y2: int, value: int) -> None:
    """Bresenham's line, rounded as on the device."""
    dest_bitmap._value(value)
    left, right = sorted((whole(x1, "x1"), whole(x2, "x2")))
    top, bottom = sorted((whole(y1, "y1"), whole(y2, "y2")))
    box = left, top, right + 1, bottom + 1
    dest_bitmap._touch(*box)
    if left == right or top == bottom:
        dest_bitmap._paint(box, value)
        return
    steep = bottom - top > right - left
    (u1, v1), (u2, v2) = sorted([(y1, x1), (y2, x2)] if steep else [(x1, y1), (x2, y2)])
    run, rise, step = u2 - u1, abs(v2 - v1), 1 if v1 < v2 else -1
    points = [(u1 + i, v1 - step * ((run // 2 - i * rise) // run)) for i in range(run + 1)]
    dest_bitmap._plot([(v, u) for u, v in points] if steep else points, value)


def _circle(radius: int) -> list[tuple[int, int]]:
    """Bresenham's circle about the origin."""
    eighth, x, y, error = [], 0, radius, 3 - 2 * radius
    while x <= y:
        eighth += [(x, y), (y, x)]
        if error <= 0:
            error += 4 * x + 6
        else:
            error, y = error + 4 * (x - y) + 10, y - 1
        x += 1
    return [(a * x, b * y) for x, y in eighth for a in (1, -1) for b in (1, -1)]


def draw_circle(dest_bitmap: Surface, x: int, y: int, radius: int, value: int) -> None:
    """The rim is clipped, but the centre must be on the bitmap.

    As on the device, its last row and column are left out of the dirty area.
    """
    dest_bitmap._value(value)
    within(x, 0, dest_bitmap.width, "x")
    within(y, 0, dest_bitmap.height, "y")
    rim = _circle(within(radius, 0, 32767, "radius"))
    dest_bitmap._plot([(x + dx, y + dy) for dx, dy in rim], value)
    dest_bitmap._touch(x - radius, y - radius, x + radius, y + radius)


TOOLS = (fill_region, blit, arrayblit, readinto, draw_line, draw_circle)
