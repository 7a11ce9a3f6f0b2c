"""Battleships in play: one sea large and the other small, with what is left to find."""

from __future__ import annotations

from games.battleships import HIT, WATER
from games.battleships.deduction import deduce
from games.battleships.marks import hit, strike, water
from pencil.ui.board import Board, draw_ship
from pencil.ui.keys import SELECT, A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    RULE,
    SEA,
    SILVER,
    SMALL,
    WHITE,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.core.table import Slices


class View(Sheet):
    PRIVATE = True

    def start(self) -> None:
        self._large = 3 - self.seat  # whose sea is the large one
        self._heat = b""  # how much a hint favours each square, while the hint is shown
        self._empty = bytearray()  # the squares already dotted as bound to be water
        self._wrecks: list[bytes] = []  # the ships already drawn as sunk
        self._lay_out()

    def _lay_out(self) -> None:
        sea, screen = self.game.sea, self.screen
        cell = min(14, 96 // sea.rows, 96 // sea.columns)
        self._panel = 12 + sea.columns * cell if sea.columns * cell > 84 else 96
        small = min(6, 48 // sea.rows, (158 - self._panel) // sea.columns)
        self._boards = {
            self._large: Board(screen, sea, 8, 20, cell),
            3 - self._large: Board(screen, sea, self._panel, 20, small),
        }
        self._boards[self.seat].ground = SEA
        self._boards[3 - self.seat].at = self.kept.get(
            "at", sea.rows // 2 * sea.columns + sea.columns // 2
        )

    def draw(self) -> None:
        self._heat = b""
        for owner, board in self._boards.items():
            board.draw(owner == self._large)
            self._draw_sea(owner)
        title = "Their sea" if self._large == self.seat else "Your sea"
        if self.revealed and self.who(self.seat) != "You":
            title = self.who(3 - self._large)
        self.screen.text(self._panel, 14, title, GREY, size=SMALL)
        self._draw_left()
        self._draw_call(1)
        self._draw_call(2)

    def _draw_sea(self, owner: int) -> None:
        board, fleet = self._boards[owner], self.secrets[owner - 1]
        for _, ship in fleet or ():
            draw_ship(board, ship, SILVER if board.cell > 7 else GREY)
        for square, mark in enumerate(self.game.marks[owner - 1]):
            if mark:
                self._draw_mark(owner, square, mark)
        if not fleet:
            self._empty, self._wrecks = bytearray(self.game.sea.size), []
            self._draw_deductions()

    def _draw_mark(self, owner: int, square: int, mark: int) -> None:
        if mark == WATER:
            water(self._boards[owner], square)
        else:
            hit(
                self._boards[owner],
                square,
                "" if self.secrets[owner - 1] else self.game.names[mark - HIT],
            )

    def _draw_deductions(self) -> str:
        """Draw what newly follows from the answers. Returns the class of a ship newly sunk."""
        board, sunk = self._boards[3 - self.seat], ""
        empty, wrecks = deduce(self.game, 3 - self.seat)
        square = empty.find(b"\1")
        while square >= 0:
            if not self._empty[square]:
                x, y = board.centre(square)
                board.paint(square)
                self.screen.fill(x, y, 1 + (board.cell > 7), 1 + (board.cell > 7), RULE)
            square = empty.find(b"\1", square + 1)
        self._empty = empty
        for kind, ship in wrecks:
            if ship not in self._wrecks:
                self._wrecks.append(ship)
                sunk = self.game.names[kind]
                if board.cell > 7:
                    for square in ship:
                        board.paint(square)
                    draw_ship(board, ship, PINK)
        return sunk

    def _draw_left(self) -> None:
        """How many of each class are still afloat on the large sea, as far as is known."""
        screen, left, place = self.screen, self._panel, 0
        afloat, fleet = list(self.game.counts), self.secrets[self._large - 1]
        sheet = self.game.marks[self._large - 1]
        for ship in [ship for _, ship in fleet] if fleet else self._wrecks:
            if all(sheet[square] for square in ship):
                afloat[sheet[ship[0]] - HIT] -= 1
        screen.fill(left, 71, 160 - left, 21)
        pitch = (160 - left) // 2
        for kind, count in enumerate(afloat):
            if self.game.counts[kind]:
                x, y = left + place % 2 * pitch, 71 + place // 2 * 7
                colour = INK if count else SILVER
                x = screen.text(x, y, str(count), colour, size=SMALL) + 1
                width = 3 * self.game.lengths[kind] + 2
                screen.fill(x, y + 2, width, 2, colour)
                screen.fill(x + 1, y + 1, width // 2, 4, colour)
                screen.fill(x + 1, y + 4, width - 2, 1, colour)
                place += 1

    def _draw_call(self, seat: int) -> None:
        """The last shot that `seat` fired, and its answer."""
        screen, left, y = self.screen, self._panel, 92 if seat == self.seat else 105
        screen.fill(left, y, 160 - left, 12)
        if shots := self.game.shots[2 - seat]:
            square, mark = self.game.sea.name(shots[-1]), self.game.marks[2 - seat][shots[-1]]
            answer, colour = (
                ("water", BLUE) if mark == WATER else (self.game.names[mark - HIT], RED)
            )
            screen.text(left, y, f"{self.who(seat)} {square}", PENCIL, size=SMALL)
            screen.text(left, y + 6, answer, colour, size=SMALL)

    def begin_turn(self) -> None:
        if self._large != self.seat:
            board = self._boards[self._large]
            board.go(board.at)

    def prompt(self) -> str:
        if self._large == self.seat:
            return "Your own sea"
        return self.whose(self.seat) + " shot"

    def corner(self) -> str:
        if self._large == self.seat:
            return ""
        name: str = self.game.sea.name(self._boards[self._large].at)
        return name

    def keys(self) -> tuple[str, str, str]:
        return ("Aim" if self._large == self.seat else "Fire"), "", "Swap"

    def press(self, button: int) -> None:
        board = self._boards[self._large]
        if button == SELECT or (self._large == self.seat and button in (A, B)):
            self._large = 3 - self._large
            self._lay_out()
            self.host.redraw()
        elif button == A:
            self.play(self.corner())
        elif self._large != self.seat and not self.revealed:
            board.press(button)
            self.kept["at"] = board.at

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        owner, square = 3 - seat, self.game.sea.square(move)
        board, mark = self._boards[owner], self.game.marks[owner - 1][square]
        fleet = self.secrets[owner - 1]
        self.said = f"{self.who(seat)}: {move}, {answer}"
        self.cue("splash" if mark == WATER else "hit")
        yield 0
        yield from self._rub_out_hint()
        yield from strike(board, square, mark != WATER)
        board.paint(square)
        struck = [ship for _, ship in fleet or () if bytes((square,)) in ship]
        for ship in struck:
            draw_ship(board, ship, SILVER if board.cell > 7 else GREY)
        sheet = self.game.marks[owner - 1]
        for each in struck[0] if struck else (square,):
            if sheet[each]:
                self._draw_mark(owner, each, mark)
        self._draw_call(seat)
        yield 0
        if fleet:
            sunk = answer[4:] if struck and all(sheet[each] for each in struck[0]) else ""
        else:
            sunk = self._draw_deductions()
        if sunk:
            yield 250
            self.cue("sunk")
            self.said = f"{self.who(seat)} sank a{'n' * (sunk[0] in 'aeiou')} {sunk}!"
            self._draw_left()
        yield 650 if mark != WATER else 450

    def suggest(self, text: str) -> Slices[None]:
        heat = self.reason
        self.kept["at"] = self.game.sea.square(text)
        self._large = 3 - self.seat
        self._lay_out()
        self.host.redraw()
        yield
        board = self._boards[self._large]
        self._heat = heat
        for square, warmth in enumerate(heat):
            if warmth > 63:
                # The size of the patch tells as much as its colour does.
                x, y = board.centre(square)
                half = warmth // 64
                colour = (WHITE, YELLOW, YELLOW, ORANGE)[half]
                self.screen.fill(x - half, y - half, 2 * half + 1, 2 * half + 1, colour)
                yield
        self.said = "Big patches are best"

    def _rub_out_hint(self) -> Iterator[int]:
        """Rub out a hint's heat map."""
        heat, self._heat = self._heat, b""
        for square, warmth in enumerate(heat):
            if warmth > 63:
                self._boards[3 - self.seat].paint(square)
            if not square & 31:
                yield 0

    def summary(self) -> str:
        winners = self.game.winners
        if not winners or sum(self.game.unhit[2 - winners[0]]):
            return ""
        left = sum(self.game.unhit[winners[0] - 1])
        squares = "square" if left == 1 else "squares"
        shots = len(self.game.shots[2 - winners[0]])
        return f"The whole fleet sunk in {shots} shots, with {left} {squares} to spare."
