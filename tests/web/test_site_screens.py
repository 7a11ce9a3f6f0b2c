"""The browser's stand-ins for the hardware give the simulator's screens, pixel for pixel.

The bench's scripts compare the PyBadge's screens on the same stand-ins, under Node.js.
"""

import base64

import pytest
from PIL import Image

import browser
import hosting
from pencilbadge.machine import BOARDS
from pencilbadge.machine.badge import TAP_MS
from pencilbadge.playing.player import Player
from pencilbadge.release import build

chromium, page, host = browser.chromium, browser.page, hosting.host

# The page's own firmware.js, but on a clock that never waits, and with the simulator's chance.
SWITCH = """async ([release, board, files, entropy, tap]) => {
    const use = (name) => import(`./${release}/${name}.js`);
    const [{ runtime, loadRuntime }, { switchOn }, { BOARDS }] =
        await Promise.all(["site/tasks", "site/firmware", "boards"].map(use));
    await loadRuntime();
    files = files.map(([name, text]) => [name, Uint8Array.fromBase64(text)]);
    let now = 0, busy = true;
    const start = { runtime, board: BOARDS[board], files };
    const firmware = await switchOn(start, () => now, (size) => entropy.splice(0, size));
    const run = (ms, settle) => {
        const end = now + ms;
        do {
            const news = firmware.step();
            busy = news.busy ?? busy;
            now += Math.max(1, news.nap);
        } while ((now < end || (settle && busy)) && now < end + 60000);
    };
    window.take = ([key, ms]) => {
        if (key) {
            firmware.hold(key);
            run(tap);
            firmware.release(key);
        }
        run(ms, true);
        firmware.keep();
        return new Uint8Array(firmware.frame().buffer).toBase64();
    };
}"""


def switch_on(page, host, files, entropy=b"", board="pybadge"):
    page.goto(host.address + "manifest.json")
    files = [[name, base64.b64encode(data).decode()] for name, data in files.items()]
    page.evaluate(SWITCH, [host.release, board, files, list(entropy), TAP_MS])


def take(page, key="", ms=0):
    pixels = base64.b64decode(page.evaluate("step => take(step)", [key, ms]))
    size = next(m.screen for m in BOARDS.values() if 4 * m.screen[0] * m.screen[1] == len(pixels))
    return Image.frombytes("RGBA", size, pixels).convert("RGB")


KEYS = "start up a right b b select b down down up a right right left"


@pytest.mark.parametrize("board", list(BOARDS)[1:])
def test_the_other_boards(page, host, world, board):
    player = Player(world.add(board))
    switch_on(page, host, {}, board=board)
    assert take(page) == player.badge.frame()
    for key in KEYS.split():
        player.press(key)
        assert take(page, key) == player.badge.frame()


# What today's firmware leaves unused of the calls that the simulator has.
EVERY_CALL = """
import io
import board
from bitmaptools import arrayblit, blit, draw_circle, draw_line, fill_region, readinto
from displayio import Bitmap, Group, Palette, TileGrid

def noise(width, height, count, skip=None):
    bitmap = Bitmap(width, height, count)
    data = bytes([(n * n // 3 + n // width) % 256 for n in range(width * height)])
    arrayblit(bitmap, data, 0, 0, None, None, skip)
    return bitmap

colours, holed = Palette(256), Palette(256)
for n in range(256):
    colours[n] = holed[n] = n * 0x1F3D5B & 0xFFFFFF
colours[3] = (200, 100, 0)
holed.make_transparent(1)
ground, small = noise(160, 128, 256, 7), noise(12, 8, 4, 2)
fill_region(ground, 100, 5, 150, 40, 9)
blit(ground, small, 154, 124, skip_source_index=2)
blit(ground, small, 95, 10, 1, 2, 11, 7, skip_dest_index=9)
blit(ground, ground, 3, 2, 0, 0, 30, 30)
draw_line(ground, -9, 140, 170, 60, 255)
draw_circle(ground, 150, 3, 20, 0)
ground[5, 100] = ground[161]
read = Bitmap(6, 2, 4)
readinto(read, io.BytesIO(b"\\x1b\\xe4\\x72\\x8d"), 2, reverse_pixels_in_element=True)
root, large = Group(), Group(scale=3, x=10, y=50)
root.append(TileGrid(ground, pixel_shader=colours))
root.append(large)
for n in range(8):
    tiles = TileGrid(small, pixel_shader=holed, width=2, tile_width=4, tile_height=4, x=10 * n - 6)
    tiles[1, 0] = n % 6
    large.append(tiles)
    tiles.x, tiles.y = 10 * (n % 4), 10 * (n // 4)
large.append(TileGrid(read, pixel_shader=colours, x=42, y=3))
large[2].hidden = True

board.DISPLAY.auto_refresh = False
board.DISPLAY.root_group = root
board.DISPLAY.refresh()
"""
# The simulator runs it as code.py. The page runs it as boot.py, and then a loop that does nothing.
THEN_WAIT = """
import time
while True:
    time.sleep(1)
"""
NO_LOOP = """
from pencil.runtime.app import App
def run(app, once):
    board.DISPLAY.root_group = root
    board.DISPLAY.refresh()
App.run, App.busy = run, False
"""


def test_every_drawing_call(page, host, world, tmp_path):
    files = {name: path.read_bytes() for name, path in build.sources().items()}
    world.firmware = tmp_path / "firmware"
    build.write(files | {"code.py": (EVERY_CALL + THEN_WAIT).encode()}, world.firmware)
    badge = world.add()
    world.advance(3000)
    assert not badge.crash, badge.console
    switch_on(page, host, {"boot.py": (EVERY_CALL + NO_LOOP).encode()})
    assert len(badge.frame().getcolors(1 << 16)) > 100
    assert take(page) == badge.frame()
