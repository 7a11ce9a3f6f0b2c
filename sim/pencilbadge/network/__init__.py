"""Linked play over a network, on the desktop: the embedded relay, and a peer's way into a room.

The room itself is in `portable/`. All but `addresses.py` needs the packages of the `network` extra.
"""

import contextlib
from collections.abc import Iterator

from pencilbadge import InputError


@contextlib.contextmanager
def needing_extra(wish: str) -> Iterator[None]:
    """Put this round the import of a module that needs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{wish} needs the extra called network, for {error.name}; "
            'in a clone, run: pip install ".[network]"'
        ) from None
