"""Each game's trials and paper sheets, which never go onto the badge."""

import importlib
import importlib.util
from typing import Any

from pencil.core import catalog


def desktop_part(game: str, module: str) -> Any:
    """A game's "trials" or "paper": from here, or else from `desktop/` in the game's own folder."""
    if importlib.util.find_spec(f"{__name__}.{game}"):
        return importlib.import_module(f"{__name__}.{game}.{module}")
    try:
        return catalog.part(game, f"desktop.{module}")
    except ModuleNotFoundError as error:
        if module != "trials" or not (error.name or "").endswith((".desktop", ".trials")):
            raise
        return importlib.import_module("pencilbadge.trials").Usual(game)
