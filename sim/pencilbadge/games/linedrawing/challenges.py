"""Positions of Line Drawing in which one line alone wins as quickly as can be."""

from games.linedrawing.rules import Rules
from pencilbadge.release.challenges import Forcing, Plan
from pencilbadge.trials import at_random


def _strokes(game: Rules) -> list[str]:
    return [game.name((start, end)) for start in game.starts() for end in game.reachable(start)]


SOLVER = Forcing(_strokes)


def _plan(title: str, goal: str, lines: int, seat: int = 1, **options: str) -> Plan:
    return Plan(
        title,
        goal,
        "person hard" if seat == 1 else "hard person",
        options,
        when=lambda game: (
            len(game.strokes) >= (2 if lines > 4 else 3 if game.size < 5 else 3 * lines)
        ),
        solve=SOLVER.in_exactly(lines),
        opener=at_random("linedrawing"),
        opens_for_all=True,
        patient=False,
    )


PLANS = [
    _plan("Dead end", "Leave Robot stuck with just one line.", 1),
    _plan("No way across", "Lines cannot cross. Use that to win at once.", 1, 2, size="5"),
    _plan("The trap", "Set a trap, and spring it. Win in {par} lines.", 2),
    _plan("Bridges", "Here lines may cross. Win in {par}.", 2, 2, crossing="yes"),
    _plan(
        "Heads and tails", "The line grows at both ends. Shut them both in {par}.", 2, ends="both"
    ),
    _plan("Think ahead", "Only one line wins in {par}. Which?", 3, 2),
    _plan("The big field", "Plenty of points, but you can win in {par}.", 3, size="6"),
    _plan("Two-headed snake", "Watch both ends, and win in {par}.", 3, 2, ends="both"),
    _plan("The maze", "Lead Robot astray, and win in {par}.", 4, size="5"),
    _plan("Tangle", "Lines may cross. Find the win in {par}.", 4, 2, crossing="yes"),
    _plan("The long way round", "One slip and Robot wins. It takes {par} lines.", 5),
    _plan("Grandmaster", "See to the very end, and win in {par}.", 5, 2),
]
