"""The firmware's names that a dropped-in game may use. The build leaves them as they are.

Each one costs heap for good once its module has been loaded, about 12 bytes and its length, so
there are few. `tests/kit/test_surface.py` holds these tables and the authors' docs together.
"""

import ast
from collections.abc import Iterator, Mapping

ALL = "*"
# What may be imported from each module.
IMPORTS = {
    "displayio": "Bitmap",
    "pencil.core.game": "Game Option Refused number",
    "pencil.core.grid": "Grid read_size",
    "pencil.core.rng": "Rng",
    "pencil.core.table": "run",
    "pencil.ui.sheet": "Sheet",
    "pencil.ui.board": "Board draw_ship",
    "pencil.ui.keys": ALL,
    "pencil.ui.theme": ALL,
    "pencil.ui.keyboard": "Keyboard Speller DONE DISABLED RIGHT_KEY WRONG_KEY HINTED",
    "pencil.ui.placing": "Placing",
    "pencil.ui.rows": "RowMenu",
    "pencil.ui.scene": "Scene capital",
    "pencil.words": """ALPHABET COMMONEST BLANK MARKS SHORTEST LONGEST WIDEST EVERYDAY
        capitals unaccented letters_of is_letters fault rarity""",
    "pencil.words.context": "letter_chances",
    "pencil.words.dictionary": "WordSearch knows RARE",
    "pencil.words.option": "LIST_OPTION check_list_name require_a_word words_of_length",
    "pencil.words.picking": "pick everyday",
    "pencil.coach": "Verdict BEST GOOD SLIP MISTAKE EVEN UNKNOWN DECISIVE",
    "pencil.coach.marks": "pin",
}
# These classes come with all their members. Any other has only those that are in MEMBERS.
_WHOLE_CLASSES = "Game Option Grid Rng Sheet Board Verdict Keyboard Speller Placing WordSearch"
# The members that a game may use of each module's classes, such as a sheet's `screen` and `table`.
MEMBERS = {
    "pencil.ui.canvas": """fill box line circle disc sprite stamp text prose wrap font measure fit
        bitmap""",
    "pencil.ui.screen": "clear cursor hide_cursor send heading buttons",
    "pencil.ui.scene": """host screen effects push close redraw ask refuse random now pace draw
        press""",
    "pencil.ui.rows": "row names values set_value decorate draw press",
    "pencil.core.table": "people names kinds match seconds club given_moves",
    "pencil.core.match": "last moves over resigned",
}
# What the firmware looks for in a game's own modules.
HOOKS = """Rules View Hide Editor GRID moves score spell extra_words move hide advise PAGES ICON
BLURB preview LABELS explain picture PLAYS_BEGINNER judge draw words came_off Study percent
laborious"""


def _members(node: ast.AST) -> Iterator[str]:
    """A definition's own name, its methods and attributes, and the arguments that it may omit."""
    for inner in ast.walk(node):
        match inner:
            case ast.FunctionDef(name, arguments):
                yield name
                omitted = arguments.args[len(arguments.args) - len(arguments.defaults) :]
                yield from (argument.arg for argument in omitted)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                yield name
            case ast.ClassDef(name, body=body):
                yield name
                yield from (name for each in body for name in assigned(each))


def assigned(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        for node in ast.walk(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id


def _chosen(source: bytes, wanted: str) -> set[str]:
    tree = ast.parse(source)
    found = set(wanted.split()) - {ALL}
    if wanted == ALL:
        found = {name for each in tree.body for name in assigned(each)}
        found |= {each.name for each in tree.body if isinstance(each, ast.FunctionDef)}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) if name in found:
                found.update(_members(node))
            case ast.ClassDef(name) if name in found and name in _WHOLE_CLASSES.split():
                found.update(_members(node))
    return {name for name in found if name[0] != "_"}


def names(sources: Mapping[str, bytes]) -> dict[str, set[str]]:
    """The public names of each module, given the firmware's sources by their dotted names."""
    found: dict[str, set[str]] = {"": set(HOOKS.split())}
    for module, wanted in (*IMPORTS.items(), *MEMBERS.items()):
        if module in sources:
            found.setdefault(module, set()).update(_chosen(sources[module], wanted))
    return found
