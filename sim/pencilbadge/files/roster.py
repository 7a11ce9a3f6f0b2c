"""Examines a roster, with the badge's own reader.

The web page runs this too, so it keeps to what `portable` may use.
"""

from pathlib import Path

from pencil.core.game import Refused
from pencil.store import roster
from pencilbadge.files.finding import Finding


def examine(path: Path) -> Finding:
    """Its facts are the `names`, as the badge shows them."""
    found, names = Finding("roster"), []
    try:
        names = roster.read(str(path), found.notes)
        found.summary = [f"roster of {len(names)}: {', '.join(names)}"]
    except Refused as refusal:
        found.fault = str(refusal)
    found.facts["names"] = names
    return found
