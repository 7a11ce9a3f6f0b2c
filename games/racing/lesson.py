"""How to play Motor Racing, in pictures."""

from __future__ import annotations

from games.racing.track import Track
from games.racing.track.viewport import CELL, DOT, RING, WRECK, Viewport
from pencil.ui.theme import BLUE, INK, PENCIL, RED, SIGN_DOWN, SIGN_RIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.ui.screen import Screen


def _bend(across: int) -> Track:
    """Three squares wide: two down, so far across, and three down. It spares importing `loader`."""
    road, stride = 0, across + 4
    for y, row in enumerate([7] * 2 + [(8 << across) - 1] * 3 + [7 << across] * 3):
        road |= row << y * stride
    return Track(across + 3, 8, road, range(3), range(8 * stride - 4, 8 * stride - 1))


def _road(screen: Screen, across: int, stops: bytes, notes: str, colour: int) -> Viewport:
    """A scrap of track, car 1 with its trail through `stops`, and a few words beside them."""
    viewport = Viewport(screen, _bend(across), 16, 8)
    viewport.draw_road()
    for at in range(0, len(stops) - 2, 2):
        viewport.line(stops[at], stops[at + 1], stops[at + 2], stops[at + 3], 0)
    viewport.car(stops[-2], stops[-1], 0, 4 if stops[-2] == stops[-4] else 2)
    for i, word in enumerate(notes.split()):
        screen.text(129, 30 + 10 * i, word, colour)
    return viewport


def _speed_up(screen: Screen) -> None:
    _road(screen, 14, b"\1\0\1\1\3\3\6\3\12\3", "1,2, 3,4...", BLUE)


def _choose(screen: Screen) -> None:
    viewport = _road(screen, 14, b"\1\0\1\1\3\3\6\3", "2,3 or 4?", BLUE)
    for x in (8, 9, 10):
        viewport.stamp(x, 3, RING, PENCIL)


def _crash(screen: Screen) -> None:
    viewport = _road(screen, 14, b"\1\0\1\1\3\3\6\3\12\3", "Oops!", RED)
    viewport.stamp(11, 4, DOT, RED)
    viewport.stamp(12, 5, WRECK, RED)


def _finish(screen: Screen) -> None:
    _road(screen, 11, b"\1\0\1\1\3\3\6\3\12\3\15\3\15\7", "Slow, turn, win!", BLUE)


def _vector(screen: Screen) -> None:
    viewport = _road(screen, 9, b"\0\0\1\1\3\2", f"2{SIGN_RIGHT}1{SIGN_DOWN} again", BLUE)
    for square in range(9):
        viewport.stamp(4 + square % 3, 2 + square // 3, RING, BLUE if square == 4 else PENCIL)
    screen.box(*viewport.corner(4, 2), 3 * CELL, 3 * CELL, INK)


def _vector_bend(screen: Screen) -> None:
    stops = b"\1\0\2\1\4\2\7\2\11\2\12\3\12\5"
    _road(
        screen,
        9,
        stops,
        f"3{SIGN_RIGHT} 2{SIGN_RIGHT} 1{SIGN_RIGHT}1{SIGN_DOWN} 2{SIGN_DOWN}",
        BLUE,
    )


PAGES = (
    (
        "Speed up",
        "Your first move is 1 square long and your second is 2. Each goes in a straight line.",
        _speed_up,
    ),
    (
        "Pick a ring",
        "After that, a move is as long as your last one, or 1 longer, or 1 shorter.",
        _choose,
    ),
    (
        "Do not crash",
        "Hit the grass or another car and you are out. Fast cars need room to slow down!",
        _crash,
    ),
    (
        "First home wins",
        "Reach the flags before the others. Next time, your best race drives along as a ghost.",
        _finish,
    ),
    (
        "Vector steering",
        "Try this option: the middle ring is your last move again. Pick it, or one beside it.",
        _vector,
    ),
    (
        "Vector bends",
        "A vector car slides like one on ice, and may not stop. Slow down early for a bend!",
        _vector_bend,
    ),
)
