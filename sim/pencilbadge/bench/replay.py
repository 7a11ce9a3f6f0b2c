"""Puts the chip through a recording, compares every screen, and times every step."""

import bisect
import itertools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from PIL import Image

from pencilbadge.bench.session import (
    CURSOR,
    PLUG,
    PULL,
    REST,
    SAVED_MS,
    SWITCH_ON,
    WAIT,
    Recording,
    Step,
)
from pencilbadge.chip import inside
from pencilbadge.chip.board import Board
from pencilbadge.chip.desk import Desk, installed
from pencilbadge.chip.firmware import Firmware

_LOOK_MS = 4  # between looks at the glass
_CALM_MS = 20  # since it last worked, after which a board is at rest
_SPARE_SLEEP_MS = 3000  # beyond the simulator's, after which a screen is not going to come
_LONGEST_SILENCE_MS, _LONGEST_MS = 15_000, 90_000
_IDLE_MS = 1000


@dataclass
class Timed:
    """A step as it went on the chip. Times are in ms, from the scan that saw the press."""

    step: Step
    same: bool  # every screen came to be the simulator's
    first: float | None  # until a pixel changed, if one did
    still: float | None  # until the last one did
    silence: float  # the longest wait for a change
    awake: float  # until it was at rest, on the badge that was pressed
    asleep: float
    # The rest needs an .elf.
    free: int | None = None  # the least on any badge, after a collection
    collections: int | None = None
    failed_allocations: int = 0  # on all badges, whether or not the firmware went on
    profile: Counter[str] = field(default_factory=Counter)


class Replay:
    def __init__(self, firmware: Firmware, weigh_all: bool = False) -> None:
        """A cursor's step is not followed by weighing the heap, unless `weigh_all` is set."""
        self.desk = Desk([])
        self.on_look: list[Callable[[], object]] = []
        self._firmware, self._weigh_all = firmware, weigh_all
        self._insides: list[inside.Inside] = []

    @property
    def console(self) -> str:
        return "".join(each.console for each in self._insides)

    # The first board, as a `Film` wants it.

    @property
    def now(self) -> float:
        return self.desk.now

    @property
    def frame_key(self) -> int:
        return len(self.desk.boards[0].display.drawn_at)

    def frame(self) -> Image.Image:
        return self.desk.boards[0].display.picture()

    def play(self, recording: Recording) -> Iterator[Timed]:
        entropy = iter(recording.entropy)
        for step in recording.steps:
            if step.key == SWITCH_ON:
                self._lay_out(step.drives, next(entropy))
            yield self._take(step)

    def _lay_out(self, drives: list[dict[str, bytes]], entropy: list[bytearray]) -> None:
        boards = [Board(self._firmware, installed(files)) for files in drives]
        for board, data in zip(boards, entropy, strict=True):
            board.entropy.extend(data)
        self._insides = [inside.Inside(board) for board in boards if inside.can_see(board)]
        self.desk = Desk(boards)
        self.desk.join(len(boards) > 1)

    def _begin(self, step: Step) -> float:
        desk = self.desk
        if step.key == SWITCH_ON:
            return desk.switch_on()
        if step.key in (PULL, PLUG):
            desk.join(step.key == PLUG)
        elif step.key == REST:
            desk.run(SAVED_MS)
        elif step.key != WAIT:
            return desk.press(desk.boards[step.who], step.key)
        return desk.now

    def _take(self, step: Step) -> Timed:
        began, board = self._begin(step), self.desk.boards[step.who]
        seer = self._insides[step.who] if self._insides else None
        now, slept, collections = (
            board.clock.now,
            board.clock.slept,
            seer.collections if seer else 0,
        )
        board.profile.clear()
        if step.key == REST:
            self.desk.run(_IDLE_MS)
        drawn = self._settle(step)
        changes = board.display.drawn_at
        changes = changes[bisect.bisect(changes, began) : drawn[step.who] if drawn else None]
        asleep = board.clock.slept - slept
        timed = Timed(
            step,
            drawn is not None,
            changes[0] - began if changes else None,
            changes[-1] - began if changes else None,
            max((b - a for a, b in itertools.pairwise([began, *changes])), default=0),
            board.clock.now - now - asleep,
            asleep,
        )
        if seer:
            timed.profile, timed.collections = seer.take_profile(), seer.collections - collections
            timed.failed_allocations = sum(each.take_failures() for each in self._insides)
            if timed.same and (self._weigh_all or step.kind != CURSOR):
                timed.free = min(each.free() for each in self._insides)
        return timed

    def _settle(self, step: Step) -> list[int] | None:
        """Run until every board is at rest on the simulator's screen, or plainly never will be.

        Returns how many changes each glass had had when it came to that screen.
        """
        desk, boards = self.desk, self.desk.boards
        began, slept = desk.now, [board.clock.slept for board in boards]
        compared = [-1] * len(boards)
        reached: dict[int, tuple[int, float]] = {}
        changed_at = began
        while desk.now - step.took < min(began + _LONGEST_MS, changed_at + _LONGEST_SILENCE_MS):
            desk.run(_LOOK_MS)
            for look in self.on_look:
                look()
            for who, board in enumerate(boards):
                if compared[who] != (changes := len(board.display.drawn_at)):
                    compared[who], changed_at = changes, desk.now
                    if step.shown[who].matches(board.display.picture()):
                        reached.setdefault(who, (changes, desk.now))
                    else:
                        reached.pop(who, None)
            if len(reached) == len(boards):
                # The firmware ignores A for a moment after a turn comes round.
                ready = max(at for _, at in reached.values()) + step.lingered + _LOOK_MS
                if desk.now >= max(ready, *(board.worked_at + _CALM_MS for board in boards)):
                    return [reached[who][0] for who in range(len(boards))]
            elif all(
                board.clock.slept - before > _SPARE_SLEEP_MS + step.took
                for board, before in zip(boards, slept, strict=True)
            ):
                break
        return None
