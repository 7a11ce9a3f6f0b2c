"""The start lights, behind which a solo race's par is worked out."""

from __future__ import annotations

from games.racing.plan import par
from pencil.ui.theme import GREEN, GREY, PENCIL, RED, SILVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices
    from pencil.ui.sheet import Sheet

_BEAT = 400  # ms


def count_down(sheet: Sheet) -> Slices[None]:
    """Leaves the par in `sheet.kept`. A race that is under way gets no lights."""
    app, screen = sheet.app, sheet.screen
    planning = par(sheet.game) if sheet.game.players == 1 else None
    lights = not sheet.table.match.moves
    for beat, word in enumerate(("Ready...", "Ready...", "Steady...", "Go!")):
        due = app.now + lights * _BEAT * app.pace // 2
        if lights:
            sheet.said = word
            screen.heading(word)
            app.effects.play(*((0x00FF30, "\\9") if beat == 3 else (0xFF0000, "P6")))
            screen.box(31, 52, 64, 24, SILVER, PENCIL)
            for light in range(3):
                colour = GREEN if beat == 3 else RED if light <= beat else GREY
                screen.disc(43 + 20 * light, 64, 7, colour)
        while app.now < due or (beat == 2 and planning):  # green waits for the plan
            yield
            if planning:
                try:
                    next(planning)
                except StopIteration as stop:
                    sheet.kept["par"], planning = stop.value, None
    sheet.said = ""
    app.redraw()
