"""Motor Racing in play: a window on the track, and beside it the overview and each car's speed."""

from __future__ import annotations

from games.racing.rules import RETIRED
from games.racing.track import ACROSS, CRASH, DOWN, FINISH, along
from games.racing.window import BLANK, CAR, CELL, DOT, RING, WRECK, Overview, Window, draw_car
from pencil.core.catalog import load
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

    from games.racing.ghosts import Ghosts
    from games.racing.rules import Car, Rules
    from pencil.core.table import Slices


_FATES = {CRASH: "crashed", FINISH: "finished", RETIRED: "ran out of moves"}
_PANEL = 127
_BEAT = 400  # ms, of the start lights
_ROW = 8  # of the list of cars


class View(Sheet):
    def start(self) -> None:
        game = self.game
        if not (self.revealed or game.memo):  # while the heap is fresh
            game.memo = load("games.racing.bot").new_memo()
        self._window = Window(self.screen, game.track)
        self._window.numbers = bytes(map(self.table.number, range(1, game.players + 1)))
        self._ghosts: Ghosts | None = None
        if "ghosts" in self.kept:
            from games.racing import ghosts

            self._ghosts = ghosts.Ghosts(self.screen, game.cars, self.kept["ghosts"])
        # The panel's rows: the ghosts if there is room, the cars, and a lone car's par.
        self._cars_at = BOTTOM - _ROW * max(game.players, 2)
        listed = len(self._ghosts or ())
        self._list = self._cars_at - _ROW * listed * (game.players + listed <= 8)
        self._overview = Overview(self.screen, game.track, 143, TOP + 2, 32, self._list - TOP - 5)
        self._aims: type[Aim] = load("games.racing.vector_aim").VectorAim if game.vector else Aim
        self._aim: Aim | None = None
        self._looking = self.revealed  # whether the pad scrolls the window
        self._home = 0, 0  # where the window was before that
        last = self.table.match.last
        car = game.cars[(last[0] if last and self.revealed else game.turn or self.seat) - 1]
        self._window.look_at(*self._aims.ahead(car))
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

    def think_ahead(self) -> bool:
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
        return list(self._aim.move) if self._aim and self.active else None

    def restore(self, draft: list[int]) -> None:
        self._aim = self._aims(self._window, self.game, self.seat - 1)
        self._aim.choose(*draft)

    def draw(self) -> None:
        self._draw_window()
        self._draw_overview()
        for index in range(self.game.players):
            self._draw_speed(index)
        if self._ghosts and self._list < self._cars_at:
            self._ghosts.draw_list(_PANEL + 1, self._list, _ROW)
        self._draw_par()

    def _draw_par(self) -> None:
        if par := self.kept.get("par"):
            self.screen.text(143, BOTTOM - 7, f"par {par}", INK, AT_CENTRE, SMALL)

    def _draw_window(self) -> None:
        self._window.draw_road()
        self._draw_cars()

    def _draw_cars(self) -> None:
        self._window.draw_cars(self.game.cars)
        if self._ghosts:
            self._ghosts.draw(self._window)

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
        if self._ghosts:
            self._ghosts.draw_on(self._overview)
        for index, car in enumerate(self.game.cars):
            if car.fate in ("", FINISH):
                x, y = at(car.x, car.y)
                screen.fill(x - 1, y - 1, 3, 3, SEAT_COLOURS[index])

    def _draw_speed(self, index: int) -> None:
        screen, car, y = self.screen, self.game.cars[index], self._cars_at + _ROW * index
        screen.fill(_PANEL, y, 160 - _PANEL, _ROW)
        draw_car(screen, _PANEL + 1, y, index, self._window.numbers[index])
        text = "won" if car.fate == FINISH else "out" if car.fate else str(car.speed)
        screen.text(158, y + 1, text, PENCIL, AT_RIGHT, SMALL)
        if not car.fate:
            screen.fill(_PANEL + 9, y + 2, min(car.speed * 3 // 2, 14), 3, SEAT_COLOURS[index])

    # Choosing a move.

    def begin_turn(self) -> None:
        car, window = self.game.cars[self.seat - 1], self._window
        before = window.left, window.top
        if not self._aim or self._aim.car is not car:
            self._aim, self._looking = self._aims(window, self.game, self.seat - 1), False
            window.look_at(*self._aim.ahead(car))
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
            if self._ghosts:
                self._ghosts.draw(window)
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
        return aim.answer or aim.words(aim.car.write(*aim.move))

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
            move = aim.car.write(*aim.move)
            if aim.answer == CRASH:
                text = "That move ends in a crash, and you will be out of the race."
                self.host.ask("Really crash?", text, "Crash", lambda: self.play(move))
            else:
                self.play(move)

    def suggest(self, text: str) -> Slices[None]:
        aim = self._aim = self._aims(self._window, self.game, self.seat - 1)
        car, self._looking, aim.braking = aim.car, False, True
        aim.choose(*car.read(text))
        (across, down), length = aim.reach, aim.length
        lead = min(length * (length + 1) // 4, 7) or 2
        self._window.look_at(car.x + along(across, lead, length), car.y + along(down, lead, length))
        squares = length * (length - 1) // 2
        if aim.answer:
            self.said = "Every move crashes" if aim.answer == CRASH else "This ends the race"
        else:
            self.said = f"{aim.words(text)}: braking distance {squares}"
        self.host.redraw()
        yield

    # Showing a move.

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        window, cars, car = self._window, self.game.cars, self.game.cars[seat - 1]
        x, y = start = car.trail[-4], car.trail[-3]
        self._aim, self._looking = None, False
        self.screen.hide_cursor()
        self.said = self.caption(seat, move, "")
        # The faster the car, the higher its engine.
        self.host.effects.play(
            0, "".join([chr(54 + min(car.speed, 14) + n) + "1" for n in (0, 3, 5)])
        )
        yield 0
        if not (window.shows(x, y) and window.shows(car.x, car.y)):
            window.look_at((x + car.x) // 2, (y + car.y) // 2)
        window.draw_road()
        window.draw_cars(cars, car)
        across, down = car.reach(*car.read(move))
        for step in range(1, max(abs(car.x - x), abs(car.y - y)) + 1):
            window.mark(x, y, CAR, SEAT_COLOURS[seat - 1])
            yield 20 + 100 // car.speed
            window.unmark()
            x, y = (
                start[0] + along(across, step, car.speed),
                start[1] + along(down, step, car.speed),
            )
            if not self.game.vector:  # whose squares are not in a straight line
                window.line(*start, x, y, seat - 1)
        if answer:
            self.said = f"{self.who(seat)} {_FATES[answer]}!"
            self.cue("good" if answer == FINISH else "hit" if answer == CRASH else "bad")
        self._draw_cars()
        yield 0
        self._draw_overview()
        self._draw_speed(seat - 1)
        yield 900 if answer else 150

    def caption(self, seat: int, move: str, answer: str) -> str:
        move = self._aims.words(move) if "," in move else move
        return f"{self.who(seat)}: {move}{answer and ', '}{_FATES.get(answer, '')}"

    def margin(self) -> tuple[int, int, int, int]:
        """The top or the bottom of the track, whichever is further from the winner."""
        car = self.game.cars[(self.game.winners or (self.seat,))[0] - 1]
        return 0, 12 if self._window.corner(car.x, car.y)[1] > 60 else 83, _PANEL - 1, 34

    def outcome(self) -> tuple[str, bool] | None:
        """A lone car's rival is its ghost."""
        game = self.game
        if not (self._ghosts and game.players == 1):
            return None
        lead = self._ghosts.moves(0) - game.cars[0].moves
        if not game.winners or lead < 0:
            return "Your ghost wins", False
        return ("You win!", True) if lead else ("A tie!", False)

    def summary(self) -> str:
        game, par = self.game, self.kept.get("par")
        if not game.winners:
            return "No car reached the finish."
        moves = game.cars[game.winners[0] - 1].moves
        text = f"{game.name[0].upper()}{game.name[1:]} in {moves} move{'s' * (moves > 1)}."
        if self._ghosts and game.players == 1:
            text += f" The ghost took {self._ghosts.moves(0)}."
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
        self.window, self.game, self._index = window, game, index
        self.car = game.cars[index]
        self.braking = False  # whether the preview goes on to show where the car could slow down
        self.go_on()

    @staticmethod
    def words(move: str) -> str:
        return move

    @staticmethod
    def ahead(car: Car) -> tuple[int, int]:
        """The square to have in the middle of the window."""
        lead = min(2 + car.speed // 2, 6)
        return car.x + ACROSS[car.heading] * lead, car.y + DOWN[car.heading] * lead

    def go_on(self) -> None:
        car = self.car
        self.choose(car.heading, car.speed if car.moves > 1 else car.moves + 1)

    def choose(self, *move: int) -> None:
        """Find `answer`, and the `end`: where the move stops, or its last square on the sheet."""
        self.move, self.reach = move, self.car.reach(*move)
        self.length = max(abs(self.reach[0]), abs(self.reach[1]))
        x, y, self.answer = self.game.outcome(self.car, *move)
        if not (0 <= x < self.game.track.columns and 0 <= y < self.game.track.rows):
            x, y = self._on_the_way(max(abs(x - self.car.x), abs(y - self.car.y)) - 1)
        self.end = x, y

    def _on_the_way(self, step: int) -> tuple[int, int]:
        (across, down), car, length = self.reach, self.car, self.length
        return car.x + along(across, step, length), car.y + along(down, step, length)

    def press(self, button: int) -> None:
        """Go to the nearest move that lies that way."""
        dx, dy, move = DX[button], DY[button], self.move
        # Measured along the way that was pressed, and across it.
        ahead = (ACROSS[move[0]] * dx + DOWN[move[0]] * dy) * move[1]
        aside = (ACROSS[move[0]] * dy + DOWN[move[0]] * dx) * move[1]
        nearest, lengths = 9999, self.car.lengths()
        for heading in self.car.headings():
            forward = ACROSS[heading] * dx + DOWN[heading] * dy
            across = ACROSS[heading] * dy + DOWN[heading] * dx
            for length in lengths:
                gain = forward * length - ahead
                if gain > 0 and (far := gain + 2 * abs(across * length - aside)) < nearest:
                    nearest, move = far, (heading, length)
        self.choose(*move)

    def draw_choices(self) -> None:
        """A ring where the car can land, and a cross where a move would crash."""
        game, car, lengths = self.game, self.car, self.car.lengths()
        others, stamp = game.others(car), self.window.stamp
        for heading in car.headings():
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
        window, car, (x, y) = self.window, self.car, self.end
        colour = RED if self.answer == CRASH else SEAT_COLOURS[self._index]
        window.unmark()
        window.mark(x, y, WRECK if self.answer == CRASH else _TARGET, colour)
        steps = max(abs(x - car.x), abs(y - car.y))
        for step in range(1, steps, (steps + 2) // 4 or 1):  # a few dots show the way
            window.mark(*self._on_the_way(step), DOT, colour)
        # The move may end before the square that was aimed at, so the cursor points that out.
        aimed = car.x + self.reach[0], car.y + self.reach[1]
        window.screen.hide_cursor()
        if self.answer and aimed != self.end and window.shows(*aimed):
            window.screen.cursor(*window.corner(*aimed), CELL, CELL)
        for cone_x, cone_y in self.cones():
            # One that is out of view stands at the edge, and the overview shows how far it is.
            place = window.nearest(cone_x, cone_y)
            if place != (x, y):
                x, y = place
                window.mark(x, y, _BRAKE, ORANGE)

    def stops(self) -> list[tuple[int, int]]:
        """How far across and down each move goes, if the car brakes after this one."""
        return [self.car.reach(self.move[0], length) for length in range(self.length - 1, 0, -1)]

    def cones(self) -> list[tuple[int, int]]:
        """Where a hinted car would be after each move of braking, or else at the sheet's edge."""
        (x, y), track, found = self.end, self.game.track, []
        for across, down in self.stops() if self.braking and not self.answer else ():
            x, y = x + across, y + down
            found.append((max(0, min(x, track.columns - 1)), max(0, min(y, track.rows - 1))))
        return found
