"""Makes the data that the badge loads instead of drawing it: `python3 dev.py assets`."""

import tempfile
from pathlib import Path
from typing import Any

from pencil.core import catalog
from pencil.ui.theme import WHITE
from pencilbadge import FIRMWARE
from pencilbadge.games import desktop_part
from pencilbadge.machine import World
from pencilbadge.release import build
from pencilbadge.release.menu_covers import COVERS

_FONT = "lib/pencil/ui/font.bin"
_FIRST_CHARACTER = 16
_WIDTH, _HEIGHT, _MARGIN = 64, 56, 16  # of a cover's picture, and the canvas around it
_STRIP = 7  # rows
_EASEL = b"from pencil.ui.canvas import Canvas\ncanvas = Canvas()\n"


def font() -> bytes:
    """Each character's advance, and then the rows of glyphs at a bit a pixel, lowest first."""
    advances, rows = bytes(_FIRST_CHARACTER), b""
    for line in Path(__file__).with_name("font.txt").read_text("ascii").splitlines():
        if line[0] in "#.":
            bits = line[::-1].replace("#", "1").replace(".", "0")
            rows += int(bits, 2).to_bytes(len(line) // 8, "little")
        elif line[0] != ";":
            advances += bytes(map(int, line.split()))
    return advances + rows


def cover(source: Any, canvas: Any) -> bytes:
    """The icon, the picture and the blurb. Each second strip of the picture is in the high bits."""
    canvas.fill(_MARGIN, _MARGIN, _WIDTH, _HEIGHT, WHITE)
    source.preview(canvas, _MARGIN, _MARGIN)
    picture = bytes(
        canvas.bitmap[x, y] | canvas.bitmap[x, y + _STRIP] << 4
        for top in range(_MARGIN, _MARGIN + _HEIGHT, 2 * _STRIP)
        for y in range(top, top + _STRIP)
        for x in range(_MARGIN, _MARGIN + _WIDTH)
    )
    return bytes(source.ICON + picture + source.BLURB.encode())


def files() -> dict[str, bytes]:
    """By their paths on the drive. The covers are drawn by the firmware's own canvas."""
    made = {_FONT: font()}
    sources = {f"lib/pencil/menu/{name}.bin": source for name, source in COVERS.items()}
    for game in catalog.names():
        if (Path(__file__).parents[1] / "games" / game / "cover.py").exists():
            sources[f"games/{game}/cover.bin"] = desktop_part(game, "cover")
    own = {name: path.read_bytes() for name, path in build.sources().items()}
    with tempfile.TemporaryDirectory() as folder, World(firmware=Path(folder)) as world:
        build.write(own | made | {"code.py": _EASEL}, Path(folder))
        badge = world.add()
        world.advance(100)
        return made | {name: cover(source, badge.main.canvas) for name, source in sources.items()}


if __name__ == "__main__":
    build.write(files(), FIRMWARE)
