"""The stage: one sheet at a time, with its animations and its sliced work."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.match import RESIGN

# Imported at run time so that the base class stays loaded whenever a stage is.
from pencil.ui.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.core.table import Table
    from pencil.ui.scene import Host


class Stage:
    """`play` is called with the sheet's secret if `hiding` is set, and otherwise with its moves."""

    def __init__(
        self,
        host: Host,
        table: Table,
        sheet_class: type[Sheet],
        play: Callable[[str], None] = print,
        hiding: bool = False,
    ) -> None:
        self.sheet_class = sheet_class
        self.sheet: Sheet | None = None
        self.showing: Iterator[int] | None = None  # a move's animation
        self._host, self._table, self._play, self._hiding = host, table, play, hiding
        self._saved = ""  # the sheet's `kept`, as it was last handed to the store
        self.touched = False  # whether `kept` may have changed since
        self._due = 0
        # How many moves the sheet has caught up with, and will have after its animation.
        self._shown = self._showing_to = 0

    def open(self, seat: int, revealed: bool = False) -> Sheet:
        self.close()
        sheet = self.sheet_class(self._host, self._table, seat, revealed)
        sheet.play = self._play
        kept = sheet.kept = self._table.kept.setdefault(str(seat if sheet.PRIVATE else 0), {})
        sheet.start()
        self.sheet, self._shown = sheet, self._table.match.moves
        if "draft" in kept and kept["draft"][0] == self._turn() and not revealed:
            sheet.restore(kept["draft"][1])
        self._saved, self.touched = repr(kept), True
        return sheet

    def _turn(self) -> int:
        """Which turn a draft is for. Moves may have come while a menu covered the sheet."""
        return -1 if self._hiding else self._shown

    def save_draft(self) -> None:
        """Put the sheet's draft into its `kept`, and ask for a save if that has changed."""
        sheet, table, self.touched = self.sheet, self._table, False
        if not sheet or sheet.revealed:
            return
        hidden = self._hiding and sheet.seat not in table.match.unhidden()
        if not hidden and (draft := sheet.draft()) is not None:
            sheet.kept["draft"] = [self._turn(), draft]
        else:
            sheet.kept.pop("draft", None)
        saved = repr(sheet.kept)
        if saved != self._saved:
            table.needs_saving, self._saved = True, saved

    def close(self) -> None:
        if self._hiding:
            self.save_draft()
        self.sheet = self.showing = None
        self._host.redraw()

    def draw(self) -> None:
        self.showing, self._shown = None, self._table.match.moves
        if sheet := self.sheet:
            sheet.draw()
            if sheet.active:
                sheet.begin_turn()

    def show_last(self) -> None:
        """Begin to show the one thing that has been said since the sheet was up to date."""
        self.hurry()
        sheet, last = self.sheet, self._table.match.last
        if sheet and last and last[1] not in ("", RESIGN):
            self.showing, self._due = sheet.heard(*last), 0
            self._showing_to = self._table.match.moves
        else:
            self._host.redraw()

    def hurry(self) -> None:
        """Cut the pauses out of the animation."""
        if self.showing and self.sheet:
            for _ in self.showing:
                pass
            self.sheet.said, self._shown = "", self._showing_to
        self.showing = None

    def tick(self) -> bool:
        """Do a step of the animation, or else of the sheet's work. Returns whether it did."""
        host, sheet = self._host, self.sheet
        if not self.showing:
            if not (sheet and sheet.work):
                return False
            self._work(sheet, sheet.work)
        elif host.now < self._due:
            return False
        elif host.pace:
            for pause in self.showing:
                self._due = host.now + pause * host.pace // 2
                break
            else:
                self.hurry()
        else:
            self.hurry()
        return True

    def _work(self, sheet: Sheet, work: Iterator[None]) -> None:
        try:
            for _ in work:
                return
        except Refused as reason:
            self._host.refuse(str(reason))
        if sheet.work is work:
            sheet.work, self.touched = None, True
