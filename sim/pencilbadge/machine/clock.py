"""Simulated time, and the threads that take turns in it.

Each badge's firmware is a `Task`: a thread used as a coroutine. Exactly one thread runs at any
moment, so a run repeats exactly. Code takes no simulated time; only sleeping does.
"""

import ctypes
import threading
import time
from collections.abc import Callable
from operator import attrgetter

MS = 1000  # the clock counts microseconds
_WATCH_SECONDS = 0.25


class ReloadException(BaseException):
    """CircuitPython's built-in exception of this name. The firmware lets it through."""


class Stopped(ReloadException):
    """Unwinds a task that is told to stop."""


class Hung(KeyboardInterrupt):
    """Raised in a task that keeps its turn for too long, as Ctrl-C on the console would be."""


class _Gate:
    """Where a thread waits for its turn."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.lock.acquire()


class Clock:
    def __init__(self) -> None:
        self.now = 0
        self.patience = 60.0  # seconds that a task may run without sleeping
        self.tasks: list[Task] = []
        self._caller = _Gate()
        self._running: _Gate = self._caller
        self._turns = 0
        self._deadline = -1
        self._until: Callable[[], object] | None = None
        self._failure: BaseException | None = None

    def advance(self, micros: int, until: Callable[[], object] | None = None) -> None:
        """Run the tasks for so long, or until `until()` holds between two turns."""
        self._deadline, self._until = self.now + micros, until
        self._lend(self._choose())

    def _choose(self) -> _Gate:
        """Whose turn is next; time moves on to it."""
        self._turns += 1
        try:
            if self._deadline < self.now or (self._until and self._until()):
                return self._caller
        except BaseException as error:
            self._failure = error
            return self._caller
        task = min(self.tasks, key=attrgetter("due"), default=None)
        if task is None or task.due > self._deadline:
            self.now = self._deadline
            return self._caller
        self.now = max(self.now, task.due)
        return task

    def _open(self, gate: _Gate) -> None:
        self._running = gate
        gate.lock.release()

    def _lend(self, gate: _Gate) -> None:
        """Give the turn away, and wait until it comes back."""
        try:
            if gate is not self._caller:
                self._open(gate)
                self._wait()
        except KeyboardInterrupt:
            self._deadline = -1
            self._caller.lock.acquire(timeout=1)
            raise
        finally:
            self._deadline, self._until = -1, None
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    def _wait(self) -> None:
        seen, since = -1, 0.0
        while not self._caller.lock.acquire(timeout=_WATCH_SECONDS):
            # In processor time, so that a task that is only kept waiting is not taken for hung.
            if seen != self._turns:
                seen, since = self._turns, time.process_time()
            elif time.process_time() - since > self.patience and isinstance(self._running, Task):
                thread = ctypes.c_ulong(self._running.thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Hung))
                seen = -1


class Task(_Gate):
    """Runs `work` from the clock's next advance."""

    def __init__(self, clock: Clock, work: Callable[[], None]) -> None:
        super().__init__()
        self.clock = clock
        self.due = clock.now
        self._stopping = False
        self.thread = threading.Thread(target=self._main, args=(work,), daemon=True)
        clock.tasks.append(self)
        self.thread.start()

    def _main(self, work: Callable[[], None]) -> None:
        self.lock.acquire()
        try:
            if not self._stopping:
                work()
        except Stopped:
            pass
        except BaseException as error:
            self.clock._failure, self.clock._deadline = error, -1
        self.clock.tasks.remove(self)
        self.clock._open(self.clock._choose())

    def sleep(self, micros: int) -> None:
        """Called by the task itself."""
        if not self._stopping:
            self.due = self.clock.now + micros
            # A task that is itself the next one due goes on without any switch of threads.
            if (gate := self.clock._choose()) is not self:
                self.clock._open(gate)
                self.lock.acquire()
        if self._stopping:
            raise Stopped

    def stop(self) -> None:
        """Called from outside, between advances."""
        self._stopping = True
        if self in self.clock.tasks and self.clock._running is self.clock._caller:
            self.clock._lend(self)
            self.thread.join()
