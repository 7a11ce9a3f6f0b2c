"""The computer's Battleships."""

from __future__ import annotations

from games.battleships.fleet import LENGTHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from games.battleships.rules import Rules, Ship
    from pencil.core.rng import Rng
    from pencil.core.table import Slices


def hide(game: Rules, seat: int, level: str, rng: Rng) -> Slices[str]:
    sea = game.sea
    kinds = [kind for kind, count in enumerate(game.counts) for _ in range(count)]
    fleet: list[Ship] = []
    while len(fleet) < len(kinds):
        kind = kinds[len(fleet)]
        for _ in range(100):
            yield
            length, down = LENGTHS[kind], rng.below(2)
            row = rng.below(sea.rows - down * (length - 1))
            column = rng.below(sea.columns - (1 - down) * (length - 1))
            step = sea.columns if down else 1
            squares = bytes(row * sea.columns + column + i * step for i in range(length))
            if not any(game.clash(squares, other) for _, other in fleet):
                fleet.append((kind, squares))
                break
        else:
            fleet = []
    return game.write_secret(fleet)


def move(game: Rules, seat: int, secret: list[Ship], level: str, rng: Rng) -> Slices[str]:
    yield
    marks = game.marks[2 - seat]
    return game.sea.name(rng.choice([square for square, mark in enumerate(marks) if not mark]))
