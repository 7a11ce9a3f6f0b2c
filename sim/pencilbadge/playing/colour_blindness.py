"""The screen as it looks with each of the three common kinds of colour blindness."""

from PIL import Image

Colour = tuple[int, int, int]

# Machado, Oliveira and Fernandes (2009), at full severity. They apply to linear light.
KINDS = {
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}
_GAMMA = 2.2


def colour_seen(colour: Colour, kind: str) -> Colour:
    light = [(part / 255) ** _GAMMA for part in colour]
    mixed = (sum(w * part for w, part in zip(row, light, strict=True)) for row in KINDS[kind])
    red, green, blue = (round(255 * min(max(part, 0), 1) ** (1 / _GAMMA)) for part in mixed)
    return red, green, blue


def frame_seen(frame: Image.Image, kind: str) -> Image.Image:
    indexed = frame.quantize(dither=Image.Dither.NONE)
    parts = indexed.getpalette() or []
    colours = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    indexed.putpalette([part for colour in colours for part in colour_seen(colour, kind)])
    return indexed.convert("RGB")
