"""The build's ways of saving heap, and the pages that the transcript is kept in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmwares import on_each_firmware
from pencil.core.match import Pages, split_lines
from pencilbadge import micropython
from pencilbadge.chip.firmware import load
from pencilbadge.release import build, bytecode, join, shorten, slim
from pencilbadge.release.tracebacks import spell_out

SIZES = b"""from __future__ import annotations
TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing
WIDE, HIGH = 4, -3
AREA = WIDE * HIGH
SHOWN = 7
"""
USER = b"""from lib import sizes
from lib.sizes import (
    AREA,
    HIGH,
    SHOWN,
)
found = AREA, HIGH**2, sizes.WIDE, f"{{{SHOWN:03}"
"""


def test_constants_are_written_in_and_every_line_keeps_its_number():
    slimmed = slim.slim({"lib.sizes": SIZES, "user": USER}, {"lib.sizes": {"SHOWN"}})
    assert slimmed["lib.sizes"].split() == [b"pass"] * 5 + [b"SHOWN", b"=", b"7"]
    assert slimmed["lib.sizes"].count(b"\n") == SIZES.count(b"\n")
    last = slimmed["user"].decode().splitlines()[6]
    assert last == "found = (-12), (-3)**2, (4), '{{{:03}'.format(7)"


JOINED = {
    "pencil.low": b"def twice(n):\n    return 2 * n\nCOUNTS = [1]",
    "pencil.top": b"from pencil import low\nfrom pencil.low import COUNTS\nFOUR = low.twice(2)",
    "user": b"from pencil import low\nfrom pencil.low import twice\nprint(twice(low.COUNTS[0]))",
}


def test_joined_modules_do_the_same_on_micropython(monkeypatch):
    monkeypatch.setattr(join, "HEADS", {"pencil.top": "pencil."})
    joined = join.join(JOINED)
    assert joined.keys() == {"pencil.top", "user"}
    files = {name.replace(".", "/") + ".py": source for name, source in joined.items()}
    assert micropython.run("import user, pencil.top\nprint(pencil.top.FOUR)", files) == "2\n4\n"


def test_modules_that_define_the_same_name_are_not_joined(monkeypatch):
    monkeypatch.setattr(join, "HEADS", {"pencil.top": "pencil."})
    with pytest.raises(ValueError, match="both define twice"):
        join.join(JOINED | {"pencil.top": JOINED["pencil.top"] + b"\ntwice = 2"})


def test_a_traceback_through_a_joined_module_leads_to_its_source():
    short = build.linked().spellings["split_lines"]
    frame = f'File "pencil.core.table", line 1, in {short}'
    assert spell_out(frame) == 'File "pencil.core.match", in split_lines'


MODULES = {
    "base": b"""
class Shape:
    def __init__(self):
        self.from_the_base = 1
    def looked_up(self):
        return self.from_the_base
""",
    "child": b"""
from base import Shape
class Square(Shape):
    def grow(self, how_much):
        self.from_the_child = how_much
        return sorted([getattr(self, "looked_up")(), self.from_the_child], reverse=True)
print(Square().grow(how_much=5))
""",
}


def test_shortened_bytecode_does_the_same_on_micropython():
    spellings = shorten.plan(MODULES, [])
    assert {"from_the_base", "from_the_child", "how_much"} <= spellings.keys()
    assert not {"looked_up", "reverse", "__init__"} & spellings.keys()
    files = {}
    for name, source in MODULES.items():
        code = bytecode.respell(build.compiled(name, source), spellings)
        assert b"from_the" not in code
        files[f"{name}.mpy"] = code
    assert micropython.run("import child", files) == "[5, 1]\n"


def test_a_resident_modules_strings_say_the_same_in_less_heap():
    said = [f"año, sentence number {number}" for number in range(150)]
    source = f"SAID = {(*said, (b'bytes', 1 << 40, None), 'long' * 70)!r}".encode()
    code = """
import gc, told
def weigh():
    yield gc.collect()
    print(gc.mem_alloc())
    print(*told.SAID)
steps = weigh()
"""
    outputs = []
    for resident in (False, True):
        made = bytecode.respell(build.compiled("told", source), {}, resident)
        outputs.append(micropython.run(code, {"told.mpy": made}).split("\n", 1))
    (plain, text), (lean, same) = outputs
    assert same == text and text.startswith(" ".join(said))
    assert int(lean) < int(plain) - 5 * len(said)


def test_a_visitors_strings_say_the_same_and_leave_no_names():
    source = """
def call(short=""):
    return {"clé": "<{}>".format(short), "": ("in", "tuple" " too", b"raw")}
print(call(short="it's")["clé"], call()[""], getattr("Ab", "lower")())
""".encode()
    plain = build.compiled("told", source)
    made = bytecode.respell(build.compiled("told", bytecode.padded(source)), {})
    said = [micropython.run("import told", {"told.mpy": code}) for code in (plain, made)]
    assert said == ["<it's> ('in', 'tuple too', b'raw') ab\n"] * 2
    assert {"clé", "<{}>", "it's"} <= set(bytecode.names_in(plain)) - set(bytecode.names_in(made))


@on_each_firmware
def test_the_whole_firmware_never_makes_circuitpython_double_its_table_of_names(firmware):
    """Some sixty more come from code.py and from single letters that are cut out of text."""
    rom, files = load(firmware).rom, build.drive_files()
    names = {n for path in files if path.endswith(".mpy") for n in bytecode.names_in(files[path])}
    new = [name for name in names if isinstance(name, str) and f"\0{name}\0".encode() not in rom]
    assert len(new) + 60 < 1260


@given(st.lists(st.binary(max_size=300), max_size=6), st.integers(0, 900), st.integers(0, 900))
def test_pages_slice_as_bytes_do(pieces, start, stop):
    pages, whole = Pages(pieces), b"".join(pieces)
    assert (len(pages), pages[start:stop], pages[start:]) == (
        len(whole),
        whole[start:stop],
        whole[start:],
    )


def test_reading_one_page_copies_no_other():
    """A save reads a page at a time, in a heap that may have no gap for two."""
    pages = Pages([bytes(128), b"a" * 128, bytes(128)])
    pages._pages[0] = pages._pages[2] = None
    assert pages[128:256] == b"a" * 128


@given(st.lists(st.text("ab ", max_size=200), max_size=6))
def test_lines_come_back_whole(lines):
    assert list(split_lines(Pages(line.encode() + b"\n" for line in lines))) == lines


def test_a_traceback_from_the_built_firmware_is_spelled_out():
    short = build.linked().spellings
    code = f"""
import pencil.words.option as option
option.{short["_prepare"]}(None)"""
    with pytest.raises(RuntimeError) as failure:
        micropython.run(code, build.drive_files(mark=b"M"))
    raw = str(failure.value)
    assert f"in {short['_prepare']}\n" in raw and "_prepare" not in raw
    assert "in _prepare\n" in spell_out(raw)
    elsewhere = f'File "pencil.words.option", line 999, in {short["_prepare"]}'
    assert spell_out(elsewhere) == elsewhere
