"""What the stand-ins for CircuitPython's built-in modules share."""

from types import ModuleType
from typing import Any, Self


def module(name: str, /, **members: object) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(members)
    return made


class Peripheral:
    """Holds pins until `deinit`. `taken` is the badge's set of the pins in use."""

    def __init__(self, taken: set[Any], *pins: Any) -> None:
        for pin in pins:
            if pin in taken:
                raise ValueError(f"{pin.name} in use")
        taken.update(pins)
        self._taken, self._pins = taken, pins

    def _check(self) -> None:
        if not self._pins:
            raise ValueError("Object has been deinitialized and can no longer be used.")

    def deinit(self) -> None:
        self._taken.difference_update(self._pins)
        self._pins = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.deinit()
