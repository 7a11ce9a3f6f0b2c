"""What the stand-ins for CircuitPython's built-in modules share."""

from types import ModuleType
from typing import Any, Self


def module(name: str, /, **members: object) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(members)
    return made


def whole(value: object, name: str) -> int:
    """The device's check of an integer argument: it takes no float, not even 2.0."""
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")
    return value


def within(value: object, low: int, high: int, name: str) -> int:
    if isinstance(value, int) and low <= value <= high:
        return value
    raise ValueError(f"{name} must be {low}-{high}, not {whole(value, name)}")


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
