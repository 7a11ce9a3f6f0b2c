"""What is shown when the board's description is wrong or missing. It needs no button."""

from __future__ import annotations

import time

import board

from pencil.ui.fitted import Fitted
from pencil.ui.scene import capital
from pencil.ui.theme import GREY, RED, TOP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def explain(refusal: Exception) -> NoReturn:
    reason = str(refusal)
    print(reason)
    screen = Fitted(board.DISPLAY)
    place, _, why = reason.partition(": ")
    screen.heading(place, "", RED)
    screen.prose(6, TOP + 8, 148, capital(why) + ".")
    screen.prose(6, 94, 148, "Put the file right on a computer, and then press reset.", GREY)
    screen.show()
    while True:
        time.sleep(1)
