"""Typing: each key of a real keyboard is pressed on the one that is on the screen."""

from __future__ import annotations

from pencil.text import latin
from pencil.ui.keys import SELECT, A
from pencil.ui.theme import TICK
from pencilbadge.portable.touch.sight import is_a
from pencilbadge.portable.touch.widgets import steer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencilbadge.portable.touch.sight import Sight
    from pencilbadge.portable.touch.widgets import Presses


def _written(sight: Sight) -> str:
    """The text so far, in capitals, on a screen where SELECT gives its last letter an accent."""
    if is_a(sight.scene, "NameEntry"):
        return latin.upper(sight.keyboard.word)
    return latin.upper(sight.scene.written) if sight.bar.get(SELECT) == "Accent" else ""


def type_key(sight: Sight, key: str) -> Presses:
    """`key` is a capital or a sign. A new line ends the word, and a backspace rubs out."""
    keyboard = sight.keyboard
    if keyboard and key == "\b":
        yield from sight.button_for("Undo")
    if not (keyboard and sight.cursor and len(key) == 1):
        return
    keys, before = list(keyboard.keys), _written(sight)
    plain = TICK if key == "\n" else latin.plain(key).upper()
    if plain not in keys:
        return
    x, y = keyboard._corner(keys.index(plain))
    yield from steer(sight, x + 3, y + 3)
    if keys[keyboard.at] == plain and A in sight.bar:
        yield A
    # SELECT goes through the letter's accents, and then back to none.
    while key > "~" and _written(sight) != before and _written(sight)[-1] != key:
        yield SELECT
        if _written(sight)[-1] == plain:
            return
