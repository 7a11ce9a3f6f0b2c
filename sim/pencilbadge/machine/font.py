"""`fontio` and `terminalio`, with the device's own typeface, of which Blinka has a copy."""

import functools
import re
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from pencilbadge.machine.bitmap import Bitmap
from pencilbadge.machine.blinka import displayio
from pencilbadge.portable.bitmaptools import arrayblit

WIDTH, HEIGHT = 6, 12
_ASCII = range(32, 127)


class Glyph(NamedTuple):
    bitmap: Bitmap
    tile_index: int
    width: int
    height: int
    dx: int
    dy: int
    shift_x: int
    shift_y: int


class BuiltinFont:
    @functools.cached_property
    def bitmap(self) -> Bitmap:
        source = (Path(displayio.__file__).parent / "resources/ter-u12n.bdf").read_text("latin-1")
        rows = dict(re.findall(r"ENCODING (\d+)\n.*?BITMAP\n(.*?)ENDCHAR", source, re.S))
        bitmap = Bitmap(WIDTH * len(_ASCII), HEIGHT, 2)
        for tile, code in enumerate(_ASCII):
            bits = [
                row >> 7 - x & 1 for row in bytes.fromhex(rows[str(code)]) for x in range(WIDTH)
            ]
            arrayblit(bitmap, bytes(bits), tile * WIDTH, 0, (tile + 1) * WIDTH, HEIGHT)
        return bitmap

    def get_bounding_box(self) -> tuple[int, int]:
        return WIDTH, HEIGHT

    def get_glyph(self, codepoint: int) -> Glyph | None:
        if codepoint not in _ASCII:
            return None
        return Glyph(self.bitmap, _ASCII.index(codepoint), WIDTH, HEIGHT, 0, 0, WIDTH, 0)


FONT = BuiltinFont()


def terminal(text: str, size: tuple[int, int]) -> Image.Image:
    """The end of the console, as the screen shows it when no program has taken it over."""
    image = Image.new("RGB", size)
    lines = re.findall(rf".{{1,{size[0] // WIDTH}}}", text[-1000:])[-(size[1] // HEIGHT) :]
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            left = _ASCII.index(ord(letter)) * WIDTH if ord(letter) in _ASCII else 0
            _, mask = FONT.bitmap._stamp((left, 0, left + WIDTH, HEIGHT), 0)
            image.paste("white", (column * WIDTH, row * HEIGHT), mask)
    return image
