"""The main loop, over a stack of scenes.

A scene never calls another: it names the next one, and the loop opens it once the call has
returned. That keeps the Python stack shallow, and lets a scene's code be unloaded when it closes.
"""

from __future__ import annotations

import gc
import sys
import time

from pencil.core import catalog
from pencil.store import Store
from pencil.ui.effects import Effects
from pencil.ui.scene import Scene
from pencil.ui.screen import Screen
from pencil.ui.theme import RED, UNSAVED, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from pencil.badge.hardware import Hardware

    class Service(Protocol):
        def tick(self, now: int) -> None: ...

        def close(self) -> None:
            """Every scene has been closed. The service may stay, or clear `App.service`."""


HOME = "pencil.app.home.Home"
# Each setting's key and its default level.
SETTINGS = (("volume", 2), ("lights", 1), ("brightness", 3), ("animation", 2))
_DIM_AFTER = 60_000  # ms
_PUSH, _SWAP, _POP, _GO = 0, 1, 2, 3
# What a swap unloads. A game's rules stay, since the next scene goes on with them.
_SCENERY = ("pencil.app.", "pencil.ui.", "adafruit_")
_SHED = ("games.", "pencil.ui.", "pencil.words.", "pencil.files", "pencil.store.")


class App:
    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.screen = Screen(hardware.display)
        self.effects = Effects(hardware.speaker, hardware.pixels)
        self.store = Store(hardware.disk)
        self.service: Service | None = None  # the link; it runs under any scene
        self.resident: tuple[str, ...] = ()  # modules that the service needs kept loaded
        self.scenes: list[Scene] = []
        self.now = 0  # ms
        self.pace = 2  # how long animations last, in halves
        self.dimmed = False
        self._depths: dict[str, int] = {}  # module -> the height of the stack that loaded it
        self._changes: list[tuple[int, str, tuple[Any, ...]]] = []
        self._stale = self._untidy = False
        self._stirred = 0
        self._told = ""  # the last trouble with saving that the player was told of
        self._note_modules(-1)
        self.apply_settings()
        self.go(HOME)

    # What scenes call.

    def push(self, path: str, *arguments: Any) -> None:
        """Cover this scene with the one whose class is at the dotted `path`."""
        self._changes.append((_PUSH, path, arguments))

    def swap(self, path: str, *arguments: Any) -> None:
        self._changes.append((_SWAP, path, arguments))

    def pop(self, first: bool = False) -> None:
        """Close this scene; with `first`, before any change that has just been asked for."""
        self._changes.insert(0 if first else len(self._changes), (_POP, "", ()))

    def go(self, path: str = HOME, *arguments: Any) -> None:
        """Close every scene, unload all that they loaded, and start afresh."""
        self._changes.append((_GO, path, arguments))

    def tidy(self) -> None:
        """Collect the garbage on the next pass, once the screen is up to date."""
        self._untidy = True

    def redraw(self) -> None:
        self._stale = True

    def ask(
        self, title: str, text: str, yes: str = "OK", then: Callable[[], None] | None = None
    ) -> None:
        """Show a note. With `then` it is a question, which B declines."""
        self.push("pencil.app.note.Note", title, text, yes, then)

    def refuse(self, reason: str) -> None:
        """Say why not: in the heading if that has room, and otherwise in a note."""
        reason = reason[:1].upper() + reason[1:]
        self.effects.cue("no")
        if self.screen.font.measure(reason) <= WIDTH - 15:
            self.screen.heading(reason, "", RED)
        else:
            self.ask("Not allowed", reason + ".")

    def setting(self, index: int) -> int:
        key, default = SETTINGS[index]
        text = self.store.get(key)
        return int(text) if text in ("0", "1", "2", "3") else default

    def apply_settings(self) -> None:
        self.hardware.speaker.set_level(self.setting(0))
        self.hardware.pixels.set_level(self.setting(1))
        self.hardware.display.brightness = 0.05 if self.dimmed else (self.setting(2) + 1) / 4
        self.pace = self.setting(3)

    def wake(self) -> None:
        self._stirred = self.now
        if self.dimmed:
            self.dimmed = False
            self.apply_settings()

    def unload(self, names: list[str]) -> None:
        catalog.unload(names)
        for name in names:
            self._depths.pop(name, 0)

    def shed(self) -> None:
        """Unload all of the game but its rules. What is wanted again is imported again."""
        self._note_modules(len(self.scenes))
        self.unload(
            [
                name
                for name, depth in self._depths.items()
                if depth >= 0 and name.startswith(_SHED) and name not in catalog.with_rules
            ]
        )

    # The loop.

    @property
    def busy(self) -> bool:
        return bool(self._changes) or self._stale or self.scenes[-1].busy

    def run(self) -> None:
        while True:
            failure = None
            try:
                self.step()
            except Exception as error:
                failure = error
            if failure:
                self._recover(failure)
            time.sleep(self._nap())

    def _nap(self) -> float:
        if self._changes or (self.scenes[-1].busy and not self.scenes[-1].resting):
            return 0
        return 0.002 if self.service else 0.01

    def step(self) -> None:
        """One pass: a button if there is one, and otherwise a slice of everything else."""
        now = self.now = self.hardware.now()
        if not self._changes:
            button = self.hardware.buttons.read(now)
            if self._untidy and button < 0:
                # What is made among garbage pins the gaps around it for as long as it lives.
                self._untidy = False
                gc.collect()
            elif button < 0:
                self._tick(now)
            else:
                self._press(button)
        while self._changes:
            kind, path, arguments = self._changes.pop(0)
            path = self._close(kind, path)
            gc.collect()  # out here, where nothing on the stack still points at the old scene
            if path:
                self._open(path, arguments)
        if self._stale:
            self._stale, self._untidy = False, True
            self.screen.crowded |= bool(self.service)
            self.screen.clear()
            self.scenes[-1].draw()
        self.screen.show()
        self.effects.tick(now)

    def _press(self, button: int) -> None:
        if not self.dimmed:
            self.scenes[-1].press(button)
        self.wake()

    def _tick(self, now: int) -> None:
        if self.service:
            self.service.tick(now)
        if not self._changes:
            self.scenes[-1].tick()
        self.store.tick(now)
        trouble = self.store.trouble
        self.screen.mark = UNSAVED if trouble else ""
        if trouble and trouble != self._told and not self._changes:
            self._told = trouble
            self.ask(
                "Not saving", f"{trouble}\nYou can still play. {UNSAVED} shows while this lasts."
            )
        if not self.dimmed and now - self._stirred > _DIM_AFTER:
            self.dimmed = True
            self.apply_settings()

    def _note_modules(self, depth: int) -> None:
        for name in sys.modules:
            if name not in self._depths:
                self._depths[name] = depth

    def _close(self, kind: int, path: str) -> str:
        """Close and unload what a change calls for. Returns the scene to open, if any."""
        scenes = self.scenes
        self.screen.clear()
        self._stale = True
        self._note_modules(len(scenes))
        if kind == _POP and len(scenes) == 1:
            kind, path = _GO, HOME
        if kind == _GO:
            scenes.clear()
            if self.service:
                self.service.close()
            self.store.keep(None)
            self.screen.crowded = False
            self._note_modules(0)
        if kind != _PUSH:
            own = type(scenes.pop()).__module__ if scenes else ""
            self.unload(
                [
                    name
                    for name, depth in self._depths.items()
                    if depth > (-1 if kind == _GO else len(scenes))
                    and name not in self.resident
                    and (kind != _SWAP or name == own or name.startswith(_SCENERY))
                ]
            )
        return path

    def _open(self, path: str, arguments: tuple[Any, ...]) -> None:
        module, _, name = path.rpartition(".")
        scene = getattr(catalog.load(module), name)
        self._note_modules(len(self.scenes) + 1)
        self.scenes.append(scene(self, *arguments))
        self._note_modules(len(self.scenes))

    def _recover(self, error: Exception) -> None:
        """Drop everything, which also frees the memory to report a MemoryError."""
        self._changes.clear()
        self.scenes.clear()
        self.go("pencil.app.crash.Crash", error)
