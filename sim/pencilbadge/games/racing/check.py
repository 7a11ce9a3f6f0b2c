"""What `pencilbadge check` says of a track file.

The web page runs this too, so it keeps to what `portable` may use.
"""

from pathlib import Path

from games.racing.rules import MOST_MOVES, STEERINGS, Rules
from games.racing.search.par import par
from games.racing.track import MOST_CARS, Track, library
from games.racing.track.loader import width_of
from games.racing.track.packing import pack
from pencil.core.game import Refused
from pencil.core.table import run
from pencil.text import files
from pencilbadge.files.finding import Finding


def as_rows(track: Track) -> list[str]:
    def mark(x: int, y: int) -> str:
        if y * track.stride + x in track.starts:
            return "S"
        if y * track.stride + x in track.finishes:
            return "F"
        return "." if track.is_road(x, y) else "#"

    return ["".join(mark(x, y) for x in range(track.columns)) for y in range(track.rows)]


def examine(path: Path | str) -> Finding:
    """Its facts are `rows`, `cars`, and `par` with free steering, or None for no par."""
    found = Finding("tracks")
    try:
        track = library.read(str(path), found.notes)
        spelled = "packed " + pack(track)
        games = [Rules(1, {"track": spelled, "steering": way}) for way in STEERINGS]
    except Refused as reason:
        found.fault = str(reason)
        return found
    cars, size = min(len(track.starts), MOST_CARS), f"{track.columns} columns by {track.rows} rows"
    if track.downhill():
        width = width_of(track, track.columns)
        cars, size = min(cars, width), f"{size}, {width} wide"
    name = files.title_of(Path(path).name)
    found.summary.append(
        f'track "{name}": {size}, ' + (f"for up to {cars} cars" if cars > 1 else "for 1 car")
    )
    pars = [run(par(game, room=1 << 30)) for game in games]
    for game, fewest in zip(games, pars):
        verdict = (
            f"par {fewest}" if fewest else f"the first car cannot finish in {MOST_MOVES} moves"
        )
        found.summary.append(f"{game.options['steering']} steering: {verdict}")
    found.facts = {"rows": as_rows(track), "cars": cars, "par": pars[0] or None}
    return found


def as_option(path: str, file: str) -> str:
    """The `track` option for the track at `path`, which is named after `file`."""
    return f"{library.name_of(file)} = packed {pack(library.read(path, []))}"
