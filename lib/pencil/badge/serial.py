"""The link's port: the TX and RX pins, or USB serial while a computer has that open."""

from __future__ import annotations

import time

import board
import busio
import usb_cdc

BAUDRATE = 115_200
_BUFFER = 512  # 44 ms of a busy cable; the chip wants a power of two
_SIP = 128  # bytes read at a time, so that catching up never holds up a button

_uart: busio.UART | None = None  # shared, since the pins can be claimed only once


def _pins() -> busio.UART:
    global _uart
    if _uart is None:
        _uart = busio.UART(
            board.TX, board.RX, baudrate=BAUDRATE, timeout=0, receiver_buffer_size=_BUFFER
        )
    return _uart


def release() -> None:
    global _uart
    if _uart is not None:
        _uart.deinit()
        _uart = None


class Port:
    def __init__(self) -> None:
        self._uart = _pins()
        self._usb = usb_cdc.data  # None until boot.py has run, which takes a reset after installing
        if self._usb is not None:
            # With no time to write, whatever passed the small USB buffer would be cut off.
            self._usb.timeout, self._usb.write_timeout = 0, 0.01
        self._stream: busio.UART | usb_cdc.Serial = self._uart

    def waiting(self) -> bool:
        return self._stream.in_waiting > 0

    def read(self) -> bytes:
        usb = self._usb
        stream = self._stream = usb if usb is not None and usb.connected else self._uart
        waiting = stream.in_waiting
        return (waiting and stream.read(min(waiting, _SIP))) or b""

    def write(self, data: bytes) -> None:
        """What a computer does not take in time is lost, as on a noisy wire."""
        self._stream.write(data)


def loopback() -> bool:
    """Whether TX is wired to this badge's own RX."""
    borrowed, uart = _uart is not None, _pins()
    probe = b"\0pencil\x55\xaa\0"
    uart.reset_input_buffer()
    uart.write(probe)
    time.sleep(0.005)
    heard = uart.read(_SIP) or b""
    if not borrowed:
        release()
    return probe in heard
