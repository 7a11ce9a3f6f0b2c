"""What the player is told and offered when saving goes wrong, and the restarts that cure it."""

from __future__ import annotations

import json
import struct
from binascii import crc32

from pencil.badge import rescue
from pencil.badge.disk import PULLED
from pencil.core.match import Pages
from pencil.store import SETTINGS
from pencil.ui.keys import SELECT
from pencil.ui.scene import Note
from pencil.ui.theme import SIGN_SELECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.main import App
    from pencil.store.slots import Part

    Document = tuple[str, int, list[Part], list[int]]

_INDEX = 96  # bytes allowed for a document's entry in the index of what is carried
_SHOWN, _HIDDEN = 0, 2  # counts for boot.py


class Offer(Note):
    """A note that comes unasked, so its offer is not on A, which a player may be tapping."""

    def __init__(self, app: App, title: str, text: str, name: str, do: Callable[[], None]) -> None:
        super().__init__(app, title, text, "OK", None)
        self._name, self._do, self._about = name, do, app.store.trouble

    def draw(self) -> None:
        super().draw()
        self.screen.buttons("Not now", select=self._name)

    def press(self, button: int) -> None:
        if button == SELECT:
            self.close()
            self._do()
        else:
            super().press(button)

    def tick(self) -> None:
        if self.app.store.trouble != self._about:
            self.close()


def attend(app: App) -> None:
    """Deal with the first of the things for which `App` calls this."""
    store, disk = app.store, app.hardware.disk
    if disk.changed:
        try:
            _carry(app, int(disk.hidden))
        finally:
            rescue.reload()
    elif disk.carrying:
        _take_up(app)
    else:
        from pencil.store.damage import judge

        store.unsaid = False
        fault, torn = judge(store)
        if fault:
            text = "Some saves may be lost. The badge keeps all that it can, and the old file too."
            app.ask("Saves damaged", text)
        elif torn:
            text = "The last save was cut short, so your last move may be missing."
            app.ask("Switched off too soon", text)
        if store.slots.odd and (fault or torn):
            store.touch()  # a write mends it, so this is said once


def explain(app: App, text: str = "") -> None:
    """Why a computer is in the way of saving, and what can be done."""
    if app.store.trouble == PULLED:
        text = f"If it is, press {SIGN_SELECT}. The badge must restart to save again. {_cost(app)}"
        app.push(Offer(app, "Is the USB cable out?", text, "Restart", lambda: _reset(app, _SHOWN)))
    else:
        app.push(Offer(app, "Not saving", text, "Save here", lambda: switch(app)))


def switch(app: App) -> None:
    """Ask whether to hide the drive from computers, or to show it again."""
    if app.store.trouble == PULLED:
        explain(app)
    elif app.hardware.disk.hidden:
        text = f"The badge restarts, and a computer can see its files again. {_cost(app)}"
        app.ask("Show the drive?", text, "Restart", lambda: _reset(app, _SHOWN))
    else:
        text = (
            "The badge restarts, and can save while plugged in. Let any copying end first. "
            f"{_cost(app)}\nThe reset button brings the drive back."
        )
        app.ask("Hide the drive?", text, "Restart", lambda: _reset(app, _HIDDEN))


def _luggage(app: App) -> list[Document]:
    """What waits to be saved and can be carried: the settings first, and then the newest."""
    for scene in app.scenes:
        scene.keep()
    app.store.gather()
    room, taken = rescue.CARRIES - _INDEX, []
    for document in sorted(app.store.queue, key=lambda d: (d[0] != SETTINGS, -d[1])):
        size = _INDEX + sum(document[3])
        if size <= room:
            room -= size
            taken.append(document)
    return sorted(taken, key=lambda document: document[1])


def _cost(app: App) -> str:
    if len(_luggage(app)) == len(app.store.queue):
        return "Nothing is lost."
    return "Some unsaved play is too long to keep, and will be lost."


def _digest(app: App) -> int:
    """Differs from one save file to another."""
    slots = app.store.slots
    return crc32(repr([pair for pair in zip(slots.keys, slots.serials) if pair[0]]).encode()) >> 2


def _pieces(app: App, documents: list[Document]) -> Iterator[bytes | bytearray]:
    entries = [(key, serial, sizes) for key, serial, _, sizes in documents]
    table = app.store.table
    index = json.dumps([_digest(app), table.name if table else "", entries]).encode()
    yield struct.pack("<H", len(index)) + index
    for _, _, parts, sizes in documents:
        for part, size in zip(parts, sizes):
            for at in range(0, size, 128):
                yield part[at : min(at + 128, size)]


def _carry(app: App, count: int) -> None:
    rescue.carry(_pieces(app, _luggage(app)), count)


def _reset(app: App, count: int) -> None:
    app.hold_on()
    _luggage(app)
    app.store.flush()
    _carry(app, count)
    rescue.reset()


def _take_up(app: App) -> None:
    """Queue again what was carried through a restart, and go back to the match."""
    from pencil.store.damage import forget_missing

    store, read, game = app.store, rescue.carried, ""
    app.hardware.disk.carrying = False
    if rescue.carried_size():
        at = 2 + struct.unpack("<H", read(0, 2))[0]
        digest, game, entries = json.loads(read(2, at - 2))
        # Serials and settings belong to one file. Another gets only the match in hand.
        same = digest == _digest(app)
        for key, serial, sizes in entries:
            parts: list[Part] = []
            for size in sizes:
                cuts = range(0, size, 128)
                parts.append(Pages(read(at + cut, min(128, size - cut)) for cut in cuts))
                at += size
            if same and key == SETTINGS:
                store.load(bytes(parts[0][:]))
                store.touch()
            elif same:
                store.queue.append((key, serial, parts, sizes))
            elif key == game:
                store.put(key, parts)
        if same:
            store.serial = max([store.serial] + [entry[1] for entry in entries])
            forget_missing(store)
        store.flush()
        app.apply_settings()
    rescue.put_down()
    if game in store.unfinished():
        app.resume(game)
    else:
        app.home()
