"""The link's port: the TX and RX pins, or USB serial while a computer has that open."""

from __future__ import annotations

import time

import busio
import usb_cdc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

BAUDRATE = 115_200
_BUFFER = 512  # 44 ms of a busy cable; the chip wants a power of two
_READ_SIZE = 128  # bytes read at a time, so that catching up never holds up a button

_uart: busio.UART | None = None  # shared, since the pins can be claimed only once


def _open(pins: tuple[Pin, Pin]) -> busio.UART:
    global _uart
    if _uart is None:
        _uart = busio.UART(
            pins[0], pins[1], baudrate=BAUDRATE, timeout=0, receiver_buffer_size=_BUFFER
        )
    return _uart


def release() -> None:
    global _uart
    if _uart is not None:
        _uart.deinit()
        _uart = None


class Port:
    """A board may have either way, both or neither."""

    def __init__(self, pins: tuple[Pin, Pin] | None) -> None:
        self._uart = _open(pins) if pins else None
        self._usb = usb_cdc.data  # None until boot.py has run, which takes a reset after installing
        if self._usb is not None:
            # With no time to write, whatever passed the small USB buffer would be cut off.
            self._usb.timeout, self._usb.write_timeout = 0, 0.01
        self._stream: busio.UART | usb_cdc.Serial | None = self._uart
        self.usable = bool(pins) or self._usb is not None

    def waiting(self) -> bool:
        return self._stream is not None and self._stream.in_waiting > 0

    def read(self) -> bytes:
        usb = self._usb
        stream = self._stream = usb if usb is not None and usb.connected else self._uart
        if stream is None:
            return b""
        waiting = stream.in_waiting
        return (waiting and stream.read(min(waiting, _READ_SIZE))) or b""

    def write(self, data: bytes) -> None:
        """What a computer does not take in time is lost, as on a noisy wire."""
        if self._stream is not None:
            self._stream.write(data)


def loopback(pins: tuple[Pin, Pin]) -> bool:
    """Whether TX is wired to this badge's own RX."""
    borrowed, uart = _uart is not None, _open(pins)
    probe = b"\0pencil\x55\xaa\0"
    uart.reset_input_buffer()
    uart.write(probe)
    time.sleep(0.005)
    heard = uart.read(_READ_SIZE) or b""
    if not borrowed:
        release()
    return probe in heard
