"""The owner's tracks: those drawn on the badge, and `tracks/*.txt` on the drive."""

from __future__ import annotations

from games.racing.circuits import LONGEST_NAME
from pencil import files
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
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


def fetch(store: Store, value: str, skipped: list[int] | None = None) -> str:
    """The whole track, spelled so that it can go into a save or to another badge."""
    if value.startswith(DRAWN):
        name = value[len(DRAWN) :]
        return name + " = " + store.blob(BLOB, name).decode()
    if not value.startswith(FILE):
        return value
    from games.racing import rows, trackfiles

    file = value[len(FILE) :]
    try:
        track = trackfiles.read(FOLDER + "/" + file, [] if skipped is None else skipped)
    except Refused as reason:
        raise Refused(f"{name_of(file)}: {reason}")
    return name_of(file) + " = packed " + rows.pack(track)
