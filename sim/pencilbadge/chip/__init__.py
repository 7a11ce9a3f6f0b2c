"""A PyBadge at the level of its registers, which runs CircuitPython's own firmware, unmodified.

Modelled: the clock and its interrupt, the flash chip, `nvm`, the display, the buttons, the serial
pins and the random generator. USB is unplugged, and sound goes nowhere.

The CPU runs at 120 MHz and takes two cycles for every instruction. That gives 1,650 pystones a
second, where a Metro M4, with the same chip, is reported at 1,522. The display's SPI runs at 24
MHz. The drive is 2 MB of FAT12: an erase takes 45 ms and nothing interrupts it, a page takes 0.6
ms, and reading a block 0.03 ms. The random generator gives the bytes that the simulator's gave.

Time is counted in slices of 0.17 ms. Interrupt handlers, and the part of a slice before a sleep,
cost nothing, so the time awake is low by up to 0.17 ms for each waking. CircuitPython 10 stays
awake for up to the last millisecond of every `time.sleep`, and that is counted.
"""
