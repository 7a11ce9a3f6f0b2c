"""The `list` option of the word games: where the computer takes its word from."""

from __future__ import annotations

from pencil.core.game import Option, Refused
from pencil.words import EVERYDAY, LONGEST_LIST_NAME, letters_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.core.table import Table
    from pencil.words.clues import Spelling


def _prepare(table: Table) -> None:
    if table.match.game.options["list"] != EVERYDAY:
        from pencil.words.picking import prepare

        prepare(table)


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
    if options.get("list", EVERYDAY) != EVERYDAY:
        from pencil.words.lists import open_named

        words = open_named(options["list"])
        if words and not any(
            word and spell(word.decode(), "") for _, word, _, _, _ in words.entries()
        ):
            raise Refused(f"no word of the list {options['list']} suits these options")


def words_of_length(options: dict[str, str], length: int) -> Iterator[bytes]:
    """The single words of the match's list that have so many letters, in A-Z."""
    if options["list"] == EVERYDAY:
        return
    from pencil.words.lists import entries_named

    for _, word, _, _, _ in entries_named(options["list"]):
        if not word.isalpha() and min(word + b"A") >= 65:  # it has accents, and is no phrase
            word = letters_of(word.decode()).encode()
        if len(word) == length and word.isalpha():
            yield word
