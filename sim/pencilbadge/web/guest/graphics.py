"""`displayio`, painted by MicroPython's `framebuf`. Every refresh paints the whole glass."""

from __future__ import annotations

from framebuf import GS8, RGB565, FrameBuffer

from pencilbadge.portable.arguments import whole, within
from pencilbadge.portable.bitmaptools import Surface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from pencilbadge.portable.bitmaptools import Box

_CLEAR = 255  # in a table for `_spread`
_tables: dict[tuple[int, int | None], tuple[bytes, int, int, int]] = {}


class Changes:
    """Counts changes to all layers, so that a refresh with nothing to do costs nothing."""

    count = 0


class Bitmap(Surface):
    def __init__(self, width: int, height: int, value_count: int) -> None:
        super().__init__(width, height, value_count)
        width, height = max(width, 1), max(height, 1)  # framebuf has no empty ones
        self._data = memoryview(bytearray(width * height))
        self._frame = FrameBuffer(self._data, width, height, GS8)

    def _part(self, x: int, y: int, width: int, height: int, copy: bool = False) -> Any:
        """As `FrameBuffer.blit` takes it."""
        data = self._data[y * self._bmp_width + x :]
        return bytes(data) if copy else data, width, height, GS8, self._bmp_width

    def _get_pixel(self, x: int, y: int) -> int:
        return self._data[y * self._bmp_width + x]

    def _plot(self, points: Iterable[tuple[int, int]], value: int) -> None:
        for x, y in points:
            self._frame.pixel(x, y, value)

    def _paint(self, box: Box, value: int) -> None:
        self._frame.fill_rect(box[0], box[1], box[2] - box[0], box[3] - box[1], value)

    def _copy(self, box: Box, source: Any, part: Box, skip: int | None, spare: int | None) -> None:
        x, y, right, bottom = box
        frame, spared = self._frame, []
        if spare is not None:
            points = [(a, b) for b in range(y, bottom) for a in range(x, right)]
            spared = [point for point in points if frame.pixel(*point) == spare]
        pixels = source._part(part[0], part[1], right - x, bottom - y, source is self)
        frame.blit(pixels, x, y, -1 if skip is None else skip)
        self._plot(spared, spare or 0)

    def _spread(self, box: Box, values: bytes, skip: int | None) -> None:
        x, y, largest = box[0], box[1], self._largest
        pixels = values, box[2] - x, box[3] - y, GS8
        if largest == _CLEAR:
            self._frame.blit(pixels, x, y, -1 if skip is None else skip)
            return
        if (largest, skip) not in _tables:
            table = bytes([_CLEAR if value == skip else value & largest for value in range(256)])
            _tables[largest, skip] = table, 256, 1, GS8
        self._frame.blit(pixels, x, y, _CLEAR, _tables[largest, skip])

    def _touch(self, x1: int, y1: int, x2: int, y2: int) -> None:
        Changes.count += 1


class Palette:
    def __init__(self, color_count: int) -> None:
        self._colours = [0] * within(color_count, 1, 32767, "color_count")
        self._clear = [False] * color_count
        self._made: tuple[Any, int] | None = None

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[index]

    def __setitem__(self, index: int, colour: Any) -> None:
        if not isinstance(colour, int):
            colour = colour[0] << 16 | colour[1] << 8 | colour[2]
        self._change(self._colours, index, colour)

    def is_transparent(self, index: int) -> bool:
        return self._clear[index]

    def make_transparent(self, index: int) -> None:
        self._change(self._clear, index, True)

    def make_opaque(self, index: int) -> None:
        self._change(self._clear, index, False)

    def _change(self, entries: list[Any], index: int, value: object) -> None:
        entries[within(index, 0, len(entries) - 1, "palette_index")] = value
        self._made = None
        Changes.count += 1

    def _table(self) -> tuple[Any, int]:
        """Its colours as `FrameBuffer.blit` takes them, and the one that stands for none."""
        if not self._made:
            shown = [c >> 8 & 0xF800 | c >> 5 & 0x7E0 | c >> 3 & 31 for c in self._colours[:256]]
            key = next(unused for unused in range(257) if unused not in shown)
            table = FrameBuffer(bytearray(512), 256, 1, RGB565)
            table.fill(key)
            for index, colour in enumerate(shown):
                table.pixel(index, 0, key if self._clear[index] else colour)
            self._made = table, key
        return self._made


def _watched(name: str) -> Any:
    def assign(layer: _Layer, value: object) -> None:
        layer._facts[name] = value
        Changes.count += 1

    return property(lambda layer: layer._facts[name], assign)


class _Layer:
    _facts: dict[str, Any]
    x, y, hidden = _watched("x"), _watched("y"), _watched("hidden")


class TileGrid(_Layer):
    bitmap, pixel_shader = _watched("bitmap"), _watched("pixel_shader")

    def __init__(
        self,
        bitmap: Bitmap,
        *,
        pixel_shader: Palette,
        width: int = 1,
        height: int = 1,
        tile_width: int = 0,
        tile_height: int = 0,
        default_tile: int = 0,
        x: int = 0,
        y: int = 0,
    ) -> None:
        self._facts = {"bitmap": bitmap, "pixel_shader": pixel_shader, "x": x, "y": y}
        self.hidden = False
        self.width, self.height = width, height
        self.tile_width, self.tile_height = tile_width or bitmap.width, tile_height or bitmap.height
        self._tiles = [default_tile] * (width * height)

    def _index(self, index: Any) -> int:
        return whole(index if isinstance(index, int) else index[1] * self.width + index[0], "index")

    def __getitem__(self, index: Any) -> int:
        return self._tiles[self._index(index)]

    def __setitem__(self, index: Any, tile: int) -> None:
        self._tiles[self._index(index)] = tile
        Changes.count += 1

    def _lay(self, frame: Any, x: int, y: int, key: int = -1, table: object = None) -> None:
        bitmap, width, height = self.bitmap, self.tile_width, self.tile_height
        for index, tile in enumerate(self._tiles):
            row, column = divmod(tile, bitmap.width // width)
            down, across = divmod(index, self.width)
            part = bitmap._part(column * width, row * height, width, height)
            frame.blit(part, x + across * width, y + down * height, key, table)

    def _show(self, glass: Any, x: int, y: int, scale: int) -> None:
        table, key = self.pixel_shader._table()
        if scale == 1:
            self._lay(glass, x, y, key, table)
            return
        width, height = self.width * self.tile_width, self.height * self.tile_height
        flat = Bitmap(width, height, 256)
        self._lay(flat._frame, 0, 0)
        # Enlarged by whole columns and rows, since a pixel at a time is too slow for a canvas.
        wide = Bitmap(width * scale, height, 256)
        for a in range(width * scale):
            wide._frame.blit(flat._part(a // scale, 0, 1, height), a, 0)
        for b in range(height * scale):
            glass.blit(wide._part(0, b // scale, width * scale, 1), x, y + b, key, table)


class Group(_Layer):
    scale = _watched("scale")

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self._facts = {"scale": scale, "x": x, "y": y, "hidden": False}
        self._layers: list[Any] = []

    def append(self, layer: _Layer) -> None:
        self._layers.append(layer)
        Changes.count += 1

    def __getitem__(self, index: int) -> Any:
        return self._layers[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._layers)

    def __len__(self) -> int:
        return len(self._layers)

    def _show(self, glass: Any, x: int, y: int, scale: int) -> None:
        scale *= self._facts["scale"]
        for layer in self._layers:
            if not layer.hidden:
                layer._show(glass, x + layer.x * scale, y + layer.y * scale, scale)


class Display:
    always_lit = False

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.auto_refresh, self._brightness = True, 1.0
        self.root_group: Group | None = None
        self.pixels = bytearray(2 * width * height)  # of five, six and five bits
        self.refreshes = 0  # that may have changed them
        self._glass = FrameBuffer(self.pixels, width, height, RGB565)
        self._seen: object = None

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        if self.always_lit:
            raise RuntimeError("Brightness not adjustable")
        self._brightness = value

    def refresh(self) -> bool:
        root = self.root_group
        if self._seen != (Changes.count, root):
            self._seen, self.refreshes = (Changes.count, root), self.refreshes + 1
            self._glass.fill(0)
            if root is not None and not root.hidden:
                root._show(self._glass, root.x, root.y, 1)
        return True
