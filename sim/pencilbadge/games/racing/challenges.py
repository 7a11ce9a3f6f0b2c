"""Tracks to drive in the fewest moves, in every steering, and one race in traffic."""

from games.racing.rules import Rules
from pencil.core.table import Table
from pencilbadge.games.racing import solver
from pencilbadge.games.racing.check import as_rows
from pencilbadge.release.challenges import Plan, Run, by_hard


def fewest(game: Rules) -> int | None:
    """For a lone car, by the plain solver."""
    car, rows = game.cars[0], as_rows(game.track)
    if game.vector:
        across, down = (car.x - car.trail[-4], car.y - car.trail[-3]) if car.moves else (0, 0)
        return solver.fewest_vector_moves(rows, (car.x, car.y, across, down))
    return solver.fewest_moves(rows, game.tight, (car.x, car.y, car.heading, car.speed), car.moves)


def _perfect(table: Table) -> Run | None:
    done = by_hard(table)
    return done if done and done.own == fewest(table.match.game) else None  # type: ignore[arg-type]


def _plan(title: str, goal: str, track: str, steering: str = "free", start: str = "") -> Plan:
    if " " in track:
        track = f"{title.lower()}={track}"
    options = {"track": track, "steering": steering}
    return Plan(title, goal, "person", options, solve=_perfect, start=start.split(), patient=False)


PLANS = [
    _plan("Drag strip", "Go faster every move. Finish in {par}.", "road 3 s18"),
    _plan(
        "Too fast",
        "Tight steering, and a wall ahead. Get home in {par} more.",
        "road 4 s26 e12 s8",
        "tight",
        "S1 S2 S3 S4 S5",
    ),
    _plan("First bend", "Take the corner, and finish in {par} moves.", "road 4 s8 e10 s8"),
    _plan(
        "Chicane",
        "Wiggle through with tight steering, in {par}.",
        "road 3 s5 se5 sw5 se5 s6",
        "tight",
    ),
    _plan(
        "Ice rink", "Vector steering: the car slides. Home in {par}.", "road 5 s9 e12 s9", "vector"
    ),
    _plan("The needle", "A road two squares wide, in {par} moves.", "road 2 s9 e7 s7 w7 s8 e9 s4"),
    _plan("Meadow", "Keep your speed up, and finish in {par}.", "meadow"),
    Plan(
        "Back marker",
        "Start last of three, and win in {par}.",
        "normal normal person",
        {"track": "snake"},
        patient=False,
    ),
    _plan("Flat out", "The speedway with tight steering, in {par}.", "speedway", "tight"),
    _plan("The docks", "Round the harbour in {par} moves.", "harbour"),
    _plan("Slalom", "The snake with vector steering, in {par}.", "snake", "vector"),
    _plan("Summit", "Down the whole mountain in {par} moves.", "mountain"),
]
