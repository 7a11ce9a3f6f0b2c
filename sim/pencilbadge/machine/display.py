"""`board.DISPLAY`. A refresh records the layers, and pixels are painted only when asked for.

Blinka places the layers and finds the dirty rectangles. Pillow paints them, many times faster
than Blinka's own painter, with which the tests compare it. Only the dirty rectangles reach the
glass, so a change that marks none stays unseen, as on the device.
"""

import itertools
import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageDraw

from pencilbadge.machine.bitmap import Bitmap, Box, mapped
from pencilbadge.machine.blinka import Area, Changes, Group, Palette, TileGrid, structs
from pencilbadge.machine.native import module
from pencilbadge.portable.bitmaptools import TOOLS

TERMINAL = Group()
_MOST_UNPAINTED = 256  # refreshes


class Sprite(NamedTuple):
    """A tile grid as it was at a refresh."""

    sheet: Image.Image
    tile_size: tuple[int, int]
    tiles: bytes
    columns: int
    colours: list[int | None]  # None is transparent
    box: Box


def shown(colour: int) -> tuple[int, int, int]:
    """What becomes of 0xRRGGBB on a screen of 5, 6 and 5 bits."""
    return (
        (colour >> 19) * 255 // 31,
        (colour >> 10 & 63) * 255 // 63,
        (colour >> 3 & 31) * 255 // 31,
    )


def _sprites(layer: Any) -> Iterator[Sprite]:
    if layer.hidden:
        return
    if isinstance(layer, Group):
        for child in layer._layers:
            yield from _sprites(child)
        return
    bitmap, area = layer._bitmap, layer._current_area
    yield Sprite(
        bitmap._stamp((0, 0, bitmap.width, bitmap.height))[0],
        (layer._tile_width, layer._tile_height),
        bytes(layer._tiles),
        layer._width_in_tiles,
        [None if entry.transparent else entry.rgb888 for entry in layer._pixel_shader._colors],
        (area.x1, area.y1, area.x2, area.y2),
    )


def _paint(sprite: Sprite, frame: Image.Image) -> None:
    width, height = sprite.tile_size
    image = Image.new("L", (width * sprite.columns, height * len(sprite.tiles) // sprite.columns))
    tiles = {}
    for number in set(sprite.tiles):
        y, x = divmod(number, sprite.sheet.width // width)
        tiles[number] = sprite.sheet.crop(
            (x * width, y * height, (x + 1) * width, (y + 1) * height)
        )
    for index, tile in enumerate(map(tiles.__getitem__, sprite.tiles)):
        image.paste(tile, (index % sprite.columns * width, index // sprite.columns * height))
    x1, y1, x2, y2 = sprite.box
    image = image.resize((x2 - x1, y2 - y1), Image.Resampling.NEAREST)
    colours = sprite.colours[:256]
    mask = mapped(image, bytes(255 * (colour is not None) for colour in colours).ljust(256, b"\0"))
    image.putpalette([part for colour in colours for part in shown(colour or 0)])
    frame.paste(image, sprite.box, mask)


def _walk(area: Any, sprites: list[Sprite]) -> int:
    """displayio fills an area from the top layer down, until an opaque one has covered it."""
    pixels, overlap = 0, Area()
    for sprite in reversed(sprites):
        if area.compute_overlap(Area(*sprite.box), overlap):
            pixels += overlap.size()
            if overlap.size() == area.size() and None not in sprite.colours:
                break
    return pixels


def _painted(sprites: list[Sprite], size: tuple[int, int]) -> Image.Image:
    frame = Image.new("RGB", size)
    for sprite in sprites:
        _paint(sprite, frame)
    return frame


def _terminal(console: str, size: tuple[int, int]) -> Image.Image:
    """The end of the console, which the screen shows when no program has taken it over."""
    image = Image.new("RGB", size)
    lines = re.findall(rf".{{1,{size[0] // 6}}}", console[-1000:])[-(size[1] // 12) :]
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((0, 12 * row), line, "white")
    return image


def _inside(box: Box, outer: Box) -> bool:
    return outer[0] <= box[0] and outer[1] <= box[1] and box[2] <= outer[2] and box[3] <= outer[3]


class Display:
    def __init__(self, size: tuple[int, int], backlight: bool, dimmable: bool) -> None:
        self._size, self._backlight, self._dimmable = size, backlight, dimmable
        self.width, self.height = size
        self.auto_refresh = True
        self._brightness = 1.0
        self._root: Any = TERMINAL
        self._replaced = False
        self._seen = Changes.count
        self._sprites: list[Sprite] | None = None  # None while it shows the terminal
        self._glass = Image.new("RGB", size)
        self._unpainted: list[tuple[Box, list[Sprite]]] = []  # sent to the glass, oldest first
        self._dirtied = 0  # pixels sent to the screen
        self._walked = 0  # the same, times the layers at each
        self._refreshes = 0  # that sent any

    @property
    def brightness(self) -> float:
        """How bright it really is. The device would answer with the value that was set."""
        return self._brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        if not 0 <= value <= 1:
            raise ValueError("brightness must be 0-1")
        if not self._backlight:
            raise RuntimeError("Brightness not adjustable")
        self._brightness = value if self._dimmable else float(value > 0.99)

    @property
    def root_group(self) -> Any:
        return self._root

    @root_group.setter
    def root_group(self, group: Any) -> None:
        if group is self._root:
            return
        if group is not None and not isinstance(group, Group):
            raise TypeError(f"root_group must be of type Group, not {type(group).__name__}")
        if group is not None and group is not TERMINAL:
            if group._in_group:
                raise ValueError("Group already used")
            group._update_transform(structs.TransformStruct())
        if self._root is not None:
            self._root._in_group = False
        self._root, self._replaced = group, True

    def refresh(self) -> bool:
        if self._seen == Changes.count and not self._replaced:
            return True
        root, screen, areas = self._root, Area(0, 0, *self._size), list[Any]()
        if root is not None:
            root._get_refresh_areas(areas)
        clipped = [part for area in areas if screen.compute_overlap(area, part := Area())]
        areas = [screen] if self._replaced else clipped
        if pixels := sum(area.size() for area in areas):
            self._dirtied += pixels
            self._refreshes += 1
            self._sprites = None if root is TERMINAL else [*_sprites(root)] if root else []
            self._walked += sum(_walk(area, self._sprites or []) for area in areas)
            for area in areas:
                self._send((area.x1, area.y1, area.x2, area.y2), self._sprites or [])
        if root is not None:
            root._finish_refresh()
        self._seen, self._replaced = Changes.count, False
        return True

    def _send(self, box: Box, sprites: list[Sprite]) -> None:
        self._unpainted = [old for old in self._unpainted if not _inside(old[0], box)]
        self._unpainted.append((box, sprites))
        if len(self._unpainted) > _MOST_UNPAINTED:
            self._frame("")

    def _frame(self, console: str) -> Image.Image:
        if self._sprites is None:
            return _terminal(console, self._size)
        for _, same in itertools.groupby(self._unpainted, lambda sent: id(sent[1])):
            sent = [*same]
            painted = _painted(sent[0][1], self._size)
            for box, _ in sent:
                self._glass.paste(painted.crop(box), box)
        self._unpainted.clear()
        return self._glass.copy()

    def _stale(self) -> Box | None:
        if self._sprites is None:
            return None
        return ImageChops.difference(self._frame(""), _painted(self._sprites, self._size)).getbbox()


def modules() -> list[ModuleType]:
    return [
        module(
            "displayio",
            Bitmap=Bitmap,
            Group=Group,
            Palette=Palette,
            TileGrid=TileGrid,
            CIRCUITPYTHON_TERMINAL=TERMINAL,
        ),
        module("bitmaptools", **{tool.__name__: tool for tool in TOOLS}),
    ]
