"""Everything that outlives a power cut: settings, matches, scores, drawn tracks, the last crash.

Changes take effect in RAM at once, and wait in a queue until they are on flash. Only what is needed
on every pass of the loop is here; the rest is in modules that are imported when wanted.
"""

from __future__ import annotations

import json

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.match import Pages
from pencil.store.keys import ASIDE, CLOSED, CRASH, HISTORY, LAYOUT, SETTINGS
from pencil.store.packing import pack
from pencil.store.slots import FULL, NEWER, ROOM, Slots, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.core.table import Table
    from pencil.store.slots import Medium, Part

# A save waits this long, so that it falls after the animation and takes in the rival's move too.
# It waits as long after a press, since the badge stands still while flash is erased.
_WAIT_MS = 800
_IMPATIENT_MS = 1150  # then it begins in any case, a step at a time between presses
_LATEST_MS = 1500  # then presses wait for it, so that it is on flash within two seconds
_RETRY_MS = 1000
# While nothing can be saved, RAM holds so many bytes of earlier matches, and so many finished ones.
# Even the shortest match takes over 1 KB of heap, in small pieces that leave no large gap.
_MOST_WAITING, _MOST_FINISHED = 4096, 3


class Store:
    def __init__(self, disk: Medium) -> None:
        self.slots = Slots(disk)
        self.trouble = NEWER if self.slots.newer else ""  # why nothing is being saved
        self.serial = max(self.slots.serials)  # the last one given out
        self.queue: list[tuple[str, int, list[Part], list[int]]] = []  # key, serial, parts, sizes
        self._writing: Iterator[bool] | None = None  # the head of the queue
        self.table: Table | None = None
        self._queued = (-1, -1)  # the table's version when it was last queued
        self._secrets: dict[int, str] = {}  # see `pack`
        self._changed = False  # whether the settings are newer than the queue
        self._calm_at = self._saved_at = self._retry_at = 0
        self.unsaid = self.slots.odd  # whether the player may have to be told of damage
        self.harm: tuple[str, list[int]] | None = None  # see `damage.judge`
        self.load(self.slots.first_part(SETTINGS))
        self.pinned = self._pins()  # by the settings that are on flash

    def load(self, settings: bytes) -> None:
        # A line a setting. A dict would take more heap, and one string too large a gap in it.
        self._settings = [line + b"\n" for line in settings.split(b"\n") if line]
        if not self.get(LAYOUT):
            if self._settings:
                from pencil.store import migrations

                migrations.settings(self)
            self.set(LAYOUT, "2")
            self._changed = False  # they are written with the next change

    def touch(self) -> None:
        """Have the settings written again."""
        self._changed = True

    def _find(self, key: str) -> tuple[int, bytes]:
        """The index of a setting's line, or of where it would go, and how that line begins."""
        mark, at = json.dumps(key).encode() + b"\t", 0
        for line in self._settings:
            if line.startswith(mark):
                break
            at += 1
        return at, mark

    def get(self, key: str, default: str = "") -> str:
        """A setting: a short text that is kept through a restart."""
        at, mark = self._find(key)
        if at == len(self._settings):
            return default
        value: str = json.loads(self._settings[at][len(mark) :])
        return value

    def set(self, key: str, value: str) -> None:
        at, mark = self._find(key)
        line = [mark + json.dumps(value).encode() + b"\n"]
        self._changed |= self._settings[at : at + 1] != line
        self._settings[at : at + 1] = line

    def set_together(self, changes: list[tuple[str, str]]) -> None:
        """Make all the changes or, if something is raised midway, none."""
        kept = list(self._settings)
        try:
            for key, value in changes:
                self.set(key, value)
            kept = self._settings
        finally:
            self._settings = kept

    def serials(self, key: str) -> list[int]:
        """A setting that lists documents."""
        return [int(word) for word in self.get(key).split()]

    def strike(self, key: str, gone: list[int]) -> None:
        """Take documents off such a list."""
        if gone:
            self.set(key, " ".join([str(n) for n in self.serials(key) if n not in gone]))

    def _pins(self) -> list[int]:
        return self.serials(HISTORY) + self.serials(ASIDE)

    def newest(self, key: str) -> int:
        """The serial of the newest document with this key, or 0."""
        return max([0] + self.slots.versions(key) + [d[1] for d in self.queue if d[0] == key])

    def put(self, key: str, parts: list[Part]) -> None:
        """Queue a document, in place of any older one that is still waiting."""
        sizes = [len(part) for part in parts]
        if length(sizes) > ROOM:
            raise Refused("There is no room to save that.")
        queue, pins, waiting, finished = self.queue, self._pins(), 0, 0
        for at in range(len(queue) - 1, 0 if self._writing else -1, -1):
            old, serial, _, held = queue[at]
            if old == key and serial not in pins:
                del queue[at]
            elif "." not in (old[:1], key[:1]):
                waiting += sum(held)
                finished += serial in pins
                too_old = serial in pins and finished > _MOST_FINISHED
                if self.trouble and (too_old or waiting > _MOST_WAITING):
                    del queue[at]
                    self.strike(HISTORY, [serial])
        self.serial += 1
        queue.append((key, self.serial, parts, sizes))

    def gather(self) -> None:
        """Queue whatever has changed. The settings go last, since they name other documents."""
        table = self.table
        if table and (table.needs_saving or table.version != self._queued):
            self.put(table.name, pack(table, self._secrets))
            self._queued, table.needs_saving, table.save_now = table.version, False, False
        if self._changed:
            self.put(SETTINGS, [Pages([b"\n"] + self._settings)])
            self._changed = False

    def _unqueued(self) -> bool:
        table = self.table
        return self._changed or bool(
            table and (table.needs_saving or table.version != self._queued)
        )

    def tick(self, now: int, pressed_at: int = 0) -> None:
        """Do a step of any save that is due. The time and that of the last press are in ms."""
        self.slots.disk.watch(now)
        table, due = self.table, False
        if self._unqueued():
            due_at = min(max(self._calm_at, pressed_at) + _WAIT_MS, self._calm_at + _IMPATIENT_MS)
            due = now >= due_at or bool(table and table.save_now)
        else:
            self._calm_at = now
        if (due or self.queue) and now >= self._retry_at:
            if due:
                self._calm_at = now
            if not self._step(due):
                self._retry_at = now + _RETRY_MS

    def flush_if_late(self, now: int) -> None:
        """Call on every pass of the loop. Presses can keep `tick` waiting, or from being called."""
        if self.trouble or not (self.queue or self._unqueued()):
            self._saved_at = now
        elif now - self._saved_at >= _LATEST_MS:
            self._saved_at = now
            self.flush()

    def flush(self) -> bool:
        """Write all that is due, now. Returns whether that worked."""
        working = self._step(True)
        while working and self.queue:
            working = self._step(False)
        return working

    def _step(self, gather: bool) -> bool:
        try:
            if gather:
                self.gather()
            if not self.queue:
                return True
            # Whatever is raised, the next step must begin this document again.
            writing, self._writing = self._writing or self._write(), None
            for _ in writing:
                self._writing = writing
                return True
            self.trouble = ""
            key, serial = self.queue.pop(0)[:2]
            if serial == self.newest(key):
                if key == SETTINGS and not self._changed:
                    self.pinned = self._pins()
                if self.table and self.table.name == key:
                    self.table.saved = self._queued
            return True
        except Refused as reason:
            self.trouble = str(reason)
        except OSError as error:
            self.trouble = FULL if error.errno == 28 else "The drive is read-only or damaged."
        self._writing = None
        return False

    def _write(self) -> Iterator[bool]:
        slots = self.slots
        if slots.newer:
            raise Refused(NEWER)
        if slots.odd:
            from pencil.store.damage import mend

            yield from mend(self)
        slots.take()
        if "" not in slots.keys and slots.free(self.pinned + self._pins()) < 0:
            from pencil.store.matches import make_room

            make_room(self)
        key, serial, parts, sizes = self.queue[0]
        yield from slots.write(key, serial, parts, sizes, self.pinned + self._pins())

    def keep(self, table: Table | None) -> None:
        """Autosave `table` from now on. The one before it is written first."""
        if table is not self.table:
            if self.table:
                self.flush()
            self.table, self._queued = table, table.saved if table else (-1, -1)
            self._secrets = {}

    def unfinished(self) -> list[str]:
        """The games that have a match to continue, the last played first."""
        found = sorted([(self.newest(name), name) for name in catalog.names()], reverse=True)
        return [name for serial, name in found if serial > int(self.get(CLOSED + name, "0"))]

    def discard(self, name: str) -> None:
        """Forget a game's unfinished match."""
        if self.table and self.table.name == name:
            self.table = None
        self.set(CLOSED + name, str(self.newest(name)))

    def resume(self, name: str) -> Table:
        """A game's unfinished match. One that cannot be replayed is set aside and refused."""
        from pencil.store.matches import resume

        return resume(self, name)

    def finish(self, table: Table) -> str:
        """Move a match to the history and the scores. Returns a remark, such as a new best."""
        from pencil.store.results import finish

        return finish(self, table)

    def blobs(self, kind: str) -> list[str]:
        from pencil.store.matches import names

        return names(self, kind)

    def blob(self, kind: str, name: str) -> bytes:
        from pencil.store.matches import fetch

        return fetch(self, kind, name)

    def put_blob(self, kind: str, name: str, data: bytes | None) -> None:
        from pencil.store.matches import replace

        replace(self, kind, [(name, data and bytes(data))])
        self.flush()

    def drop_blob(self, kind: str, name: str) -> None:
        self.put_blob(kind, name, None)

    def crashed(self, text: str) -> None:
        """Keep a traceback for a bug report."""
        self.put(CRASH, [text[-2000:].encode()])
        self.flush()

    def check(self) -> bool:
        """Whether a document can be written to flash and read back."""
        self.touch()
        return self.flush()
