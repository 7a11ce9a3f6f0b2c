"""Joins an emulated badge's USB port to a real serial port."""

import contextlib
from collections.abc import Callable

import serial

from pencilbadge import InputError
from pencilbadge.machine.cable import Port

BAUDRATE = 115_200


class Bridge:
    """Call `pump` often. A port that goes away is opened again when it comes back."""

    def __init__(self, port: Port, name: str) -> None:
        self.name = name
        self.plugged = True
        self.sent_taps: list[Callable[[bytes], object]] = []
        self.heard_taps: list[Callable[[bytes], object]] = []
        self._port = port
        self._serial = serial.Serial(baudrate=BAUDRATE, timeout=0, write_timeout=0.01)
        self._serial.port = name
        try:
            self._serial.open()
        except OSError as error:
            cause = getattr(error.__context__, "strerror", None) or "it is not a serial port"
            raise InputError(f"{name}: cannot be opened: {cause}") from None
        port.cable = self

    def pull(self) -> None:
        self.plugged = False

    def plug(self) -> None:
        self.plugged = True

    def carry(self, data: bytes) -> None:
        # Bytes that the far end will not take are lost, as on a wire; the link sends them again.
        with contextlib.suppress(OSError):
            self._serial.write(data)
        for tap in self.sent_taps:
            tap(data)

    def pump(self) -> None:
        try:
            if not self._serial.is_open:
                self._serial.open()
            data = self._serial.read(4096)
        except OSError:
            self._serial.close()
            return
        if data and self.plugged:
            self._port.expect(data)
            for tap in self.heard_taps:
                tap(data)

    def close(self) -> None:
        self._serial.close()
