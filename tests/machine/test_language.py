"""The firmware keeps to the language of the oldest CircuitPython that it runs on."""

import ast
import builtins

import pytest

import tiny
import typed
from pencilbadge import InputError
from pencilbadge.machine.interpreter import BUILTINS
from pencilbadge.release import build

desk, run = tiny.desk, tiny.run

SOURCES = {name: path for name, path in build.sources().items() if name.endswith(".py")}
GIVEN = "from array import array; x = [1, 2]; b = bytearray(b'ab'); d = {1: 2}; t = ('a',)"
# CPython runs each of these, and the PyBadge's firmware of CircuitPython 9.0.0 does not.
REFUSED = """
"a".startswith(t)
b"a".endswith((b"a",))
b"a".startswith(b)
"ab".startswith("a", 0, 1)
"ab".endswith("b", 1)
str.startswith("a", t)
"a b".split(maxsplit=1)
"a b".rsplit(None, 1)
"a".strip(None)
"a".center(3, "-")
"a".zfill(2)
list(map(str.title, t))
"a".encode(encoding="utf-8")
b"\\xff".decode("utf-8", "replace")
b"a".count(97)
b.find(97)
b.copy()
b.pop()
97 in b
97 not in array("B", b)
memoryview(b).tobytes()
array("B").typecode
(1).to_bytes(1)
(1).bit_count()
int.from_bytes(b)
int.from_bytes(b, "big", signed=True)
(1.5).is_integer()
range(3).index(1)
"abc"[::-1]
t[::2]
b[::2]
x[::2] = [3]
del x[::2]
x[:1] = range(2)
b[:1] = [1]
del b[0]
{1}.union(x, x)
list(reversed(d))
zip(x, x, strict=True)
sum(x, start=1)
int("7", base=8)
iter(x.pop, 1)
next(iter(x), 1)
open("code.py", "rb").seekable()
""".strip().splitlines()
ONLY_BY_TYPES = ["d.keys() & {1}", "d.keys() == {1}", "len(d.values())", "2 * b", "int | str"]
ONLY_WHEN_RUN = ["from collections import deque; deque([1], 2)"]
# The device works on the bytes of these, and so crashes or gives another result.
BEYOND_ASCII = """
"\\u2022".strip("\\u201c")
"a".lstrip(t[0] + "é")
"é".center(3)
f"{'é':>3}"
"{:.1}".format("é")
int("\\u0663")
float("\\u00a01")
"é".encode("latin-1")
b"a".decode("cp1252")
str(b"ab", "utf-16")
""".strip().splitlines()
NATIVE = [
    "bitmaptools.arrayblit(Bitmap(1, 1, 2), b)",
    "bitmaptools.replace_color(Bitmap(1, 1, 2), 0, 1)",
]
ALLOWED = """
"ab".startswith("b", 1), b.startswith(b"a"), "a b".split(None, 1), "a b".rsplit(" ", 1)
b.hex(), bytes.fromhex("61"), memoryview(b).hex(), b.decode("utf-8"), "a b".partition(" ")
b.find(b"a"), b"a".count(b), 97 in b"a", b"a" in b, 1 in x, "a" not in t
(-1).to_bytes(1, "big", signed=True), int.from_bytes(b, "little"), (5).bit_length()
x[::-1], range(4)[::2], b * 2, d | d, {1}.difference(x, x), max(x, default=0), list(reversed(t))
x[:1] = (3, 4)
b[:1] = b"abc"
del x[:1]
del d[1]
""".strip().splitlines()


@pytest.mark.parametrize("line", REFUSED + BEYOND_ASCII + ONLY_WHEN_RUN + NATIVE)
def test_the_simulator_refuses_it(run, line):
    badge = run(f"{GIVEN}\n{line}")
    assert badge.crash and 'File "code.py", line 4' in badge.console
    assert line not in REFUSED + BEYOND_ASCII or "CircuitPython 9.0 has no" in badge.console


def test_the_simulator_allows_the_rest_and_knows_only_asciis_letters(run):
    last = 'print("aé".upper(), "é".isalpha(), "²".isdigit(), x, b)'
    badge = run("\n".join([GIVEN, *ALLOWED, last]))
    assert badge.console == "Aé False False [4, 2] bytearray(b'abcb')\n"


def test_the_simulator_knows_only_asciis_spaces_and_line_endings(run):
    badge = run(r"""
        text = " \u00a0a\u2028b\x1c c\n"
        assert text.strip() == text[1:-1] and text.rstrip("c\n") == text[:-2]
        assert text.split() == [text[1:-3], "c"] and text.split("\u2028")[0] == text[:3]
        assert text.splitlines() == [text[:-1]] and not "\x1c".isspace()
        print("{} {:>2}".format("é", "a"), f"{7:02}")
    """)
    assert badge.console == "é  a 07\n"


def test_no_line_of_the_firmware_is_refused_and_each_of_these_would_be(run, tmp_path):
    """Together, since mypy takes seconds to start."""
    wrong = REFUSED + ONLY_BY_TYPES + NATIVE
    sample = tmp_path / "sample.py"
    sample.write_text("\n".join([tiny.PRELUDE + GIVEN, *wrong, *ALLOWED]))
    modules = {build.dotted(name): path for name, path in SOURCES.items()} | {"sample": sample}
    found = typed.faults(modules, run("", board="pygamer").natives)
    assert [wrong[n] for n in range(len(wrong)) if not found.pop(("sample", n + 4), None)] == []
    assert found == {}


def is_constant(statement):
    return isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)


def by_syntax(source):
    """Built-ins that the badge has not got, on any path, and strings that it would misread."""
    used, bound, found, nodes = set(), set(), set(), [ast.parse(source)]
    constants = {n.targets[0].id: n.value for n in nodes[0].body if is_constant(n)}
    while nodes:
        node = nodes.pop()
        match node:
            case ast.Call(ast.Attribute(_, "strip" | "lstrip" | "rstrip"), [signs]):
                parts = [constants.get(getattr(n, "id", ""), n) for n in ast.walk(signs)]
                values = [
                    n.value for p in parts for n in ast.walk(p) if isinstance(n, ast.Constant)
                ]
                if any(isinstance(value, str) and not value.isascii() for value in values):
                    found.add("strip of characters beyond ASCII")
            case ast.If(ast.Name("TYPE_CHECKING")):
                continue
            case ast.Name(name, ast.Load()):
                used.add(name)
            case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.alias(name):
                bound.add(name)
            case ast.FormattedValue(format_spec=ast.JoinedStr([ast.Constant(spec)])) if (
                "_" in spec[1:] or spec == "_"
            ):
                found.add("digits grouped by _")
            case ast.JoinedStr(parts):
                plain = "".join(part.value for part in parts if isinstance(part, ast.Constant))
                if any(
                    c in plain and c * 2 not in ast.get_source_segment(source, node) for c in "{}"
                ):
                    found.add("braces in a string beside an f-string")
        nodes += ast.iter_child_nodes(node)
    ours = {*BUILTINS.split(), "__import__", "__name__", "open", "print"}
    return found | (used - bound) & {*dir(builtins)} - ours


def test_no_builtin_or_f_string_is_used_that_the_badge_lacks():
    found = {name: by_syntax(path.read_text("utf-8")) for name, path in SOURCES.items()}
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("try:\n    format(x)\nexcept FileNotFoundError:\n    print(len(x))", 2),
        ('f"{x:_}"', 1),
        ('SIGNS = "-\\u2013"\nx.lstrip(" " + SIGNS)', 1),
        ('f"{x}" "{y}"', 1),
        ('f"{x!r} {x:_>{x}} {x:,} {{}}" "y"', 0),
    ],
)
def test_one_would_be_found(source, count):
    assert len(by_syntax(source)) == count


@pytest.mark.parametrize(
    "source",
    ["[*a, b]", "{**a}", 'f"{a}" f"{b}"', 'rf"{a}"', "def f(a, /): 0", "match a:\n case 0: 0"],
)
def test_the_compiler_refuses_syntax_that_the_badge_lacks(source):
    with pytest.raises(InputError, match="does not compile"):
        build.compiled("sample", source.encode())


@pytest.mark.parametrize("name", build.ENTRY_POINTS)
def test_what_goes_onto_the_drive_as_source_compiles_too(name):
    assert build.compiled(name, SOURCES[name].read_bytes())
