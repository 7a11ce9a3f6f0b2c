"""Estimates how long the bots think on the badge, by counting the lines of Python that they run."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pencil.core.table import Table

# The built-in bots run 40 to 200, and the slowest lines are those that work on long integers.
LINES_PER_MS = 150


@dataclass
class Thinking:
    """In milliseconds."""

    moves: list[float] = field(default_factory=list)  # each move of a hard bot
    longest_slice: float = 0


def slices_ms(work: Iterator[Any], results: list[Any]) -> Iterator[float]:
    """Run a generator, and yield the cost of each slice. What it returns is added to `results`."""
    lines = 0

    def count(*event: object) -> Any:
        nonlocal lines
        lines += 1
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
