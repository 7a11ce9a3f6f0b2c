# For mypy: the PyGamer has every pin of the PyBadge's that the firmware uses, and a stick besides.
from board_definitions.pygamer import *  # noqa: F403
