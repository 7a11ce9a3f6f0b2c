"""Joins modules that are always loaded together into one.

On the badge each module costs a collection, a search for each of its names, and some 400 bytes.
A joined module takes the name of its head, and every import of its members is led there.
"""

import ast
from collections.abc import Iterator, Mapping

from pencilbadge.release.slim import Edit, edited, parse, walk

# The heads of the resident base. Keep each under some 30 functions, classes and tables. The
# collector's stack has 64 places, and a collection that overflows it takes twice as long.
RESIDENT = (
    "pencil.runtime.memory",
    "pencil.core.table",
    "pencil.store",
    "pencil.ui.rows",
    "pencil.ui.screen",
    "pencil.runtime.app",
)
# Each head takes in the modules that it imports at its top and whose names begin so, but for those
# that an earlier head has taken.
HEADS = dict.fromkeys(RESIDENT, "pencil.") | {
    "pencil.ui.stage": "pencil.ui.",
    "pencil.match.scene": "pencil.match.",
    "pencil.match.cable": "pencil.",
    "pencil.store.results": "pencil.store.people",
    "pencil.coach.report": "pencil.coach.why",
    "pencil.club.puzzles.menu": "pencil.club.puzzles.",
    "games.racing.screen": "games.racing.screen.",
    "games.racing.bot": "games.racing.search",
}


def _imported(node: ast.ImportFrom, alias: ast.alias, sources: Mapping[str, bytes]) -> str:
    """The module that is loaded for one name of an import."""
    submodule = f"{node.module}.{alias.name}"
    return submodule if submodule in sources else node.module or ""


def groups(sources: Mapping[str, bytes]) -> dict[str, list[str]]:
    """The members of each head, in the order in which they are run, with itself last."""
    found: dict[str, list[str]] = {}
    taken = set[str]()

    def take(module: str, head: str) -> None:
        if (module == head or module.startswith(HEADS[head])) and module not in taken:
            taken.add(module)
            for node in parse(sources[module]).body:
                if isinstance(node, ast.ImportFrom):
                    for alias in node.names:
                        take(_imported(node, alias, sources), head)
            found.setdefault(head, []).append(module)

    for head in [head for head in HEADS if head in sources]:
        take(head, head)
    return found


def global_names(source: bytes) -> dict[str, str]:
    """What a module binds at its top, with the import that binds it, if it is one."""
    found: dict[str, str] = {}
    for node in parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = getattr(node, "module", "")
            found |= {alias.asname or alias.name: f"{origin} {alias.name}" for alias in node.names}
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = ""
        else:
            stored = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
            found |= {each.id: "" for each in stored if isinstance(each.ctx, ast.Store)}
    return found


def _redirected(module: str, sources: Mapping[str, bytes], heads: Mapping[str, str]) -> bytes:
    def statements(node: ast.ImportFrom) -> Iterator[str]:
        by_origin: dict[str, list[str]] = {}
        for alias in node.names:
            loaded, name = _imported(node, alias, sources), alias.asname or alias.name
            head = heads.get(loaded)
            if not head:
                by_origin.setdefault(node.module or "", []).append(ast.unparse(alias))
            elif loaded == node.module and head != heads.get(module):
                by_origin.setdefault(head, []).append(ast.unparse(alias))
            elif head != heads.get(module):
                package, _, last = head.rpartition(".")
                by_origin.setdefault(package, []).append(f"{last} as {name}")
            elif loaded != node.module:
                yield f"{name} = __import__('sys').modules[__name__]"
            elif alias.asname:
                yield f"{name} = {alias.name}"
        for origin, names in by_origin.items():
            yield f"from {'.' * node.level}{origin} import {', '.join(names)}"

    nodes = [n for n in walk(parse(sources[module])) if isinstance(n, ast.ImportFrom)]
    edits: list[Edit] = [(node, "; ".join(statements(node)) or "pass") for node in nodes]
    return edited(sources[module], edits)


def _require_distinct(members: list[str], sources: Mapping[str, bytes]) -> None:
    seen: dict[str, tuple[str, str]] = {}
    for member in members:
        for name, origin in global_names(sources[member]).items():
            if f"{origin} ".split(" ")[0] not in members:
                other, other_origin = seen.setdefault(name, (member, origin))
                if other != member and not (origin and origin == other_origin):
                    raise ValueError(f"{member} and {other} are joined, and both define {name}")


def join(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Takes and returns each module's source, by its dotted name."""
    members_of = groups(sources)
    heads = {member: head for head, members in members_of.items() for member in members}
    joined = {module: _redirected(module, sources, heads) for module in sources}
    for head, members in members_of.items():
        _require_distinct(members, sources)
        joined[head] = b"\n".join([joined.pop(member) for member in members])
    return joined
