"""Finds a game's modules by name, importing them only when they are wanted."""

from __future__ import annotations

import gc
import sys

from games import GAMES
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.game import Game

with_rules: list[str] = []  # the modules that came in with the rules last imported


def names() -> list[str]:
    return [name for name, _ in GAMES]


def title(name: str) -> str:
    return GAMES[names().index(name)][1]


def load(path: str) -> Any:
    """Import the module at a dotted path."""
    if path not in sys.modules:
        gc.collect()  # or the module would be strewn among garbage, and leave only small gaps
        __import__(path)
    return sys.modules[path]


def unload(paths: list[str]) -> None:
    """Forget modules, so that their code can be collected."""
    for path in paths:
        package, _, child = path.rpartition(".")
        if sys.modules.pop(path, None) and hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


def part(name: str, module: str) -> Any:
    """One module of a game, such as its "bot"."""
    if name not in names():
        raise Refused(f"there is no game called {name[:20]}; the games are {', '.join(names())}")
    return load(f"games.{name}.{module}")


def rules(name: str) -> type[Game]:
    before = None if f"games.{name}.rules" in sys.modules else list(sys.modules)
    found: type[Game] = part(name, "rules").Rules
    if before:
        with_rules[:] = [module for module in sys.modules if module not in before]
    return found
