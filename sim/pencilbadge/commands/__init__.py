"""One module for each command, with `configure(parser)` and `run(arguments)`."""

import argparse


def whole_number(text: str) -> int:
    """An argument type: 0 or more."""
    if not (text.isascii() and text.isdigit() and len(text) <= 20):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)
