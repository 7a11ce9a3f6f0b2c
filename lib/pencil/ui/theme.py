"""The look: colours, the parts of the screen, and the signs that the font has besides ASCII."""

# In a sprite, each colour is the letter beside it, whose low four bits are its number.
PAPER = 0  # P: as a fill, it rubs out
RULE = 1  # A: the pale blue of a ruled line
RED = 2  # R
SEA = 3  # S
INK = 4  # D: dark blue
BLUE = 5  # U
VIOLET = 6  # V
GREEN = 7  # G
WHITE = 8  # H
YELLOW = 9  # Y: the highlighter
BROWN = 10  # Z
PENCIL = 11  # K
SILVER = 12  # L
GREY = 13  # M
PINK = 14  # N
ORANGE = 15  # O

# Seats 1 to 8. Colour never stands alone: add the seat's number or a shape.
SEAT_COLOURS = (BLUE, RED, GREEN, VIOLET, ORANGE, BROWN, INK, GREY)

WIDTH, HEIGHT = 160, 128
TOP, BOTTOM = 12, 117  # a scene draws between the heading and the button bar

SMALL, NORMAL, BIG = 0, 1, 2  # sizes of text: capitals are 5, 7 and 14 pixels high
AT_LEFT, AT_CENTRE, AT_RIGHT = 0, 1, 2  # which part of a text stands at its x

SIGN_A, SIGN_B, SIGN_SELECT, SIGN_START, SIGN_PAD = (
    "\x10",
    "\x11",
    "\x12\x13",
    "\x14\x15\x16",
    "\x17",
)
SIGN_LEFT, SIGN_RIGHT, SIGN_UP, SIGN_DOWN = "\x18", "\x19", "\x1a", "\x1b"
TICK, STAR, DOT, CROSS, UNSAVED = "\x1c", "\x1d", "\x1e", "\x1f", "\x7f"
