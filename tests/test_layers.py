"""Imports point down, with no circles, and only at what CircuitPython has."""

import ast
import graphlib
import re

import pytest

from pencil.core import catalog
from pencil.runtime import routes
from pencilbadge.release import build

SOURCES = {
    build.dotted(name): path for name, path in build.sources().items() if name.endswith(".py")
}
TREES = {module: ast.parse(path.read_bytes()) for module, path in SOURCES.items()}
ROUTES = {name: value for name, value in vars(routes).items() if isinstance(value, tuple)}
ROUTES = {name: route for name, route in ROUTES.items() if isinstance(route[-1], bool)}

# From the bottom up. A module may import from its own layer and from those before it.
LAYERS = """games pencil.runtime.memory pencil.runtime.routes pencil.core pencil.text pencil.words
pencil.link pencil.store pencil.ui pencil.badge pencil.runtime.power pencil.menu pencil.match
pencil.coach pencil.club pencil.runtime""".split()  # noqa: SIM905
PLAIN = "__future__ array binascii json struct"
DRAWING = "bitmaptools displayio"
HARDWARE = """analogio audiobusio audiocore audioio board busio digitalio keypad microcontroller
neopixel_write pwmio storage supervisor usb_cdc"""
# What each layer may import of CircuitPython's, besides PLAIN.
FOREIGN = {
    "pencil.runtime.memory": "gc os supervisor sys",
    "pencil.text": "os",
    "pencil.link": "hashlib",
    "pencil.ui": DRAWING,
    "pencil.badge": f"os time {HARDWARE}",
    "pencil.menu": "os",
    "pencil.match": "os",
    "pencil.club": DRAWING,
    "pencil.runtime": "time traceback",
}
# The only calls that load a module whose name is not written in an import. See `loaded_by`.
LOADERS = {
    "pencil.badge.wiring": "a board's drivers",
    "pencil.core.catalog": "a game's modules",
    "pencil.core.codes": "an option's library",
    "pencil.core.search": "the rules that it was given",
    "pencil.match.start": "an option's library",
    "pencil.menu.home": "what a route shares, ahead of time",
    "pencil.menu.setup": "an option's library",
    "pencil.runtime.app": "the routes",
}


def layer_of(module):
    found = [layer for layer in LAYERS if f"{module}.".startswith(f"{layer}.")]
    return max(found, key=len) if found else module.split(".")[0]


def calls(module, *names):
    found = [node for node in ast.walk(TREES[module]) if isinstance(node, ast.Call)]
    return [call for call in found if ast.unparse(call.func).split(".")[-1] in names]


def loaded_by(module):
    """All that a module imports when it runs, at its top, in a function, or by name."""
    found = set(build.imports(SOURCES[module]))
    if module == "pencil.runtime.app":
        found |= {path for route in ROUTES.values() for path in (route[0], *route[2])}
    if module == "pencil.badge.wiring":
        found |= {"pencil.badge." + call.args[0].value for call in calls(module, "_load")}
    if LOADERS.get(module) == "an option's library":
        found |= {o.library for game in catalog.names() for o in catalog.rules(game).OPTIONS} - {""}
    # `from a import b` loads a only as a package, if b is a module.
    packages = {name.rpartition(".")[0] for name in found if name in SOURCES}
    members = {name.rpartition(".")[0] for name in found if name not in SOURCES}
    return found - (packages - members)


def test_every_load_is_one_that_these_tests_follow():
    loading = {module for module in SOURCES if calls(module, "load_to_keep", "__import__")}
    loading |= {m for m in SOURCES if re.search(r"memory(\.| import )load", SOURCES[m].read_text())}
    assert loading == {*LOADERS, "pencil.runtime.memory"}


def test_there_are_no_circles():
    graph = {module: loaded_by(module) & SOURCES.keys() - {module} for module in SOURCES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(SOURCES)


def test_the_engine_imports_downwards():
    wrong = []
    for module in [module for module in SOURCES if module.startswith("pencil.")]:
        layer = layer_of(module)
        allowed = {"pencil", *LAYERS[: LAYERS.index(layer) + 1]}
        allowed |= {*PLAIN.split(), *FOREIGN.get(layer, "").split()}
        imported = set(build.imports(SOURCES[module])) - {"pencil.runtime"}
        wrong += [(module, name) for name in imported if layer_of(name) not in allowed]
        wrong += [(module, name) for name in imported if re.match(r"games\.[a-z]", name)]
    assert wrong == []


def behind_the_screens(game):
    """A game's rules and bot, and all of its own that they import."""
    found, fresh = set(), {f"games.{game}.rules", f"games.{game}.bot"}
    while fresh:
        found |= fresh
        fresh = {m for each in fresh for m in loaded_by(each) if m.startswith("games.")}
        fresh = (fresh & SOURCES.keys()) - found
    return found


@pytest.mark.parametrize("game", catalog.names())
def test_rules_and_bots_know_nothing_of_screens(game):
    allowed = {"games", "pencil.core", "pencil.text", "pencil.words", *PLAIN.split()}
    used = {layer_of(name) for module in behind_the_screens(game) for name in loaded_by(module)}
    assert used <= allowed


def test_ui_never_names_the_app():
    ui = [path for module, path in SOURCES.items() if layer_of(module) == "pencil.ui"]
    assert [path.name for path in ui if "pencil.runtime" in path.read_text()] == []


def test_memory_has_one_owner():
    words = re.compile(r"\bgc\b|sys\.modules|MemoryError|supervisor\.reload")
    assert {m for m, path in SOURCES.items() if words.search(path.read_text())} == {
        "code",
        "pencil.runtime.memory",
    }


def test_each_route_leads_to_the_function_that_mypy_checks():
    tree = TREES["pencil.runtime.routes"]
    modules = {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }
    checked = {
        node.targets[0].id: node.value.args[0].values[1]
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call)
    }
    expected = {name: (modules[each.value.id], each.attr) for name, each in checked.items()}
    assert {name: route[:2] for name, route in ROUTES.items()} == expected


@pytest.mark.parametrize("game", catalog.names())
def test_a_game_is_named_only_in_its_own_folder_and_the_list(game):
    name = re.compile(rf"\b({game}|{catalog.title(game)})\b", re.IGNORECASE)
    naming = [module for module, path in SOURCES.items() if name.search(path.read_text())]
    outside = {module for module in naming if not module.startswith(f"games.{game}")}
    assert outside - {"pencil.store.migrations"} == {"games"}
