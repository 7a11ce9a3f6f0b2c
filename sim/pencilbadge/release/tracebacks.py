"""Spells out the names that the build has shortened, in a traceback from a badge."""

import ast
import re

from pencilbadge.release import build

_FRAME = re.compile(r'File "(?P<module>[\w.]+)", line (?P<line>\d+), in (?P<name>\w+)')


def spell_out(traceback: str) -> str:
    """A frame is left alone unless this release has a function of that spelling at that line."""
    files = {build.dotted(n): path for n, path in build.own_files().items() if n.endswith(".py")}
    spellings = build.spellings()

    def spelled(frame: re.Match[str]) -> str:
        path = files.get(frame["module"])
        for node in ast.walk(ast.parse(path.read_bytes())) if path else ():
            if (
                isinstance(node, ast.FunctionDef)
                and node.lineno <= int(frame["line"]) <= (node.end_lineno or 0)
                and spellings.get(node.name) == frame["name"]
            ):
                return frame[0].removesuffix(frame["name"]) + node.name
        return frame[0]

    return _FRAME.sub(spelled, traceback)
