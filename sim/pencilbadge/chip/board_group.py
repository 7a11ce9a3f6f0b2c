"""Runs several boards on one clock, joins them, switches them on and presses their buttons."""

from collections.abc import Callable

from pencilbadge.chip import fat
from pencilbadge.chip.board import Board
from pencilbadge.chip.cpu import DRIVE, Fault
from pencilbadge.machine import BUTTONS

_TURN_MS = 1  # for which one board of several runs ahead
_PATIENCE_MS = 15_000


class BoardGroup:
    def __init__(self, boards: list[Board]) -> None:
        self.boards = boards

    @property
    def now(self) -> float:
        return min(board.clock.now for board in self.boards)

    def join(self, joined: bool = True) -> None:
        """Wire each board's TX to the next one's RX, or take the wires away."""
        for board, following in zip(self.boards, self.boards[1:] + self.boards[:1], strict=True):
            board.serial.peer = following.serial if joined else None

    def run(self, ms: float) -> None:
        until = self.now + ms
        while (last := min(self.boards, key=lambda board: board.clock.now)).clock.now < until:
            last.run(last.clock.now + _TURN_MS if self.boards[1:] else until)

    def _wait(self, done: Callable[[], object], otherwise: str) -> None:
        limit = self.now + _PATIENCE_MS
        while not done():
            if self.now > limit:
                raise Fault(otherwise)
            self.run(_TURN_MS)

    def switch_on(self) -> float:
        """Run until CircuitPython reads code.py. Returns when the first board did."""
        began: dict[Board, float] = {}

        def watch(board: Board) -> Callable[[], None]:
            address = DRIVE + fat.locate(board.flash.image, "code.py")
            return board.cpu.on_read(address, lambda: began.setdefault(board, board.clock.now))

        removers = [watch(board) for board in self.boards]
        self._wait(lambda: len(began) == len(self.boards), "CircuitPython never started code.py")
        for remove in removers:
            remove()
        return began[self.boards[0]]

    def press(self, board: Board, key: str) -> float:
        """Hold a button for just one scan. Returns the time of that scan."""
        buttons = board.buttons
        self._wait(lambda: not buttons.scanned, "the buttons are no longer being read")
        buttons.held = 1 << BUTTONS.index(key)
        self._wait(lambda: buttons.scanned, "the buttons are not being read")
        buttons.held = 0
        return buttons.seen_at
