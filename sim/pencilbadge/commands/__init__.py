"""One module for each command, with `configure(parser)` and `run(arguments)`."""

import argparse
from collections.abc import Callable
from typing import TextIO


def between(low: int, high: int | None = None) -> Callable[[str], int]:
    """An argument type: a whole number from `low` up."""

    def number(text: str) -> int:
        digits = text.isascii() and text.isdigit() and len(text) <= 20
        if not digits or int(text) < low or (high is not None and int(text) > high):
            span = "up" if high is None else f"to {high}"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} {span}")
        return int(text)

    return number


def key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write {text!r} as KEY=VALUE, such as sea=10x10")
    return key.strip().lower(), value


def say(line: str, stream: TextIO | None = None) -> None:
    """Print a line at once, so that it keeps its place among those on the other stream."""
    print(line, file=stream, flush=True)


whole_number = between(0)
how_many = between(1)  # of things that there cannot be none of
