"""The owner's tracks: those drawn on the badge, and `tracks/*.txt` on the drive."""

from __future__ import annotations

from games.racing.rules import LONGEST_NAME
from pencil import files
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.reading import Notes
    from games.racing.track import Track
    from pencil.store import Store


FOLDER = "tracks"
BLOB = "track"  # the store keeps each drawn one as its text, such as `road 4 s12 e9 s8`
DRAWN, FILE = "drawn ", "file "


def name_of(file: str) -> str:
    """What the menus call a file: `big bend` for `Big_Bend.TXT`."""
    kept = [c if "a" <= c <= "z" or "0" <= c <= "9" else " " for c in file[:-4].lower()]
    return " ".join("".join(kept).split())[:LONGEST_NAME].strip() or "track"


def choices(store: Store) -> list[tuple[str, str]]:
    drawn = [(DRAWN + name, name) for name in store.blobs(BLOB)]
    return drawn + [(FILE + file, name_of(file)) for file in files.text_files(FOLDER)]


def fetch(store: Store, value: str, notes: Notes | None = None) -> str:
    """The whole track, spelled so that it can go into a save or to another badge."""
    if value.startswith(DRAWN):
        name = value[len(DRAWN) :]
        return name + " = " + store.blob(BLOB, name).decode()
    if not value.startswith(FILE):
        return value
    from games.racing.rows import pack  # the set-up only lists the tracks

    file = value[len(FILE) :]
    try:
        track = read(FOLDER + "/" + file, [] if notes is None else notes)
    except Refused as reason:
        raise Refused(f"{name_of(file)}: {reason}")
    return name_of(file) + " = packed " + pack(track)


def read(path: str, notes: Notes) -> Track:
    """The track in a file. Whatever was skipped, or could be meant otherwise, goes into `notes`.

    A faulty row refuses the whole track, since leaving it out would make a different one.
    """
    from games.racing.reading import Drawing

    drawing = Drawing(path)
    drawing.read()
    if drawing.uneven or drawing.odd_rows():
        from games.racing.blanks import reconsider

        drawing = reconsider(drawing)
    track = drawing.track()
    notes.extend(sorted(drawing.notes))
    return track
