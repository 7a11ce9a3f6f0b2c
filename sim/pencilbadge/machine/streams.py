"""`busio.UART` and `usb_cdc`: the firmware's side of the serial ports."""

import math
from functools import partial
from types import ModuleType

from pencilbadge.machine.cable import Port
from pencilbadge.machine.clock import MS
from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.native import Peripheral, module
from pencilbadge.machine.pins import pin
from pencilbadge.portable.arguments import within

# USB holds the sender back instead of dropping bytes, so the computer's buffers count too.
_USB_ROOM = 4096


class SafeMode(BaseException):
    """CircuitPython restarts, and runs nothing."""


class _Stream(Peripheral):
    timeout: float | None
    _badge: Hardware
    _port: Port

    @property
    def in_waiting(self) -> int:
        self._check()
        return len(self._port.received())

    def _take(self, size: int) -> bytes:
        self._check()
        taken = bytearray()
        patience = math.inf if self.timeout is None else 1000 * self.timeout
        deadline = self._badge.now + patience
        while True:
            buffer, wanted = self._port.received(), size - len(taken)
            if buffer:  # each byte that comes starts the timeout again
                deadline = self._badge.now + patience
            taken += buffer[:wanted]
            del buffer[:wanted]
            if len(taken) == size or self._badge.now >= deadline:
                for listener in self._badge.on_read if taken else ():
                    listener(bytes(taken))
                return bytes(taken)
            self._badge.wait(MS)

    def _take_into(self, buffer: bytearray) -> int:
        data = self._take(len(buffer))
        memoryview(buffer)[: len(data)] = data
        return len(data)

    def write(self, buffer: bytes) -> int:
        """The device returns only when the last byte has left."""
        self._check()
        data = bytes(memoryview(buffer))
        self._port.send(data)
        self._badge.wait(math.ceil(len(data) * self._port.micros_per_byte))
        return len(data)

    def reset_input_buffer(self) -> None:
        self._port.received().clear()


class UART(_Stream):
    def __init__(
        self,
        badge: Hardware,
        tx: object,
        rx: object,
        *,
        baudrate: int = 9600,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        within(baudrate, 1, 3_000_000, "baudrate")
        within(receiver_buffer_size, 1, 65535, "receiver_buffer_size")
        if not 0 <= timeout <= 100:
            raise ValueError("timeout must be 0-100")
        pins, possible = (pin(tx), pin(rx)), badge.model.uarts
        if possible is not None and " ".join(each.name for each in pins) not in possible:
            raise ValueError("Invalid pins")
        super().__init__(badge.pins, *pins)
        self._badge, self._port, self.timeout = badge, badge.uart, timeout
        self._port.open(receiver_buffer_size, baudrate)

    @property
    def baudrate(self) -> int | None:
        return self._port.baudrate

    def read(self, nbytes: int = 1 << 16) -> bytes | None:
        return self._take(nbytes) or (None if nbytes else b"")

    def readinto(self, buffer: bytearray) -> int | None:
        return self._take_into(buffer) or None

    def deinit(self) -> None:
        if self._pins:
            self._port.close()
        super().deinit()


class Serial(_Stream):
    def __init__(self, badge: Hardware) -> None:
        super().__init__(set())
        self._badge, self._port = badge, badge.usb
        self.timeout = self.write_timeout = None
        self._port.open(_USB_ROOM)

    @property
    def connected(self) -> bool:
        return self._port.connected

    def read(self, size: int = 1) -> bytes:
        return self._take(size)

    def readinto(self, buffer: bytearray) -> int:
        return self._take_into(buffer)


def modules(badge: Hardware) -> list[ModuleType]:
    def enable(*, console: bool = True, data: bool = False) -> None:
        if not badge.booting:
            raise RuntimeError("Cannot change USB devices now")
        # Control, the drive and HID take an endpoint each, and MIDI one where there are eight.
        room = badge.model.chip.endpoints
        if 3 + (room >= 8) + 2 * console + 2 * data > room:
            raise SafeMode("USB devices need more endpoints than are available.")
        badge.usb_data = data

    return [
        module("busio", UART=partial(UART, badge)),
        module("usb_cdc", enable=enable, data=Serial(badge) if badge.usb_data else None),
    ]
