"""Serial ports, and the cables between them."""

import random
from collections import deque
from collections.abc import Callable
from typing import Protocol

from pencilbadge.machine.clock import Clock

_USB_MICROS_PER_BYTE = 2


class Outlet(Protocol):
    """What a port sends into."""

    plugged: bool

    def carry(self, data: bytes) -> None: ...


class Port:
    """A badge's TX and RX pins, or its USB data channel."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.cable: Outlet | None = None
        self.baudrate: int | None = None  # USB has none
        self.dropped = 0  # bytes that found the buffer full
        self._room = 0
        self._buffer = bytearray()
        self._on_the_way: deque[tuple[float, int]] = deque()  # time of arrival, byte

    def open(self, room: int, baudrate: int | None = None) -> None:
        """A port that is not open hears nothing."""
        self.close()
        self._room, self.baudrate = room, baudrate

    def close(self) -> None:
        self.received().clear()
        self._room = 0

    @property
    def micros_per_byte(self) -> float:
        # A start bit, eight data bits and a stop bit.
        return 10_000_000 / self.baudrate if self.baudrate else _USB_MICROS_PER_BYTE

    @property
    def connected(self) -> bool:
        return self.cable is not None and self.cable.plugged

    def send(self, data: bytes) -> None:
        if self.cable and self.cable.plugged:
            self.cable.carry(data)

    def expect(self, data: bytes, micros_per_byte: float = 0) -> None:
        """Have `data` arrive, byte by byte, after what is already on its way."""
        self.received()
        start = self._on_the_way[-1][0] if self._on_the_way else self.clock.now
        self._on_the_way.extend((start + n * micros_per_byte, b) for n, b in enumerate(data, 1))

    def received(self) -> bytearray:
        """The receive buffer as it is now. A reader takes bytes out of it."""
        while self._on_the_way and self._on_the_way[0][0] <= self.clock.now:
            _, byte = self._on_the_way.popleft()
            if len(self._buffer) < self._room:
                self._buffer.append(byte)
            elif self._room:
                self.dropped += 1
        return self._buffer

    def cut(self) -> None:
        """Lose what has not yet arrived."""
        self.received()
        self._on_the_way.clear()


class Wire:
    """Carries bytes one way. `noise` is the share of them that is corrupted, lost or doubled."""

    def __init__(self, source: Port, target: Port, seed: object = 0) -> None:
        self.source, self.target = source, target
        self.plugged = True
        self.noise = 0.0
        self.taps: list[Callable[[bytes], object]] = []  # each hears the bytes as they arrive
        self._random = random.Random(str(seed))
        source.cable = self

    def pull(self) -> None:
        self.plugged = False
        self.target.cut()

    def plug(self) -> None:
        self.plugged = True

    def carry(self, data: bytes) -> None:
        if self.target.baudrate not in (None, self.source.baudrate):
            data = self._random.randbytes(len(data))
        if self.noise:
            data = b"".join(map(self._disturbed, data))
        self.target.expect(data, self.source.micros_per_byte)
        for tap in self.taps:
            tap(data)

    def _disturbed(self, byte: int) -> bytes:
        if self._random.random() >= self.noise:
            return bytes([byte])
        return bytes(self._random.choice([[byte ^ self._random.randrange(1, 256)], [], [byte] * 2]))


class Cable:
    """Wires that are pulled together."""

    def __init__(self, *wires: Wire) -> None:
        self.wires = wires

    @property
    def plugged(self) -> bool:
        return all(wire.plugged for wire in self.wires)

    @property
    def noise(self) -> float:
        return self.wires[0].noise

    @noise.setter
    def noise(self, share: float) -> None:
        for wire in self.wires:
            wire.noise = share

    def pull(self) -> None:
        for wire in self.wires:
            wire.pull()

    def plug(self) -> None:
        for wire in self.wires:
            wire.plug()

    def tap(self, listener: Callable[[bytes], object]) -> None:
        for wire in self.wires:
            wire.taps.append(listener)


def ring(ports: list[Port], seed: object = 0) -> list[Cable]:
    """Join each port's TX to the next one's RX. Two share one cable; one alone hears itself."""
    pairs = zip(ports, ports[1:] + ports[:1], strict=True)
    wires = [Wire(source, target, (seed, n)) for n, (source, target) in enumerate(pairs)]
    return [Cable(*wires)] if len(wires) == 2 else [Cable(wire) for wire in wires]
