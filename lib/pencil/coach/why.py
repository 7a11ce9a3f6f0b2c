"""One move as its player saw it, with the better move beside it and the reason."""

from __future__ import annotations

from pencil.coach import UNKNOWN
from pencil.coach.marks import INKS, SIGNS, pin
from pencil.ui.keys import DX, DY, START, A, B
from pencil.ui.scene import Scene
from pencil.ui.theme import AT_CENTRE, GREEN, GREY, PENCIL, RED, SEAT_COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.coach import Verdict
    from pencil.coach.report import Report
    from pencil.core.table import Slices

# By mark: when the coach is sure, and when it is not.
_SURE = ("", "Best move", "Good move", "A slip", "A mistake", "Nothing to choose")
_UNSURE = ("", "Seems best", "Seems good", "Maybe a slip", "Likely a mistake", "Seems all the same")
_LUCK = ("", ". Lucky!", ". Bad luck!")
_LEFT, WIDTH, MOST_LINES = 92, 67, 9  # of the words; a game's `draw` has the room to their left
_KEY = 108  # the top of the line that says which sign is which


class Why(Scene):
    """Left and right go to the slips before and after. B leads back to the steps, if `stepping`."""

    def __init__(self, report: Report, number: int, stepping: bool) -> None:
        super().__init__(report.host)
        self._report, self._analysis, self._stepping = report, report.analysis, stepping
        self._turn_to(number)

    def _turn_to(self, number: int) -> None:
        self.number, self.busy = number, True
        self._found: tuple[Any, str, Verdict] | None = None
        self._work: Slices[tuple[Any, str, Verdict]] = self._analysis.explain(number)
        self.host.redraw()

    def _slip(self, way: int) -> int:
        """The nearest slip that way by the same player, or 0."""
        analysis, number = self._analysis, self.number + way
        while way and 0 < number < len(analysis.losses):
            if analysis.losses[number] and analysis.seats[number] == analysis.seats[self.number]:
                return number
            number += way
        return 0

    def tick(self) -> None:
        if self.busy:
            try:
                next(self._work)
            except StopIteration as stop:
                self._found, self.busy = stop.value, False
                self.host.redraw()

    def draw(self) -> None:
        screen, analysis = self.screen, self._analysis
        screen.buttons(
            "See it", "Back", pad="Other slips" if self._slip(1) or self._slip(-1) else ""
        )
        if not self._found:
            screen.heading(f"Move {self.number}")
            screen.text(80, 60, "Thinking...", GREY, AT_CENTRE)
            return
        game, move, verdict = self._found
        mark, seat = verdict.mark, game.turn
        title = (
            "Too hard to tell" if mark == UNKNOWN else (_SURE if verdict.sure else _UNSURE)[mark]
        )
        screen.heading(f"{SIGNS[mark]} {title}{_LUCK[analysis.luck(self.number)]}", "", INKS[mark])
        analysis.coach.draw(screen, game, analysis.match.secrets[seat - 1], move, verdict)
        screen.text(_LEFT, 14, f"{self.number}. {self._report.who(seat)}", SEAT_COLOURS[seat - 1])
        for row, line in enumerate(screen.wrap(verdict.why, WIDTH)):
            screen.text(_LEFT, 25 + 9 * row, line, PENCIL)
        pin(screen, 5, _KEY + 3, False)
        words = getattr(analysis.coach, "words", str)  # a move as the game's screen writes it
        x = screen.text(11, _KEY, words(move), RED)
        if verdict.better:
            pin(screen, x + 9, _KEY + 3, True)
            screen.text(x + 15, _KEY, words(verdict.better), GREEN)

    def press(self, button: int) -> None:
        if button == A or (button == B and self._stepping):
            self._report.step(self.number)
        elif button in (B, START):
            self.close()
        elif number := self._slip(DX[button] + DY[button]):
            self._turn_to(number)
