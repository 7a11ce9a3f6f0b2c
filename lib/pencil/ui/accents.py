"""Draws accents on the font's plain letters. It is loaded only for a text that is not ASCII."""

from __future__ import annotations

from pencil.text import latin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.canvas import Canvas

# Two rows of five pixels for each mark of `latin`, in its order. The last five are not above.
_SHAPES = (
    b".#.....#.." b"..#...#..." b".##..#..#." b".#.#.#.#.." b"####......" b"#..#..##.."
    b".#........" b"#..#......" b".##....#.." b".##...##.." b".#.#.#.#.." b"#..#..##.."
    b"...#......" b"......#..." b".#...#...." b".#...##..." b"..#....##."
)  # fmt: skip
_BELOW, _STROKE = 13, 17
_FIRST_JOINED = 192  # the glyph of the first of `latin.JOINED`


def glyphs(text: str) -> bytes:
    """One for each character."""
    codes = text.encode()
    for character in latin.beyond_ascii(text):
        plain = latin.plain(latin.tidy(character)[:1] or " ")
        # Until all are replaced, a joined pair is a control code, which no character has in it.
        at = latin.JOINED.find(character)
        codes = codes.replace(character.encode(), plain.encode() if at < 0 else bytes((at,)))
    if codes and min(codes) < len(latin.JOINED):
        return bytes([code + _FIRST_JOINED if code < len(latin.JOINED) else code for code in codes])
    return codes


def draw(canvas: Canvas, x: int, y: int, text: str, colour: int, scale: int) -> None:
    """Over `text`, which has been written with its top left corner at `x`, `y`."""
    bitmap, advances = canvas.bitmap, canvas.font.advances
    for character, glyph in zip(text, glyphs(text)):
        mark, width = (latin.parts(ord(character))[1] | 32) - 97, advances[glyph] - 1
        if mark == _STROKE:
            canvas.line(x, y + 5 * scale, x + (width - 1) * scale, y + scale, colour, scale)
        elif mark >= 0:
            # A small letter leaves room above itself. The dot of an i makes way for the accent.
            top = 7 if mark >= _BELOW else 0 if chr(glyph) in "aceginorsuwyz" else -3
            if glyph == 105 and mark < _BELOW:
                for dot in range(width * scale * scale):
                    left, down = x + dot // scale, dot % scale
                    bitmap[left, y + down] = bitmap[left, y + scale]
            for i, pixel in enumerate(_SHAPES[10 * mark : 10 * mark + 10]):
                left = x + (i % 5 + (width - 3) // 2) * scale
                row = max(y + top * scale, 0) + i // 5 * scale
                if pixel == 35 and 0 <= left <= bitmap.width - scale:
                    for dot in range(scale * scale):
                        bitmap[left + dot % scale, row + dot // scale] = colour
        x += (width + 1) * scale
