"""The emulated screen, against plain twins: Blinka's own painter, and loops over pixels."""

import io
import random
from array import array

import pytest

import tiny
from pencilbadge.machine.bitmap import Bitmap
from pencilbadge.machine.blinka import Area, Group, Palette, TileGrid, structs
from pencilbadge.machine.display import Display, shown
from pencilbadge.portable import bitmaptools as tools

desk, run = tiny.desk, tiny.run

SHOWN = """
sheet, palette, root = Bitmap(160, 128, 16), Palette(16), Group()
palette[1] = 0xFFFFFF
root.append(TileGrid(sheet, pixel_shader=palette))
board.DISPLAY.root_group = root
board.DISPLAY.refresh()
"""


def noise(rng, width, height, values):
    bitmap = Bitmap(width, height, values)
    tools.arrayblit(bitmap, rng.randbytes(width * height), 0, 0, width, height)
    return bitmap


def pixels(bitmap):
    return {(x, y): bitmap[x, y] for x in range(bitmap.width) for y in range(bitmap.height)}


def by_blinka(group, width, height):
    buffer, mask = array("I", bytes(2 * width * height)), array("I", bytes(width * height))
    area = Area(0, 0, width, height)
    group._fill_area(structs.ColorspaceStruct(16), area, memoryview(mask), memoryview(buffer))
    colours = memoryview(buffer).cast("B").cast("H")
    rgb = (shown(c >> 11 << 19 | (c >> 5 & 63) << 10 | (c & 31) << 3) for c in colours)
    return bytes(part for colour in rgb for part in colour)


@pytest.mark.parametrize("seed", range(12))
def test_layers_are_painted_as_blinka_paints_them(seed):
    rng, display, root = random.Random(seed), Display((160, 128), True, True), Group()
    display.root_group = root
    for _ in range(5):
        palette = Palette(4)
        for index in range(4):
            palette[index] = rng.getrandbits(24)
        palette.make_transparent(rng.randrange(4))
        sizes = {"width": 3, "height": 2, "tile_width": 4, "tile_height": 3}
        grid = TileGrid(noise(rng, 8, 6, 4), pixel_shader=palette, x=rng.randint(-4, 4), **sizes)
        group = Group(scale=rng.randint(1, 2), x=rng.randint(0, 20), y=rng.randint(-3, 20))
        group.append(grid)
        root.append(group)
        display.refresh()
        for index in range(6):
            grid[index] = rng.randrange(4)
        group.hidden = rng.random() < 0.2
    display.refresh()
    assert display._frame("").crop((0, 0, 64, 48)).tobytes() == by_blinka(root, 64, 48)


@pytest.mark.parametrize("seed", range(30))
def test_blit_is_a_clipped_copy_of_the_pixels_not_skipped(seed):
    rng = random.Random(seed)
    target = noise(rng, 9, 7, 16)
    source = rng.choice([target, noise(rng, 9, 7, 2)])
    for _ in range(2):
        x, y, x1, y1 = rng.randint(0, 9), rng.randint(0, 7), rng.randint(0, 3), rng.randint(0, 3)
        skip, spare = rng.choice([None, 0, 1]), rng.choice([None, 2])
        wanted = pixels(target)
        for (u, v), value in pixels(source).items():
            place = x + u - x1, y + v - y1
            if u >= x1 and v >= y1 and value != skip and wanted.get(place, spare) != spare:
                wanted[place] = value
        skips = {"skip_source_index": skip, "skip_dest_index": spare}
        tools.blit(target, source, x, y, x1=x1, y1=y1, **skips)
        assert pixels(target) == wanted


def test_arrayblit_skips_before_it_masks():
    bitmap = Bitmap(4, 1, 16)
    bitmap.fill(9)
    tools.arrayblit(bitmap, b"\x20\x30\x41\x00extra", 0, 0, None, None, skip_index=0x20)
    assert list(pixels(bitmap).values()) == [9, 0, 1, 0]


@pytest.mark.parametrize(("reverse", "wanted"), [(False, [1, 1, 0]), (True, [1, 0, 0])])
def test_readinto_takes_bits_from_either_end(reverse, wanted):
    bitmap = Bitmap(3, 1, 2)
    tools.readinto(bitmap, io.BytesIO(b"\x83"), 1, reverse_pixels_in_element=reverse)
    assert list(pixels(bitmap).values()) == wanted


def stepped_line(x1, y1, x2, y2):
    if abs(y2 - y1) > abs(x2 - x1):
        return {(x, y) for y, x in stepped_line(y1, x1, y2, x2)}
    (x1, y), (x2, y2) = sorted([(x1, y1), (x2, y2)])
    error, rise, step, points = (x2 - x1) // 2, abs(y2 - y), 1 if y < y2 else -1, set()
    for x in range(x1, x2 + 1):
        points.add((x, y))
        error -= rise
        if error < 0:
            y, error = y + step, error + x2 - x1
    return points


def test_lines_are_bresenhams_and_clipped():
    rng = random.Random(1)
    for _ in range(300):
        ends, bitmap = [rng.randint(-3, 10) for _ in range(4)], Bitmap(8, 8, 2)
        tools.draw_line(bitmap, *ends, 1)
        drawn = pixels(bitmap)
        assert {place for place in drawn if drawn[place]} == stepped_line(*ends) & set(drawn)


def test_a_circle_is_clipped():
    bitmap = Bitmap(4, 4, 2)
    tools.draw_circle(bitmap, 0, 0, 3, 1)
    drawn = {place for place, value in pixels(bitmap).items() if value}
    assert drawn == {(3, 0), (3, 1), (2, 2), (1, 3), (0, 3)}


def test_the_screen_changes_only_at_a_refresh_and_by_one_rectangle(run):
    badge = run(SHOWN + "board.DISPLAY.auto_refresh = False; sheet[10, 10] = sheet[19, 14] = 1")
    assert (badge.dirtied, badge.frame().getbbox()) == (160 * 128, None)
    badge.display.refresh()
    assert (badge.dirtied, badge.frame().getbbox()) == (160 * 128 + 50, (10, 10, 20, 15))


def test_a_circles_last_row_and_column_wait_for_another_change_there(run):
    badge = run(SHOWN + "bitmaptools.draw_circle(sheet, 20, 20, 5, 1)")
    assert (badge.frame().getbbox(), badge.stale) == ((15, 15, 25, 25), (18, 18, 26, 26))
    badge.main.sheet.dirty(15, 15, 26, 26)
    badge.settle()
    assert (badge.frame().getbbox(), badge.stale) == ((15, 15, 26, 26), None)
