"""The simulator's page, in Chromium."""

import io
import re
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

import browser
from pencilbadge.playing.gif_recorder import enlarged

chromium, page, sit = browser.chromium, browser.page, browser.sit


def test_a_whole_match_by_keys(sit, page):
    (player,) = sit().players
    player.start("battleships")
    player.take_turn()
    match = player.table.match
    player.finish()
    player.shows("result")
    assert match.over
    expect(page.locator("#transcript div")).to_have_count(match.moves)
    expect(page.locator("#transcript div").last).to_contain_text(match.last[1] + match.last[2])
    expect(page.locator("#console")).to_be_empty()


def test_a_linked_match_with_noise_and_the_cable_pulled_midway(sit, page):
    sitting = sit(badges=2)
    host, guest = players = sitting.players
    matches = []

    def wait(until):
        assert sitting.wait(20_000, until), [player.text for player in players]

    def take_turn():
        wait(lambda: any(map(to_move, players)) or any(match.over for match in matches))
        for player in filter(to_move, players):
            player.take_turn()

    def to_move(player):
        sheet = getattr(player.scene, "sheet", None)
        return sheet and sheet.active and player.badge.idle

    for player in players:
        player.choose("Link")
    wait(lambda: host.sees("Linked!"))
    host.press("a")
    host.choose("Line Drawing")
    host.press("start")
    wait(lambda: guest.sees("offers Line Drawing"))
    guest.press("a")
    for _ in range(2):
        take_turn()
    matches += [player.table.match for player in players]
    expect(page.locator("#frames")).to_contain_text("2 → 1log")

    with page.expect_response("**/do"):
        page.get_by_role("button", name="pull").click()
    assert sitting.wait(2000, lambda: host.screen == guest.screen == "lost")
    host.shows("lost")
    assert matches[0].moves and not matches[0].over
    with page.expect_response("**/do"):
        page.get_by_role("button", name="plug in").click()
    page.get_by_label("Cable noise").fill("3")
    expect(page.locator("#noise-text")).to_have_text("1 byte in 100")
    page.locator("h1").click()

    for _ in range(30):
        if not any(match.over for match in matches):
            take_turn()
    links = [player.table.link for player in players]
    wait(lambda: all(link.ended for link in links))
    sitting.wait(3000)
    for player in players:
        player.finish(5)
        player.shows("result")
    assert [link.verdict for link in links] == ["", ""]
    assert matches[0].over
    assert matches[0].transcript == matches[1].transcript
    expect(page.locator("#frames")).to_contain_text("damaged frame")


def test_a_ring_is_joined_up_around_a_lost_badge_and_plays_on(sit, page):
    sitting = sit(badges=3)
    first, lost, third = players = sitting.players

    def wait(until):
        assert sitting.wait(20_000, until), [player.text for player in players]

    for player in players:
        player.choose("Link")
    wait(lambda: all(player.sees("Linked!") for player in players))
    first.choose("Choose a game")
    first.choose("Motor Racing")
    first.press("start")
    wait(lambda: lost.sees("offer") and third.sees("offer"))
    lost.choose("Join")
    third.choose("Join")
    wait(lambda: all(player.screen == "play" for player in players))
    sitting.wait(3000)
    lost.use("Power")
    wait(lambda: first.screen == third.screen == "lost")
    assert not first.sees("Play on without them")
    lost.use("Join up the rest")
    expect(page.locator(".cable:visible b")).to_have_text(["1 ⇄ 3"])
    expect(page.get_by_role("button", name="Join up the rest")).to_have_count(0)
    wait(lambda: first.sees("Play on without them") and third.sees("Play on without them"))
    for player in (first, third):
        player.press("a a")
    wait(lambda: first.table.match.resigned == third.table.match.resigned == (2,))
    lost.use("Put back in the ring")
    expect(page.locator(".cable:visible b")).to_have_text(["1 → 2", "2 → 3", "3 → 1"])


@pytest.mark.parametrize("size", [(1366, 768), (1001, 701), (320, 800)])
def test_the_screen_is_the_badges_pixel_for_pixel(sit, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    (player,) = sit().players
    screen = page.locator(".screen")
    expect(screen).to_have_attribute("aria-label", "\n".join(player.text))
    box = {side: int(length + 0.5) for side, length in screen.bounding_box().items()}
    seen = Image.open(io.BytesIO(page.screenshot(clip=box))).convert("RGB")
    assert seen.tobytes() == enlarged(player.badge.frame(), box["width"] // 160).tobytes()
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize("board", ["pybadge", "pygamer", "ugame22"])
def test_mouse_touch_and_gamepad(sit, page, board):
    page.add_init_script("window.pads = []; navigator.getGamepads = () => pads")
    (player,) = sit(board=board).players
    with player.pressing():
        player.place.get_by_label("down").click()
    with player.pressing():
        player.place.get_by_label("down").tap()
    for pad in ({"axes": [0, 0.9], "buttons": []}, {"axes": [], "buttons": {13: {"pressed": 1}}}):
        with player.pressing():
            with page.expect_response("**/do"):
                page.evaluate("pad => pads = [pad]", pad)
            expect(player.place.get_by_label("down")).to_have_class("held")
            page.evaluate("pads = []")
    assert player.scene.menu.row == 4


def test_a_key_is_let_go_when_the_page_loses_the_keyboard(sit, page):
    (player,) = sit().players
    with player.pressing():
        page.keyboard.down("ArrowDown")
        page.evaluate("dispatchEvent(new Event('blur'))")
    assert not player.badge.held


def test_tones_are_played_and_lights_lit(sit, page):
    page.add_init_script("""
        window.heard = [];
        AudioParam.prototype.setValueAtTime = (hertz) => heard.push(hertz);""")
    sitting = sit()
    (player,) = sitting.players
    player.press("b")
    with sitting.simulator._lock:
        player.badge.probe.app.hardware.speaker.tone(523, 200)
        player.badge.probe.app.hardware.pixels.show(0xFF0000, 0b00010)
    expect(page.locator(".lights i").nth(1)).to_have_css("--glow", re.compile(r"rgb\(1\d\d,0,0\)"))
    assert 523 in page.evaluate("heard")


def test_the_tools(sit, page):
    sitting = sit()
    (player,) = sitting.players
    player.use("Record GIF")
    player.press("a")
    player.shows("lesson")
    with page.expect_download() as gif:
        player.use("Save GIF")
    assert Image.open(gif.value.path()).n_frames > 1
    with page.expect_download() as png:
        player.place.get_by_role("button", name="Screenshot").click()
    assert Image.open(png.value.path()).tobytes() == enlarged(player.badge.frame(), 3).tobytes()
    player.use("Reset")
    player.shows("home")
    player.use("Power")
    player.shows("")
    player.use("On USB")
    player.use("Power")
    player.press("a start")
    assert sitting.wait(3000, lambda: player.badge.computer.writable and player.screen == "setup")


def test_the_computers_tools_show_while_it_can_use_them(sit, page):
    sitting = sit()
    (player,) = sitting.players
    computer = player.badge.computer
    eject, write = (page.get_by_role("button", name=name) for name in ("Eject", "Write"))
    expect(eject).to_be_hidden()
    player.use("On USB")
    assert sitting.wait(3000, lambda: computer.writable)
    player.use("Write")
    assert (player.badge.drive.folder / ".touched").exists()
    player.use("Eject")
    expect(write).to_be_hidden()
    assert computer.plugged and not computer.writable
    player.use("On USB")
    assert not computer.connected


def test_an_edit_reloads_into_the_same_match_even_after_a_mistake(sit, page):
    sitting = sit()
    (player,) = sitting.players
    player.start("battleships")
    for _ in range(4):
        player.take_turn()
    transcript, code = player.table.match.transcript, sitting.world.firmware / "code.py"
    source = code.read_text()
    code.write_text("1 / 0\n" + source)
    expect(page.locator("#console")).to_contain_text('File "code.py", line 1')
    expect(page.locator("#console")).to_contain_text("ZeroDivisionError")
    code.write_text("print('edited')\n" + source)
    expect(page.locator("#console")).to_contain_text("edited")
    player.shows("play")
    assert player.table.match.transcript == transcript


def test_the_command_runs_in_real_time_and_saves_as_it_stops(page, tmp_path):
    command = [sys.executable, "-m", "pencilbadge"]
    drive = ["--drive", str(tmp_path / "drive")]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--no-browser", "--port", "0", *drive], **options) as process:
        try:
            page.goto(process.stdout.readline().split()[-1])
            for screen, key in (("home", "a"), ("lesson", "Enter"), ("setup", "Enter")):
                expect(page.locator(".place")).to_have_attribute("data-screen", screen)
                page.keyboard.press(key)
            expect(page.locator(".place")).to_have_attribute("data-screen", "hide")
            assert (
                "another simulator" in subprocess.run([*command, "run", *drive], **options).stderr
            )
        finally:
            process.terminate()
        assert (process.communicate()[1], process.returncode) == ("", 0)
    expect(page.locator("#notices")).to_contain_text("stopped")
    assert "Continue" in subprocess.run([*command, "run", *drive], **options).stdout
