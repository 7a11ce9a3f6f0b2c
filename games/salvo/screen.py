"""Salvo in play: aiming on the grid, looking things up in the tallies, and hearing reports."""

from __future__ import annotations

from games.salvo import drawing
from games.salvo.drawing import OWN_HULL, RIVAL_HULL, Margin
from games.salvo.rules import (
    LENGTHS,
    LETTERS,
    MISSED,
    NAMES,
    RESIGNED,
    SEA,
    squares_of,
    write_salvo,
)
from pencil.core.game import Refused
from pencil.core.table import run
from pencil.ui.keys import DX, DY, SELECT, A, B
from pencil.ui.sheet import Sheet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from games.salvo.rules import Fleet, Rules
    from pencil.core.table import Slices


_UNLIT = (0, 0, 0)
_GUNS = (0xFFFFFF, "<1 2<1 2<1")


class View(Sheet):
    PRIVATE = True

    def start(self) -> None:
        self._board = drawing.SeaBoard(self.screen, self.game.sheet)
        self._board.at = self.kept.get("at", 44)
        self._fleet = self.secrets[self.seat - 1] or []
        self._aimed: list[int] = []
        self._heat = b""  # the look that a hint gives each square
        # How many salvos had been fired when `_aimed` and `_heat` were set. Both go stale with the
        # next one.
        self._salvos = 0
        self._in_tally = False  # whether the cursor is in the margin
        self._entry = _UNLIT  # the chosen tally box: its seat, ship's length and place in the row
        self._rival = self.kept.get("rival") or self._next_rival(self.seat)
        self._skip_sunk_rival()
        self._margin = Margin(self)
        self._prompt = ""

    def draft(self) -> list[int] | None:
        return list(self._aimed) if self._salvos == len(self.game.shooters) else None

    def restore(self, draft: list[int]) -> None:
        self._aimed, self._salvos = list(draft), len(self.game.shooters)

    def own_work(self) -> bool:
        return bool(self._aimed) and not self._heat

    # Whose tally is showing.

    def _next_rival(self, after: int) -> int:
        players: int = self.game.players
        seat = after % players + 1
        return seat % players + 1 if seat == self.seat else seat

    def _turn_to(self, rival: int) -> None:
        self._rival = self.kept["rival"] = rival
        self._entry, self._in_tally = _UNLIT, False
        if self.revealed:
            self.host.redraw()  # the grid shows that rival's fleet

    def _skip_sunk_rival(self) -> None:
        rivals = [seat for seat in self.game.afloat(self._rival) if seat != self.seat]
        if rivals and self.game.is_out(self._rival):
            self._turn_to(rivals[0])

    # Drawing.

    def draw(self) -> None:
        theirs = self.secrets[self._rival - 1] or []
        ships = [(ship, OWN_HULL) for ship in self._fleet] + [(ship, RIVAL_HULL) for ship in theirs]
        self._board.ships = sorted(ships, key=lambda each: (-len(each[0]), each[1]))  # small on top
        self._choose_looks()
        self._board.draw()
        self._margin.forget()
        run(self._margin.update(self._rival))
        self._place_cursor()

    def _choose_looks(self, fresh: int = 0) -> None:
        """Work out each square's look. The `fresh` salvo is lit while its reports are read."""
        game, sheet = self.game, self.game.sheet
        if self._salvos != len(game.shooters):
            self._salvos, self._aimed, self._heat = len(game.shooters), [], b""
        by_salvo = bytearray([drawing.FREE] + [drawing.SPENT] * len(game.shooters))
        for length in LENGTHS:
            hits = game.hits(self._rival, length)
            for salvo in hits if len(hits) < length else b"":
                by_salvo[salvo] = drawing.LEAD
        seat, length, box = self._entry
        for i, salvo in enumerate(game.hits(seat, length) if length else b""):
            by_salvo[salvo] = max(by_salvo[salvo], drawing.LIT if i == box else drawing.KIN)
        if fresh:
            by_salvo[fresh] = drawing.LIT
        looks = self._board.looks
        for square in range(SEA.size):
            looks[square] = by_salvo[sheet[square]]
        for square, look in enumerate(self._heat):
            if look:
                looks[square] = look
        for square in self._aimed:
            looks[square] = drawing.AIMED
        for ship, _ in self._board.ships:
            for square in ship:
                if looks[square] == drawing.AIMED:
                    looks[square] = drawing.AIMED_AT_SELF
                elif looks[square] == drawing.LEAD:
                    looks[square] = drawing.WRECK_AND_LEAD
                elif looks[square] == drawing.SPENT:
                    looks[square] = drawing.WRECK
                elif drawing.WARM <= looks[square] < drawing.AIMED:
                    looks[square] = drawing.FREE

    def _update(self) -> Slices[None]:
        self._choose_looks()
        yield
        yield from self._board.update()
        yield from self._margin.update(self._rival)
        yield
        self.begin_turn()

    def _place_cursor(self) -> None:
        if self._in_tally:
            self._margin.point(*self._entry)
        elif self.active:
            self._board.go(self._board.at)
        else:
            self.screen.hide_cursor()

    # Buttons.

    def begin_turn(self) -> None:
        """Also chooses the prompt. Changing it along with a press would be too slow."""
        self._place_cursor()
        to_pick = self._shots_to_pick()
        if self._in_tally:
            self._prompt = "Pick a box to light up"
        elif self._aimed and self._board.looks[self._aimed[-1]] == drawing.AIMED_AT_SELF:
            self._prompt = "Careful: your own ship!"
        elif self._aimed:
            self._prompt = f"Pick {to_pick} more" if to_pick else "Ready to fire!"
        else:
            self._prompt = "Pick 3 squares" if to_pick > 1 else "Pick the last square"

    def _shots_to_pick(self) -> int:
        count: int = self.game.shots() - len(self._aimed)
        return count

    def prompt(self) -> str:
        return self._prompt

    def corner(self) -> str:
        square, salvo = SEA.name(self._board.at), self.game.sheet[self._board.at]
        return (f"{square} #{salvo}" if salvo else square) if self.active else ""

    def keys(self) -> tuple[str, str, str]:
        if self.revealed:
            return "", "", "Fleets" if self.game.players > 2 else ""
        if self._in_tally:
            return "Keep lit" if self.active else "", "Back", ""
        if not self.active:
            return "", "", "Tally"
        return "Pick" if self._shots_to_pick() else "Fire", "Undo" if self._aimed else "", "Tally"

    def press(self, button: int) -> None:
        if button == SELECT and self.revealed:
            self._turn_to(self._next_rival(self._rival))
        elif self._in_tally:
            self._press_in_tally(button)
        elif button == SELECT or (self.revealed and button != B):
            self._in_tally = True
            if not self._entry[1]:
                self._entry = (self._rival, self._likeliest_row(), 0)
        elif not self.active:
            return
        elif button in (A, B):
            self._choose(button)
        else:
            self._board.press(button)
            self.kept["at"] = self._board.at
            return
        self._place_cursor()
        self.work = self._update()

    def _likeliest_row(self) -> int:
        """The row to open a tally at: the longest ship that is hit but afloat."""
        for length in reversed(LENGTHS):
            if 0 < len(self.game.hits(self._rival, length)) < length:
                return length
        return 1

    def _press_in_tally(self, button: int) -> None:
        """Move among the boxes. Stepping off either end of a row leads to the next seat's tally."""
        if button == B:
            self._entry, self._in_tally = _UNLIT, False
            return
        seat, length, box = self._entry
        length = (length - 1 + DY[button]) % len(LENGTHS) + 1
        box = min(box, length - 1) + DX[button]
        if not 0 <= box < length:
            seat, box = (seat - 1 + DX[button]) % self.game.players + 1, 0
        if seat not in (self.seat, self._rival):
            self._turn_to(seat)
        self._entry = (seat, length, box)
        self._in_tally = button not in (A, SELECT)

    def _choose(self, button: int) -> None:
        aimed, square = self._aimed, self._board.at
        if button == A and not self._shots_to_pick():
            self._fire()
        elif square in aimed:
            aimed.remove(square)
        elif button == B:
            del aimed[-1:]
        elif salvo := self.game.sheet[square]:
            raise Refused(f"{SEA.name(square)} was shot in salvo {salvo}")
        else:
            aimed.append(square)
            self.cue("no" if bytes((square,)) in b"".join(self._fleet) else "pencil")

    def _fire(self) -> None:
        if harm := warning(self.game, self.seat, self._fleet, self._aimed):
            self.host.ask("Your own ship!", harm, "Fire", self._play_salvo)
        else:
            self._play_salvo()

    def _play_salvo(self) -> None:
        self.play(write_salvo(self._aimed))

    def suggest(self, text: str) -> Slices[None]:
        game, heat = self.game, self.reason
        # Four even steps from the coldest free square to the hottest; the lowest has no patch.
        coldest = min(heat[square] for square in game.squares(0))
        span = max(heat) - coldest + 1
        yield
        steps = (4 * (warmth - coldest) // span for warmth in heat)
        self._heat = bytes(drawing.WARM + step - 1 if step > 0 else 0 for step in steps)
        self._aimed, self._in_tally = list(squares_of(text)), False
        self._board.go(self._aimed[-1])
        yield
        yield from self._update()
        self.said = "Big patches: likely ships" if span > 1 else "Any square is as good"
        if warning(game, self.seat, self._fleet, self._aimed):
            self.said = "Time to hit your own ship"

    # Reports.

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        self.screen.hide_cursor()
        for pause in self._read_out(seat, move, answer):
            paused_at = self.host.now
            yield pause or 0
            if self.host.now == paused_at:
                # No time has passed, so a button is skipping the animation. `work` will draw the
                # rest.
                break
        if not (self._in_tally or self.revealed):
            self._skip_sunk_rival()
        self.work = self._update()

    def _read_out(self, shooter: int, move: str, answer: str) -> Iterator[int | None]:
        reports = answer.split()
        self.said = f"{self.who(shooter)}: {move}"
        self.host.effects.play(*_GUNS)
        yield 0
        self._choose_looks(len(self.game.shooters))
        yield from self._margin.report(False)
        yield 0
        yield from self._board.update()
        yield 600
        for said in reports:
            seat, report = int(said[0]), said[2:]
            if report != MISSED:
                yield from self._margin.show(seat)
            yield 0
            for line, cue, pause in spoken(self.game, seat, report, self.who(seat)):
                self.said = line
                self.cue(cue)
                yield pause

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {move}"  # the reports are written at the foot of the sheet

    def summary(self) -> str:
        return summary(self.game, self.who)


# What is said at the table, in a player's words.


def spoken(game: Rules, seat: int, report: str, who: str) -> list[tuple[str, str, int]]:
    """A report to the last salvo in full: each line, its sound, and how many ms it stays."""
    if report == MISSED:
        return [(who + ": no hits", "splash", 200 + 600 // game.players)]
    lines = []
    for length in reversed(LENGTHS):
        if count := report.count(LETTERS[length - 1]):
            sunk = len(game.hits(seat, length)) == length
            harm = "sunk!" if sunk else "hit" if count == 1 else f"hit x{count}"
            lines.append((f"{who}: {NAMES[length - 1]} {harm}", "sunk" if sunk else "hit", 900))
    if game.is_out(seat):
        lines.append((who + (" are out!" if who == "You" else " is out!"), "bad", 1200))
        if seat == game.shooters[-1]:
            tie = len(game.winners) > 1
            lines.append(("All sunk together: a tie!" if tie else "Own fleet sunk!", "no", 1500))
    return lines


def warning(game: Rules, seat: int, fleet: Fleet, salvo: list[int]) -> str:
    """What a salvo would do to the shooter's own fleet, or "" if nothing."""
    hits = [
        f"{SEA.name(square)} hits your own {NAMES[len(ship) - 1]}.\n"
        for ship in fleet
        for square in ship
        if square in salvo
    ]
    if len(hits) == game.unhit(seat):
        hits.append("That sinks your whole fleet!\n")
    forced = game.free() == len(salvo)
    return (
        "".join(hits) + ("No other square is left." if forced else "Fire anyway?") if hits else ""
    )


def summary(game: Rules, who: Callable[[int], str]) -> str:
    salvo, winners = len(game.shooters), game.winners
    if len(winners) > 1:
        fleets = "both fleets" if game.players == 2 else f"the last {len(winners)} fleets"
        return f"{who(game.shooters[-1])} sank {fleets} at once with salvo {salvo}."
    if salvo < 2 or not winners or max(game.fell) == RESIGNED:
        return ""
    left = game.unhit(winners[0])
    return f"The last fleet afloat, with {left} of 10 squares left after {salvo} salvos."
