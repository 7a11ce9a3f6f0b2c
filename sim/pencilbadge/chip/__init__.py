"""A PyBadge at the level of its registers, which runs CircuitPython's own firmware, unmodified.

Modelled: the clock and its interrupt, the flash chip, the display, the buttons, the serial pins and
the random generator. USB is unplugged, and sound goes nowhere.
"""
