"""The owner's tracks: those drawn on the badge, and `tracks/*.txt` on the drive.

A value such as `drawn loop` or `file Big.txt` stands for each one in the set-up screen.
"""

from __future__ import annotations

from games.racing.track import LONGEST_NAME
from pencil.core.game import Refused
from pencil.text import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.racing.track import Track
    from games.racing.track.text_file import Notes
    from pencil.store import Store


FOLDER = "tracks"
BLOB = "track"  # the store keeps each drawn one as its text, such as `road 4 s12 e9 s8`
DRAFT = "sketch"  # the setting that holds an unfinished drawing
_TOLD = "track told"  # the setting that names the last file whose doubtful lines were shown
DRAWN, FILE = "drawn ", "file "


def name_of(file: str) -> str:
    """What a match calls a file: `big bend` for `Big_Bend.TXT`."""
    return files.name_of(file, LONGEST_NAME) or "track"


def values(store: Store) -> list[str]:
    """The files come last, with one too many if the folder is over its limit."""
    found = files.text_files(FOLDER, FILE)
    found[:0] = [DRAWN + name for name in store.blobs(BLOB)]
    return found


def shown(value: str) -> str:
    return files.title_of(value[len(FILE) :]) if value.startswith(FILE) else value[len(DRAWN) :]


def recall(store: Store, value: str) -> str:
    """`value`, if it is still there."""
    if value.startswith(FILE):
        return value if files.exists(f"{FOLDER}/{value[len(FILE) :]}") else ""
    return value if value[len(DRAWN) :] in store.blobs(BLOB) else ""


def fetch(store: Store, value: str, notes: Notes | None = None) -> str:
    """The whole track, spelled so that it can go into a save or to another badge.

    Unless the caller takes `notes`, a file that could be meant otherwise is refused the first time.
    """
    if value.startswith(DRAWN):
        name = value[len(DRAWN) :]
        return name + " = " + store.blob(BLOB, name).decode()
    if not value.startswith(FILE):
        return value
    from games.racing.track.packing import pack  # not needed just to list the tracks

    file = value[len(FILE) :]
    found = [] if notes is None else notes
    try:
        track = read(FOLDER + "/" + file, found)
        doubts = [note for note in found if not note[1].startswith("skipped")]
        if doubts and notes is None and not accept(store, value):
            raise Refused(f"line {doubts[0][0]}: {doubts[0][1]}. Start again to race it so")
    except Refused as reason:
        raise Refused(f"{shown(value)}: {reason}")
    return name_of(file) + " = packed " + pack(track)


def accept(store: Store, value: str) -> bool:
    """Note that a file's owner has been told how it is read. Returns whether they had been."""
    mark, before = f"{files.size(FOLDER + '/' + value[len(FILE) :])} {value}", store.get(_TOLD)
    store.set(_TOLD, mark)
    return mark == before


def read(path: str, notes: Notes) -> Track:
    """The track in a file. Whatever was skipped, or could be meant otherwise, goes into `notes`.

    A faulty row refuses the whole track, since leaving it out would make a different one.
    """
    from games.racing.track.text_file import TrackFile

    parsed = TrackFile(path)
    parsed.read()
    if parsed.uneven or parsed.odd_rows():
        from games.racing.track.blank_walls import choose_reading

        parsed = choose_reading(parsed)
    track = parsed.track()
    notes.extend(sorted(parsed.notes))
    return track
