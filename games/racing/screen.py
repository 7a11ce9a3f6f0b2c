"""Motor Racing in play: a window on the track, and beside it the overview and each car's speed."""

from __future__ import annotations

from games.racing.rules import RETIRED
from games.racing.track import ACROSS, CRASH, DOWN, FINISH, read_line, write_line
from games.racing.window import BLANK, CAR, CELL, DOT, RING, WRECK, Overview, Window, draw_car
from pencil.ui.keys import DX, DY, SELECT, A, B
from pencil.ui.sheet import Sheet
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    BOTTOM,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PENCIL,
    RED,
    SEAT_COLOURS,
    SIGN_PAD,
    SILVER,
    SMALL,
    TOP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from games.racing.rules import Car, Rules
    from games.racing.window import Window
    from pencil.core.table import Slices


_FATES = {CRASH: "crashed", FINISH: "finished", RETIRED: "ran out of moves"}
_PANEL = 127
_BEAT = 400  # ms, of the start lights
_ROW = 8  # of the list of cars


class View(Sheet):
    def start(self) -> None:
        game = self.game
        self._window = Window(self.screen, game.track)
        self._list = BOTTOM - _ROW * max(game.players, 2)
        self._overview = Overview(self.screen, game.track, 143, TOP + 2, 32, self._list - TOP - 5)
        self._aim: Aim | None = None
        self._looking = self.revealed  # whether the pad scrolls the window
        self._home = 0, 0  # where the window was before that
        last = self.table.match.last
        car = game.cars[(last[0] if last and self.revealed else game.turn or self.seat) - 1]
        self._look_ahead(car)
        self._par: Slices[int] | None = None
        if self.host.pace and not (self.revealed or self.table.match.moves):
            self.work = self._count_down()

    def _count_down(self) -> Slices[None]:
        host, screen = self.host, self.screen
        for beat, word in enumerate(("Ready...", "Ready...", "Steady...", "Go!")):
            due, self.said = host.now + _BEAT * host.pace // 2, word
            host.effects.play(*((0x00FF30, "\\9") if beat == 3 else (0xFF0000, "P6")))
            screen.box(31, 52, 64, 24, SILVER, PENCIL)
            for light in range(3):
                colour = GREEN if beat == 3 else RED if light <= beat else GREY
                screen.disc(43 + 20 * light, 64, 7, colour)
            while host.now < due:
                yield
        self.said = ""
        host.redraw()

    def muse(self) -> bool:
        """Work out a solo race's par."""
        if self.game.players > 1 or "par" in self.kept:
            return False
        from games.racing.plan import par

        self._par = self._par or par(self.game)
        try:
            next(self._par)
        except StopIteration as stop:
            self.kept["par"], self._par = stop.value, None
            self._draw_par()
        return True

    def draft(self) -> list[int] | None:
        return [self._aim.heading, self._aim.length] if self._aim and self.active else None

    def restore(self, draft: list[int]) -> None:
        self._aim = Aim(self._window, self.game, self.seat - 1)
        self._aim.choose(*draft)

    def _look_ahead(self, car: Car, lead: int = 0, heading: int = -1) -> None:
        lead, heading = lead or min(2 + car.speed // 2, 6), car.heading if heading < 0 else heading
        self._window.look_at(car.x + ACROSS[heading] * lead, car.y + DOWN[heading] * lead)

    def draw(self) -> None:
        self._draw_window()
        self._draw_overview()
        for index in range(self.game.players):
            self._draw_speed(index)
        self._draw_par()

    def _draw_par(self) -> None:
        if par := self.kept.get("par"):
            self.screen.text(143, BOTTOM - 7, f"par {par}", INK, AT_CENTRE, SMALL)

    def _draw_window(self) -> None:
        self._window.draw_road()
        self._window.draw_cars(self.game.cars)

    def _draw_overview(self) -> None:
        screen, window, at = self.screen, self._window, self._overview.at
        screen.fill(_PANEL - 1, TOP, 161 - _PANEL, self._list - TOP)
        self._overview.draw()
        x, y = at(window.left, window.top)
        right, foot = at(window.left + window.columns, window.top + window.rows)
        screen.box(x - 1, y - 1, right - x + 2, foot - y + 2, INK)
        for place in self._aim.cones() if self._aim else ():
            x, y = at(*place)
            screen.fill(x - 1, y - 1, 3, 2, ORANGE)
        for index, car in enumerate(self.game.cars):
            if car.fate in ("", FINISH):
                x, y = at(car.x, car.y)
                screen.fill(x - 1, y - 1, 3, 3, SEAT_COLOURS[index])

    def _draw_speed(self, index: int) -> None:
        screen, car, y = self.screen, self.game.cars[index], self._list + _ROW * index
        screen.fill(_PANEL, y, 160 - _PANEL, _ROW)
        draw_car(screen, _PANEL + 1, y, index)
        text = "won" if car.fate == FINISH else "out" if car.fate else str(car.speed)
        screen.text(158, y + 1, text, PENCIL, AT_RIGHT, SMALL)
        if not car.fate:
            screen.fill(_PANEL + 9, y + 2, min(car.speed * 3 // 2, 14), 3, SEAT_COLOURS[index])

    # Choosing a move.

    def begin_turn(self) -> None:
        car, window = self.game.cars[self.seat - 1], self._window
        before = window.left, window.top
        if not self._aim or self._aim.car is not car:
            self._aim, self._looking = Aim(window, self.game, self.seat - 1), False
            self._look_ahead(car)
        self._show_aim(self._aim, before, True)

    def _show_aim(self, aim: Aim, before: tuple[int, int], fresh: bool) -> None:
        """Preview a move, scrolling to it from the window's corner `before` if need be."""
        window, car, (x, y) = self._window, aim.car, aim.end
        for place in (((car.x + x) // 2, (car.y + y) // 2), (x, y)):
            if not (self._looking or window.shows(x, y)):
                window.look_at(*place)
        if before != (window.left, window.top):
            self._draw_window()
            self._draw_overview()
            fresh = True
        if fresh:
            aim.draw_choices()
        aim.preview()

    def prompt(self) -> str:
        if self._looking:
            return "Look around with " + SIGN_PAD
        who, move = self.who(self.seat), self.game.cars[self.seat - 1].moves + 1
        return f"Your move {move}" if who == "You" else f"{who}: move {move}"

    def corner(self) -> str:
        aim = self._aim
        if not (aim and self.active) or self._looking:
            return ""
        return aim.answer or write_line(aim.heading, aim.length)

    def keys(self) -> tuple[str, str, str]:
        if self.revealed:
            return "", "", ""
        return ("", "Back", "") if self._looking else ("Drive", "", "Look")

    def press(self, button: int) -> None:
        window, aim = self._window, self._aim if self.active else None
        if DX[button] or DY[button]:
            if aim and not self._looking:
                if aim.braking:
                    aim.braking = False
                    self._draw_overview()
                aim.press(button)
                self._show_aim(aim, (window.left, window.top), False)
            elif self._looking or self.game.is_out(self.seat):
                x, y = window.left + window.columns // 2, window.top + window.rows // 2
                window.look_at(x + 4 * DX[button], y + 4 * DY[button])
                self.host.redraw()
        elif self.revealed:
            return
        elif button == SELECT or (self._looking and button in (A, B)):
            self._looking = not self._looking
            if not self._looking and self._home != (window.left, window.top):
                window.left, window.top = self._home
                self.host.redraw()
            self._home = window.left, window.top
        elif button == A and aim:
            move = write_line(aim.heading, aim.length)
            if aim.answer == CRASH:
                text = "That move ends in a crash, and you will be out of the race."
                self.host.ask("Really crash?", text, "Crash", lambda: self.play(move))
            else:
                self.play(move)

    def suggest(self, text: str) -> Slices[None]:
        aim = self._aim = Aim(self._window, self.game, self.seat - 1)
        aim.choose(*read_line(text))
        aim.braking, self._looking = True, False
        self._look_ahead(aim.car, min(aim.length * (aim.length + 1) // 4, 7), aim.heading)
        squares = aim.length * (aim.length - 1) // 2
        if aim.answer:
            self.said = "Every move crashes" if aim.answer == CRASH else "This ends the race"
        else:
            self.said = f"{text}: braking distance {squares}"
        self.host.redraw()
        yield

    # Showing a move.

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        window, cars, car = self._window, self.game.cars, self.game.cars[seat - 1]
        x, y = start = car.trail[-4], car.trail[-3]
        self._aim, self._looking = None, False
        self.screen.hide_cursor()
        self.said = f"{self.who(seat)}: {move}"
        # The faster the car, the higher its engine.
        self.host.effects.play(
            0, "".join([chr(54 + min(car.speed, 14) + n) + "1" for n in (0, 3, 5)])
        )
        yield 0
        if not (window.shows(x, y) and window.shows(car.x, car.y)):
            window.look_at((x + car.x) // 2, (y + car.y) // 2)
        window.draw_road()
        window.draw_cars(cars, car)
        for _ in range(max(abs(car.x - x), abs(car.y - y))):
            window.mark(x, y, CAR, SEAT_COLOURS[seat - 1])
            yield 20 + 100 // car.speed
            window.unmark()
            x, y = x + ACROSS[car.heading], y + DOWN[car.heading]
            window.line(*start, x, y, seat - 1)
        if answer:
            self.said = f"{self.who(seat)} {_FATES[answer]}!"
            self.cue("good" if answer == FINISH else "hit" if answer == CRASH else "bad")
        window.draw_cars(cars)
        yield 0
        self._draw_overview()
        self._draw_speed(seat - 1)
        yield 900 if answer else 150

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {move}{answer and ', '}{_FATES.get(answer, '')}"

    def summary(self) -> str:
        game, par = self.game, self.kept.get("par")
        if not game.winners:
            return "No car reached the finish."
        moves = game.cars[game.winners[0] - 1].moves
        text = f"{game.name[0].upper()}{game.name[1:]} in {moves} move{'s' * (moves > 1)}."
        if par:
            text += " A perfect race!" if moves <= par else f" Par is {par}."
        return text


# Choosing a move: the squares that a car can go to, and a preview of the chosen one.

_CROSS = BLANK * 2 + b"..#.#.....#.....#.#.." + BLANK * 2
_TARGET = b"#######" * 2 + b"##YYY##" * 3 + b"#######" * 2
_BRAKE = b"...#......#.....#.#....#.#...#...#..#...#.#######"


class Aim:
    """The turn of the car with that `index`. It starts out going on as it was."""

    def __init__(self, window: Window, game: Rules, index: int) -> None:
        self._window, self._game, self._index = window, game, index
        self.car = car = game.cars[index]
        self.choose(car.heading, car.speed if car.moves > 1 else car.moves + 1)
        self.braking = False  # whether the preview goes on to show where the car could slow down

    def choose(self, heading: int, length: int) -> None:
        """Find `answer`, and the `end`: where the move stops, or its last square on the sheet."""
        self.heading, self.length = heading, length
        x, y, self.answer = self._game.outcome(self.car, heading, length)
        if not (0 <= x < self._game.track.columns and 0 <= y < self._game.track.rows):
            x, y = x - ACROSS[heading], y - DOWN[heading]
        self.end = x, y

    def press(self, button: int) -> None:
        """Go to the nearest move that lies that way."""
        dx, dy, move = DX[button], DY[button], (self.heading, self.length)
        # Measured along the way that was pressed, and across it.
        ahead = (ACROSS[move[0]] * dx + DOWN[move[0]] * dy) * move[1]
        aside = (ACROSS[move[0]] * dy + DOWN[move[0]] * dx) * move[1]
        nearest, lengths = 9999, self.car.lengths()
        for heading in self._game.headings(self.car):
            along = ACROSS[heading] * dx + DOWN[heading] * dy
            across = ACROSS[heading] * dy + DOWN[heading] * dx
            for length in lengths:
                gain = along * length - ahead
                if gain > 0 and (far := gain + 2 * abs(across * length - aside)) < nearest:
                    nearest, move = far, (heading, length)
        self.choose(*move)

    def draw_choices(self) -> None:
        """A ring where the car can land, and a cross where a move would crash."""
        game, car, lengths = self._game, self.car, self.car.lengths()
        others, stamp = game.others(car), self._window.stamp
        for heading in game.headings(car):
            steps, answer = game.track.drive(car.x, car.y, heading, lengths[-1], others)
            for length in lengths:
                x, y = car.x + ACROSS[heading] * length, car.y + DOWN[heading] * length
                if length < steps or not answer:
                    stamp(x, y, RING, PENCIL)
                elif answer != CRASH:
                    short = length - steps
                    stamp(x - ACROSS[heading] * short, y - DOWN[heading] * short, RING, PENCIL)
                elif game.track.is_road(x, y) and y * game.track.stride + x not in others:
                    stamp(x, y, _CROSS, RED)

    def preview(self) -> None:
        window, car, (x, y) = self._window, self.car, self.end
        across, down = ACROSS[self.heading], DOWN[self.heading]
        colour = RED if self.answer == CRASH else SEAT_COLOURS[self._index]
        window.unmark()
        window.mark(x, y, WRECK if self.answer == CRASH else _TARGET, colour)
        steps = max(abs(x - car.x), abs(y - car.y))
        for step in range(1, steps, (steps + 2) // 4 or 1):  # a few dots show the way
            window.mark(car.x + across * step, car.y + down * step, DOT, colour)
        # A crash comes before the square that was aimed at, so the cursor points that out.
        aimed = car.x + across * self.length, car.y + down * self.length
        window.screen.hide_cursor()
        if self.answer == CRASH and window.shows(*aimed):
            window.screen.cursor(*window.corner(*aimed), CELL, CELL)
        for cone_x, cone_y in self.cones():
            while not window.shows(cone_x, cone_y) and (cone_x, cone_y) != self.end:
                cone_x, cone_y = cone_x - across, cone_y - down  # the overview shows how far it is
            if (cone_x, cone_y) != (x, y):
                x, y = cone_x, cone_y
                window.mark(x, y, _BRAKE, ORANGE)

    def cones(self) -> list[tuple[int, int]]:
        """Where a hinted car would be after each move of braking, or else at the sheet's edge."""
        (x, y), track, found = self.end, self._game.track, []
        across, down = ACROSS[self.heading], DOWN[self.heading]
        for length in range(self.length - 1 if self.braking and not self.answer else 0, 0, -1):
            for _ in range(length):
                if 0 <= x + across < track.columns and 0 <= y + down < track.rows:
                    x, y = x + across, y + down
            found.append((x, y))
        return found
