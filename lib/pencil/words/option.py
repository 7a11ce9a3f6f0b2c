"""The `list` option of the word games: where the computer takes its word from."""

from __future__ import annotations

from pencil.core.game import Option, Refused
from pencil.words import EVERYDAY, LONGEST_LIST_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Slices, Table
    from pencil.words.drawing import Spelling
    from pencil.words.reading import WordList

_MOST_UNKNOWN = 20


def _prepare(table: Table) -> None:
    if table.match.game.options["list"] != EVERYDAY:
        table.reads_files = True
        if table.match.unhidden() and not table.match.opened:
            from pencil.words.drawing import prepare

            prepare(table, own_list(table.match.game.options))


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


def own_list(options: dict[str, str], strict: bool = False) -> WordList | None:
    """The match's list, if this drive has it. One that cannot be read is refused if `strict`."""
    name = options.get("list", EVERYDAY)
    if name == EVERYDAY:
        return None
    from pencil.words.lists import open_named

    try:
        return open_named(name)
    except Refused:
        if strict:
            raise
        return None


def require_a_word(options: dict[str, str], spell: Spelling) -> None:
    """At set-up, refuse a list on this drive that has no word for the game to `spell`."""
    if words := own_list(options, True):
        for _, word, _, _, _ in words.entries():
            if word and spell(word.decode(), ""):
                return
        raise Refused(f"no word of the list {options['list']} suits these options")


def is_listed(options: dict[str, str], spell: Spelling, word: str) -> bool:
    """Whether the match's list has `word`, as it stands or as the game would `spell` it."""
    words, wanted = own_list(options), word.encode()
    for _, each, _, _, _ in words.entries() if words else ():
        if each == wanted or (not each.isalpha() and spell(each.decode(), "") == word):
            return True
    return False


def unknown_words(options: dict[str, str], spell: Spelling, length: int = 0) -> Slices[str]:
    """The words of the match's list that suit `spell` and that the dictionary lacks.

    Only the first few that suit are looked up. A `length` spares `spell` most words of any other.
    """
    from pencil.words.dictionary import knows

    words, tried, found = own_list(options), [""], ""
    for step, (_, data, _, _, _) in enumerate(words.entries() if words else ()):
        if not step % 8:
            yield
        if data and not (length and len(data) != length and data.isalpha()):
            word = spell(data.decode(), "")
            if word not in tried:
                tried.append(word)
                found += "" if knows(word) else word + " "
                yield
                if len(tried) > _MOST_UNKNOWN:
                    break
    return found
