"""What `pencilbadge check` says of a track file."""

from pathlib import Path

from games.racing import shelf
from games.racing.circuits import width_of
from games.racing.plan import par
from games.racing.rows import pack
from games.racing.rules import MOST_CARS, MOST_MOVES, Rules
from pencil.core.game import Refused
from pencil.core.table import run


def report(path: Path | str) -> tuple[bool, list[str]]:
    """Whether the badge can use the file, and lines that read well after its name and a colon."""
    skipped: list[int] = []
    try:
        track = shelf.read(str(path), skipped)
        spelled = "packed " + pack(track)
        games = [Rules(1, {"track": spelled, "steering": way}) for way in ("free", "tight")]
    except Refused as reason:
        return False, [str(reason)]
    width = width_of(track, track.columns)
    cars = min(width, len(track.starts), MOST_CARS)
    name = shelf.name_of(Path(path).stem + ".txt")
    lines = [f"line {number}: skipped, as it is not a row of the track" for number in skipped]
    lines.append(
        f'track "{name}": {track.columns} columns by {track.rows} rows, {width} wide, '
        + (f"for up to {cars} cars" if cars > 1 else "for 1 car")
    )
    for game in games:
        fewest = run(par(game, room=1 << 30))
        verdict = (
            f"par {fewest}" if fewest else f"the first car cannot finish in {MOST_MOVES} moves"
        )
        lines.append(f"{game.options['steering']} steering: {verdict}")
    return True, lines
