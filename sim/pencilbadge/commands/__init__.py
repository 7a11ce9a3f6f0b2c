"""One module for each command, with `configure(parser)` and `run(arguments)`."""

import argparse
from collections.abc import Callable


def between(low: int, high: int | None = None) -> Callable[[str], int]:
    """An argument type: a whole number from `low` up."""

    def number(text: str) -> int:
        digits = text.isascii() and text.isdigit() and len(text) <= 20
        if not digits or int(text) < low or (high is not None and int(text) > high):
            span = "up" if high is None else f"to {high}"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} {span}")
        return int(text)

    return number


whole_number = between(0)
how_many = between(1)  # of things that there cannot be none of
