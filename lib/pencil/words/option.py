"""The `list` option of the word games: where the computer takes its word from."""

from __future__ import annotations

from pencil.core.game import Option, Refused
from pencil.words import EVERYDAY, LONGEST_LIST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.words.sampling import Spelling


def _prepare(table: Table) -> None:
    if table.match.game.options["list"] != EVERYDAY:
        from pencil.words.sampling import prepare

        prepare(table, path(table.match.game.options))


LIST_OPTION = Option(
    "list", EVERYDAY, (EVERYDAY,), free=True, library="pencil.words.lists", prepare=_prepare
)


def check_list_name(name: str) -> None:
    """Check only the name's form, since a linked badge or a replay may lack the list itself."""
    if not 0 < len(name) <= LONGEST_LIST_NAME or name.strip(
        "abcdefghijklmnopqrstuvwxyz0123456789 "
    ):
        raise Refused(
            f"list must be a name of at most {LONGEST_LIST_NAME} letters, digits and spaces"
        )


def require_a_word(options: dict[str, str], spell: Spelling) -> None:
    """At set-up, refuse a list on this drive that has no word for the game to `spell`."""
    if found := path(options):
        from pencil.words.sampling import suits

        if not suits(found, spell):
            raise Refused(f"no word of the list {options['list']} suits these options")


def unknown_words(options: dict[str, str], spell: Spelling) -> str:
    """The first few words of the match's list that the dictionary lacks, each with a space."""
    if not (found := path(options)):
        return ""
    from pencil.words.sampling import unknown

    return unknown(found, spell)


def path(options: dict[str, str]) -> str:
    """Where a match's own list is, or "" if it has none on this drive."""
    name = options.get("list", EVERYDAY)
    if name == EVERYDAY:
        return ""
    from pencil.words.lists import path_of

    return path_of(name)
