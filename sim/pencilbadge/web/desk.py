"""The badges and their cables in real time: what the page may do to them, and is told of them."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

from pencilbadge.files import drives
from pencilbadge.link.wiretap import Wiretap
from pencilbadge.machine import BUTTONS, World
from pencilbadge.machine.badge import TAP_MS
from pencilbadge.machine.bridge import Bridge
from pencilbadge.machine.cable import Cable
from pencilbadge.web.reloading import Reloader
from pencilbadge.web.station import Station

_TICK_SECONDS = 0.005
_LONGEST_STEP_MS = 100  # after a pause of the computer's, the badges do not hurry to catch up
_PATIENCE_SECONDS = 15
_MOST_EVENTS = 2000
_TOUCHED = ".touched"  # hidden, like what computers write unasked


class Desk:
    """`run` belongs to one thread; the other methods are for the server's."""

    def __init__(self, world: World, serial: str | None = None) -> None:
        self._world = world
        self._lock = threading.Lock()
        self._stopped = False
        self._events: deque[list[object]] = deque(maxlen=_MOST_EVENTS)
        self._told = 0  # events ever
        self._held_at: dict[tuple[int, str], float] = {}
        self._stations = [Station(badge, n, self._tell) for n, badge in enumerate(world.badges)]
        self._reloader = Reloader(world)
        self._noise = 0.0
        self._cables: dict[str, Cable | Bridge] = {}  # by label
        self._bridge = Bridge(world.badges[0].usb, serial) if serial is not None else None
        if self._bridge:
            self._cables[self._bridge.name] = self._bridge
            self._bridge.sent_taps.append(self._tap("1 → USB"))
            self._bridge.heard_taps.append(self._tap("USB → 1"))
        if (count := len(world.badges)) > 1:
            cables = world.ring()
            labels = [f"{n + 1} → {(n + 1) % count + 1}" for n in range(count)]
            self._cables.update(zip(labels if count > 2 else ["1 ⇄ 2"], cables, strict=True))
            for label, wire in zip(labels, (w for c in cables for w in c.wires), strict=True):
                wire.taps.append(self._tap(label))
        world.clock.patience = _PATIENCE_SECONDS

    def _tell(self, *event: object) -> None:
        self._events.append([*event])
        self._told += 1

    def _tap(self, label: str) -> Callable[[bytes], None]:
        wiretap = Wiretap()

        def hear(data: bytes) -> None:
            for line in wiretap.feed(data):
                self._tell("frame", label, round(self._world.now), line)

        return hear

    def run(self) -> None:
        """Keep the badges in step with the wall clock, until `stop`."""
        then = time.monotonic()
        while not self._stopped:
            now = time.monotonic()
            with self._lock:
                if self._bridge:
                    self._bridge.pump()
                self._world.advance(min(1000 * (now - then), _LONGEST_STEP_MS))
                if changed := self._reloader.check():
                    self._tell("reloaded", changed)
                for station in self._stations:
                    station.report()
            then = now
            time.sleep(_TICK_SECONDS)

    def stop(self) -> None:
        self._stopped = True

    def close(self) -> None:
        self.stop()
        with self._lock:
            self._world.advance(drives.SAVING_MS)
            if self._bridge:
                self._bridge.close()

    def act(self, action: object) -> None:
        """Do what the page asks, or raise ValueError."""
        with self._lock:
            if self._stopped:
                raise ValueError("the simulator has stopped")
            match action:
                case ["noise", int(share) | float(share)] if 0 <= share <= 1:
                    self._noise = share
                    for cable in self._cables.values():
                        if isinstance(cable, Cable):
                            cable.noise = share
                case ["cable", str(label), bool(plugged)] if label in self._cables:
                    (self._cables[label].plug if plugged else self._cables[label].pull)()
                case [str(verb), int(n), value] if 0 <= n < len(self._stations):
                    self._act_on_badge(verb, n, value)
                case _:
                    raise ValueError(f"there is no action {action!r:.80}")

    def _act_on_badge(self, verb: str, n: int, value: object) -> None:
        station, badge, now = self._stations[n], self._world.badges[n], self._world.now
        match verb, value:
            case "hold", str(name):
                badge.hold(name)
                self._held_at[n, name] = now
            case "release", str(name):
                # A key can go down and up between two ticks, which no stick could. With seven
                # buttons, the key for START stands for a long press.
                self._world.advance(
                    max(0, self._held_at.pop((n, name), 0) + badge.tap_ms(name) - now)
                )
                badge.release(name)
                if badge.model.stick:
                    self._world.advance(TAP_MS)
            case "power", bool(on):
                (badge.power_on if on else badge.power_off)()
            case "reset", _:
                badge.reset()
            case "computer", bool(plugged):
                (badge.computer.plug if plugged else badge.computer.pull)()
            case "eject", _:
                badge.computer.eject()
            case "write", _:
                if badge.computer.writable:
                    badge.computer.write(_TOUCHED, b"")
            case "record", bool(on):
                station.record(on)
            case _:
                raise ValueError(f"a badge cannot {verb:.20} {value!r:.40}")

    def picture(self, n: int, kind: str) -> bytes | None:
        if n >= len(self._stations):
            return None
        if kind == "gif":
            return self._stations[n].gif()
        with self._lock:
            return self._stations[n].screenshot()

    def follow(self) -> Generator[dict[str, Any], None, None]:
        """For one page: at each step, what has changed since the last. The first has it all."""
        known: list[dict[str, Any]] = [{} for _ in range(len(self._stations) + 1)]
        heard = 0
        try:
            while not self._stopped:
                with self._lock:
                    cables = {label: cable.plugged for label, cable in self._cables.items()}
                    views: list[dict[str, Any]] = [{"cables": cables, "noise": self._noise}]
                    views += [station.view() for station in self._stations]
                    events = [*itertools.islice(reversed(self._events), self._told - heard)][::-1]
                    heard = self._told
                desk, *badges = (
                    {key: value for key, value in view.items() if old.get(key) != value}
                    for view, old in zip(views, known, strict=True)
                )
                known = views
                changed = desk or any(badges) or events
                yield {**desk, "badges": badges, "events": events} if changed else {}
        finally:
            # A page that is closed with a key down never says that it came up.
            with self._lock:
                for badge, name in itertools.product(self._world.badges, BUTTONS):
                    badge.release(name)
