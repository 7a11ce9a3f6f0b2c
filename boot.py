"""Runs once at power-on, before USB starts. It leaves the drive with whoever plugs in."""

import usb_cdc

usb_cdc.enable(console=True, data=True)  # a second serial port, for linking to a computer
