"""Checks the owner's board.txt, and lays it over the board's own description."""

from __future__ import annotations

import board
from microcontroller import Pin

from pencil.badge import BOARD_FILE, wiring_error
from pencil.badge.buttons import BUTTONS
from pencil.core.game import Refused
from pencil.text import files
from pencil.ui.fitted import largest_scale
from pencil.ui.theme import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.badge.wiring import Description, Wiring

_LARGEST = 8192  # bytes
# The ways to write each part. A word in capitals stands for a value, and may be left out in [].
_FORMS = {
    "register": ("PIN PIN PIN",),
    "pressed": ("low", "high"),
    "stick": ("PIN PIN",),
    "sound": ("pwm PIN", "dac PIN [PIN]", "i2s PIN PIN PIN"),
    "lights": ("neopixel PIN COUNT", "rgb PIN PIN PIN"),
    "serial": ("PIN PIN",),
    "battery": ("PIN TIMES [MV]",),
    "scale": ("SCALE",),
    "backlight": ("onoff",),
}
_RANGES = {"BIT": (0, 31), "COUNT": (1, 64), "MV": (0, 1000), "TIMES": (1, 10)}


def _mistake(line: int, why: str) -> Refused:
    return Refused(f"{BOARD_FILE}, line {line}: {why}" if line else f"{BOARD_FILE}: {why}")


def _blame(parts: Description, part: str, error: Exception) -> Refused:
    """For what only the hardware can refuse, such as a pin that cannot do the job."""
    lines = [parts[name][1] for name in parts if name == part]
    if not lines:  # the buttons' pins are taken all at once, and the error names one
        buttons = [parts[name] for name in BUTTONS.split() if name in parts]
        lines = [line for words, line in buttons if str(error).split()[0] in _names(words[0])]
    return _mistake(max(lines + [0]), f"this board cannot do that ({error})")


def _names(pin: str) -> list[str]:
    return [name for name in dir(board) if getattr(board, name) is getattr(board, pin, None)]


def _value(kind: str, word: str) -> str:
    """`word` as `wiring` wants it."""
    if kind == "PIN":
        name = word.upper()
        name = name[6:] if name[:6] == "BOARD." else name
        if not isinstance(getattr(board, name, None), Pin):
            raise Refused(f"this board has no pin called {word[:24]}")
        return name
    if kind == "LETTER":
        if len(word) != 1 or not " " < word.upper() < "`":
            raise Refused(f"a button's name is one letter or digit, not {word[:24]}")
        return word.upper()
    if kind not in _RANGES and kind != "SCALE":
        return kind
    least, most = _RANGES.get(kind, (1, largest_scale(board.DISPLAY)))
    digits = word.replace(".", "", kind == "TIMES")
    if not (digits.isdigit() and len(digits) < 8 and least <= float(word) <= most):
        raise Refused(f"{word[:24]} should be a number from {least} to {most}")
    return word if kind == "TIMES" else str(int(word, 10))


def _checked(part: str, words: list[str], registered: bool) -> list[str]:
    forms = _FORMS.get(part)
    if not forms:
        named = " [LETTER]" * (part in BUTTONS.split()[:4])
        forms = (("BIT" if registered else "PIN") + named,)
    for form in forms:
        kinds = form.split()
        begins = kinds[0].upper() == kinds[0] or words[0].lower() == kinds[0]
        if begins and len(kinds) - form.count("[") <= len(words) <= len(kinds):
            return [_value(kind.strip("[]"), word) for kind, word in zip(kinds, words)]
    raise Refused(f"write {part} = " + ", or ".join(forms))


def _read() -> Description:
    found: Description = {}
    last, commented = 0, False
    for number, line in files.lines("/" + BOARD_FILE, _LARGEST):
        if number == last:  # more of a long line
            if commented or not line.strip():
                continue
            raise _mistake(number, "the line is too long")
        last, commented = number, "#" in line
        line = line.split("#")[0]
        for gap in "\ufeff\u200b\"'\u201c\u201d":
            line = line.replace(gap, " ")
        if not line.strip():
            continue
        part, sign, rest = line.replace(":", "=").partition("=")
        part, words = part.strip().lower(), rest.replace(", ", " ").split()
        if not (sign and words):
            raise _mistake(number, "write a part, then =, then its pins or none")
        if part not in _FORMS and part not in BUTTONS.split():
            known = ", ".join(sorted(_FORMS))
            raise _mistake(number, f"{part[:24]} is not a button, nor one of {known}")
        if part in found:
            raise _mistake(number, f"{part} is on line {found[part][1]} already")
        found[part] = words, number
    return found


def _amend(parts: Description) -> None:
    """Raises Refused, naming the line at fault."""
    display = getattr(board, "DISPLAY", None)
    if not display or display.width < WIDTH or display.height < HEIGHT:
        print(f"Pencilbadge needs a built-in screen of {WIDTH} by {HEIGHT} or more.")
        raise SystemExit  # which leaves the console on whatever screen there is
    if not (parts or files.exists("/" + BOARD_FILE)):
        raise _mistake(0, f"it is needed, to describe this board, {board.board_id}")
    try:
        given = _read()
    except Refused as reason:
        raise reason if str(reason).startswith(BOARD_FILE) else _mistake(0, str(reason))
    for part, (words, line) in given.items():
        parts[part] = words, line
        if len(words) == 1 and words[0].lower() == "none":
            del parts[part]
    # Check the built-in lines first, so that a clash over a pin is blamed on the owner's line.
    used: list[tuple[object, str]] = []
    for line, part in sorted([(parts[part][1], part) for part in parts]):
        try:
            words = _checked(part, parts[part][0], "register" in parts)
        except Refused as reason:
            if line:
                raise _mistake(line, str(reason))
            raise _mistake(given.get("register", ([], 0))[1], f"this needs a line for {part} too")
        parts[part] = words, line
        for word in words if part in _FORMS else words[:1]:
            pin = getattr(board, word, None if part in _FORMS else word)
            for other, user in used:
                if other == pin:
                    raise _mistake(line, f"{word} is used for {user} already")
            if pin is not None:
                used.append((pin, part))
    for part in BUTTONS.split()[: 4 if "stick" in parts else 8]:
        if part not in parts and part != "start":
            line = given.get(part, given.get("stick", ([], 0)))[1]
            raise _mistake(line, f"the button {part} is needed")


def wire(wiring: Wiring, parts: Description) -> None:
    try:
        _amend(parts)
        wiring.connect()
    except Refused as reason:
        wiring_error.explain(reason)
    except (ValueError, RuntimeError, ImportError) as error:
        wiring_error.explain(_blame(parts, wiring.at, error))
