"""Runs on the VM: bots play one match, with no screen, and every slice of thought is marked."""

from __future__ import annotations

import gc

import host

from pencil.core.table import Table


def play(name: str, kinds: list[str], options: dict[str, str], seed: int) -> None:
    table = Table.deal(name, kinds, [""] * len(kinds), options, seed)
    while seat := table.due():
        thought, text = table.think(seat, kinds[seat - 1]), None
        while text is None:
            gc.collect()  # so that no collection falls inside the slice
            host.call("heap", str(gc.mem_alloc()))
            try:
                next(thought)
            except StopIteration as stop:
                text = stop.value
            host.call("slice", "")
        host.call("move" if table.match.opened else "secret", kinds[seat - 1])
        table.act(seat, text)
    for line in table.match.lines():
        print(line)
