"""The coach of Boxing. It is sure once it can see to the end of the bout."""

from __future__ import annotations

from games.boxing.bot import ROUND, WON, Plan, Search
from games.boxing.ring import Ring
from games.boxing.rules import BELL
from pencil.coach import BEST, DECISIVE, EVEN, GOOD, MISTAKE, SLIP, UNKNOWN, Verdict
from pencil.coach.marks import pin
from pencil.ui.theme import GREY, SMALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.boxing.rules import Rules
    from pencil.core.table import Slices
    from pencil.ui.screen import Screen

BUDGET = 4000  # punches that one search may try
_DEEPEST = 44  # rounds; more than a ring has lines for


def _compare(game: Rules, punches: list[int]) -> Slices[tuple[Plan, Plan]]:
    """Plans for the first of `punches` and for the best, as many rounds deep as BUDGET allows."""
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


def _wins(game: Rules, punch: int) -> Slices[bool | None]:
    """Whether `punch` wins against any play, or None if twice BUDGET does not tell.

    Asking only that prunes far more than asking by how much, so it sees further.
    """
    search = Search(game)
    yield from search.prepare()
    worth = yield from search.worth(punch, _DEEPEST, WON // 2, 2 * BUDGET, WON // 2 + 1)
    return None if worth is None else worth > WON // 2


def _settled(game: Rules, plan: Plan) -> bool:
    """Whether the plan's worth is the result of the bout, and not an estimate."""
    return (
        plan.certain or len(game.taken) + plan.rounds == game.rounds or plan.rounds + 1 == _DEEPEST
    )


def _outlook(game: Rules, plan: Plan) -> str:
    """Where a punch leads, which may be far from how the score stands now."""
    if _settled(game, plan):
        return "wins the bout" if plan.worth > 0 else "lets them win" if plan.worth else "ties"
    if plan.ahead > 0:
        return f"has you {plan.ahead} ahead"
    return f"has you {-plan.ahead} behind" if plan.ahead else "has the scores equal"


def judge(game: Rules, seat: int, secret: bytes, move: str) -> Slices[Verdict]:
    if move == BELL:
        return Verdict(EVEN, "Time was up.")
    punch = int(move)
    others = sorted([to for to in game.boxers[seat - 1].punches() if to != punch], reverse=True)
    if not others:
        return Verdict(EVEN, "There was no other punch to throw.")
    played, best = yield from _compare(game, [punch] + others)
    better, untimed = str(best.punch), not game.minutes  # with a clock, the bell may come first
    wins: bool | None = played.certain and played.worth > 0
    if best.certain and best.worth > 0 and not _settled(game, played):
        wins = yield from _wins(game, punch)
        if wins is None:
            why = f"Punch {better} wins the bout. I cannot tell whether punch {punch} does."
            return Verdict(UNKNOWN, why, better)
        if not wins:
            why = f"Punch {punch} lets the win go. Punch {better} wins the bout."
            return Verdict(MISTAKE, why, better, DECISIVE, untimed)
    if wins:
        return Verdict(BEST, f"Punch {punch} wins the bout, if you keep it up.", sure=untimed)
    ended = _settled(game, played) and _settled(game, best)
    sure = ended and untimed
    if best.certain and best.worth < 0:
        return Verdict(EVEN, "Every punch loses here, unless they make a mistake.", sure=sure)
    when = "Punch" if _settled(game, played) else f"By round {len(game.taken) + best.rounds}, punch"
    why = f"{when} {punch} {_outlook(game, played)}."
    if best is played:
        why += " No punch does better." if sure else " I see no better punch."
        return Verdict(BEST, why, sure=sure)
    if _outlook(game, best) == _outlook(game, played):
        why += f" Punch {better} gets nearer the big numbers."
        return Verdict(GOOD, why, better, sure=False)
    why += f" Punch {better} {_outlook(game, best)}."
    if _settled(game, played):
        return Verdict(MISTAKE, why, better, DECISIVE if ended else 70, sure)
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
