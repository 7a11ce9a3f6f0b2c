"""Joins an emulated badge's USB port to a real serial port."""

import contextlib
import errno
import os
import re
import sys
import time
from collections.abc import Callable

import serial
from adafruit_board_toolkit import circuitpython_serial

from pencilbadge import InputError
from pencilbadge.machine.cable import Port

BAUDRATE = 115_200
_RETRY_SECONDS = 0.25
_BUSY = "another program is using it"
_CAUSES = {errno.ENOENT: "there is no such port", errno.EBUSY: _BUSY}


def data_port(name: str) -> str:
    """`name`, or if that is a badge's console, where byte 3 is Ctrl-C, the same badge's other."""

    def plain(device: str) -> str:
        """Linux has links to a port, macOS two names for it, and Windows a prefix and any case."""
        return os.path.realpath(device.removeprefix("\\\\.\\")).lower().replace("/tty.", "/cu.")

    for console in circuitpython_serial.repl_comports():
        if plain(console.device) == plain(name):
            for port in circuitpython_serial.data_comports():
                if port.serial_number and port.serial_number == console.serial_number:
                    return str(port.device)
            raise InputError(
                f"{name}: this is a badge's console, and it has no data port; "
                "install Pencilbadge, then press its reset button"
            )
    return name


def _cause(error: OSError) -> str:
    # On Windows pyserial keeps the cause only as text, and a busy port is one that is denied.
    if told := re.search(r": (\w*Error)\((\d+), ['\"](.*?)['\"],", str(error)):
        return _BUSY if told[1] == "PermissionError" else _CAUSES.get(int(told[2]), told[3])
    if error.errno:
        return _CAUSES.get(error.errno) or os.strerror(error.errno)
    return "it is not a serial port"


class Bridge:
    """Call `pump` often. A port that goes away is opened again when it comes back."""

    def __init__(self, port: Port, name: str) -> None:
        self.name = data_port(name)
        if self.name != name:
            print(f"{name} is the badge's console; using its {self.name}.", file=sys.stderr)
        self.plugged = True
        self.sent_taps: list[Callable[[bytes], object]] = []
        self.heard_taps: list[Callable[[bytes], object]] = []
        self._port, self._retry_at = port, 0.0
        self._serial = serial.Serial(baudrate=BAUDRATE, timeout=0, write_timeout=0.01)
        self._serial.port = self.name
        try:
            self._serial.open()
        except OSError as error:
            raise InputError(f"{self.name}: cannot be opened: {_cause(error)}") from None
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
                self._reopen()
            data = self._serial.read(4096)
        except OSError:
            self._serial.close()
            return
        if data and self.plugged:
            self._port.expect(data)
            for tap in self.heard_taps:
                tap(data)

    def _reopen(self) -> None:
        """A badge that comes back may have its console where its data port was."""
        if time.monotonic() >= self._retry_at:
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            with contextlib.suppress(InputError):
                self._serial.port = data_port(self.name)
                self._serial.open()

    def close(self) -> None:
        self._serial.close()
