"""Motor Racing in play: part of the track, and beside it an overview and each car's speed."""

from __future__ import annotations

from games.racing.arrows import words
from games.racing.rules import RETIRED
from games.racing.screen.aim import Aim
from games.racing.track import CRASH, FINISH, along
from games.racing.track.viewport import Overview, Viewport, car_sprite, draw_tag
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

    from games.racing.screen.ghosts import Ghosts
    from pencil.core.table import Slices


_FATES = {CRASH: "crashed", FINISH: "finished", RETIRED: "ran out of moves"}
_PANEL = 127
_BEAT = 400  # ms, of the start lights
_ROW = 8  # of the list of cars


class View(Sheet):
    def start(self) -> None:
        game = self.game
        if not self.revealed:
            from games.racing.bot import beam_search

            beam_search(game)  # load it now: later, the heap may have no gap large enough for it
        self._viewport = Viewport(self.screen, game.track)
        self._viewport.numbers = bytes(map(self.table.number, range(1, game.players + 1)))
        self._ghosts: Ghosts | None = None
        if "ghosts" in self.kept:
            from games.racing.screen import ghosts

            self._ghosts = ghosts.Ghosts(self.screen, game.cars, self.kept["ghosts"])
        # The panel's rows: the ghosts if there is room, the cars, and a lone car's par.
        self._cars_at = BOTTOM - _ROW * max(game.players, 2)
        listed = len(self._ghosts or ())
        self._list = self._cars_at - _ROW * listed * (game.players + listed <= 8)
        self._overview = Overview(self.screen, game.track, 143, TOP + 2, 32, self._list - TOP - 5)
        self._aim_class = Aim
        if game.vector:
            from games.racing.screen.vector_aim import VectorAim

            self._aim_class = VectorAim
        self._aim: Aim | None = None
        self._looking = self.revealed  # whether the pad scrolls the viewport
        self._home = 0, 0  # where the viewport was before that
        last = self.table.match.last
        car = game.cars[(last[0] if last and self.revealed else game.turn or self.seat) - 1]
        self._viewport.look_at(*self._aim_class.ahead(car))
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
        """Work out a solo race's par, a slice at a time."""
        game = self.game
        if game.players > 1 or "par" in self.kept:
            return False
        from games.racing.search.par import par

        if not game.memo or isinstance(game.memo, list):  # the bot's map gives up its heap
            game.memo = par(game)
        try:
            next(game.memo)
        except StopIteration as stop:
            self.kept["par"], game.memo = stop.value, None
            self._draw_par()
        return True

    def draft(self) -> list[int] | None:
        return list(self._aim.move) if self._aim and self.active else None

    def restore(self, draft: list[int]) -> None:
        self._aim = self._aim_class(self._viewport, self.game, self.seat - 1)
        self._aim.choose(*draft)

    def draw(self) -> None:
        self._draw_viewport()
        self._draw_overview()
        for index in range(self.game.players):
            self._draw_speed(index)
        if self._ghosts and self._list < self._cars_at:
            self._ghosts.draw_list(_PANEL + 1, self._list, _ROW)
        self._draw_par()

    def _draw_par(self) -> None:
        if par := self.kept.get("par"):
            self.screen.text(143, BOTTOM - 7, f"par {par}", INK, AT_CENTRE, SMALL)

    def _draw_viewport(self) -> None:
        self._viewport.draw_road()
        self._draw_cars()

    def _draw_cars(self) -> None:
        self._viewport.draw_cars(self.game.cars)
        if self._ghosts:
            self._ghosts.draw(self._viewport)

    def _draw_overview(self) -> None:
        screen, viewport, at = self.screen, self._viewport, self._overview.at
        screen.fill(_PANEL - 1, TOP, 161 - _PANEL, self._list - TOP)
        self._overview.draw()
        x, y = at(viewport.left, viewport.top)
        right, foot = at(viewport.left + viewport.columns, viewport.top + viewport.rows)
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
        draw_tag(screen, _PANEL + 1, y, index, self._viewport.numbers[index])
        text = "won" if car.fate == FINISH else "out" if car.fate else str(car.speed)
        screen.text(158, y + 1, text, PENCIL, AT_RIGHT, SMALL)
        if not car.fate:
            screen.fill(_PANEL + 9, y + 2, min(car.speed * 3 // 2, 14), 3, SEAT_COLOURS[index])

    # Choosing a move.

    def begin_turn(self) -> None:
        car, viewport = self.game.cars[self.seat - 1], self._viewport
        before = viewport.left, viewport.top
        if not self._aim or self._aim.car is not car:
            self._aim, self._looking = self._aim_class(viewport, self.game, self.seat - 1), False
            viewport.look_at(*self._aim.ahead(car))
        self._show_aim(self._aim, before, True)

    def _show_aim(self, aim: Aim, before: tuple[int, int], fresh: bool) -> None:
        """Preview a move, scrolling to it from the viewport's corner `before` if need be."""
        viewport, car, (x, y) = self._viewport, aim.car, aim.end
        for place in (((car.x + x) // 2, (car.y + y) // 2), (x, y)):
            if not (self._looking or viewport.shows(x, y)):
                viewport.look_at(*place)
        if before != (viewport.left, viewport.top):
            self._draw_viewport()
            self._draw_overview()
            fresh = True
        if fresh:
            aim.draw_choices()
            if self._ghosts:
                self._ghosts.draw(viewport)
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
        return aim.answer or words(aim.car.write(*aim.move))

    def keys(self) -> tuple[str, str, str]:
        if self.revealed:
            return "", "", ""
        return ("", "Back", "") if self._looking else ("Drive", "", "Look")

    def press(self, button: int) -> None:
        viewport, aim = self._viewport, self._aim if self.active else None
        if DX[button] or DY[button]:
            if aim and not self._looking:
                if aim.braking:
                    aim.braking = False
                    self._draw_overview()
                aim.press(button)
                self._show_aim(aim, (viewport.left, viewport.top), False)
            elif self._looking or self.game.is_out(self.seat):
                x, y = viewport.left + viewport.columns // 2, viewport.top + viewport.rows // 2
                viewport.look_at(x + 4 * DX[button], y + 4 * DY[button])
                self.host.redraw()
        elif self.revealed:
            return
        elif button == SELECT or (self._looking and button in (A, B)):
            self._looking = not self._looking
            if not self._looking and self._home != (viewport.left, viewport.top):
                viewport.left, viewport.top = self._home
                self.host.redraw()
            self._home = viewport.left, viewport.top
        elif button == A and aim:
            move = aim.car.write(*aim.move)
            if aim.answer == CRASH:
                text = "That move ends in a crash, and you will be out of the race."
                self.host.ask("Really crash?", text, "Crash", lambda: self.play(move))
            else:
                self.play(move)

    def suggest(self, text: str) -> Slices[None]:
        aim = self._aim = self._aim_class(self._viewport, self.game, self.seat - 1)
        car, self._looking, aim.braking = aim.car, False, True
        aim.choose(*car.read(text))
        (across, down), length = aim.reach, aim.length
        lead = min(length * (length + 1) // 4, 7) or 2
        self._viewport.look_at(
            car.x + along(across, lead, length), car.y + along(down, lead, length)
        )
        squares = length * (length - 1) // 2
        if aim.answer:
            self.said = "Every move crashes" if aim.answer == CRASH else "This ends the race"
        else:
            self.said = f"{words(text)} needs {squares} to stop"
        self.host.redraw()
        yield

    # Showing a move.

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        viewport, cars, car = self._viewport, self.game.cars, self.game.cars[seat - 1]
        x, y = start = car.trail[-4], car.trail[-3]
        self._aim, self._looking = None, False
        self.screen.hide_cursor()
        self.said = self.caption(seat, move, "")
        # The faster the car, the higher its engine.
        self.host.effects.play(
            0, "".join([chr(54 + min(car.speed, 14) + n) + "1" for n in (0, 3, 5)])
        )
        yield 0
        if not (viewport.shows(x, y) and viewport.shows(car.x, car.y)):
            viewport.look_at((x + car.x) // 2, (y + car.y) // 2)
        viewport.draw_road()
        viewport.draw_cars(cars, car)
        (across, down), sprite = car.reach(*car.read(move)), car_sprite(car.heading)
        for step in range(1, max(abs(car.x - x), abs(car.y - y)) + 1):
            viewport.mark(x, y, sprite, SEAT_COLOURS[seat - 1])
            yield 20 + 100 // car.speed
            viewport.unmark()
            x, y = (
                start[0] + along(across, step, car.speed),
                start[1] + along(down, step, car.speed),
            )
            if not self.game.vector:  # whose squares are not in a straight line
                viewport.line(*start, x, y, seat - 1)
        if answer:
            self.said = f"{self.who(seat)} {_FATES[answer]}!"
            self.cue("good" if answer == FINISH else "hit" if answer == CRASH else "bad")
        self._draw_cars()
        yield 0
        self._draw_overview()
        self._draw_speed(seat - 1)
        yield 900 if answer else 150

    def caption(self, seat: int, move: str, answer: str) -> str:
        return f"{self.who(seat)}: {words(move)}{answer and ', '}{_FATES.get(answer, '')}"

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
