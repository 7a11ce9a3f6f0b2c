"""`site --with` publishes an author's game."""

import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import browser
import hosting
from pencilbadge.portable import installing
from pencilbadge.release import build
from pencilbadge.web.guest import installer

chromium, page, host = browser.chromium, browser.page, hosting.host
NOUGHTS = Path(__file__).parents[2] / "examples/noughts"


def test_the_page_opens_on_the_game_plays_it_and_has_it_to_install(page, host):
    out = host.folder / "mine"
    command = ["-P", "-m", "pencilbadge", "site", "--with", NOUGHTS, "--out", out]
    subprocess.run([sys.executable, *command], check=True, timeout=600)
    visitor = hosting.Visitor(page, host.address + "mine/")
    visitor.sees("Noughts")
    visitor.press("a start start")
    visitor.shows("play")
    assert page.locator("body").get_attribute("data-game") == "noughts"
    for archive in ("pencilbadge.zip", "pencilbadge-ugame22.zip"):
        with zipfile.ZipFile(next(out.glob(f"release-*/site/{archive}"))) as opened:
            index = zlib.decompressobj().decompress(opened.read(installing.PACK)[6:])
        assert b"games/noughts/rules.mpy" in index


def test_the_page_installs_it_as_the_owners_so_that_no_later_install_removes_it():
    boot_out = b"Adafruit CircuitPython 10.2.1 on\r\nBoard ID:pybadge\r\n"
    drive = installer.DriveCopy("CIRCUITPY", {"boot_out.txt": boot_out})
    installer.plan_install(drive, build.drive_files() | {"games/mine/rules.mpy": b"C"})
    installer.plan_install(drive, build.drive_files())
    assert drive.read("games/mine/rules.mpy") == b"C"
    assert b"games/mine" not in drive.read(installing.MANIFEST)
