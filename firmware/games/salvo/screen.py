"""Salvo in play: aiming on the grid, looking things up in the tallies, and hearing reports."""

from __future__ import annotations

from games.salvo import chart, words
from games.salvo.rules import LENGTHS, MISSED, SEA, squares_of, write_salvo
from games.salvo.tally import OWN_HULL, RIVAL_HULL, Margin
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.ui.keys import DX, DY, SELECT, A, B
from pencil.ui.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.core.table import Slices

_GUNS = (0xFFFFFF, "<1 2<1 2<1")


class View(Sheet):
    PRIVATE = True

    def start(self) -> None:
        self._chart = chart.Chart(self.screen, self.game.sheet)
        self._chart.at = self.kept.get("at", 44)
        self._fleet = self.secrets[self.seat - 1] or []
        self._aimed: list[int] = []
        self._heat = b""  # a hint's looks
        self._salvos = 0  # how many had been fired when those two were made
        self._rival = self.kept.get("rival", self.seat % self.game.players + 1)
        self._pass_over_the_sunk()
        self._margin = Margin(self, self._rival)
        self._in_tally = False  # whether the cursor is in the margin
        self._entry = (self._rival, 0, 0)  # the chosen tally box: seat, length (0 for none), box

    def _pass_over_the_sunk(self) -> None:
        rivals = [seat for seat in self.game.afloat(self._rival) if seat != self.seat]
        if rivals and self.game.is_out(self._rival):
            self._rival = rivals[0]

    # Drawing.

    def draw(self) -> None:
        margin, theirs = self._margin, self.secrets[self._rival - 1] or []
        self._chart.ships = [(ship, OWN_HULL) for ship in self._fleet]
        self._chart.ships += [(ship, RIVAL_HULL) for ship in theirs]
        self._choose_looks()
        self._chart.draw()
        margin.draw_tally(self._rival)
        margin.draw_tally(self.seat)
        for seat in range(1, self.game.players + 1):
            margin.draw_tab(seat)
        reports = words.last_reports(self.game)
        for place, (seat, report) in enumerate(reports):
            margin.draw_report(place, len(reports), seat, report)
        self._place_cursor()

    def _choose_looks(self, fresh: int = 0) -> None:
        """A `fresh` salvo is one whose reports are yet to be heard."""
        game, sheet = self.game, self.game.sheet
        if self._salvos != len(game.shooters):
            self._salvos, self._aimed, self._heat = len(game.shooters), [], b""
        by_salvo = bytearray([chart.FREE] + [chart.SPENT] * len(game.shooters))
        for length in LENGTHS:
            hits = game.hits(self._rival, length)
            for salvo in hits if len(hits) < length else b"":
                by_salvo[salvo] = chart.LEAD
        seat, length, box = self._entry
        for i, salvo in enumerate(game.hits(seat, length) if length else b""):
            by_salvo[salvo] = max(by_salvo[salvo], chart.LIT if i == box else chart.KIN)
        if fresh:
            by_salvo[fresh] = chart.LIT
        looks = self._chart.looks
        looks[:] = bytes([by_salvo[salvo] for salvo in sheet])
        for square, look in enumerate(self._heat):
            if look:
                looks[square] = look
        for square in self._aimed:
            looks[square] = chart.AIMED
        for ship, _ in self._chart.ships:
            for square in ship:
                if looks[square] == chart.AIMED:
                    looks[square] = chart.AIMED_AT_SELF
                elif looks[square] < chart.KIN:
                    struck = chart.WRECK if self.revealed else chart.OWN
                    looks[square] = struck if sheet[square] else chart.FREE

    def _update(self) -> Slices[None]:
        if self._margin.rival != self._rival:
            self._margin.draw_tally(self._rival)
            yield
        self._choose_looks()
        yield from self._chart.update()

    def _place_cursor(self) -> None:
        if self._in_tally:
            self._margin.point(*self._entry)
        elif self.active:
            self._chart.go(self._chart.at)
        else:
            self.screen.hide_cursor()

    # Buttons.

    def begin_turn(self) -> None:
        self._place_cursor()

    def _wanting(self) -> int:
        count: int = self.game.shots() - len(self._aimed)
        return count

    def prompt(self) -> str:
        if self._in_tally:
            return "Pick a box to light up"
        if not self._wanting():
            return "Ready to fire!"
        if self._aimed:
            return f"Pick {self._wanting()} more"
        return "Pick 3 squares" if self._wanting() > 1 else "Pick the last square"

    def corner(self) -> str:
        return SEA.name(self._chart.at) if self.active and not self._in_tally else ""

    def keys(self) -> tuple[str, str, str]:
        if self._in_tally:
            return "Keep lit" if self.active else "", "Back", ""
        if not self.active:
            return "", "", "Tally"
        return "Pick" if self._wanting() else "Fire", "Undo" if self._aimed else "", "Tally"

    def press(self, button: int) -> None:
        if button == SELECT or (self._in_tally and button in (A, B)):
            self._in_tally = not self._in_tally
            if self._in_tally and not self._entry[1]:
                self._entry = (self._rival, self._likeliest_row(), 0)
            elif button == B:
                self._entry = (self._rival, 0, 0)
        elif self._in_tally:
            self._walk(button)
        elif not self.active:
            return
        elif button == A and not self._wanting():
            self._fire()
            return
        elif button == A:
            self._aim(self._chart.at)
        elif button != B:
            self._chart.press(button)
            self.kept["at"] = self._chart.at
            return
        elif self._aimed:
            at = self._chart.at
            self._aimed.remove(at if at in self._aimed else self._aimed[-1])
        self._place_cursor()
        self.work = self._update()

    def _likeliest_row(self) -> int:
        """The row to open a tally at: the longest ship that is hit but afloat."""
        for length in reversed(LENGTHS):
            if 0 < len(self.game.hits(self._rival, length)) < length:
                return length
        return 1

    def _walk(self, button: int) -> None:
        """Off either end of a row lies the next seat's tally."""
        seat, length, box = self._entry
        length = (length - 1 + DY[button]) % len(LENGTHS) + 1
        box = min(box, length - 1) + DX[button]
        if not 0 <= box < length:
            seat, box = (seat - 1 + DX[button]) % self.game.players + 1, 0
        self._entry = (seat, length, box)
        if seat not in (self.seat, self._rival):
            self._rival = self.kept["rival"] = seat
            if self.revealed:
                self.app.redraw()

    def _aim(self, square: int) -> None:
        if salvo := self.game.sheet[square]:
            raise Refused(f"{SEA.name(square)} was shot in salvo {salvo}")
        if square in self._aimed:
            self._aimed.remove(square)
            return
        self._aimed.append(square)
        own = bytes((square,)) in b"".join(self._fleet)
        self.cue("no" if own else "pencil")
        if own:
            self.said = "Careful: your own ship!"

    def _fire(self) -> None:
        if warning := words.warning(self.game, self.seat, self._fleet, self._aimed):
            self.app.ask("Your own ship!", warning, "Fire", self._confirmed)
        else:
            self.play(write_salvo(self._aimed))

    def _confirmed(self) -> None:
        self.work = self._fire_later()

    def _fire_later(self) -> Slices[None]:
        """A move made while the question still covers the sheet would not be read out."""
        yield
        self.play(write_salvo(self._aimed))

    def suggest(self, text: str) -> Slices[None]:
        game = self.game
        heat = yield from catalog.part("salvo", "odds").heat(game, game.afloat(self.seat)[:-1])
        yield
        # Four even steps from the coldest free square to the hottest; the lowest has no patch.
        coldest = min([heat[square] for square in game.squares(0)])
        span = max(heat) - coldest + 1
        steps = [4 * (warmth - coldest) // span for warmth in heat]
        self._heat = bytes([chart.WARM + step - 1 if step > 0 else 0 for step in steps])
        self._aimed, self._in_tally = list(squares_of(text)), False
        self._chart.go(self._aimed[-1])
        yield
        yield from self._update()
        self.said = "Big patches: likely ships" if span > 1 else "Any square is as good"
        if words.warning(game, self.seat, self._fleet, self._aimed):
            self.said = "Time to hit your own ship"

    # Reports.

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        salvo, reports = len(self.game.shooters), answer.split()
        self.work = None
        self.said = f"{self.who(seat)}: {move}"
        self.screen.hide_cursor()
        self.app.effects.play(*_GUNS)
        self._margin.clear_reports()
        yield 0
        self._choose_looks(salvo)
        for _ in self._chart.update():
            yield 0
        yield 600
        for place, said in enumerate(reports):
            speaker, report = int(said[0]), said[2:]
            self._margin.draw_report(place, len(reports), speaker, report)
            if report == MISSED:
                self.said = self.who(speaker) + ": no hits"
                self.cue("splash")
                yield 200 + 600 // len(reports)
            else:
                yield from self._hear_damage(speaker, report, speaker == seat)
        if not (self._in_tally or self.revealed):
            self._pass_over_the_sunk()
            if self._entry[0] not in (self.seat, self._rival):
                self._entry = (self._rival, 0, 0)
        for _ in self._update():
            yield 0
        self._place_cursor()

    def _hear_damage(self, seat: int, report: str, own_shot: bool) -> Iterator[int]:
        who = self.who(seat)
        self._margin.draw_tally(seat)
        yield 0
        for phrase in words.damage(self.game, seat, report):
            self.said = f"{who}: {phrase}"
            self.cue("sunk" if phrase[-1] == "!" else "hit")
            yield 900
        if self.game.is_out(seat):
            self.said = who + (" are out!" if who == "You" else " is out!")
            self.cue("bad")
            yield 1200
            if own_shot:
                tie = len(self.game.winners) > 1
                self.said = "A suicide shot: it's a tie!" if tie else "Sunk by an own shot!"
                yield 1500

    def summary(self) -> str:
        return words.summary(self.game, self.who)
