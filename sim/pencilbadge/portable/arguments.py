"""The checks that CircuitPython's built-in modules make of their arguments."""


def whole(value: object, name: str) -> int:
    """The device's check of an integer argument: it takes no float, not even 2.0."""
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")
    return value


def within(value: object, low: int, high: int, name: str) -> int:
    if isinstance(value, int) and low <= value <= high:
        return value
    raise ValueError(f"{name} must be {low}-{high}, not {whole(value, name)}")
