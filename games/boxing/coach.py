"""The coach of Boxing. It is sure once it can see to the end of the bout."""

from __future__ import annotations

from games.boxing.bot import ROUND, WON, Plan, Search
from games.boxing.ring import Ring
from games.boxing.rules import BELL
from pencil.coach import BEST, EVEN, GOOD, MISTAKE, SLIP, Verdict
from pencil.coach.marks import pin
from pencil.ui.theme import GREY, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.boxing.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

BUDGET = 4000  # punches tried for one verdict
_DEEPEST = 40  # rounds


def _weigh(game: Rules, punches: list[int]) -> Slices[tuple[Plan, Plan]]:
    """The first of `punches`, and the best of them, both seen as far as the budget allows."""
    search = Search(game)
    yield from search.prepare()
    found: list[Plan] = []
    for rounds in range(1, _DEEPEST):
        plans: list[Plan] = []
        for punch in punches:
            floor = plans[-1].worth if plans else -WON
            worth = yield from search.worth(punch, rounds, floor, BUDGET)
            if worth is None:
                return found[0], found[-1]
            if not plans or worth > floor:
                plans.append(Plan(punch, worth, rounds))
            yield
        found = plans
        if _settled(game, found[0]) and _settled(game, found[-1]):
            break
    return found[0], found[-1]


def _settled(game: Rules, plan: Plan) -> bool:
    """Only a tie is worth nothing: any position short of the end has an edge."""
    return (
        plan.certain or len(game.taken) + plan.rounds == game.rounds or plan.rounds + 1 == _DEEPEST
    )


def _standing(plan: Plan) -> str:
    if plan.certain or not plan.worth:
        return "wins the bout" if plan.worth > 0 else "lets them win" if plan.worth else "ties"
    ahead = plan.ahead
    return (
        f"keeps you {ahead} up"
        if ahead > 0
        else f"leaves you {-ahead} down"
        if ahead
        else "keeps it level"
    )


def judge(game: Rules, seat: int, secret: bytes, move: str) -> Slices[Verdict]:
    if move == BELL:
        return Verdict(EVEN, "Time was up.")
    punch = int(move)
    others = sorted([to for to in game.boxers[seat - 1].punches() if to != punch], reverse=True)
    if not others:
        return Verdict(EVEN, "There was no other punch to throw.")
    played, best = yield from _weigh(game, [punch] + others)
    ended = _settled(game, played) and _settled(game, best)
    sure = ended and not game.minutes  # the bell may come first
    if played.certain and played.worth > 0:
        return Verdict(
            BEST, f"Punch {punch} wins the bout, if you keep it up.", sure=not game.minutes
        )
    if best.certain and best.worth < 0:
        return Verdict(EVEN, "Every punch loses here, unless the other boxer slips.", sure=sure)
    when = "" if _settled(game, played) else f" by round {len(game.taken) + best.rounds}"
    why = f"Punch {punch} {_standing(played)}{when}."
    if best is played:
        return Verdict(BEST, why + " No punch does better.", sure=sure)
    better = str(best.punch)
    if _standing(best) == _standing(played):
        return Verdict(
            GOOD, f"{why} Punch {better} leads on to higher numbers.", better, sure=False
        )
    why += f" Punch {better} {_standing(best)}."
    if best.certain or played.certain:
        mark = MISTAKE if played.certain or ended else GOOD  # it may win too, only later
        return Verdict(mark, why, better, (mark == MISTAKE) * (100 if ended else 70), sure)
    short = best.worth - played.worth
    mark = SLIP if short >= 2 * ROUND else GOOD  # a round lost is also one won by the rival
    return Verdict(mark, why, better, min(3 * short, 60) * (mark == SLIP), False)


def draw(screen: Screen, game: Rules, secret: bytes, move: str, verdict: Verdict) -> None:
    seat = game.turn
    ring, boxer = Ring(screen, 7, 16, seat), game.boxers[seat - 1]
    ring.draw_boxer(boxer, True)
    for text, better in ((move, False), (verdict.better, True)):
        if text and text != BELL:
            x, y = ring.centre(boxer.square(int(text)))
            pin(screen, x + 7, y - 5, better)
    theirs = " ".join(map(str, sorted(game.boxers[2 - seat].punches(), reverse=True)[:4]))
    threat = f"They led {game.lead}" if game.lead else "They have " + theirs
    screen.text(3, 93, threat, GREY, size=SMALL)
    screen.text(3, 100, f"Score {game.score(seat)} - {game.score(3 - seat)}", GREY, size=SMALL)
