"""Finds a game's modules by name, importing them only when they are wanted."""

from __future__ import annotations

from games import GAMES
from pencil.core.game import Refused
from pencil.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.core.game import Game

dropped_in: list[tuple[str, str]] = []  # the owner's games: each one's folder, and title or ""
left_out: list[str] = []  # built-in games for which the drive had no room
last = ""  # the game whose code was last asked for


def names() -> list[str]:
    return [name for name, _ in GAMES + tuple(dropped_in) if name not in left_out]


def title(name: str) -> str:
    for each, known in GAMES + tuple(dropped_in):
        if each == name and known:
            return known
    return name[:1].upper() + name[1:].replace("_", " ")


def _require(name: str) -> None:
    global last
    if name not in names():
        raise Refused(f"there is no game called {name[:20]}; the games are {', '.join(names())}")
    last = name


def part(name: str, module: str) -> Any:
    """One module of a game, such as its "screen"."""
    _require(name)
    return memory.load(f"games.{name}.{module}")


def optional(name: str, module: str) -> Any:
    """A module that a game may well lack, or None."""
    try:
        return part(name, module)
    except ImportError as error:
        if not str(error).rstrip("'").endswith(f"{name}.{module}"):
            raise
        return None


def bot(name: str) -> Any:
    if own := optional(name, "bot"):
        return own
    from pencil.core import search

    return search


def rules_module(name: str) -> str:
    return f"games.{name}.rules"


def rules(name: str) -> type[Game]:
    _require(name)
    found: type[Game] = memory.load_to_keep(rules_module(name)).Rules
    return found
