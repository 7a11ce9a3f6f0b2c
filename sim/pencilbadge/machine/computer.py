"""The computer at the far end of the USB cable, and `storage`, which shares the drive with it.

The SAMD51 cannot tell a pulled cable from a sleeping computer, so pulling it frees nothing: only
an eject or a reset does. Versions 9 and 10 differ in what they let `remount` do meanwhile.

In version 9, `remount` raises from when a computer finds the badge until it ejects. In version 10,
it raises from when a computer mounts the drive for writing until it ejects, and one that works has
the computer mount the drive anew.
"""

import errno
import math
from collections.abc import Callable
from types import ModuleType

from pencilbadge.machine.drive import failure
from pencilbadge.machine.hardware import Hardware
from pencilbadge.machine.native import module


class Computer:
    """It has no thread: each query first applies the connections and mounts that have come due."""

    _connected: bool

    def __init__(self, badge: Hardware, version: int, on_write: Callable[[], None]) -> None:
        self._version, self._on_write = version, on_write
        self._badge, self._drive = badge, badge.drive
        self.plugged = False
        self._greeting_ms = self._mounting_ms = 0.0
        self.forget()

    # What a person does

    def plug(self, greeting_ms: float = 300, mounting_ms: float = 1000) -> None:
        """It takes so long to find the badge, and then so long again to mount the drive."""
        if not self.plugged:
            self.plugged, self._greeting_ms, self._mounting_ms = True, greeting_ms, mounting_ms
            self._greet_at = self._badge.now + greeting_ms

    def eject(self) -> None:
        self._catch_up()
        if self._connected:
            self._ejected, self._locked, self._holding = True, False, False
            self._mounted, self._mount_at = False, math.inf

    def pull(self) -> None:
        """Without ejecting. The badge goes on, on its battery."""
        self._catch_up()
        self.plugged = self._connected = self._mounted = False
        self._greet_at = self._mount_at = math.inf

    def write(self, name: str, data: bytes) -> None:
        """Put a file on the drive, or raise OSError if the computer may not."""
        self._require_writable()
        self._drive.receive(name, data)
        self._on_write()

    def delete(self, name: str) -> None:
        self._require_writable()
        self._drive.lose(name)
        self._on_write()

    def _require_writable(self) -> None:
        if not self.writable:
            raise failure(errno.EROFS if self._mounted else errno.ENODEV)

    # What a person sees

    @property
    def connected(self) -> bool:
        """Whether it has found the badge, which is what `usb_connected` tells."""
        self._catch_up()
        return self._connected

    @property
    def mounted(self) -> bool:
        self._catch_up()
        return self._mounted

    @property
    def writable(self) -> bool:
        return self.mounted and self._holding and self._drive.computer_may_write

    # The badge's side

    @property
    def attached(self) -> bool:
        """Whether it may write back its copy of the FAT. A pulled cable does not end that."""
        self._catch_up()
        return self._locked

    def forget(self) -> None:
        """As after a reset: USB is off until `start`."""
        self._started = self._connected = self._mounted = False
        self._ejected = True
        self._locked = False  # the drive's lock, which outlives a pulled cable
        self._holding = False  # whether this connection took that lock
        self._greet_at = self._mount_at = math.inf

    def start(self) -> None:
        """USB starts after boot.py."""
        self._started = True
        if self.plugged:
            self._greet_at = self._badge.now + self._greeting_ms

    def _catch_up(self) -> None:
        now = self._badge.now
        if self._started and self._greet_at <= now:
            self._connected = True
            self._ejected = self._holding = False
            self._greet_at, self._mount_at = math.inf, self._greet_at + self._mounting_ms
        if self._mount_at <= now:
            self._mounted, self._mount_at = True, math.inf
            if self._drive.computer_may_write and not self._locked:
                self._locked = self._holding = True

    def _remount(
        self,
        mount_path: str,
        readonly: bool = False,
        *,
        disable_concurrent_write_protection: bool = False,
    ) -> None:
        if mount_path != "/":
            raise failure(errno.EINVAL)
        self._catch_up()
        newer = self._version >= 10
        if self._locked if newer else not self._ejected:
            raise RuntimeError("Cannot remount '/' when visible via USB.")
        self._drive.shared = disable_concurrent_write_protection
        self._drive.readonly = readonly and not self._drive.shared
        if newer:  # it tells the computer that a new disk has been put in
            self._ejected = self._mounted = False
            if self._connected:
                self._mount_at = self._badge.now + self._mounting_ms

    def storage(self) -> ModuleType:
        mount = type("VfsFat", (), {"readonly": property(lambda _: self._drive.readonly)})()
        return module("storage", remount=self._remount, getmount=lambda path: mount)
