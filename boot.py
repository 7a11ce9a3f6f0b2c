"""Runs once at power-on, before USB starts. It leaves the drive with whoever plugs in."""

import storage
import usb_cdc
from microcontroller import nvm

usb_cdc.enable(console=True, data=True)  # a second serial port, for linking to a computer

# A player may hide the drive for one start. This counts down, so reset always brings it back.
if nvm and nvm[0:2] == b"PB" and nvm[2]:
    nvm[2] -= 1
    if nvm[2] == 1:
        storage.disable_usb_drive()
