"""Desktop code that the web page runs too, on MicroPython.

So it keeps to what both Pythons have: no pathlib or dataclasses, no order in a plain dict, no
`*` in a display, and only the simplest regular expressions.
"""
