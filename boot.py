"""Runs at power-on, before USB starts. It lets the badge save while a computer has the drive."""

import os
import sys

import storage
import usb_cdc
from microcontroller import nvm

# A second serial port, for linking to a computer. It takes the last of eight pairs of endpoints,
# and would put a chip that has fewer, such as the ESP32-S3, into safe mode.
if sys.platform in ("MicroChip SAMD51", "RP2040", "RP2350", "nRF52840"):
    usb_cdc.enable(console=True, data=True)

# Both may write, because a save only overwrites blocks inside one file: see pencil.badge.disk.
# This comes before any import from lib, so that a computer can always mend a broken one.
storage.remount("/", False, disable_concurrent_write_protection=True)

# Making or mending that file changes the FAT, which is safe now that no computer has the drive.
restarted_to_save = nvm and nvm[0:4] == b"PB\1\1"
if restarted_to_save or "pencilbadge.sav" not in os.listdir("/"):
    from pencil.badge.restart import prepare_save_file

    prepare_save_file()
