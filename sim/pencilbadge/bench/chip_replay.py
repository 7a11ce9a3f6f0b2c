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
from pencilbadge.chip import debugger
from pencilbadge.chip.board import Board
from pencilbadge.chip.board_group import BoardGroup
from pencilbadge.chip.drive import installed
from pencilbadge.chip.firmware import Firmware

_LOOK_MS = 4  # between comparisons of the screen
_CALM_MS = 20  # a board is at rest once it has done no work for this long
_SPARE_SLEEP_MS = 3000  # give up on a screen after this much more sleep than the simulator's
_LONGEST_SILENCE_MS, _LONGEST_MS = 15_000, 90_000
_THOUGHT_MS = 3000  # more for each move of a bot, since bots may play out a whole race on one press
_IDLE_MS = 1000


@dataclass
class TimedStep:
    """A step as it went on the chip. Times are in ms, from the scan that saw the press."""

    step: Step
    same: bool  # every screen came to be the simulator's
    first_ms: float | None  # until a pixel changed, if one did
    still_ms: float | None  # until the last one did
    longest_wait: float  # the longest wait for a change
    awake: float  # until it was at rest, on the badge that was pressed
    asleep: float
    sweeps: list[float]  # until each drawing of the whole screen
    # The rest needs an .elf.
    free: int | None = None  # the least on any badge, after a collection
    collections: int | None = None
    failed_allocations: int = 0  # on all badges, whether or not the firmware went on
    profile: Counter[str] = field(default_factory=Counter)


class ChipReplay:
    def __init__(self, firmware: Firmware, weigh_all: bool = False) -> None:
        """A cursor's step is not followed by weighing the heap, unless `weigh_all` is set."""
        self.group = BoardGroup([])
        self.on_look: list[Callable[[], object]] = []
        self._firmware, self._weigh_all = firmware, weigh_all
        self._debuggers: list[debugger.Debugger] = []

    @property
    def console(self) -> str:
        return "".join(each.console for each in self._debuggers)

    # The first board, as a `GifRecorder` wants it.

    @property
    def now(self) -> float:
        return self.group.now

    @property
    def frame_key(self) -> int:
        return len(self.group.boards[0].display.drawn_at)

    def frame(self) -> Image.Image:
        return self.group.boards[0].display.picture()

    def play(self, recording: Recording) -> Iterator[TimedStep]:
        entropy = iter(recording.entropy)
        for step in recording.steps:
            if step.key == SWITCH_ON:
                self._make_boards(step.drives, next(entropy))
            yield self._take(step)

    def _make_boards(self, drives: list[dict[str, bytes]], entropy: list[bytearray]) -> None:
        boards = [Board(self._firmware, installed(files)) for files in drives]
        for board, data in zip(boards, entropy, strict=True):
            board.entropy.extend(data)
        self._debuggers = [
            debugger.Debugger(board) for board in boards if debugger.has_symbols(board)
        ]
        self.group = BoardGroup(boards)
        self.group.join(len(boards) > 1)

    def _begin(self, step: Step) -> float:
        group = self.group
        if step.key == SWITCH_ON:
            return group.switch_on()
        if step.key in (PULL, PLUG):
            group.join(step.key == PLUG)
        elif step.key == REST:
            group.run(SAVED_MS)
        elif step.key != WAIT:
            return group.press(group.boards[step.who], step.key)
        return group.now

    def _take(self, step: Step) -> TimedStep:
        began, board = self._begin(step), self.group.boards[step.who]
        attached = self._debuggers[step.who] if self._debuggers else None
        now, slept, collections = (
            board.clock.now,
            board.clock.slept,
            attached.collections if attached else 0,
        )
        board.profile.clear()
        if step.key == REST:
            self.group.run(_IDLE_MS)
        drawn = self._settle(step)
        changes = board.display.drawn_at
        changes = changes[bisect.bisect(changes, began) : drawn[step.who] if drawn else None]
        asleep = board.clock.slept - slept
        timed = TimedStep(
            step,
            drawn is not None,
            changes[0] - began if changes else None,
            changes[-1] - began if changes else None,
            max((b - a for a, b in itertools.pairwise([began, *changes])), default=0),
            board.clock.now - now - asleep,
            asleep,
            [at - began for at in board.display.swept_at if at > began],
        )
        if attached:
            timed.profile, timed.collections = (
                attached.take_profile(),
                attached.collections - collections,
            )
            timed.failed_allocations = sum(each.take_failures() for each in self._debuggers)
            if timed.same and (self._weigh_all or step.kind != CURSOR):
                timed.free = min(each.free() for each in self._debuggers)
        return timed

    def _settle(self, step: Step) -> list[int] | None:
        """Run until every board is at rest on the simulator's screen, or plainly never will be.

        Returns how many changes each glass had had when it came to that screen.
        """
        group, boards = self.group, self.group.boards
        began, slept = group.now, [board.clock.slept for board in boards]
        compared = [-1] * len(boards)
        reached: dict[int, tuple[int, float]] = {}
        changed_at, latest = began, began + _LONGEST_MS + _THOUGHT_MS * step.thoughts
        while group.now - step.duration_ms < min(latest, changed_at + _LONGEST_SILENCE_MS):
            group.run(_LOOK_MS)
            for look in self.on_look:
                look()
            for who, board in enumerate(boards):
                if compared[who] != (changes := len(board.display.drawn_at)):
                    compared[who], changed_at = changes, group.now
                    if step.shown[who].matches(board.display.picture()):
                        reached.setdefault(who, (changes, group.now))
                    else:
                        reached.pop(who, None)
            if len(reached) == len(boards):
                # The firmware ignores A for a moment after a turn comes round.
                ready = max(at for _, at in reached.values()) + step.busy_after_ms + _LOOK_MS
                if group.now >= max(ready, *(board.worked_at + _CALM_MS for board in boards)):
                    return [reached[who][0] for who in range(len(boards))]
            elif all(
                board.clock.slept - before > _SPARE_SLEEP_MS + step.duration_ms
                for board, before in zip(boards, slept, strict=True)
            ):
                break
        return None
