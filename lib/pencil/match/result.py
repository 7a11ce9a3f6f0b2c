"""After a match: who won, its code, and what next."""

from __future__ import annotations

from pencil.ui.keys import A
from pencil.ui.rows import ROW, Choice
from pencil.ui.scene import capital
from pencil.ui.theme import AT_CENTRE, BIG, BOTTOM, GREEN, INK, ORANGE, PENCIL, RED, STAR, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.ui.sheet import Sheet


def _outcome(table: Table) -> str:
    winners = table.match.game.winners
    if table.link and table.link.verdict:
        return "No result"
    if table.link and table.link.forfeited:
        return "They played on"
    if len(winners) != 1:
        return "A tie!" if winners else "Nobody wins"
    return "You win!" if table.people() == list(winners) else f"{table.names[winners[0] - 1]} wins!"


def _quitters(table: Table) -> str:
    seats, people = table.match.resigned, table.people()
    names = ["You" if people == [seat] else table.names[seat - 1] for seat in seats]
    if len(names) > 2:
        return f"{len(names)} players gave up.\n"
    return " and ".join(names) + " gave up.\n" if names else ""


class Result(Choice):
    def __init__(self, app: App, table: Table) -> None:
        self.table, self.outcome, self.summary = table, _outcome(table), ""
        self._remark, onward, self._code, outcome = table.closing
        self.outcome = outcome or self.outcome
        first = (onward, self._go_on) if onward else ("Rematch", self._rematch)
        self._won = any(seat in table.match.game.winners for seat in table.people())
        self._won = self._won and not (table.link and table.link.verdict)
        rows = [first, ("Another game" if table.link else "Home", self.close)]
        if table.match.moves:
            rows.insert(1, ("Review", lambda: app.look_back(table, self)))
        super().__init__(app, "Result", rows, y=BOTTOM - 1 - ROW * len(rows))
        # A is tapped all through a match, so here it does nothing until a row is pointed at.
        self.menu.pointing = False

    def announce(self, outcome: tuple[str, bool] | None) -> None:
        """Sound the result. `outcome` is the game's own word on it, if it has one."""
        if outcome:
            self.outcome, self._won = outcome
        self.app.effects.cue("win" if self._won else "lose")

    @property
    def _starred(self) -> bool:
        return self._won and not self.table.helped

    def press(self, button: int) -> None:
        if self.menu.pointing or button != A:
            super().press(button)
            self._name_buttons()

    def _name_buttons(self) -> None:
        if self.menu.pointing:
            self.screen.buttons("Choose", "Back")
        else:
            self.screen.buttons(b="Back", pad="What next?")

    def draw_card(self, sheet: Sheet) -> None:
        """The result and its story, in the margin of the final board."""
        if not (margin := sheet.margin()):
            return
        screen, (x, y, width, height) = self.screen, margin
        ink, verdict = GREEN if self._won else INK, self.table.link and self.table.link.verdict
        story = capital(verdict or (_quitters(self.table) + sheet.summary()).strip())
        lines = screen.wrap(story, width - 4)[: (height - 1) // 9] if story else []
        # Where there is room, the outcome and a star go above the story.
        outcome = screen.wrap(self.outcome, width - 4)
        outcome = outcome if 9 * (len(lines) + len(outcome)) + 4 <= height else []
        used = 9 * (len(lines) + len(outcome)) + 2 * bool(outcome)
        star = 20 * (self._starred and used + 24 <= height)
        screen.box(x, y, width, height, ink, WHITE)
        x, y = x + width // 2, y + (height - used - star + 2) // 2
        if star:
            screen.text(x, y, STAR, ORANGE, AT_CENTRE, BIG)
        for i, line in enumerate(outcome + lines):
            told = i >= len(outcome)
            top = y + star + 9 * i + 2 * (told and bool(outcome))
            screen.text(x, top, line, PENCIL if told else ink, AT_CENTRE)

    def close(self) -> None:
        (self.app.lobby if self.table.link else self.app.home)()

    def draw(self) -> None:
        super().draw()
        screen, table = self.screen, self.table
        self._name_buttons()
        screen.heading("Result", self._code and "Code " + self._code)
        won = self._won
        width = 2 * screen.font.measure(self.outcome)
        if width <= 156:
            screen.text(80, 18, self.outcome, GREEN if won else INK, AT_CENTRE, BIG)
        else:
            screen.text(80, 22, self.outcome, GREEN if won else INK, AT_CENTRE)
        if self._starred and width < 110:
            for x in (68 - width // 2, 92 + width // 2):
                screen.text(x, 18, STAR, ORANGE, AT_CENTRE, BIG)
        verdict = table.link.verdict if table.link else ""
        lines = screen.wrap(capital(verdict) or (_quitters(table) + self.summary).strip(), 152)
        lines = lines[: 3 if self._remark else 4]
        y = 60 - 5 * (len(lines) + bool(self._remark))
        for line in lines:
            screen.text(80, y, line, RED if verdict else PENCIL, AT_CENTRE)
            y += 10
        screen.text(80, y, screen.font.fit(self._remark, 156), GREEN, AT_CENTRE)

    def _go_on(self) -> None:
        occasion = self.table.occasion
        self.app.visit("pencil.club." + occasion.split(" ")[0], occasion)

    def _rematch(self) -> None:
        if self.table.link:
            self.table.link.rematch()
            self.close()
        else:
            table = self.table
            kinds, names = table.kinds[1:] + table.kinds[:1], table.names[1:] + table.names[:1]
            self.app.start(table.name, kinds, names, table.chosen)
