"""What every way of practising shows: a clue, a word on a card, and the result of a round."""

from __future__ import annotations

from pencil.club.practice import LOOK, WARM_UP, Round
from pencil.runtime import routes
from pencil.ui.keys import START, A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    BIG,
    BLUE,
    GREEN,
    INK,
    NORMAL,
    ORANGE,
    PENCIL,
    SILVER,
    STAR,
    WHITE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App
    from pencil.ui.screen import Screen

CARD_Y = 52
_ROCKET = (
    b"......RR......" b".....RRRR....." b"....RRRRRR...." b"....DHHHHD...." b"...DHHHHHHD..."
    b"...DHHUUHHD..." b"...DHUSSUHD..." b"...DHUSSUHD..." b"...DHHUUHHD..." b"...DHHHHHHD..."
    b"...DHHHHHHD..." b"..RDHHHHHHDR.." b".RRDHHHHHHDRR." b"RRRDHHHHHHDRRR" b"RRRDDDDDDDDRRR"
    b"RR..KKKKKK..RR" b"R............R"
)  # fmt: skip
_FLAME = b"OYYYYO" b"OYYYYO" b".OYYO." b".OYYO." b"..OO.." b"..O..."  # fmt: skip
_ROCKET_X, _GROUND, _SKY = 138, 95, 16
_FRAME_MS = 40


def draw_prompt(screen: Screen, text: str, colour: int = BLUE) -> None:
    """Up to four lines, above the card."""
    lines = screen.wrap(text, 154)
    if len(lines) > 4:
        lines[3:] = [screen.font.fit(" ".join(lines[3:]), 154)]
    for i, line in enumerate(lines):
        screen.text(80, 33 - 9 * len(lines) // 2 + 9 * i, line, colour, AT_CENTRE)


def draw_card(screen: Screen, word: str, colour: int = INK) -> None:
    """A word on a white card, as large as it fits."""
    screen.box(2, CARD_Y, 156, 25, SILVER, WHITE)
    size = BIG if screen.font.measure(word) <= 76 else NORMAL
    screen.text(80, CARD_Y + 11 - 3 * size + size // 2, word, colour, AT_CENTRE, size)


class Result(Scene):
    """A star for each fifth of the words that was right first time. If `won`, the rocket flies."""

    resting = must_be_seen = True

    def __init__(self, app: App, round_: Round, right: int, count: int, won: bool) -> None:
        super().__init__(app)
        self.app, self._run, self._way = app, round_.run, round_.way
        self._right, self._count, self._won = right, count, won
        self._y, self._moved_at = _SKY if won and not app.pace else _GROUND, 0
        self.busy = won

    def draw(self) -> None:
        screen, run, right, count = self.screen, self._run, self._right, self._count
        screen.heading(
            "Lift-off!" if self._won else "Keep practising!", screen.font.fit(run.pupil, 70)
        )
        screen.buttons("Spell them" if self._way == WARM_UP else "Another round", "Finish")
        screen.box(4, 16, 124, 97, GREEN if self._won else SILVER, WHITE)
        screen.text(66, 22, f"{right} of {count}", GREEN, AT_CENTRE, BIG)
        screen.text(66, 41, "found" if self._way == WARM_UP else "right first time", INK, AT_CENTRE)
        for star in range(5):
            earned = 5 * right >= (star + 1) * count
            sign, colour = (STAR, ORANGE) if earned else ("-", SILVER)
            screen.text(26 + 20 * star, 53, sign, colour, AT_CENTRE, BIG)
        if self._way == WARM_UP:
            lines = ["You are warmed up.", "Now write them whole!"]
        else:
            owed = [miss.word for miss in run.misses if miss.owed]
            lines = [
                f"{run.done} of {run.count} words tried."
                if run.done
                else f"Your best is {run.best} of {run.count}."
            ]
            lines += screen.wrap("To learn: " + ", ".join(owed[-6:]), 118) if owed else []
        for i, line in enumerate(lines[:4]):
            screen.text(66, 73 + 9 * i + 2 * bool(i), line, PENCIL, AT_CENTRE)
        screen.fill(132, _GROUND + 17, 26, 2, GREEN)
        self._draw_rocket()

    def _draw_rocket(self) -> None:
        screen, y = self.screen, self._y
        screen.fill(_ROCKET_X, y, 14, min(28, _GROUND + 17 - y))
        screen.sprite(_ROCKET_X, y, 14, _ROCKET)
        if y < _GROUND - 5:
            screen.sprite(_ROCKET_X + 4, y + 16, 6, _FLAME)

    def tick(self) -> None:
        host = self.host
        if self.busy and host.now - self._moved_at >= _FRAME_MS:
            if not self._moved_at:
                host.effects.cue("win")
            self._moved_at, self._y = host.now, max(self._y - 5, _SKY)
            self.busy = self._y > _SKY
            self._draw_rocket()

    def press(self, button: int) -> None:
        if button == A:
            way = LOOK if self._way == WARM_UP else self._way
            self.app.open(routes.PRACTICE_DEAL, self._run.pupil, self._run.file, way)
        elif button in (B, START):
            self.app.leave()
