"""Emulated badges that run the unmodified firmware, and refuse what the device refuses.

with World(seed=1) as world:
    badge = world.add()
    badge.settle()
    badge.press("a")
    badge.frame().save("screen.png")
"""

from pencilbadge.machine.badge import Badge
from pencilbadge.machine.boards import BOARDS, BUTTONS
from pencilbadge.machine.world import World

__all__ = ["BOARDS", "BUTTONS", "Badge", "World"]
