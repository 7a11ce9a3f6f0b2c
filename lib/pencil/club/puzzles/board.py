"""Draws a puzzle's sea with its counts, and the fleet that is to be found."""

from __future__ import annotations

from pencil.club.puzzles.puzzle import squares
from pencil.core.grid import Grid
from pencil.ui.board import Board
from pencil.ui.theme import (
    AT_CENTRE,
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    PINK,
    RED,
    SEA,
    SILVER,
    TICK,
    WHITE,
    YELLOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.puzzles.progress import Attempt
    from pencil.ui.screen import Screen

# The colours of a count that is short, met, finished, impossible, or part of a hint.
_GROUNDS, _INKS = (WHITE, WHITE, SEA, RED, ORANGE), (PENCIL, GREEN, GREY, WHITE, PENCIL)
_WAVE = b".#....#.#..#...##."
_SHOWN_WAVES = b".##...#..#.#....#..##...#..#.#....#."


def draw_piece(screen: Screen, x: int, y: int, width: int, joins: int, colour: int) -> None:
    """A square of a ship, which is round on each side that `joins` lacks."""
    rounds = [not joins >> side & 1 for side in range(4)]
    if joins & (joins - 1):
        rounds = [False] * 4
    deep = width // 3
    for across in range(deep + 1):
        down = deep - across if across in (0, deep) else max(1, deep - across - (width > 9))
        left, top = across * rounds[0], down * rounds[2]
        right, bottom = width - across * rounds[1], width - down * rounds[3]
        screen.fill(x + left, y + top, right - left, bottom - top, colour)


class PuzzleBoard:
    """The cursor also goes onto the counts, which make one more row and one more column."""

    def __init__(self, screen: Screen, attempt: Attempt, x: int, y: int, cell: int) -> None:
        self.screen, self.attempt = screen, attempt
        self.geometry = geometry = attempt.puzzle.geometry
        self.board = Board(screen, Grid(geometry.size, geometry.size), x, y, cell)
        self.lit = self.because = 0  # the squares that a hint is about, and argues from
        self.line = -1  # or the line that it argues from
        self._states = bytearray(2 * geometry.size)  # how each count is drawn

    def corner(self, square: int) -> tuple[int, int]:
        board, down = self.board, self.geometry.down
        row, column = square // down - 1, square % down - 1
        return board.x + 1 + column * board.cell, board.y + 1 + row * board.cell

    def draw(self) -> None:
        self.board.draw(False)
        attempt = self.attempt
        self.draw_squares(attempt.ships | attempt.water | self.lit | self.because)
        self._states = bytearray(len(self._states))
        self.draw_counts()

    def draw_squares(self, mask: int) -> None:
        screen, attempt, width = self.screen, self.attempt, self.board.cell - 1
        shown, unknown = attempt.puzzle.shown, attempt.unknown
        for kind, marked in enumerate((attempt.ships, attempt.water, unknown)):
            here, ground = mask & marked, WHITE if kind == 2 else SEA
            lit, because = squares(here & self.lit), squares(here & self.because)
            given = squares(here & shown)
            for square in squares(here):
                x, y = self.corner(square)
                colour = YELLOW if square in lit else PINK if square in because else ground
                screen.fill(x, y, width, width, colour)
                if kind == 0:
                    colour = RED if square in lit else ORANGE if square in because else BLUE
                    self._draw_ship(square, square in given, unknown, colour)
                elif square in given:
                    screen.stamp(x + width // 2 - 3, y + width // 2 - 3, 6, _SHOWN_WAVES, INK)
                elif ground == SEA:
                    screen.stamp(x + width // 2 - 3, y + width // 2 - 1, 6, _WAVE, BLUE)
                if square in lit:
                    screen.box(x, y, width, width, ORANGE)

    def _draw_ship(self, square: int, given: bool, unknown: int, colour: int) -> None:
        """A piece takes its shape once its neighbours tell what that is."""
        screen, attempt, geometry = self.screen, self.attempt, self.geometry
        (x, y), width = self.corner(square), self.board.cell - 1
        joins = geometry.joins(attempt.puzzle.ships if given else attempt.ships, square)
        if given:
            draw_piece(screen, x, y, width, joins, PENCIL if colour == BLUE else colour)
            return
        maybe = geometry.joins(unknown, square)
        if joins:
            draw_piece(screen, x, y, width, joins | maybe & (3 if joins & 3 else 12), colour)
        elif maybe:
            screen.fill(x + 2, y + 2, width - 4, width - 4, colour)
        else:
            draw_piece(screen, x, y, width, 0, colour)

    def count_box(self, line: int) -> tuple[int, int, int, int]:
        board, size = self.board, self.geometry.size
        cell, beyond = board.cell, size * board.cell + 1
        if line < size:
            return board.x + beyond, board.y + 1 + line * cell, 9, cell - 1
        return board.x + 1 + (line - size) * cell, board.y + beyond, cell - 1, 9

    def draw_counts(self) -> None:
        """Draw the counts that have changed. An impossible one is red, a finished one blue."""
        screen, attempt = self.screen, self.attempt
        ships, room = self.geometry.count(attempt.ships), self.geometry.count(attempt.unknown)
        for line, count in enumerate(attempt.puzzle.counts):
            lacks = count - ships[line]
            state = 1 if lacks else 2 if room[line] else 3
            if line == self.line or not 0 <= lacks <= room[line]:
                state = 4 + (line == self.line)
            if state != self._states[line]:
                self._states[line] = state
                x, y, width, height = self.count_box(line)
                screen.fill(x, y, width, height, _GROUNDS[state - 1])
                x, y = x + width // 2, y + (height - 6) // 2
                screen.text(x, y, str(count), _INKS[state - 1], AT_CENTRE)
                screen.send()


def draw_fleet(screen: Screen, x: int, y: int, fleet: tuple[int, ...], found: list[int]) -> None:
    """A row for each length, with the ships that are `found` ticked off."""
    found, left, last = list(found), x, fleet[0]
    for length in fleet:
        if length != last:
            left, y, last = x, y + 12, length
        done = length in found
        for i in range(length):
            joins = (i > 0) + 2 * (i + 1 < length)
            draw_piece(screen, left + 7 * i, y, 6, joins, SILVER if done else INK)
        if done:
            found.remove(length)
            screen.text(left + 7 * length // 2, y - 1, TICK, GREEN, AT_CENTRE)
        left += 7 * length + 4
