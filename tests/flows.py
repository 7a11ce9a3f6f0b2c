"""Golden screenshots. To redraw them, run the tests with PENCILBADGE_REDRAW=1, and look."""

import os
import tempfile
from pathlib import Path

from PIL import Image

GOLDEN = Path(__file__).with_name("golden")


def golden(player, name):
    path, frame = GOLDEN / f"{name}.png", player.badge.frame()
    if os.environ.get("PENCILBADGE_REDRAW"):
        GOLDEN.mkdir(exist_ok=True)
        frame.quantize(32).save(path, optimize=True)
    with Image.open(path) as kept:
        if kept.convert("RGB").tobytes() != frame.tobytes():
            seen = Path(tempfile.gettempdir(), path.name)
            frame.save(seen)
            raise AssertionError(f"the screen, saved as {seen}, differs from {path}")


def matches_a_fresh_drawing(player):
    """What was redrawn piece by piece looks as it would if it were drawn whole."""
    before = player.badge.frame().tobytes()
    player.badge.probe.app.redraw()
    player.badge.settle()
    return player.badge.frame().tobytes() == before
