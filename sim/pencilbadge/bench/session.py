"""Records play on the simulator step by step, to be replayed on the chip or on MicroPython."""

import random
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from PIL import Image

from pencil.store.slots import FILE
from pencilbadge.kit import folders
from pencilbadge.machine import Badge, World
from pencilbadge.machine.bitmap import Box
from pencilbadge.playing.player import Player, Stuck
from pencilbadge.release import build

Watch = Callable[[Player], None] | None  # called after every press

# The kinds of step that have a budget, and the rest.
BOOT, CURSOR, SCREEN, OPENING, MOVE, UNTIMED = "boot", "cursor", "screen", "open", "move", ""
COACHING = "coach"  # a press after which the coach thinks, with the buttons live
# What a step does, if it is not a press.
SWITCH_ON, WAIT, REST, PULL, PLUG = "(on)", "(wait)", "(rest)", "(pull)", "(plug)"

SAVED_MS = 2000  # by when the last change is on the drive
DIRECTIONS = ("up", "down", "left", "right")
_PAGED = ("lesson", "review", "scores", "practicescores")  # where a direction turns a whole page
_SCROLLING = ("play", "roadeditor")  # where it may scroll a board
_HALF_THE_SCREEN = 160 * 128 // 2
_CABLE_MS = 40  # the cable counts as quiet once no screen has changed for this long
# How long to wait for a key's effects on the other badge. Offers are sent five times a second,
# and some headings are redrawn only once a second.
_NEWS_MS = {"a": 1100, WAIT: 1100, PLUG: 1100, "start": 250, "b": 250}
_MEASURED = re.compile(r"\d:\d\d|^\d+ (ms|KB)$")
_MARGIN = 16  # pixels by which a time or a size may be wider on the chip


@dataclass(frozen=True)
class ExpectedScreen:
    """A screen, and the places on it that tell the time or the free heap, and so must differ."""

    pixels: bytes
    ignored: tuple[Box, ...]

    @staticmethod
    def _blanked(picture: Image.Image, boxes: tuple[Box, ...]) -> bytes:
        for box in boxes:
            picture.paste(0, box)
        return picture.tobytes()

    @classmethod
    def on(cls, badge: Badge) -> "ExpectedScreen":
        boxes = tuple(
            (each.left - _MARGIN, each.top, each.right + _MARGIN, each.bottom)
            for each in badge.probe.writings
            if _MEASURED.search(each.text)
        )
        return cls(zlib.compress(cls._blanked(badge.frame(), boxes), 1), boxes)

    def matches(self, picture: Image.Image) -> bool:
        return self._blanked(picture.copy(), self.ignored) == zlib.decompress(self.pixels)

    def picture(self) -> Image.Image:
        return Image.frombytes("RGB", (160, 128), zlib.decompress(self.pixels))


@dataclass
class Step:
    who: int  # the badge
    key: str
    screen: str  # on which it was pressed
    leads_to: str
    kind: str
    thoughts: int  # hints, and bots' moves and secrets, on any badge
    shown: list[ExpectedScreen]  # on each badge, once it had settled
    duration_ms: float  # simulated ms, which pass only while the firmware waits
    busy_after_ms: float  # for how long it was busy after its screen's last change
    counts: Counter[str]  # of what costs time, on this badge
    drives: list[dict[str, bytes]]  # for SWITCH_ON: the owner's files and the saves
    # Of the first badge. Times are in microseconds since it was switched on.
    uptime: int = 0  # at the end of the step
    received: list[tuple[int, bytes]] = field(default_factory=list)  # from the cable, and when


@dataclass
class Recording:
    steps: list[Step] = field(default_factory=list)
    entropy: list[list[bytearray]] = field(default_factory=list)  # by SWITCH_ON, then by badge
    modules: set[str] = field(default_factory=set)
    depth: int = 0  # of Python calls, at their deepest
    deepest_stack: list[str] = field(default_factory=list)
    match_ends: list[int] = field(default_factory=list)  # of a soak: how many steps by then


class _Entropy(random.Random):
    """Goes on from another generator, and keeps what `os.urandom` takes."""

    def __init__(self, source: random.Random) -> None:
        super().__init__()
        self.setstate(source.getstate())
        self.taken = bytearray()

    def randbytes(self, n: int) -> bytes:
        self.taken += (data := super().randbytes(n))
        return data


class _WorkCounter:
    """Counts what one badge does."""

    def __init__(self, badge: Badge, modules: set[str]) -> None:
        self.badge, self.changed_at, self.busy_after_ms, self._idle_at = badge, 0.0, 0.0, 0.0
        self.entropy = badge.entropy = _Entropy(badge.entropy)
        self._modules, self._counts, self._frame = modules, Counter[str](), badge.frame_key
        badge.on_import.append(self._imported)
        badge.on_sleep.append(self._look)

    def counts(self) -> Counter[str]:
        badge = self.badge
        return self._counts + Counter(pixels=badge.walked, collections=badge.collections)

    def activity(self) -> object:
        app = self.badge.probe.app
        return app and app.place

    def _look(self) -> None:
        if self._frame != self.badge.frame_key:
            self._frame, self.changed_at = self.badge.frame_key, self.badge.now
            self._idle_at, self.busy_after_ms = self.changed_at, 0
        if self.badge.probe.idle:
            self._idle_at = self.badge.now
        self.busy_after_ms = max(self.busy_after_ms, self.badge.now - self._idle_at)

    def _imported(self, name: str, module: ModuleType) -> None:
        self._modules.add(name)
        self._counts["imports"] += 1
        if name == "pencil.core.table":
            for method in ("think", "advise"):
                setattr(module.Table, method, self._counting(getattr(module.Table, method)))

    def _counting(self, think: Callable[..., Iterator[None]]) -> Callable[..., Iterator[None]]:
        def finish(thought: Any) -> Any:
            before = self._counts["thoughts"]
            result = yield from thought
            self._counts["thoughts"] = before + 1  # `advise` may have called `think`
            return result

        return lambda *given: finish(think(*given))


class RecordingPlayer(Player):
    """A player whose every press is a step of the session."""

    def __init__(self, session: "Session", who: int, watch: Watch) -> None:
        self._session, self._who = session, who
        super().__init__(session.world.badges[who], watch)

    def press(self, keys: str) -> None:
        for key in keys.split():
            with self._session.step(key, self._who):
                super().press(key)

    def choose_until(self, row: str, done: Callable[[], object]) -> None:
        """For a choice whose effect comes by the cable, or by a lapse of time."""
        self.point(row)
        with self._session.step("a", self._who):
            super().press("a")
            self._session.advance(done)


class Session:
    """Give it a world whose badges have not yet run. Two or more are joined by cables."""

    def __init__(
        self,
        world: World,
        owner_files: Mapping[str, bytes],
        watch: Watch = None,
        depth: bool = True,
    ) -> None:
        self.world, self.recording = world, Recording()
        self._owner_files, self._recording_on = owner_files, True
        self._counters = [_WorkCounter(badge, self.recording.modules) for badge in world.badges]
        self._received: list[tuple[int, bytes]] = []
        first = world.badges[0]
        first.on_read.append(lambda data: self._received.append((first.uptime, data)))
        self._cables = world.ring() if world.badges[1:] else []
        build.write(owner_files, world.badges[0].drive.folder)
        world.badges[0].deepest = 0 if depth else None
        with self._switching_on():
            self.players = [
                RecordingPlayer(self, who, None if who else watch)
                for who in range(len(world.badges))
            ]

    @contextmanager
    def step(self, key: str, who: int = 0) -> Iterator[None]:
        world, counter = self.world, self._counters[who]
        probe = counter.badge.probe
        began, screen, scene, activity = world.now, probe.screen, probe.scene, counter.activity()
        under_way = bool(probe.table and probe.table.match.opened)
        before = [each.counts() for each in self._counters]
        drives = self._drives() if key == SWITCH_ON else []
        self._received = []
        for each in self._counters:
            each.busy_after_ms = 0
        yield
        if self._cables:
            world.advance(_NEWS_MS.get(key, 0) * self._recording_on)
            self._let_the_cable_settle()
        self.recording.depth = world.badges[0].deepest or 0
        self.recording.deepest_stack = world.badges[0].deepest_stack
        if not self._recording_on:
            return
        counts = [each.counts() - old for each, old in zip(self._counters, before, strict=True)]
        thoughts, probe = sum(each["thoughts"] for each in counts), counter.badge.probe
        made = screen in ("puzzlemenu", "numberpad") and probe.screen == "solving"
        flying = screen in ("check", "warmup") and probe.screen == "result"  # practice's rocket
        if key.startswith("(") or "selftest" in (screen, probe.screen) or made or flying:
            kind = BOOT if key == SWITCH_ON else UNTIMED
        elif probe.screen in ("report", "why"):
            kind = COACHING
        elif key in DIRECTIONS and scene is probe.scene and screen not in _PAGED:
            scrolled = screen in _SCROLLING and counts[who]["pixels"] > _HALF_THE_SCREEN
            kind = SCREEN if scrolled else CURSOR
        elif activity is not counter.activity() and not (thoughts and under_way):
            kind = OPENING
        elif thoughts:
            kind = MOVE
        else:
            kind = SCREEN
        step = Step(
            who,
            key,
            screen,
            probe.screen,
            kind,
            thoughts,
            [ExpectedScreen.on(badge) for badge in world.badges],
            world.now - began,
            max(each.busy_after_ms for each in self._counters),
            counts[who],
            drives,
            world.badges[0].uptime,
            self._received,
        )
        self.recording.steps.append(step)

    def wait(self, done: Callable[[], object], key: str = WAIT) -> None:
        """With PULL or PLUG, that is first done to the cable."""
        if key == WAIT and done():
            return
        with self.step(key):
            for cable in self._cables if key != WAIT else ():
                cable.pull() if key == PULL else cable.plug()
            self.advance(done)

    def advance(self, done: Callable[[], object]) -> None:
        badges = self.world.badges
        if not self.world.advance(10_000, lambda: all(each.idle for each in badges) and done()):
            raise Stuck(f"waited in vain: {[player.text for player in self.players]}")

    def repeat_entropy(self) -> None:
        for counter in self._counters:
            counter.entropy.seed(self.world.seed)

    def rest(self) -> None:
        """Leave the badges alone; the chip measures how much of that time it is awake."""
        with self.step(REST):
            self.world.advance(SAVED_MS)

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Play that is not replayed. Afterwards every badge restarts with the saves from it."""
        self._recording_on = False
        yield
        self.world.advance(SAVED_MS)
        for badge in self.world.badges:
            badge.reset()
        self._recording_on = True
        with self._switching_on():
            for badge in self.world.badges:
                badge.settle()

    def forget(self) -> None:
        """Begin the recording at the last SWITCH_ON."""
        del self.recording.steps[:-1], self.recording.entropy[:-1]

    @contextmanager
    def _switching_on(self) -> Iterator[None]:
        for counter in self._counters:
            counter.entropy.taken = bytearray()
        self.recording.entropy.append([counter.entropy.taken for counter in self._counters])
        with self.step(SWITCH_ON):
            yield

    def _drives(self) -> list[dict[str, bytes]]:
        saves: list[Path] = [badge.drive.folder / FILE for badge in self.world.badges]
        drives = [{FILE: save.read_bytes()} if save.exists() else {} for save in saves]
        drives[0] = {**self._owner_files, **drives[0]}
        return [folders.contents() | drive for drive in drives]

    def _let_the_cable_settle(self) -> None:
        world, since = self.world, self.world.now

        def settled() -> bool:
            nonlocal since
            if not all(badge.idle for badge in world.badges):
                since = world.now
            since = max(since, *(counter.changed_at for counter in self._counters))
            return world.now - since >= _CABLE_MS

        if not world.advance(60_000, settled):
            raise Stuck(f"the badges never settled: {[each.probe.text for each in world.badges]}")
