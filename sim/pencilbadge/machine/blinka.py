"""Blinka's displayio, made strict, and made to tell when anything changes."""

import contextlib
import importlib
import io
from collections.abc import Callable
from typing import Any

from pencilbadge.portable.arguments import whole, within

# Imported by name: the type stubs for `displayio` describe the device's module, not Blinka's.
with contextlib.redirect_stdout(io.StringIO()):  # Blinka may warn that it knows no such board
    displayio: Any = importlib.import_module("displayio")
displayio._stop_background()
Area: Any = displayio._area.Area
structs: Any = displayio._structs

_SHORT = (-32768, 32767)


class Changes:
    """Counts changes to all layers, so that a refresh with nothing to do costs nothing."""

    count = 0


def _watched(base: Any, name: str, check: Callable[[Any], object] = lambda value: value) -> Any:
    """The property `name` of `base`, with a check of each value that it is given."""
    inherited = getattr(base, name)

    def assign(layer: object, value: object) -> None:
        inherited.fset(layer, check(value))
        Changes.count += 1

    return property(inherited.fget, assign)


def _coordinate(value: object) -> int:
    return within(value, *_SHORT, "coordinate")


class Palette(displayio.Palette):  # type: ignore[misc]
    def __init__(self, color_count: int) -> None:
        super().__init__(within(color_count, 1, 32767, "color_count"))

    def __setitem__(self, index: int, value: object) -> None:
        super().__setitem__(whole(index, "index"), value)
        Changes.count += 1

    def make_transparent(self, index: int) -> None:
        super().make_transparent(within(index, 0, len(self) - 1, "palette_index"))
        Changes.count += 1

    def make_opaque(self, index: int) -> None:
        super().make_opaque(within(index, 0, len(self) - 1, "palette_index"))
        Changes.count += 1


class TileGrid(displayio.TileGrid):  # type: ignore[misc]
    def __init__(self, bitmap: object, *, pixel_shader: Palette, **numbers: int) -> None:
        if not isinstance(pixel_shader, Palette):
            raise TypeError("unsupported pixel_shader type")
        for name, number in numbers.items():
            within(number, *_SHORT, name)
        super().__init__(bitmap, pixel_shader=pixel_shader, **numbers)

    x = _watched(displayio.TileGrid, "x", _coordinate)
    y = _watched(displayio.TileGrid, "y", _coordinate)
    hidden = _watched(displayio.TileGrid, "hidden", bool)
    # The firmware turns no tiles, and neither painter can, so these cannot be set.
    flip_x = flip_y = transpose_xy = property(lambda _: False)
    bitmap = _watched(displayio.TileGrid, "bitmap")
    pixel_shader = _watched(displayio.TileGrid, "pixel_shader")

    def _extract_and_check_index(self, index: Any) -> tuple[int, int]:
        x, y = index if isinstance(index, tuple | list) else divmod(index, self.width)[::-1]
        if not (0 <= whole(x, "x") < self.width and 0 <= whole(y, "y") < self.height):
            raise IndexError("Tile index out of bounds")
        return x, y

    def __setitem__(self, index: object, tile: int) -> None:
        super().__setitem__(index, within(tile, 0, min(255, self._tiles_in_bitmap - 1), "tile"))
        Changes.count += 1


class Group(displayio.Group):  # type: ignore[misc]
    def __init__(self, *, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__(scale=whole(scale, "scale"), x=_coordinate(x), y=_coordinate(y))

    x = _watched(displayio.Group, "x", _coordinate)
    y = _watched(displayio.Group, "y", _coordinate)
    hidden = _watched(displayio.Group, "hidden", bool)
    scale = _watched(displayio.Group, "scale", lambda scale: whole(scale, "scale"))

    def _layer_update(self, index: int) -> None:
        super()._layer_update(index)
        Changes.count += 1

    def _removal_cleanup(self, layer: object) -> None:
        super()._removal_cleanup(layer)
        Changes.count += 1
