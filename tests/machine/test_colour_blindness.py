"""No plain edge on a golden screenshot fades away under colour blindness."""

import math
from collections import Counter

import pytest
from PIL import Image

from flows import GOLDEN
from pencilbadge.playing.colour_blindness import KINDS, colour_seen

PLAIN, FADED = 90, 40  # distances between colours
EDGE = 20  # pixels; where two marks merely touch, it is shorter


def faded_edges(frame):
    data = frame.convert("RGB").tobytes()
    pixels = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    meetings = Counter(
        (min(pair), max(pair))
        for step in (1, frame.width)
        for pair in zip(pixels, pixels[step:], strict=False)
    )
    return {
        (kind, a, b)
        for (a, b), length in meetings.items()
        for kind in KINDS
        if length >= EDGE and math.dist(a, b) >= PLAIN
        if math.dist(colour_seen(a, kind), colour_seen(b, kind)) < FADED
    }


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.png")), ids=lambda path: path.stem)
def test_no_edge_fades(path):
    with Image.open(path) as frame:
        assert faded_edges(frame) == set()


def test_the_themes_blue_on_its_green_would_be_found():
    frame = Image.new("RGB", (40, 40), "#108858")
    frame.paste("#1468d0", (10, 10, 30, 30))
    assert {kind for kind, _, _ in faded_edges(frame)} == {"tritanopia"}
