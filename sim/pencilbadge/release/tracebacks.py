"""Spells out the names that the build has shortened, in a traceback from a badge."""

import ast
import re

from pencilbadge.release import build

_FRAME = re.compile(r'File "(?P<module>[\w.]+)", line (?P<line>\d+), in (?P<name>\w+)')


def spell_out(traceback: str) -> str:
    """A frame is left alone unless this release has a function of that spelling there.

    A module that was built without line numbers says line 1 for all of them. One that was joined
    from several is named by those in which the function may be.
    """
    files = {build.dotted(n): path for n, path in build.sources().items() if n.endswith(".py")}
    made = build.linked()

    def spelled(frame: re.Match[str]) -> str:
        line = int(frame["line"])
        found = {
            module: node.name
            for module in made.members.get(frame["module"], [frame["module"]])
            if module in files
            for node in ast.walk(ast.parse(files[module].read_bytes()))
            if isinstance(node, ast.FunctionDef)
            and (line == 1 or node.lineno <= line <= (node.end_lineno or 0))
            and made.spellings.get(node.name, node.name) == frame["name"]
        }
        if not found:
            return frame[0]
        where = f'File "{" or ".join(found)}"{f", line {line}" * (line > 1)}'
        return f"{where}, in {min(found.values())}"

    return _FRAME.sub(spelled, traceback)
