"""Runs once at power-on, before USB starts. It leaves the drive with whoever plugs in."""

import sys

import storage
import usb_cdc
from microcontroller import nvm

# A second serial port, for linking to a computer. It takes the last of eight pairs of endpoints,
# and would put a chip that has fewer, such as the ESP32-S3, into safe mode.
if sys.platform in ("MicroChip SAMD51", "RP2040", "RP2350", "nRF52840"):
    usb_cdc.enable(console=True, data=True)

# A player may hide the drive for one start. This counts down, so reset always brings it back.
if nvm and nvm[0:2] == b"PB" and nvm[2]:
    nvm[2] -= 1
    if nvm[2] == 1:
        storage.disable_usb_drive()
