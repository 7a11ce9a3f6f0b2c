"""Matches, seats, grids and chance. No I/O and no display, so plain CPython imports it."""
