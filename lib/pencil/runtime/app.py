"""The main loop, and the way from one activity to the next.

An activity is a part of the firmware that is loaded by itself, such as the home menu or one phase
of a match. `routes.py` lists them. The link, if there is one, goes on beneath them all.
"""

from __future__ import annotations

import json
import time

from pencil.badge.disk import Disk
from pencil.badge.hardware import Hardware
from pencil.badge.usb import LENT
from pencil.core import catalog
from pencil.core.game import Progress
from pencil.core.table import Table
from pencil.runtime import memory, routes
from pencil.runtime.power import ASLEEP, AWAKE, Power, setting
from pencil.store import Store
from pencil.store.slots import Slots
from pencil.ui import rows  # noqa: F401 - nearly every activity has rows, so they are resident
from pencil.ui.canvas import Canvas, Font
from pencil.ui.effects import Effects
from pencil.ui.scene import Host, sentence
from pencil.ui.screen import Screen
from pencil.ui.theme import HEIGHT, UNSAVED, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.match.cable import Cable
    from pencil.runtime.routes import Arguments, Place, Route

    class ReloadException(BaseException):
        """CircuitPython has this built in."""


_RETURN_TO = ".return"  # a setting: the place to go on at, after a reload
_GAUGE_EVERY_MS = 5000
# If only a restart will let the badge save, it first waits, in case a computer has files to finish
# writing. After a match has ended, it waits only until the result has been seen.
_RESTART_AFTER_MS, _RESTART_AFTER_RESULT_MS = 45_000, 1000
# The seconds between looks at the buttons: soon after a press or a move, later, and asleep.
# CircuitPython 10 stays awake for the last millisecond of every sleep, so short ones cost power.
_SHORT_PAUSE, _LONG_PAUSE, _ASLEEP_PAUSE = 0.003, 0.012, 0.08
_SOON_MS = 1000


class App(Host):
    def __init__(self) -> None:
        # What sets the hardware up is not kept. Its drivers live on in the objects that they made.
        memory.keep_for_good()
        self.hardware = hardware = Hardware()
        display = hardware.display
        if hardware.labels or display.width > WIDTH or display.height > HEIGHT:
            from pencil.ui.fitted import Fitted

            screen: Screen = Fitted(display, hardware.scale, hardware.labels)
        else:
            screen = Screen(display)
        super().__init__(screen, Effects(hardware.speaker, hardware.pixels), hardware.random)
        Progress.show = screen.progress
        self.store = Store(hardware.disk)
        self.power = Power(hardware, self.store)
        self.cable: Cable | None = None
        self.place = self.back = routes.place(routes.HOME)  # where it is, and where `leave` leads
        self._next: Place | None = None
        self.note: tuple[str, str] | None = None  # to be shown over the next activity
        self.known_trouble = ""  # with saving: what the player has been told of
        self.reloaded_for: list[object] = []  # what the last `reload` was given, as JSON gives it
        self._pressed_at = self._gauged_at = self._restart_at = 0
        self._may_need_collection = False
        if hardware.disk.to_unpack:
            self.open(routes.UNPACK)
        else:
            self.take_up(self.place)
        memory.drop_constructors(
            App, Host, Power, Hardware, Disk, Screen, Canvas, Font, Store, Slots
        )

    # Going elsewhere. It takes effect once the scene that asked has returned.

    def open(
        self, route: Route[Arguments], *arguments: Arguments.args, **never: Arguments.kwargs
    ) -> None:
        self._next = route, arguments

    def go(self, place: Place) -> None:
        self._next = place

    def leave(self) -> None:
        """Go back from this activity. Closing its last scene does the same."""
        self._next = self.back

    def turn_back(self, title: str, reason: str) -> None:
        """Leave, and say why on arriving."""
        self._next, self.note = self.back, (title, sentence(reason))

    def _enter(self) -> None:
        assert self._next
        self.place, self._next, note = self._next, None, self.note
        self.back = routes.place(routes.HOME)
        (module, function, shared, keeps_rules), arguments = self.place
        subject = arguments[0] if keeps_rules and arguments else ""
        table = subject if isinstance(subject, Table) else None
        spared = tuple(shared) + (catalog.rules_module(table.name if table else subject),)
        if self.cable:
            spared += routes.LOBBY_CODE if self.cable.in_lobby else routes.CABLE_CODE
        # CircuitPython 9 takes the canvas's pixels for pointers, which could keep old code loaded.
        self.screen.clear()
        memory.unload(spared)
        self.store.keep(table if table and not table.ending else None)
        for path in shared:
            memory.load_to_keep(path)
        getattr(memory.load(module), function)(self, *arguments)
        if note:
            self.note = None
            self.ask(*note)

    def reload(self, place: Place, progress: int) -> None:
        """Memory has run out: keep everything, start afresh, and go on at `place`.

        `progress` tells how far the work there had come.
        """
        self.store.set(_RETURN_TO, json.dumps([place, progress]))
        if not self.store.flush():
            from pencil.runtime.saving import carry

            carry(self)
        self.hardware.disk.before_exit()
        memory.reload()

    def take_up(self, otherwise: Place) -> None:
        """At the start: apply the settings, and go to where a reload was to lead, if anywhere."""
        self.apply_settings()
        self._next = otherwise
        if text := self.store.get(_RETURN_TO):
            self._next, _ = self.reloaded_for = json.loads(text)
            self.store.set(_RETURN_TO, "")

    # What scenes call.

    def replacing(self, game: str, yes: str, then: Callable[[], None]) -> None:
        """Do `then`, asking first if that will cost the game's unfinished match."""
        if game in self.store.unfinished():
            text = "Your unfinished match of this game will be thrown away."
            self.ask("New match?", text, yes, then)
        else:
            then()

    def plug_in(self) -> Cable:
        """Start the link, unless it is running already."""
        self.cable = cable = self.cable or memory.load_to_keep(routes.CABLE_CODE[0]).Cable(self)
        cable.closed_at = -1
        return cable

    def apply_settings(self) -> None:
        self.power.apply_settings()
        self.pace = setting(self.store, "animation")

    def wake(self) -> None:
        self.power.used_at = self.now
        self.power.enter(AWAKE)

    def save_all(self) -> bool:
        """Returns whether that worked."""
        for scene in self.scenes:
            scene.save_work()
        return self.store.flush()

    def save_result_soon(self) -> None:
        """A finished match must not wait long for the restart that would let it be saved."""
        self._restart_at = min(self._restart_at, self.now + _RESTART_AFTER_RESULT_MS)

    # The loop.

    @property
    def busy(self) -> bool:
        """Whether something will happen without a press."""
        return bool(self._next) or self._link_works() or self.stale or self.scenes[-1].busy

    def _link_works(self) -> bool:
        """Whether the link is in the middle of a hash or an audit."""
        return bool(self.cable and self.cable.session and self.cable.session.job)

    def run(self, once: bool = False) -> None:
        """Run for ever, or for one pass and its pause, since a browser cannot wait in a call."""
        while True:
            try:
                if self._next and not self.effects.held:
                    self._close_scenes()
                    memory.overwrite_c_stack()
                self._step()
            except (KeyboardInterrupt, ReloadException):
                raise
            except BaseException as error:  # a game may raise anything, such as SystemExit
                if self.place[0] == routes.CRASH and memory.ran_out(error):
                    self.reload(routes.place(routes.CRASH, None, None), 0)  # to make room to say so
                self.open(routes.CRASH, error, self._next or self.place)
            self._pause()
            if once:
                return

    def _close_scenes(self) -> None:
        while self.scenes:
            self.scenes.pop().save_work()

    def _pause(self) -> None:
        if (
            self._next
            or self._link_works()
            or (self.scenes[-1].busy and not self.scenes[-1].resting)
        ):
            self._may_need_collection = True
            time.sleep(0)
            return
        if self.effects.playing:
            time.sleep(_SHORT_PAUSE)
            return
        if self._may_need_collection:
            self._may_need_collection = False
            memory.collect_if_due()
        if self.power.state == ASLEEP and not self.cable:  # other badges' messages pass through
            pause, looks = _ASLEEP_PAUSE, 3
        elif self.now - self.power.used_at < _SOON_MS or self.scenes[-1].busy:
            pause, looks = _SHORT_PAUSE, 4
        else:
            pause, looks = _LONG_PAUSE, 3
        for _ in range(looks):
            time.sleep(pause)
            if self.hardware.buttons.waiting() or (self.cable and self.cable.waiting()):
                return

    def _step(self) -> None:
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
            self._enter()
        elif button >= 0:
            self._press(button)
        else:
            self._tick(self.now)
        self._show()
        self.store.flush_if_late(self.now)
        if effects.playing:
            effects.tick(self.hardware.now())

    def _press(self, button: int) -> None:
        if self.power.state == AWAKE:
            self.scenes[-1].press(button)
        else:
            self.hardware.buttons.held = -1  # it only wakes the badge, however long it is held
        self._pressed_at = self.now
        self.wake()

    def _show(self) -> None:
        if not (self.scenes or self._next):
            self.leave()
        if self._next:
            if self.scenes:
                self.hold_on()
        elif not self.stale:
            self.screen.show()
        elif (scene := self.scenes[-1]).ready:
            self.stale, self._may_need_collection = False, True
            self.screen.clear()
            scene.draw()
            self.screen.show()
            if scene.must_be_seen:
                scene.must_be_seen = False
                self.hardware.buttons.forget()

    def _tick(self, now: int) -> None:
        if self.cable:
            self.cable.tick(now)
        self.scenes[-1].tick()
        if self._next or self.stale:
            return
        self._save(now)
        if now - self._gauged_at > _GAUGE_EVERY_MS and not self.effects.playing:
            self._gauged_at = now
            self._spare_the_battery()

    def _save(self, now: int) -> None:
        """Do a step of saving, and deal with whatever is in its way."""
        store, disk = self.store, self.hardware.disk
        store.tick(now, self._pressed_at)
        trouble = store.trouble
        self.screen.mark = UNSAVED if trouble else ""
        restart_would_help = trouble == LENT and not disk.restarted
        if not (restart_would_help and self._pressed_at):
            self._restart_at = now + _RESTART_AFTER_MS
        restart_due = now >= self._restart_at
        carried = disk.carrying and trouble != LENT
        if disk.replaced or disk.new_code or carried or store.unsaid or restart_due:
            from pencil.runtime.saving import attend

            attend(self)
        elif trouble != self.known_trouble and not restart_would_help:
            self.known_trouble = trouble
            if trouble:
                text = f"{trouble}\nYou can still play. {UNSAVED} shows while this lasts."
                self.ask("Not saving", text)

    def _spare_the_battery(self) -> None:
        power, before = self.power, self.hardware.charge
        self.hardware.gauge()
        if self.hardware.charge != before and self.scenes[-1].shows_battery:
            self.redraw()
        if power.needs_warning():
            from pencil.runtime.low_battery import warn

            warn(self, self.save_all())
        elif (state := power.state_due(self.now)) > power.state:
            if state == ASLEEP:
                self.save_all()
            power.enter(state)
