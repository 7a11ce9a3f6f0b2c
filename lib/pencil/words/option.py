"""The `list` option of the word games: where the computer takes its word from."""

from __future__ import annotations

from pencil.core.game import Option, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng
    from pencil.words.drawing import Spelling

EVERYDAY = "everyday"  # the badge's own words
LONGEST_NAME = 32
_IDEAS = 8

OPTION = Option(
    "list",
    EVERYDAY,
    (EVERYDAY,),
    free=True,
    shelf="pencil.words.lists",
)


def check(name: str) -> None:
    """A list need not exist: another badge, or a replay, may well lack it."""
    if not 0 < len(name) <= LONGEST_NAME or name.strip("abcdefghijklmnopqrstuvwxyz0123456789 "):
        raise Refused(f"list must be a name of at most {LONGEST_NAME} letters, digits and spaces")


def require_a_word(options: dict[str, str], spell: Spelling) -> None:
    """At set-up, refuse a list on this drive that has no word for the game to `spell`."""
    if found := path(options):
        from pencil.words.drawing import suits

        if not suits(found, spell):
            raise Refused(f"no word of the list {options['list']} suits these options")


def ideas(options: dict[str, str], spell: Spelling, rng: Rng) -> list[str]:
    """A few secrets from a match's list, for when there will be no room to read it."""
    if not (found := path(options)):
        return []
    from pencil.words.drawing import draw

    drawn: list[str] = []
    for _ in draw(found, spell, rng, drawn, _IDEAS):
        pass  # not by `run`, which would be one call deeper than the budget allows
    return drawn


def path(options: dict[str, str]) -> str:
    """Where a match's own list is, or "" if it has none on this drive."""
    name = options.get("list", EVERYDAY)
    if name == EVERYDAY:
        return ""
    from pencil.words.lists import path_of

    return path_of(name)
