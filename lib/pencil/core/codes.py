"""Match codes: a game, its seats, its options and its seed, in a few letters.

The bots' secrets and any random choices follow from the seed, so the same code gives the same
fleet, word or track. A code is one number in base 20, lowest digit first, and then a check letter.
The alphabet has no vowels, so that a code never spells a word.
"""

from __future__ import annotations

from games import GAMES
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, PERSON, RIVAL, SEEDS
from pencil.runtime import memory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.game import Option
    from pencil.core.table import Table

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
LONGEST = 16
_KINDS = (PERSON,) + LEVELS
_CHOICES = 20  # digits for an option: 0, and one for each of up to 19 choices
# Two values of an option's digit that mean a list of the owner's: all of it is practised, or one
# word is taken from it. The list's fingerprint is the next digit.
WHOLE, DRAWN = 18, 19
_MARKS = 20**4
_UNFOUND = "?"
_MISTYPED = "that is not a match code"


def _check(code: str) -> str:
    # No weight shares a factor with 20, so any single wrong letter changes the check letter.
    total = sum((1, 3, 7, 9)[i % 4] * (LETTERS.index(c) + 1) for i, c in enumerate(code))
    return LETTERS[total % 20]


def _marks(option: Option) -> bool:
    return bool(option.library) and hasattr(memory.load(option.library), "mark")


def find_list(name: str, chosen: dict[str, str]) -> bool:
    """Look on the drive for the list that a code stands for. Returns whether it is to be WHOLE."""
    for option in catalog.rules(name).OPTIONS:
        if chosen[option.key].startswith(_UNFOUND):
            use, mark = map(int, chosen[option.key][1:].split())
            chosen[option.key] = memory.load(option.library).marked(mark)
            return use == WHOLE
    return False


def write(table: Table) -> str:
    """The code for a match, or "" if it had a track of the owner's own, or nothing to share."""
    kinds = table.kinds
    keepers = [kinds[seat - 1] for seat in table.match.game.keepers]
    if table.seed >= SEEDS or RIVAL in kinds or table.name not in dict(GAMES):
        return ""
    if keepers and keepers.count(PERSON) == len(keepers):
        return ""
    return spell(table.name, kinds, table.chosen, table.seed, DRAWN)


def spell(name: str, kinds: list[str], chosen: dict[str, str], seed: int, use: int) -> str:
    """`use` is what is done with a word list of the owner's, if one is chosen."""
    digits = [(seed, SEEDS), ([each for each, _ in GAMES].index(name), 20), (len(kinds) - 1, 8)]
    digits += [(_KINDS.index(kind), 4) for kind in kinds]
    for option in catalog.rules(name).OPTIONS:
        value = chosen.get(option.key, option.default)
        if value == option.default:  # it is 0, so the usual match has the shortest code
            digits.append((0, _CHOICES))
        elif value in option.choices[: _CHOICES - 1]:
            digits.append((option.choices.index(value) + 1, _CHOICES))
        elif _marks(option) and (mark := memory.load(option.library).mark(value)) >= 0:
            digits += [(use, _CHOICES), (mark, _MARKS)]
        else:
            return ""
    number, code = 0, ""
    for digit, base in reversed(digits):
        number = number * base + digit
    while number or len(code) < 7:
        code += LETTERS[number % 20]
        number //= 20
    code += _check(code)
    return "-".join((code[:4], code[4:8], code[8:]) if len(code) > 11 else (code[:4], code[4:]))


def read(text: str) -> tuple[str, list[str], dict[str, str], int]:
    """The game, the kinds of its seats, the options chosen and the seed. See `find_list` too."""
    code = text.upper().replace("-", "")
    if len(code) < 8 or code.strip(LETTERS) or _check(code[:-1]) != code[-1]:
        raise Refused(_MISTYPED)
    number = 0
    for letter in reversed(code[:-1]):
        number = number * 20 + LETTERS.index(letter)
    number, seed = divmod(number, SEEDS)
    number, game = divmod(number, 20)
    number, others = divmod(number, 8)
    if game >= len(GAMES):
        raise Refused(_MISTYPED)
    name, kinds, chosen = GAMES[game][0], [], {}
    for _ in range(others + 1):
        number, kind = divmod(number, 4)
        kinds.append(_KINDS[kind])
    for option in catalog.rules(name).OPTIONS:
        number, choice = divmod(number, _CHOICES)
        if choice >= WHOLE and _marks(option):
            number, mark = divmod(number, _MARKS)
            chosen[option.key] = f"{_UNFOUND}{choice} {mark}"
            continue
        if choice > len(option.choices):
            raise Refused(_MISTYPED)
        chosen[option.key] = option.choices[choice - 1] if choice else option.default
    if number:
        raise Refused(_MISTYPED)
    return name, kinds, chosen, seed
