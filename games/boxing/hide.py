"""Filling a ring: shuffled, or arranged by swapping two squares at a time."""

from __future__ import annotations

from games.boxing.layouts import shuffled
from games.boxing.ring import HERE, NEAR, OPEN, Ring
from games.boxing.rules import CORNERS, label
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.ui.keys import SELECT, A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import GREY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.table import Slices

_TIP = ("You start", "on S.", "", "Big numbers", "win rounds:", "keep them", "close by!")


class Hide(Sheet):
    PRIVATE = True

    def start(self) -> None:
        self._ring = Ring(self.screen, 5, 20, self.seat, 22)
        self._by_hand = False
        self._held = -1  # the square picked for a swap
        self._shuffle()

    def _shuffle(self) -> None:
        self._values = bytearray(shuffled(Rng(self.host.random(6))))
        self._swapped = False

    def _mix(self) -> None:
        self.cue("pencil")
        self._shuffle()
        self._draw_numbers()

    def draft(self) -> list[Any]:
        return [list(self._values), self._swapped, self._by_hand, self._held, self._ring.at]

    def restore(self, draft: list[Any]) -> None:
        values, self._swapped, self._by_hand, self._held, self._ring.at = draft
        self._values = bytearray(values)

    def own_work(self) -> bool:
        return self._swapped

    def draw(self) -> None:
        self._ring.draw_ropes()
        self._draw_numbers()
        for i, line in enumerate(_TIP):
            self.screen.text(100, 30 + 10 * i, line, GREY)

    def _draw_numbers(self, *squares: int) -> None:
        for square in squares or range(16):
            value = self._values[square]
            self._ring.draw_number(
                square, value, OPEN if square == self._held else NEAR if value else HERE
            )

    def begin_turn(self) -> None:
        if self._by_hand:
            self._ring.go(self._ring.at)

    def prompt(self) -> str:
        if self._held >= 0:
            return f"Swap {label(self._values[self._held])} with..."
        if self._by_hand:
            return "Pick a square to swap"
        return self.whose(self.seat) + " ring"

    def keys(self) -> tuple[str, str, str]:
        if not self.active:
            return "", "", ""
        if self._held >= 0:
            return "Swap", "Drop", ""
        return ("Pick", "Done", "") if self._by_hand else ("OK", "By hand", "Mix")

    def press(self, button: int) -> None:
        if not self.active:
            return
        if self._by_hand:
            self._arrange(button)
        elif button == A:
            self.play(self.game.write_secret(bytes(self._values)))
        elif button == SELECT:
            self.instead(self._mix, self._swapped)
        else:
            self._by_hand = True
            self._ring.press(button)

    def _arrange(self, button: int) -> None:
        held, at, values = self._held, self._ring.at, self._values
        if button not in (A, B):
            self._ring.press(button)
        elif held >= 0:
            if button == A:
                if 0 in (values[held], values[at]) and not (held in CORNERS and at in CORNERS):
                    raise Refused("S must stay in a corner")
                self.cue("pencil")
                values[held], values[at] = values[at], values[held]
                self._swapped = True
            self._held = -1
            self._draw_numbers(held, at)
        elif button == A:
            self.cue("ok")
            self._held = at
            self._draw_numbers(at)
        else:
            self._by_hand = False
            self.screen.hide_cursor()

    def suggest(self, text: str) -> Slices[None]:
        self._values = bytearray(self.game.read_secret(self.seat, text))
        self._by_hand, self._held, self._swapped = False, -1, False
        self.screen.hide_cursor()
        self._draw_numbers()
        yield
        self.said = "Big numbers, all close to S"
