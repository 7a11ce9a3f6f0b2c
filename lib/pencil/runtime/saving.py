"""What the player is told when saving goes wrong, and the restarts that cure it.

A computer may have the drive when the badge has not been reset since it was installed, or when the
saves need mending. The badge then restarts once: 45 s after play begins, which lets the computer
finish writing, or a second after a match ends. An eject spares the restart.
"""

from __future__ import annotations

import json
import struct
from binascii import crc32

from pencil.badge import restart
from pencil.badge.usb import LENT, remount
from pencil.core.match import Pages
from pencil.runtime import memory, routes
from pencil.store.keys import SETTINGS
from pencil.ui.keys import SELECT
from pencil.ui.scene import Note
from pencil.ui.theme import SIGN_SELECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.runtime.app import App
    from pencil.store.slots import Part

    Document = tuple[str, int, list[Part], list[int]]

_INDEX = 96  # bytes allowed for a document's entry in the index of what is carried
_LOOK_MS = 500  # between looks at whether the drive has been ejected
_READING_SECONDS = 2  # for which the reason for a restart is shown


class Replaced(Note):
    """Stays until the restart. That is never timed, since the computer may still be copying."""

    def __init__(self, app: App) -> None:
        text = (
            "A computer has changed this badge's saves.\n"
            f"When it has finished copying, eject the drive or press {SIGN_SELECT}."
        )
        super().__init__(app, "Saves changed", text, "", None)
        self.app = app
        self._look_at = 0

    def draw(self) -> None:
        super().draw()
        self.screen.buttons(select="Restart")

    def press(self, button: int) -> None:
        if button == SELECT:  # and not A, which a player may be tapping
            self._restart()

    def tick(self) -> None:
        if self.app.now >= self._look_at:
            self._look_at = self.app.now + _LOOK_MS
            if remount(True):
                self._restart()

    def _restart(self) -> None:
        self.app.hold_on()
        table = self.app.store.table
        if table and not table.match.over:
            table.needs_saving = True  # it was saved, but in the old file
        carry(self.app)
        restart.reset(0)


def _restart_to_save(app: App) -> None:
    """A computer is in the way of work that boot.py can do before USB starts."""
    carry(app, True)
    app.wake()
    app.screen.heading("Restarting, to save your play")
    app.screen.buttons()
    app.screen.show()
    restart.reset(_READING_SECONDS)


def attend(app: App) -> None:
    """Deal with the first of the things for which `App` calls this."""
    store, disk = app.store, app.hardware.disk
    if disk.replaced:
        if not any(isinstance(scene, Replaced) for scene in app.scenes):
            app.wake()
            app.push(Replaced(app))
    elif disk.new_code:
        try:
            app.save_all()
            carry(app)
        finally:
            restart.allow_autoreload()  # the computer may have more to write
            disk.before_exit()
            memory.reload()
    elif disk.carrying and store.trouble != LENT:
        disk.carrying = False
        store.flush()
        restart.drop_carried()
    elif not store.unsaid:
        _restart_to_save(app)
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


def _luggage(app: App) -> list[Document]:
    """What waits to be saved and can be carried: the settings first, and then the newest."""
    for scene in app.scenes:
        scene.save_work()
    app.store.gather()
    room, taken = restart.CARRIES - _INDEX, []
    for document in sorted(app.store.queue, key=lambda d: (d[0] != SETTINGS, -d[1])):
        size = _INDEX + sum(document[3])
        if size <= room:
            room -= size
            taken.append(document)
    return sorted(taken, key=lambda document: document[1])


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


def carry(app: App, to_save: bool = False) -> None:
    """Leave in `nvm` what waits to be saved. With `to_save`, boot.py prepares the save file."""
    restart.carry(_pieces(app, _luggage(app)), to_save)


def unpack(app: App) -> None:
    """Queue again what was carried through a restart, and go back to the match."""
    from pencil.store.damage import forget_missing

    store, read, game = app.store, restart.carried, ""
    app.hardware.disk.to_unpack = False
    if restart.carried_size():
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
        if not app.hardware.disk.restarted:
            app.known_trouble = store.trouble
    in_play = game in store.unfinished()
    app.take_up(routes.place(routes.RESUME, game) if in_play else routes.place(routes.HOME))
