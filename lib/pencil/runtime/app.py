"""The main loop, the activities, and the one place where code is unloaded.

The heap holds a resident base, which is this module and all that it imports, and one activity: the
menus, the link's lobby, a match, an editor or a pastime. An activity may load what it likes, and
nothing is unloaded until the next one is entered. The link, if there is one, lives below them.
"""

from __future__ import annotations

import gc
import sys
import time

from pencil.badge import Hardware
from pencil.badge.disk import LENT, Disk
from pencil.core import catalog
from pencil.core.table import Table
from pencil.store import Store
from pencil.store.slots import Slots
from pencil.ui import rows  # noqa: F401 - nearly every activity has rows, so they are resident
from pencil.ui.canvas import Canvas, Font
from pencil.ui.effects import Effects
from pencil.ui.scene import Note, sentence
from pencil.ui.screen import Screen
from pencil.ui.theme import HEIGHT, RED, UNSAVED, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from pencil.match.cable import Cable
    from pencil.ui.scene import Scene

    class ReloadException(BaseException):
        """CircuitPython has this built in. `supervisor.reload` raises it."""


_DIM_AFTER, _SLEEP_AFTER, _GAUGE_EVERY = 60_000, 300_000, 5000  # ms
_DIM, _ASLEEP = 1, 2
# If only a restart will let the badge save, it first waits so many ms, in case a computer has files
# to finish writing. After a match has ended, it waits only until the result has been seen.
_RESTART_AFTER, _RESTART_AFTER_RESULT = 45_000, 1000
_ELBOW_ROOM = 9000  # bytes that drawing a screen may use up
# Seconds between looks at the buttons: within so many ms of a press or a move, after that,
# and asleep. CircuitPython 10 stays awake for the last millisecond of every sleep.
_NAP, _ALERT, _DOZE, _SLUMBER = 0.003, 1000, 0.012, 0.08


class Activity:
    """`keeps` are the modules that are not unloaded on the way in."""

    def __init__(self, name: str, *keeps: str) -> None:
        self.name = name
        self.keeps = keeps


_ADAFRUIT = "adafruit_"  # how the names of all its modules begin
_MENUS = ("pencil.menu", "pencil.menu.labels", "pencil.menu.home", "pencil.menu.setup")
_OFFERS = ("pencil.link.lobby", "pencil.link.setup")
_LINK = (
    "pencil.match",
    "pencil.match.cable",
    "pencil.badge.serial",
    "pencil.link",
    "pencil.link.ring",
    "pencil.link.session",
)
MENU = Activity("menu", _ADAFRUIT, *_MENUS)
LOBBY = Activity("lobby", "pencil.menu", *_OFFERS)
EDITOR = Activity("editor", *_OFFERS)
_PLAY = (
    "pencil.match",
    "pencil.match.play",
    "pencil.match.turns",
    "pencil.ui.stage",
    "pencil.match.dialogs",
)
MATCH = Activity("match", *_PLAY, "pencil.ui.sheet", "pencil.ui.board")
REVIEW = Activity("review", "pencil.coach", "pencil.coach.marks")
CLUB = Activity("club", "pencil.club")
CRASH = Activity("crash")


class App:
    # Each setting's key and its default level.
    SETTINGS = (("volume", 2), ("lights", 1), ("brightness", 3), ("animation", 2))

    def __init__(self) -> None:
        # Not what is loaded to set the hardware up. Its drivers live on in the objects they made.
        self._base = list(sys.modules) + [__name__]
        self.hardware = hardware = Hardware()
        display = hardware.display
        if hardware.labels or display.width > WIDTH or display.height > HEIGHT:
            from pencil.ui.fitted import Fitted

            self.screen: Screen = Fitted(display, hardware.scale, hardware.labels)
        else:
            self.screen = Screen(display)
        self.effects = Effects(hardware.speaker, hardware.pixels)
        self.store = Store(hardware.disk)
        self.cable: Cable | None = None
        self.activity = MENU
        self.entered = 0  # how many times an activity has been
        self.scenes: list[Scene] = []  # the activity's; the last is on the screen
        self.stale = False  # whether that one has yet to be drawn
        self.now = 0  # ms
        self.pace = 2  # how long animations last, in halves
        self.dimmed = 0  # or _DIM, or _ASLEEP
        self.left_at = 0  # the row at which a set-up was left for an editor or the lesson
        self._next: tuple[Activity, str, Table | None, Callable[[], None]] | None = None
        self._stirred = self._pressed_at = self._gauged_at = self._restart_at = 0
        self._warned = False  # of a low battery
        self._untidy = False  # whether much has been done since the heap was last looked at
        self.fresh = 0  # the free heap at the first home menu
        self.games: dict[str, bool] = {}  # whose names have been in the heap
        self._told = ""  # the trouble with saving that the player knows of
        self.apply_settings()
        self.home()
        # There is only ever one of each, so the code that set them up is 2 KB of dead weight.
        for kind in (App, Hardware, Disk, Screen, Canvas, Font, Store, Slots):
            del kind.__init__

    # The ways into an activity. Each takes effect once the scene that called it has returned.

    def go(self, activity: Activity, game: str, path: str, *args: object) -> None:
        """The function at a dotted `path` is called with this app. Its code is not resident."""
        module, _, name = path.rpartition(".")
        self._next = activity, game, None, lambda: getattr(catalog.load(module), name)(self, *args)

    def home(self, game: str = "", trouble: str = "", why: str = "") -> None:
        """The home menu, pointing at `game`, and under a note if there was `trouble`."""
        self.go(MENU, "", "pencil.menu.home.begin", game, trouble, why)

    def set_up(
        self, game: str, hosting: bool = False, edits: dict[str, str] | None = None, why: str = ""
    ) -> None:
        """A game's set-up: with `edits` if it was left for an editor or the lesson."""
        activity = LOBBY if hosting else MENU
        self.go(activity, game, "pencil.menu.setup.begin", game, hosting, edits, why)

    def teach(self, game: str, hosting: bool, then: Callable[[bool], None]) -> None:
        """A lesson loads its game's pictures, so it is not opened on top of the set-up."""
        self.go(LOBBY if hosting else MENU, "", "pencil.menu.lesson.begin", game, then)

    def edit(self, game: str, module: str, *args: object) -> None:
        """The scene that a module's `Editor` makes of `args`, to change a game's options."""
        self._next = EDITOR, game, None, lambda: self.push(catalog.load(module).Editor(self, *args))

    def visit(self, module: str, *args: object) -> None:
        """An activity that is all in the module's `begin(app, *args)`."""
        self.go(CLUB, "", module + ".begin", *args)

    def lobby(self, game: str = "") -> None:
        """Where linked badges meet. `game` is the one that this badge has just offered."""

        def begin() -> None:
            cable = self.plug_in()  # first, so that what lasts lies together in the heap
            catalog.load("pencil.match.lobby").meet(self, cable)

        self._next = LOBBY, game, None, begin

    def history(self, serial: int, trouble: str = "") -> None:
        self.go(MENU, "", "pencil.menu.history.begin", serial, trouble)

    def play(self, table: Table) -> None:
        """Hiding, playing and ending are each a run of their own: each needs other code."""

        def begin() -> None:
            if table.ended and not table.closing:
                catalog.load("pencil.match.finish").close(self.store, table)
                self._restart_at = min(self._restart_at, self.now + _RESTART_AFTER_RESULT)
                self._unload(table.name)
            from pencil.match.play import Play

            self.push(Play(self, table))

        ending = Activity(MATCH.name, f"games.{table.name}.screen", *MATCH.keeps)
        # The screen stays for the ending, unless a list or the link's check needs its room.
        crowded = table.prepare() or (table.link and table.match.game.keepers)
        self._next = ending if table.match.over and not crowded else MATCH, table.name, table, begin

    def begin(
        self, game: str, make: Callable[[], Table], refused: Callable[[str], None] | None = None
    ) -> None:
        """Play the table that `make` gives. What it loads is unloaded before the match begins."""
        self.go(MATCH, game, "pencil.match.start.begin", game, make, refused)

    def start(self, game: str, kinds: list[str], names: list[str], chosen: dict[str, str]) -> None:
        self.go(MATCH, game, "pencil.match.start.start", game, kinds, names, chosen)

    def resume(self, game: str) -> None:
        self.go(MATCH, game, "pencil.match.start.resume", game)

    def review(self, serial: int) -> None:
        self.go(REVIEW, "", "pencil.coach.past.review_saved", serial)

    def look_back(self, table: Table, scene: Scene) -> None:
        """Review `table`, and return to `scene`, which waits in the heap: it should hold little."""

        def back() -> None:
            self._next = MATCH, table.name, None, lambda: self.push(scene)

        self.turn_page("report", table, back)

    def turn_page(self, page: str, table: Table, *more: object) -> None:
        """A review's report and its steps take turns: a game's coach and its screen are large."""
        self.go(REVIEW, table.name, f"pencil.coach.{page}.begin", table, *more)

    def _enter(self) -> None:
        assert self._next
        self.activity, game, table, begin = self._next
        self._next = None
        self.entered += 1
        if table:
            self.games[game] = True
        self.store.keep(table)
        # CircuitPython 9 takes pixels for pointers, and old ones could keep the menus loaded.
        self.screen.clear()
        if self._unload(game):
            gc.collect()
        begin()

    def _put_down(self) -> None:
        while self.scenes:
            self.scenes.pop().keep()

    def _unload(self, game: str) -> bool:
        """Forget every module but the base, the link, and the activity's and `game`'s own."""
        kept = self.activity.keeps + (_LINK if self.cable else ())
        if f"games.{game}.rules" in sys.modules:
            kept += catalog.with_rules
        count, labels = len(sys.modules), _ADAFRUIT in kept
        # Children first: a package that something still points at must not keep them alive.
        for name in sorted(sys.modules, reverse=True):
            if not (name in self._base or name in kept or (labels and name.startswith(_ADAFRUIT))):
                del sys.modules[name]
                package, _, child = name.rpartition(".")
                if hasattr(sys.modules.get(package), child):
                    delattr(sys.modules[package], child)
        return len(sys.modules) < count

    # What scenes call.

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self.stale = True

    def close(self, scene: Scene) -> None:
        """Closing an activity's last scene leads home."""
        self.scenes.remove(scene)
        self.stale = True
        if not (self.scenes or self._next):
            self.home()

    def redraw(self) -> None:
        self.stale = True

    def hold_on(self) -> None:
        """A sign of life, before something slow."""
        self.screen.heading("One moment...")
        self.screen.show()

    def ask(
        self, title: str, text: str, yes: str = "OK", then: Callable[[], None] | None = None
    ) -> None:
        """Show a note. With `then` it is a question, which B declines."""
        self.push(Note(self, title, text, yes, then))

    def refuse(self, reason: str) -> None:
        """Say why not: in the heading if that has room, and otherwise in a note."""
        reason = sentence(reason)
        self.effects.cue("no")
        if self.screen.font.measure(reason) <= WIDTH - 13:
            self.screen.heading(reason[:-1], "", RED)
        else:
            self.ask("Not allowed", reason)

    def replacing(self, game: str, yes: str, then: Callable[[], None]) -> None:
        """Do `then`, asking first if that will cost the game's unfinished match."""
        if game in self.store.unfinished():
            text = "Your unfinished match of this game will be thrown away."
            self.ask("New match?", text, yes, then)
        else:
            then()

    def plug_in(self) -> Cable:
        from pencil.match.cable import Cable

        self.cable = self.cable or Cable(self)
        self.cable.closed_at = -1
        return self.cable

    def setting(self, index: int) -> int:
        key, default = self.SETTINGS[index]
        text = self.store.get(key)
        return int(text) if text in ("0", "1", "2", "3") else default

    def apply_settings(self) -> None:
        hardware, awake = self.hardware, self.dimmed != _ASLEEP
        hardware.speaker.set_level(self.setting(0) * awake)
        hardware.pixels.set_level(self.setting(1) * awake)
        hardware.backlight.brightness = 0.05 * awake if self.dimmed else (self.setting(2) + 1) / 4
        self.pace = self.setting(3)

    def wake(self) -> None:
        self._stirred = self.now
        if self.dimmed:
            self.dimmed = 0
            self.apply_settings()

    # The loop.

    @property
    def busy(self) -> bool:
        session = self.cable and self.cable.session
        return bool(self._next or (session and session.job)) or self.stale or self.scenes[-1].busy

    def run(self, once: bool = False) -> None:
        """For ever, or for one pass and its sleep: a browser cannot wait inside a call."""
        while True:
            try:
                if self._next and not self.effects.held:
                    self._put_down()
                    # The collector takes what is left on the C stack for pointers, and one to an
                    # old scene keeps all its activity's code. Printing a nest writes over 3 KB.
                    nest: list[Any] = []
                    for _ in range(64):
                        nest = [nest]
                    repr(nest)
                    while nest:
                        nest = nest.pop()
                self.step()
            except (KeyboardInterrupt, ReloadException):
                raise
            except BaseException as error:  # a game may raise anything, such as SystemExit
                if self.activity is CRASH and isinstance(error, MemoryError):
                    self.store.flush()  # there is no room even to say so
                    self.hardware.restart()
                # Unloading everything also frees the memory to report a MemoryError.
                self.go(CRASH, "", "pencil.runtime.crash.begin", error)
            self._nap()
            if once:
                return

    def _nap(self) -> None:
        if self._next or (self.scenes[-1].busy and not self.scenes[-1].resting):
            self._untidy = True
            time.sleep(0)
            return
        if self.effects.playing:
            time.sleep(_NAP)
            return
        if self._untidy:
            # A collection takes 20 ms. Better now than in the middle of the next press.
            self._untidy = False
            if gc.mem_free() < _ELBOW_ROOM:  # type: ignore[attr-defined]
                gc.collect()
        alert = self.now - self._stirred < _ALERT or self.scenes[-1].busy
        # The other badges' messages pass through this one, so a link keeps its pace.
        pause = _SLUMBER if self.dimmed == _ASLEEP and not self.cable else _NAP if alert else _DOZE
        for _ in range(4 if pause == _NAP else 3):
            time.sleep(pause)
            if self.hardware.buttons.waiting() or (self.cable and self.cable.waiting()):
                return

    def step(self) -> None:
        """One pass: a button if there is one, and otherwise a slice of everything else."""
        self.now = self.hardware.now()
        effects = self.effects
        button = -1 if self._next or self.stale else self.hardware.buttons.read(self.now)
        if effects.held:
            if button < 0 and self.now < effects.due:
                return
            effects.release()
            if self._next:
                return  # so that `run` closes the old activity first
        if self._next:
            self._enter()  # out here, where nothing on the stack points at the old activity
        elif button >= 0:
            if self.dimmed:
                self.hardware.buttons.held = -1  # it only wakes, however long it is held
            else:
                self.scenes[-1].press(button)
            self._pressed_at = self.now
            self.wake()
        else:
            self._tick(self.now)
        if self._next:
            if self.scenes and not self.stale:
                self.hold_on()
        elif not self.stale:
            self.screen.show()
        elif self.scenes[-1].ready:
            self.stale, self._untidy = False, True
            self.screen.clear()
            self.scenes[-1].draw()
            self.screen.show()
        self.store.flush_if_late(self.now)
        if effects.playing:
            effects.tick(self.hardware.now())

    def _tick(self, now: int) -> None:
        if self.cable:
            self.cable.tick(now)
        self.scenes[-1].tick()
        if self._next or self.stale:
            return
        self._save(now)
        if now - self._gauged_at > _GAUGE_EVERY and not self.effects.playing:
            self._gauged_at = now
            self._spare_the_battery(now - self._stirred)

    def _save(self, now: int) -> None:
        """Do a step of saving, and deal with whatever is in its way."""
        store, disk = self.store, self.hardware.disk
        store.tick(now, self._pressed_at)
        trouble = store.trouble
        self.screen.mark = UNSAVED if trouble else ""
        restart_would_help = trouble == LENT and not disk.restarted
        if not (restart_would_help and self._pressed_at):
            self._restart_at = now + _RESTART_AFTER
        carried = disk.to_unpack or (disk.carrying and trouble != LENT)
        if disk.replaced or disk.new_code or carried or store.unsaid:
            catalog.load("pencil.runtime.saving").attend(self)
        elif now >= self._restart_at:
            catalog.load("pencil.runtime.saving").restart_to_save(self)
        elif trouble != self._told and not restart_would_help:
            self._told = trouble
            if trouble:
                text = f"{trouble}\nYou can still play. {UNSAVED} shows while this lasts."
                self.ask("Not saving", text)

    def _spare_the_battery(self, idle: int) -> None:
        hardware, before = self.hardware, self.hardware.charge
        hardware.gauge()
        if hardware.charge != before and self.activity is MENU:
            self.redraw()
        self._warned = self._warned and hardware.charge < 20
        if not (hardware.charge or self._warned):
            self._warned = True
            catalog.load("pencil.runtime.low_battery").warn(self, self.save_all())
        elif idle > _SLEEP_AFTER and self.dimmed != _ASLEEP:
            self.save_all()
            self.dimmed = _ASLEEP
            self.apply_settings()
        elif idle > _DIM_AFTER and not (self.dimmed or "brightness" in hardware.lacks):
            self.dimmed = _DIM
            self.apply_settings()

    def save_all(self) -> bool:
        for scene in self.scenes:
            scene.keep()
        return self.store.flush()
