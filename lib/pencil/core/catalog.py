"""Finds a game's modules by name, importing them only when they are wanted."""

from __future__ import annotations

import sys

from games import GAMES
from pencil.core.game import Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.game import Game

dropped_in: list[tuple[str, str]] = []  # the owner's games: each one's folder, and title or ""
left_out: list[str] = []  # built-in games for which the drive had no room
last = ""  # the game whose code was last asked for
with_rules: tuple[str, ...] = ()  # the modules that came in with the rules last imported


def names() -> list[str]:
    return [name for name, _ in GAMES + tuple(dropped_in) if name not in left_out]


def title(name: str) -> str:
    for each, known in GAMES + tuple(dropped_in):
        if each == name and known:
            return known
    return name[:1].upper() + name[1:].replace("_", " ")


def load(path: str) -> Any:
    """Import the module at a dotted path."""
    if path not in sys.modules:
        __import__(path)
    return sys.modules[path]


def part(name: str, module: str) -> Any:
    """One module of a game, such as its "rules"."""
    global last
    if name not in names():
        raise Refused(f"there is no game called {name[:20]}; the games are {', '.join(names())}")
    last = name
    return load(f"games.{name}.{module}")


def optional(name: str, module: str) -> Any:
    """A module that a game may well lack, or None."""
    try:
        return part(name, module)
    except ImportError as error:
        if not str(error).rstrip("'").endswith(f"{name}.{module}"):
            raise
        return None


def bot(name: str) -> Any:
    return optional(name, "bot") or load("pencil.core.search")


def rules(name: str) -> type[Game]:
    global with_rules
    before = None if f"games.{name}.rules" in sys.modules else list(sys.modules)
    found: type[Game] = part(name, "rules").Rules
    if before:
        new = [module for module in sys.modules if module not in before]
        with_rules = tuple(new + ["games." + name])
    return found


def as_of_old(name: str, options: dict[str, str]) -> dict[str, str]:
    """Adds to `options` those that it is too old to have."""
    for option in rules(name).OPTIONS:
        if option.formerly and option.key not in options:
            options[option.key] = option.formerly
    return options
