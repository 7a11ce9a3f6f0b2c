"""The packages that only some commands need. Each extra of `pyproject.toml` is a set of them."""

import contextlib
from collections.abc import Iterator

from pencilbadge import InputError


@contextlib.contextmanager
def needing_extra(extra: str, wish: str) -> Iterator[None]:
    """Put this round the import of a module that needs the extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"{wish} needs the extra called {extra}, for {error.name}; "
            f'install "pencilbadge[{extra}]", or in a clone run: pip install ".[{extra}]"'
        ) from None
