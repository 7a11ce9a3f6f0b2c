import sys
import tomllib

import pytest

from pencilbadge import FIRMWARE, InputError
from pencilbadge.bench import budgets, figures
from pencilbadge.cli import main
from pencilbadge.release import build, install

# What CircuitPython has built in on these boards, of the modules that firmware might want.
BUILT_IN = """__future__ analogio array audiobusio audiocore audioio audiomixer binascii bitmaptools
board builtins busio collections digitalio displayio errno fontio gc io json keypad math
microcontroller micropython neopixel_write os pwmio random re storage struct supervisor synthio sys
terminalio time traceback usb_cdc vectorio"""


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "new" / "drive"
    assert main(["build", "--out", str(folder)]) == 0
    return folder


def test_only_the_entry_points_are_source(drive):
    assert {path.relative_to(drive).as_posix() for path in drive.rglob("*.py")} == {
        "boot.py",
        "code.py",
    }
    assert not list(drive.rglob("desktop"))


def test_all_bytecode_has_circuitpythons_header(drive):
    # The mark, format 6, no native code, and small integers of 31 bits.
    assert {path.read_bytes()[:4] for path in drive.rglob("*.mpy")} == {b"C\x06\x00\x1f"}


def test_every_import_of_the_firmware_is_on_the_drive_or_built_in(drive, tmp_path):
    def present(module):
        stem = module.replace(".", "/")
        names = [root + stem + end for root in ("", "lib/") for end in (".mpy", "/__init__.mpy")]
        return any((drive / name).is_file() for name in names)

    entry_points = {name: (drive / name).read_bytes() for name in build.ENTRY_POINTS}
    for name, source in (build.linked().sources | entry_points).items():
        (path := tmp_path / "module.py").write_bytes(source)
        modules = set(build.imports(path))
        # `from a import b` gives a and a.b. Then a is a module, or a bare folder with b in it.
        for module in modules - {each.rpartition(".")[0] for each in modules}:
            found = present(module) or present(module.rpartition(".")[0])
            optional = module == "hashlib.new"
            assert found or optional or module.split(".")[0] in BUILT_IN.split(), (
                f"{name} imports {module}"
            )


def test_the_stack_is_raised(drive):
    settings = tomllib.loads((drive / "settings.toml").read_text())
    assert settings == {"CIRCUITPY_PYSTACK_SIZE": 4096}


def test_the_drive_is_within_its_budget():
    assert figures.drive_kb() <= budgets.BUDGETS["drive_kb"]


def test_a_drive_copied_by_hand_is_known_as_ours(drive):
    todo = install.plan({"code.py": b"newer"}, drive)
    assert todo.displaced == []
    assert "lib/pencil/core/table.mpy" in todo.stale


def test_building_again_writes_nothing(drive, capsys):
    assert main(["build", "--out", str(drive)]) == 0
    assert capsys.readouterr().out == f"{drive} is up to date.\n"


@pytest.mark.parametrize(
    ("out", "reason"), [(sys.executable, "is a file"), (FIRMWARE / "lib", "sources are here")]
)
def test_a_bad_folder_is_refused(out, reason, capsys, monkeypatch):
    monkeypatch.setattr(install, "apply", lambda *_: pytest.fail("it wrote"))
    assert main(["build", "--out", str(out)]) == 1
    assert reason in capsys.readouterr().err


def test_source_that_the_badge_cannot_compile_is_named(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "fancy.py").write_text("a = []\nb = [*a, 1]\n")
    with pytest.raises(InputError, match=r"fancy.* does not compile for the badge.*line 2"):
        build.drive_files(tmp_path)
