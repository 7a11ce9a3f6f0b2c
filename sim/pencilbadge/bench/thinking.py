"""Estimates how long the bots think on the badge, by counting the lines of Python that they run."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pencil.core.table import Table

# These fit the bots that work in small integers. Work on long integers takes up to 3 times as long.
LINES_PER_MS = 210
_LINES_PER_CALL = 7


@dataclass
class Thinking:
    """In milliseconds."""

    moves: list[float] = field(default_factory=list)  # each move of a hard bot
    longest_slice: float = 0


def slices_ms(work: Iterator[Any], results: list[Any]) -> Iterator[float]:
    """Run a generator, and yield the cost of each slice. What it returns is added to `results`."""
    lines = 0

    def count(frame: object, event: str, value: object) -> Any:
        nonlocal lines
        lines += _LINES_PER_CALL if event == "call" else 1
        return count

    while not results:
        lines, tracer = 0, sys.gettrace()
        sys.settrace(count)
        try:
            next(work)
        except StopIteration as stop:
            results.append(stop.value)
        finally:
            sys.settrace(tracer)
        yield lines / LINES_PER_MS


def measure(
    name: str, kinds: Sequence[str], options: dict[str, str], seeds: Iterable[int]
) -> Thinking:
    """Bots of the given levels play one match of a game for each seed."""
    found = Thinking()
    for seed in seeds:
        table = Table.deal(name, list(kinds), [""] * len(kinds), options, seed)
        while seat := table.due():
            chosen: list[str] = []
            slices = list(slices_ms(table.think(seat, kinds[seat - 1]), chosen))
            found.longest_slice = max(found.longest_slice, *slices)
            if table.match.opened and kinds[seat - 1] == "hard":
                found.moves.append(sum(slices))
            table.act(seat, chosen[0])
    return found
