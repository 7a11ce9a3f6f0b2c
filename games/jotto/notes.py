"""The column beside a Jotto grid: the letters still possible, the race, and a hint's reason."""

from __future__ import annotations

from games.jotto.rules import EMPTY, JOTTO
from pencil.ui.theme import AT_CENTRE, BLUE, GREY, INK, ORANGE, PENCIL, RED, SILVER, STAR, WHITE
from pencil.words import ALPHABET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.jotto.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

_X, _WIDTH = 86, 72
_MIDDLE = _X + _WIDTH // 2
_LOWER = 69  # the top of the part that a hint borrows


def _place(letter: str) -> tuple[int, int]:
    i = ALPHABET.index(letter)
    return _X + 6 + i % 7 * 10, 27 + i // 7 * 10


def draw_letters(screen: Screen, possible: str) -> None:
    screen.text(_MIDDLE, 14, "Letters left", PENCIL, AT_CENTRE)
    screen.box(_X, 24, _WIDTH, 43, SILVER, WHITE)
    for letter in ALPHABET:
        if letter in possible:
            x, y = _place(letter)
            screen.text(x, y, letter, INK, AT_CENTRE)
        else:
            rub_out(screen, letter)


def rub_out(screen: Screen, letter: str, colour: int = WHITE) -> None:
    x, y = _place(letter)
    screen.fill(x - 4, y - 1, 9, 10, colour)
    screen.fill(x - 1, y + 3, 2, 1, SILVER)


def draw_race(screen: Screen, game: Rules, seat: int, rival: str) -> None:
    """The Jottos found in `seat`'s grid, and how far `rival`, who is that seat, has come."""
    screen.fill(_X - 2, _LOWER, _WIDTH + 4, 47)
    jottos = game.sheets[seat - 1].count(JOTTO)
    screen.text(_MIDDLE, 71, STAR * jottos or "No Jotto yet", RED if jottos else GREY, AT_CENTRE)
    left, every = len(game.possible(3 - seat)), len(game.letters.rstrip(EMPTY))
    screen.text(_MIDDLE, 88, rival, PENCIL, AT_CENTRE)
    screen.text(_MIDDLE, 98, f"{left} letter{'s' * (left > 1)} left", PENCIL, AT_CENTRE)
    screen.box(_X, 109, _WIDTH, 6, GREY, WHITE)
    screen.fill(_X + 1, 110, (_WIDTH - 2) * (every - left) // every, 4, ORANGE)


def fitting(count: int) -> str:
    return f"{count} words fit" if count > 1 else "1 word fits" if count else "No word I know"


def draw_hint(screen: Screen, count: int, words: list[str]) -> Slices[None]:
    screen.fill(_X - 2, _LOWER, _WIDTH + 4, 47)
    screen.text(_MIDDLE, 71, fitting(count), PENCIL, AT_CENTRE)
    for i, word in enumerate(words[:3]):
        yield
        screen.text(_MIDDLE, 84 + 10 * i, word, BLUE, AT_CENTRE)
