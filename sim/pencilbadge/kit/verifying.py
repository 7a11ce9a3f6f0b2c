"""Holds an author's game to what the badge needs, and says in plain words what to mend."""

import ast
import functools
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from pencil.core import catalog, search
from pencil.core.table import Table
from pencilbadge import InputError
from pencilbadge.bench import budgets, scripts
from pencilbadge.bench.rows import RowScript, Settings
from pencilbadge.games import desktop_part
from pencilbadge.kit import contract, folders, surface
from pencilbadge.playing.player import Stuck
from pencilbadge.release import build
from pencilbadge.trials import seat_names

Check = tuple[str, Callable[[], Iterator[str]]]  # what is asked, and the faults that it finds

_ON_THE_BADGE = "__future__ array binascii bitmaptools collections json math re struct"
# For each figure of the bench that a game can spoil: what it means, and what to do.
_ADVICE = {
    "slice_ms": "the bot thinks for {} ms without a `yield`, and the most is {}. Yield more often",
    "move_median_ms": "hard's usual move takes {} ms, and the most is {}. Let it search less",
    "move_worst_ms": "hard's slowest move takes {} ms, and the most is {}. Give its search a limit",
    "cursor_pixels": "a cursor's step draws {} pixels, and the most is {}. Draw only what changed",
    "cursor_median_ms": "a cursor's step takes {} ms, and the most is {}. Draw only what changed",
    "depth": "calls are nested {} deep, and the most is {}. Search with a list, not by recursion",
}


_FIGURES = {
    "move_median_ms": "hard's usual move {} ms",
    "move_worst_ms": "its slowest {} ms",
    "vm_free_kb": "about {} KB free",
    "free_kb": "{} KB free",
}


def _sources(name: str) -> dict[str, bytes]:
    files = folders.contents().items()
    return {n: data for n, data in files if n.startswith(f"games/{name}/") and n.endswith(".py")}


def _has_module(name: str, module: str) -> bool:
    return f"games.{name}.{module}" in map(build.dotted, _sources(name))


def _compiles(name: str) -> Iterator[str]:
    if not _has_module(name, "screen"):
        yield "there is no screen.py; it needs one, with a class View"
    for path, source in _sources(name).items():
        try:
            build.compiled(Path(path).name, source)
        except InputError as error:
            yield str(error)


def _foreign_imports(name: str, tree: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            continue
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            for alias in node.names:
                module = getattr(node, "module", alias.name)
                offered = surface.IMPORTS.get(module, "").split()
                own = f"{module}.".startswith(f"games.{name}.")
                if not (
                    own or module in _ON_THE_BADGE.split() or {alias.name, surface.ALL} & {*offered}
                ):
                    yield node.lineno, module if module == alias.name else f"{module}.{alias.name}"
        yield from _foreign_imports(name, node)


def _own_members(tree: ast.Module) -> Iterator[str]:
    """The names that a module defines and that could follow a dot. Locals and arguments cannot."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(_, name, ast.Store()):
                yield name
            case ast.Module(body) | ast.ClassDef(body=body):
                for statement in body:
                    yield from surface.assigned(statement)
                    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                        yield statement.name


def _keeps_to_the_surface(name: str) -> Iterator[str]:
    """The built firmware has short names, so these faults would not show in the simulator."""
    folder = f"games/{name}/"
    trees = {path.removeprefix(folder): ast.parse(text) for path, text in _sources(name).items()}
    nodes = [(file, node) for file, tree in trees.items() for node in ast.walk(tree)]
    shortened = set(build.linked().spellings)
    hidden_members = shortened.difference(*map(_own_members, trees.values()))
    hidden_keywords = shortened - {node.arg for _, node in nodes if isinstance(node, ast.arg)}
    for file, tree in trees.items():
        for line, imported in _foreign_imports(name, tree):
            yield f"{file}, line {line}: a game on the badge cannot import {imported}"
    for file, node in nodes:
        match node:
            case ast.Attribute(_, used) if used in hidden_members:
                yield f"{file}, line {node.lineno}: `{used}` is not among the names for games"
            case ast.keyword(str(used)) if used in hidden_keywords:
                yield f"{file}, line {node.lineno}: give `{used}` by its position, not by its name"


def _can_be_played(name: str) -> Iterator[str]:
    case = desktop_part(name, "trials").CASES[0]
    table = Table.deal(name, ["easy"] * case.players, seat_names(case.players), case.options, 1)
    game = table.match.game
    if not catalog.optional(name, "bot") and (game.keepers or not search.moves(game)):
        yield "the computer cannot play it: give Rules a `moves()`, or with secrets write a bot.py"
    elif game.keepers and not _has_module(name, "hide"):
        yield "a game with secrets needs a hide.py, with a class Hide"
    elif not game.keepers and hasattr(game, "moves"):
        for position in contract.random_match(name, case, 1):
            now = position.match.game
            for move in search.moves(now) if now.turn else ():
                contract.require(now.check(move) == move, f"`moves` and `check` spell {move} apart")


def _keeps_the_contract(name: str) -> Iterator[str]:
    for case in desktop_part(name, "trials").CASES:
        for promise in contract.PROMISES:
            try:
                promise(name, case)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                options = "".join(f", {key} {value}" for key, value in case.options.items())
                yield f"{explained(name, error)} ({case.players} players{options})"
                break


def _plays_within_budget(
    script: scripts.Script, firmware: Path | None, figures: list[str]
) -> Iterator[str]:
    row = RowScript(script.game, str(script), script).measure(Settings(firmware))
    figures += [text.format(round(row[key])) for key, text in _FIGURES.items() if key in row]
    if "MemoryError" in (failure := row.get("failure", "")) or row.get("failed_allocations"):
        yield "the badge runs out of memory. Keep less, and keep tables in a bytearray"
    elif failure:
        yield failure
    for key, advice in _ADVICE.items():
        usual = key != "move_median_ms" or not script.largest
        if usual and row.get(key, 0) > budgets.BUDGETS[key]:
            yield advice.format(round(row[key]), budgets.BUDGETS[key])


def explained(name: str, error: BaseException) -> str:
    """One line, with the last place in the game's own code if it was there."""
    if isinstance(error, Stuck):
        return "playing by the buttons, " + " ".join(str(error).split()[-60:])
    own = {str(path) for file, path in folders.files().items() if file.split("/")[1] == name}
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename in own]
    place = f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}: " if frames else ""
    kind = "" if isinstance(error, contract.Broken) else f"{type(error).__name__}: "
    return place + kind + " ".join(str(error).split()[-60:])


def checks(name: str, firmware: Path | None, figures: list[str]) -> Iterator[Check]:
    """In an order in which each needs those before it to have passed. They add to `figures`."""
    yield "It compiles for the badge", lambda: _compiles(name)
    yield "It uses only what the badge gives a game", lambda: _keeps_to_the_surface(name)
    yield "The computer can play it", lambda: _can_be_played(name)
    yield "Its rules and bots keep the contract", lambda: _keeps_the_contract(name)
    for script in scripts.scripts_of(name):
        if not script.largest or len(desktop_part(name, "trials").CASES) > 1:
            where = "over the cable" if script.linked else "on one badge"
            title = f"It plays in time and fits, {where}{', at its largest' * script.largest}"
            yield title, functools.partial(_plays_within_budget, script, firmware, figures)
