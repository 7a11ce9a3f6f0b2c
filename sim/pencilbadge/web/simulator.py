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
from pencilbadge.machine.cable import Cable, ring
from pencilbadge.web.badge_view import BadgeView
from pencilbadge.web.reloading import Reloader

_TICK_SECONDS = 0.005
_LONGEST_STEP_MS = 100  # after a pause of the computer's, the badges do not hurry to catch up
_PATIENCE_SECONDS = 15
_MOST_EVENTS = 2000
_TOUCHED = ".touched"  # hidden, like what computers write unasked


class Simulator:
    """`run` belongs to one thread; the other methods are for the server's."""

    def __init__(self, world: World, serial: str | None = None) -> None:
        self._world = world
        self._lock = threading.Lock()
        self._stopped = False
        self._events: deque[list[object]] = deque(maxlen=_MOST_EVENTS)
        self._told = 0  # events ever
        self._held_at: dict[tuple[int, str], float] = {}
        self._views = [BadgeView(badge, n, self._tell) for n, badge in enumerate(world.badges)]
        self._reloader = Reloader(world)
        self._noise = 0.0
        self._ring = set(range(len(world.badges)))  # the badges that the cables join
        self._cables: dict[int, tuple[str, Cable | Bridge]] = {}  # by the badge that each leaves
        self._bridge = Bridge(world.badges[0].usb, serial) if serial is not None else None
        if self._bridge:
            self._cables[0] = self._bridge.name, self._bridge
            self._bridge.sent_taps.append(self._tap("1 → USB"))
            self._bridge.heard_taps.append(self._tap("USB → 1"))
        if len(self._ring) > 1:
            self._join_ring()
        world.clock.patience = _PATIENCE_SECONDS

    def _join_ring(self) -> None:
        """Take all the cables out, and join the badges of the ring with new ones."""
        for _, old in self._cables.values():
            old.pull()
        members = sorted(self._ring)
        cables = ring([self._world.badges[n].uart for n in members], self._world.seed)
        labels = [f"{a + 1} → {b + 1}" for a, b in itertools.pairwise([*members, members[0]])]
        for label, wire in zip(labels, (w for c in cables for w in c.wires), strict=True):
            wire.noise = self._noise
            wire.taps.append(self._tap(label))
        if len(cables) == 1:  # two badges share one
            labels = [labels[0].replace("→", "⇄")]
        self._cables = {members[i]: (labels[i], cable) for i, cable in enumerate(cables)}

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
                for view in self._views:
                    view.report()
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
                    for _, cable in self._cables.values():
                        if isinstance(cable, Cable):
                            cable.noise = share
                case [str(verb), int(n), value] if 0 <= n < len(self._views):
                    self._act_on_badge(verb, n, value)
                case _:
                    raise ValueError(f"there is no action {action!r:.80}")

    def _act_on_badge(self, verb: str, n: int, value: object) -> None:
        view, badge, now = self._views[n], self._world.badges[n], self._world.now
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
            case "touch", list(event):
                if finger := view.finger:
                    finger.tell(event)
            case "power", bool(on):
                (badge.power_on if on else badge.power_off)()
            case "reset", _:
                badge.reset()
            case "computer", bool(plugged):
                (badge.computer.plug if plugged else badge.computer.pull)()
            case "cable", bool(plugged) if n in self._cables:
                _, cable = self._cables[n]
                (cable.plug if plugged else cable.pull)()
            case "ring", bool(inside) if self._place_in_ring(n) != "needed":
                (self._ring.add if inside else self._ring.discard)(n)
                self._join_ring()
            case "eject", _:
                badge.computer.eject()
            case "write", _:
                if badge.computer.writable:
                    badge.computer.write(_TOUCHED, b"")
            case "record", bool(on):
                view.record(on)
            case _:
                raise ValueError(f"a badge cannot {verb:.20} {value!r:.40}")

    def _place_in_ring(self, n: int) -> str:
        """A badge is needed if the ring would have fewer than two without it."""
        if n not in self._ring:
            return "outside"
        return "inside" if len(self._ring) > 2 else "needed"

    def _badge_state(self, n: int) -> dict[str, Any]:
        state = self._views[n].state() | {"ring": self._place_in_ring(n), "cable": False}
        if n in self._cables:
            label, cable = self._cables[n]
            state["cable"] = {"label": label, "plugged": cable.plugged}
        return state

    def picture(self, n: int, kind: str) -> bytes | None:
        if n >= len(self._views):
            return None
        if kind == "gif":
            return self._views[n].gif()
        with self._lock:
            return self._views[n].screenshot()

    def follow(self) -> Generator[dict[str, Any], None, None]:
        """For one page: at each step, what has changed since the last. The first has it all."""
        known: list[dict[str, Any]] = [{} for _ in range(len(self._views) + 1)]
        heard = 0
        try:
            while not self._stopped:
                with self._lock:
                    states: list[dict[str, Any]] = [{"noise": self._noise}]
                    states += map(self._badge_state, range(len(self._views)))
                    events = [*itertools.islice(reversed(self._events), self._told - heard)][::-1]
                    heard = self._told
                shared, *badges = (
                    {key: value for key, value in state.items() if old.get(key) != value}
                    for state, old in zip(states, known, strict=True)
                )
                known = states
                changed = shared or any(badges) or events
                yield {**shared, "badges": badges, "events": events} if changed else {}
        finally:
            # A page that is closed with a key down never says that it came up.
            with self._lock:
                for badge, name in itertools.product(self._world.badges, BUTTONS):
                    badge.release(name)
