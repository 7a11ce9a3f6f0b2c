"""What the stand-ins for CircuitPython's built-in modules share."""

from types import ModuleType
from typing import Any


def module(name: str, /, **members: object) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(members)
    return made


class Peripheral:
    """Holds pins until `deinit`. `taken` is the badge's set of the names of the pins in use."""

    def __init__(self, taken: set[str], *pins: Any) -> None:
        self._taken, self._pins, self._live = taken, {pin.name for pin in pins}, True
        for name in self._pins & taken:
            raise ValueError(f"{name} in use")
        taken.update(self._pins)

    def _check(self) -> None:
        if not self._live:
            raise ValueError("Object has been deinitialized and can no longer be used.")

    def deinit(self) -> None:
        self._taken.difference_update(self._pins)
        self._pins, self._live = set(), False
