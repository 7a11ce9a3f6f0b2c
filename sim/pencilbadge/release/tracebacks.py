"""Spells out the names that the build has shortened, in a traceback from a badge."""

import ast
import re

from pencilbadge.release import build

_FRAME = re.compile(r'File "(?P<module>[\w.]+)", line (?P<line>\d+), in (?P<name>\w+)')


def spell_out(traceback: str) -> str:
    """A frame is left alone unless this release has a function of that spelling there.

    A module that was built without line numbers says line 1 for all of them.
    """
    files = {build.dotted(n): path for n, path in build.own_files().items() if n.endswith(".py")}
    spellings = build.spellings()

    def spelled(frame: re.Match[str]) -> str:
        path, line = files.get(frame["module"]), int(frame["line"])
        for node in ast.walk(ast.parse(path.read_bytes())) if path else ():
            if (
                isinstance(node, ast.FunctionDef)
                and (line == 1 or node.lineno <= line <= (node.end_lineno or 0))
                and spellings.get(node.name) == frame["name"]
            ):
                return f'File "{frame["module"]}"{f", line {line}" * (line > 1)}, in {node.name}'
        return frame[0]

    return _FRAME.sub(spelled, traceback)
