"""Firmware files, and the drive's image."""

import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pencil.store import slots
from pencilbadge import InputError
from pencilbadge.chip import fat, firmware
from pencilbadge.chip.drive import installed
from pencilbadge.cli import main


def banner(version="10.0.3", board="Adafruit Pybadge"):
    return f"Adafruit CircuitPython {version} on 2025-10-17; {board} with samd51j19\0".encode()


def uf2(program):
    starts = range(0, len(program), 256)
    return b"".join(
        struct.pack(
            "<8I476sI",
            *(0x0A324655, 0x9E5D5157, 0, firmware.VECTORS + at, 256, at // 256, len(starts), 0),
            program[at : at + 256],
            0x0AB16F30,
        )
        for at in starts
    )


def elf(program):
    header = struct.pack(
        "<16sHHIIIIIHHHHHH", b"\x7fELF\1\1\1", 2, 40, 1, 0, 52, 0, 0, 52, 32, 1, 40, 0, 0
    )
    segment = struct.pack("<8I", 1, 84, 0, firmware.VECTORS, len(program), len(program), 5, 4)
    return header + segment + program


@pytest.mark.parametrize("wrap", [uf2, elf])
def test_a_program_is_put_at_its_address(wrap, tmp_path):
    program = struct.pack("<2I", 0x2003_0000, 0x4101).ljust(240, b"\1") + banner()
    (tmp_path / "file").write_bytes(wrap(program))
    found = firmware.load(tmp_path / "file")
    assert (found.version, found.vector(0), found.vector(1)) == ("10.0.3", 0x2003_0000, 0x4101)
    assert found.rom[firmware.VECTORS :].startswith(program)


BAD_FILES = {
    "no such file": None,
    "neither a .uf2 nor an .elf": b"<html>",
    "neither a": b"",
    "not CircuitPython": uf2(b"some bootloader"),
    "for the Adafruit PyGamer": uf2(banner(board="Adafruit PyGamer")),
    "for the Raspberry Pi Pico": elf(banner(board="Raspberry Pi Pico")),
    "8.2.10; 9 or later": uf2(banner("8.2.10")),
    "cut short": uf2(banner() * 9)[:512],
    "or cut short": uf2(banner() * 9)[:-1],
    "damaged": elf(banner())[:30],
}


@pytest.mark.parametrize("command", ["run", "bench"])
@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_bad_file_gets_one_line(command, reason, tmp_path, capsys):
    if BAD_FILES[reason] is not None:
        (tmp_path / "given").write_bytes(BAD_FILES[reason])
    assert main([command, "--firmware", str(tmp_path / "given")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"{tmp_path / 'given'}: ")
    assert reason in line


NAMES = st.text("abZ9_ é😀", min_size=1, max_size=30)


@settings(max_examples=40)
@given(
    st.dictionaries(
        st.builds("{}{}.{}".format, st.sampled_from(["", "a/", "a/Long folder/"]), NAMES, NAMES),
        st.integers(0, 3).map(lambda n: bytes(range(256)) * 2 * n),
        max_size=40,
    )
)
def test_files_come_back_from_a_drive(files):
    assert fat.unpack(fat.pack(files)) == files


def test_a_drive_is_laid_out_as_fat12_says():
    image = fat.pack({"code.py": b"x" * 1025, "settings.toml": b"y"})
    assert len(image) == 2 << 20
    assert image[510:512] == b"\x55\xaa"
    assert image[512:520] == bytes.fromhex("f8ffff 03f0ff ff0f")  # clusters 2 to 3, and 4
    _, short, long, alias = (image[3584 + at :][:32] for at in range(0, 128, 32))
    assert short[:13] + short[26:] == b"CODE    PY \x20\x18" + struct.pack("<HI", 2, 1025)
    assert long[:12] == b"\x41" + "setti".encode("utf-16-le") + b"\x0f"
    check = 0
    for byte in alias[:11]:
        check = (check // 2 + check % 2 * 128 + byte) % 256
    assert long[13] == check
    assert image[fat.locate(image, "settings.toml")] == ord("y")
    assert fat.used(image) == 3 * 1024


@pytest.mark.parametrize(
    "files", [{"big": bytes(2 << 20)}, {f"Name {n}": b"" for n in range(256)}], ids=["big", "many"]
)
def test_what_does_not_fit_is_refused(files):
    with pytest.raises(InputError, match="the badge's drive"):
        fat.pack(files)


def test_the_drive_is_what_install_leaves():
    owners = {"words/pets.txt": b"cat", "settings.toml": b"MINE = 1\n", "code.txt": b"mine"}
    files = fat.unpack(installed(owners))
    assert files["words/pets.txt"] == b"cat"
    assert files["settings.toml"].startswith(b"MINE = 1\nCIRCUITPY_")
    assert len(files[slots.FILE]) == slots.SIZE
    assert files["code.py"] and "code.txt" not in files
