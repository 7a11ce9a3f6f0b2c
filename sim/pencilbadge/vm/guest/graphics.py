"""Runs on the VM: `displayio` and `bitmaptools`, taking the heap that the real ones do."""

from __future__ import annotations

# Nothing is drawn: this is a built-in that takes any arguments.
fill_region = blit = arrayblit = draw_line = draw_circle = readinto = "".format


class Bitmap:
    def __init__(self, width: int, height: int, value_count: int) -> None:
        bits = 1
        while 1 << bits < value_count:
            bits *= 2
        self.width, self.height = width, height
        self._data = bytearray((width * bits + 31) // 32 * 4 * height)

    def fill(self, *anything: int) -> None:
        pass

    dirty = fill

    def __getitem__(self, index: object) -> int:
        return 0

    def __setitem__(self, index: object, value: int) -> None:
        pass


class Palette:
    def __init__(self, color_count: int) -> None:
        self._colours = bytearray(16 * color_count)

    def __setitem__(self, index: int, colour: int) -> None:
        pass

    def make_transparent(self, index: int) -> None:
        pass

    make_opaque = make_transparent


class TileGrid:
    x = y = 0
    hidden = False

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
        tiles = width * height
        # With the instance and its table, 96 bytes.
        indices = bytearray(tiles) if tiles > 4 else None
        self._held = (bitmap, pixel_shader, indices, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)


class Group:
    scale = 1
    hidden = False

    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        self.x, self.y = x, y
        self._layers: list[object] = []

    def append(self, layer: object) -> None:
        self._layers.append(layer)

    def insert(self, index: int, layer: object) -> None:
        self._layers.insert(index, layer)

    def pop(self, index: int = -1) -> object:
        return self._layers.pop(index)

    def __iter__(self) -> object:
        return iter(self._layers)

    def __len__(self) -> int:
        return len(self._layers)

    def __getitem__(self, index: int) -> object:
        return self._layers[index]

    def __setitem__(self, index: int, layer: object) -> None:
        self._layers[index] = layer
