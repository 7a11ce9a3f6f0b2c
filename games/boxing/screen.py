"""Boxing in play: both rings side by side, the score, and the punches of the round."""

from __future__ import annotations

from games.boxing.ring import Ring
from games.boxing.rules import BELL, label
from pencil.core.game import Refused
from pencil.ui.keys import A
from pencil.ui.sheet import Sheet
from pencil.ui.theme import AT_CENTRE, AT_RIGHT, BIG, GREY, ORANGE, PENCIL, SILVER, STAR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.core.table import Slices

_GLOVE = (
    b"......#####....."
    b".....#######...."
    b"....####........"
    b"KKK####.######.."
    b"KHK############."
    b"KHK##########H##"
    b"KHK###########H#"
    b"KHK###########H#"
    b"KHK#############"
    b"KKK############."
    b".....#########.."
    b".......#####...."
)
_GLOVES = (_GLOVE, bytes(_GLOVE[i ^ 15] for i in range(len(_GLOVE))))  # the second is mirrored
_STRIP = 99  # the top of the strip that shows the round


class View(Sheet):
    def start(self) -> None:
        self._rings = [Ring(self.screen, 3, 24, 1), Ring(self.screen, 84, 24, 2)]
        self._aimed = -1  # the move for which the cursor has been put on the pencil

    def draft(self) -> int | None:
        return self._own_ring().at if self._aimed == self.table.match.moves else None

    def restore(self, draft: int) -> None:
        self._aimed, self._own_ring().at = self.table.match.moves, draft

    def draw(self) -> None:
        game, screen = self.game, self.screen
        if len(game.boxers) < 2:
            screen.prose(20, 50, 120, "The rings are shown once both are filled.", GREY, AT_CENTRE)
            return
        for seat, ring in enumerate(self._rings, 1):
            screen.text(ring.x + 1, 14, self.who(seat), ring.colour)
            self._draw_score(seat)
            ring.draw_boxer(game.boxers[seat - 1], seat == game.turn)
        self._draw_round()

    def _draw_score(self, seat: int) -> None:
        right = self._rings[seat - 1].x + 71
        self.screen.fill(right - 20, 14, 21, 9)
        self.screen.text(right, 14, f"{STAR}{self.game.score(seat)}", PENCIL, AT_RIGHT)

    def _draw_round(self) -> None:
        """The punches of the round in play, or else of the last one, and who took it."""
        game, screen = self.game, self.screen
        screen.fill(0, _STRIP, 160, 18)
        taker = game.taken[-1] if game.taken and not game.lead else 0
        punches = [boxer.trail[-1] for boxer in game.boxers]
        for seat, ring in enumerate(self._rings, 1):
            thrown = seat == game.leader(len(game.taken)) if game.lead else taker
            colour = SILVER if not thrown else GREY if taker == 3 - seat else ring.colour
            text = str(punches[seat - 1]) if thrown else "?"
            screen.text(18 + 41 * seat, _STRIP, text, colour, AT_CENTRE, BIG)
            self._draw_glove(seat, 5 if seat == taker else 0)
        if taker:
            sign = "=" if punches[0] == punches[1] else ">" if taker == 1 else "<"
            screen.text(79, _STRIP + 4, sign, PENCIL, AT_CENTRE)

    def _draw_glove(self, seat: int, reach: int) -> None:
        """A boxer's glove, thrown from 0 to 5 steps towards the middle."""
        screen, left = self.screen, 3 if seat == 1 else 115
        screen.fill(left, _STRIP, 42, 18)
        arm = 3 * reach
        x = left + arm if seat == 1 else left + 26 - arm
        screen.fill(left if seat == 1 else x + 16, _STRIP + 7, arm, 4, ORANGE)
        screen.stamp(x, _STRIP + 2, 16, _GLOVES[seat - 1], self._rings[seat - 1].colour)
        if reach == 5:
            screen.text(x + 18 if seat == 1 else x - 9, _STRIP + 5, STAR, PENCIL)

    def _own_ring(self) -> Ring:
        return self._rings[self.seat - 1]

    def begin_turn(self) -> None:
        ring, boxer = self._own_ring(), self.game.boxers[self.seat - 1]
        if self._aimed != self.table.match.moves:
            self._aimed, ring.at = self.table.match.moves, boxer.square(boxer.trail[-1])
        ring.go(ring.at)

    def prompt(self) -> str:
        name, lead = self.who(self.seat), self.game.lead
        if name == "You":
            return f"Beat {lead}!" if lead else "Your lead"
        return f"{name}, beat {lead}!" if lead else name + " leads"

    def corner(self) -> str:
        game = self.game
        if game.minutes and not self.revealed:
            left = max(0, 60 * game.minutes - self.table.seconds)
            return f"{left // 60}:{left % 60:02}"
        played = len(game.taken) + bool(game.turn)
        return f"{played} of {game.rounds}" if game.rounds else f"Round {played}"

    def keys(self) -> tuple[str, str, str]:
        return "Punch", "", ""

    def press(self, button: int) -> None:
        if not self.active:
            return
        ring, boxer = self._own_ring(), self.game.boxers[self.seat - 1]
        if button != A:
            ring.press(button)
        elif boxer.ring[ring.at] == boxer.trail[-1]:
            raise Refused("move to a yellow number")
        else:
            self.play(label(boxer.ring[ring.at]))

    def heard(self, seat: int, move: str, answer: str) -> Iterator[int]:
        game = self.game
        self.screen.hide_cursor()
        if move == BELL:
            self.said = "Ding! Time is up"
            self.host.effects.play(0xFFC000, "h4 1h4 1h9")
        else:
            self.said = f"{self.who(seat)}: {move}"
            self.cue("pencil")
            boxer = game.boxers[seat - 1]
            self._rings[seat - 1].draw_link(boxer.square(boxer.trail[-2]), boxer.square(int(move)))
        for each in (seat, 3 - seat):
            yield 0
            self._rings[each - 1].update(game.boxers[each - 1], each == game.turn)
        yield 0
        self._draw_round()
        if answer:
            yield from self._land(game.taken[-1])
        yield 900 if move == BELL else 300

    def _land(self, taker: int) -> Iterator[int]:
        """The punch that takes the round."""
        game = self.game
        for reach in (0, 2, 4, 5):
            self._draw_glove(taker, reach)
            yield 45
        self._draw_score(taker)
        self.cue("bad" if self.table.people() == [3 - taker] else "hit")
        if game.boxers[0].trail[-1] == game.boxers[1].trail[-1]:
            self.said = "Equal: the leader takes it"
        else:
            self.said = f"{self.who(taker)} took round {len(game.taken)}"
        yield 500
        if stuck := self._stuck():
            self.said = stuck + "!"
            yield 700

    def _stuck(self) -> str:
        seats = [seat for seat, boxer in enumerate(self.game.boxers, 1) if not boxer.punches()]
        return ("Both" if len(seats) > 1 else self.who(seats[0])) + " got stuck" if seats else ""

    def suggest(self, text: str) -> Slices[None]:
        plan = self.reason
        yield
        self._own_ring().go(self.game.boxers[self.seat - 1].square(int(text)))
        ahead = plan.ahead
        if plan.certain:
            sure = "A win, if time allows" if self.game.minutes else "A sure way to win the bout"
            self.said = sure if ahead > 0 else "Hard to win. Try this punch"
        elif plan.belled:
            state = "ahead" if plan.belled > 0 else "behind"
            self.said = f"Likely {state} at the bell"
        else:
            state = f"{ahead} ahead" if ahead > 0 else f"{-ahead} behind" if ahead else "equal"
            self.said = f"At worst {state} by round {len(self.game.taken) + plan.rounds}"

    def caption(self, seat: int, move: str, answer: str) -> str:
        if move == BELL:
            return "Time is up"
        if answer:
            return f"Round {len(self.game.taken)}: {self.who(self.game.taken[-1])} won"
        return f"{self.who(seat)} led with {move}"

    def summary(self) -> str:
        game = self.game
        last = self.table.match.last
        ending = "Time was up" if last and last[1] == BELL else self._stuck()
        most, fewest = sorted([game.score(1), game.score(2)], reverse=True)
        rounds, leader = f"{most} round{'s' * (most != 1)}", 1 if game.score(1) == most else 2
        score = (
            f"{self.who(leader)} won {rounds} to {fewest}" if most > fewest else rounds + " each"
        )
        return f"{score}." + (ending and f"\n{ending}.")
