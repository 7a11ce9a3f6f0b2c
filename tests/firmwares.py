"""The releases of CircuitPython that the emulated chip runs. The project can keep none."""

import os
from pathlib import Path

import pytest

VARIABLE = "PENCILBADGE_FIRMWARE"
FILES = [Path(name) for name in os.environ.get(VARIABLE, "").split(os.pathsep) if name]

_ABSENT = pytest.param(None, marks=pytest.mark.skip(reason=f"{VARIABLE} is not set"), id="none")
on_each_firmware = pytest.mark.parametrize(
    "firmware", [pytest.param(file, id=file.name) for file in FILES] or [_ABSENT]
)
