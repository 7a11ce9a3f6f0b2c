"""Holds an author's game to what the badge needs, and says in plain words what to mend."""

import ast
import functools
import inspect
import re
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from pencil.club import challenge_file
from pencil.core import catalog, search
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import Table
from pencilbadge import InputError
from pencilbadge.bench import budgets, scripts
from pencilbadge.bench.figures import place
from pencilbadge.bench.rows import RowScript, Settings
from pencilbadge.bench.session import DIRECTIONS
from pencilbadge.games import desktop_part
from pencilbadge.kit import contract, folders, surface
from pencilbadge.playing.player import Stuck
from pencilbadge.release import build
from pencilbadge.trials import seat_names

Check = tuple[str, Callable[[], Iterator[str]]]  # what is asked, and the faults that it finds

_ON_THE_BADGE = "__future__ array binascii bitmaptools collections json math re struct"
# For each figure of the bots' that a game can spoil: what it means, and what to do about a bot.py.
_ADVICE = {
    "slice_ms": ("thinks for {} ms without a `yield`, and the most is {}", "Yield more often"),
    "move_median_ms": ("usually takes {} ms at hard, and the most is {}", "Let it search less"),
    "move_worst_ms": ("takes up to {} ms at hard, and the most is {}", "Give its search a limit"),
}
_WITHOUT_A_BOT = "Make `moves` and `apply` quicker, or write a bot.py"
_NO_GENERATOR = "must be a generator, so give it a `yield`"
_SHEETS = ("play", "hide")  # the screens that are the author's
# The function to look at when a promise is broken, unless the message names another.
_SUSPECTS = {"a_bad_secret_is_refused": "read_secret", "bots_ignore_other_secrets": "move"}
_SUSPECTS |= {"bots_play_alike_on_micropython": "move", "lies_cannot_break_a_match": "check_reply"}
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


def _definition(name: str, *wanted: str) -> str:
    """Where the first of these functions or classes that the game has is defined."""
    places = {
        node.name: f"{path.split('/', 2)[2]}, line {node.lineno}"
        for path, source in sorted(_sources(name).items())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    }
    return next((places[each] for each in (*wanted, "Rules") if each in places), "rules.py")


def _compiles(name: str) -> Iterator[str]:
    if not _has_module(name, "screen"):
        yield "screen.py: there is no such file; it needs one, with a class View"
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


def _plain_functions(name: str) -> Iterator[str]:
    """Those that should be generators, and neither yield nor hand on another's generator."""
    for path, source in _sources(name).items():
        file = path.split("/", 2)[2]
        wanted = {"bot.py": ("hide", "move", "advise"), "coach.py": ("judge",)}.get(file)
        tree = ast.parse(source)
        for node in tree.body if wanted else ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name in (wanted or ("heard", "suggest")):
                yields = any(isinstance(n, ast.Yield | ast.YieldFrom) for n in ast.walk(node))
                if not (yields or (file == "bot.py" and _hands_on_a_generator(name, node.name))):
                    yield f"{file}, line {node.lineno}: `{node.name}` {_NO_GENERATOR}"


def _hands_on_a_generator(name: str, function: str) -> bool:
    case = desktop_part(name, "trials").CASES[0]
    if function == "hide":
        game = Table.deal(
            name, ["easy"] * case.players, [""] * case.players, case.options, 1
        ).match.game
        return inspect.isgenerator(catalog.bot(name).hide(game, game.keepers[0], "easy", Rng(1)))
    match = contract.opened(name, case, 1).match
    given = match.game, match.game.turn, match.secrets[match.game.turn - 1]
    level = ("easy",) if function == "move" else ()
    return inspect.isgenerator(getattr(catalog.bot(name), function)(*given, *level, Rng(1)))


def _has_sound_challenges(name: str) -> Iterator[str]:
    path = folders.files().get(f"games/{name}/challenges.txt")
    if not path:
        return
    lines = path.read_text("utf-8-sig", "replace").splitlines()
    titles = [number for number, line in enumerate(lines, 1) if line.startswith("title: ")] or [1]
    challenges = list(challenge_file.read(str(path))) or [{}]
    for number, (line, challenge) in enumerate(zip(titles, challenges, strict=False), 1):
        try:
            challenge_file.card(challenge)
            challenge_file.deal(name, number, challenge, "Player 1")
        except Refused as reason:
            yield f"challenges.txt, line {line}: {reason}"


def _can_be_played(name: str) -> Iterator[str]:
    case = desktop_part(name, "trials").CASES[0]
    table = Table.deal(name, ["easy"] * case.players, seat_names(case.players), case.options, 1)
    game = table.match.game
    bot, rules = catalog.optional(name, "bot"), _definition(name)
    if not bot and (game.keepers or not search.moves(game)):
        yield f"{rules}: the computer cannot play it; write `moves()`, or with secrets a bot.py"
    elif game.keepers and not hasattr(bot, "hide"):
        yield f"{_definition(name, 'move')}: with secrets, the bot also needs a function `hide`"
    elif game.keepers and _definition(name, "Hide") == rules:
        yield f"{_definition(name, 'View')}: with secrets, a game also needs a class `Hide`"
    elif faults := list(_plain_functions(name)):
        yield from faults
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
                fault = explained(name, error, _SUSPECTS.get(promise.__name__, "apply"))
                yield f"{fault} ({case.players} players{options})"
                break


def _plays_within_budget(
    script: scripts.Script, firmware: Path | None, figures: list[str]
) -> Iterator[str]:
    name, entry = script.game, RowScript(script.game, str(script), script)
    recording = entry.record(whole=False)
    row = entry.measure(Settings(firmware), recording)
    figures += [text.format(round(row[key])) for key, text in _FIGURES.items() if key in row]
    if "MemoryError" in (failure := row.get("failure", "")) or row.get("failed_allocations"):
        where = row["worst"].get("failed_allocations") or row["worst"].get("vm_free_kb", failure)
        yield f"at {where}, the badge runs out of memory. Keep less, and keep tables in a bytearray"
    elif failure:
        yield failure
    for key, (fault, advice) in _ADVICE.items():
        usual = key != "move_median_ms" or not script.largest
        if usual and row.get(key, 0) > budgets.BUDGETS[key]:
            fault = fault.format(round(row[key]), budgets.BUDGETS[key])
            if _has_module(name, "bot"):
                yield f"{_definition(name, 'move')}: the bot {fault}. {advice}"
            else:
                where = _definition(name, "moves", "check")
                yield f"{where}: the badge's search {fault}. {_WITHOUT_A_BOT}"
    most = budgets.BUDGETS["cursor_pixels"]
    drawn = sorted(
        (step.counts["pixels"], place(number, step))
        for number, step in enumerate(recording.steps)
        if step.key in DIRECTIONS and step.screen in _SHEETS and step.counts["pixels"]
    )
    # A board that scrolls may draw more now and then, so it is the usual step that counts.
    for pixels, where in drawn[len(drawn) // 2 :][:1]:
        if pixels > most:
            yield (
                f"{_definition(name, 'press', 'View')}: {where} draws {pixels} pixels, "
                f"and the most is {most}. Draw only what changed"
            )
    if recording.depth > budgets.BUDGETS["depth"]:
        where = _last_place(name, "\n".join(recording.deepest_stack)) or _definition(name, "move")
        yield (
            f"{where}: calls are nested {recording.depth} deep, and the most is "
            f"{budgets.BUDGETS['depth']}. Search with a list, not by recursion"
        )


def _last_place(name: str, text: str) -> str:
    """The last file and line of the game's that a traceback names."""
    places = re.findall(rf'{name}/([\w/]+\.py)"?(?:, line |:)(\d+)', text)
    return "{}, line {}".format(*places[-1]) if places else ""


def explained(name: str, error: BaseException, suspect: str = "") -> str:
    """One line, which begins with a place in the game's own code, or with a press and a screen."""
    said = " ".join(str(error).split()[-60:])
    frames = "".join(traceback.format_tb(error.__traceback__)).replace("\\", "/")
    if where := _last_place(name, frames + str(error)):
        said = str(error).strip().splitlines()[-1] if "Traceback" in str(error) else said
    elif not isinstance(error, Stuck):
        where = _definition(name, *re.findall(r"`(\w+)", said), suspect)
    kind = "" if isinstance(error, contract.Broken | Stuck) else f"{type(error).__name__}: "
    return f"{where or 'playing by the buttons'}: {kind}{said}"


def checks(name: str, firmware: Path | None, figures: list[str]) -> Iterator[Check]:
    """In an order in which each needs those before it to have passed. They add to `figures`."""
    yield "It compiles for the badge", lambda: _compiles(name)
    yield "It uses only what the badge gives a game", lambda: _keeps_to_the_surface(name)
    yield "The computer can play it", lambda: _can_be_played(name)
    yield "Its rules and bots keep the contract", lambda: _keeps_the_contract(name)
    if f"games/{name}/challenges.txt" in folders.files():
        yield "Its challenges can be played", lambda: _has_sound_challenges(name)
    for script in scripts.scripts_of(name):
        if not script.largest or len(desktop_part(name, "trials").CASES) > 1:
            where = "over the cable" if script.linked else "on one badge"
            title = f"It plays in time and fits, {where}{', at its largest' * script.largest}"
            yield title, functools.partial(_plays_within_budget, script, firmware, figures)
