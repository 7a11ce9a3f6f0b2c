"""The emulated badge: what it refuses, its time, its power, its buttons, sound and lights."""

import sys
import threading

import pytest

import tiny

desk, run = tiny.desk, tiny.run

KEYS = """
keys = keypad.ShiftRegisterKeys(
    clock=board.BUTTON_CLOCK, data=board.BUTTON_OUT, latch=board.BUTTON_LATCH,
    key_count=8, value_when_pressed=True, max_events=4)
"""
SHEET = "b = Bitmap(8, 4, 16); "


@pytest.mark.parametrize(
    ("code", "error"),
    [
        *[
            (f"import {name}", ImportError)
            for name in ("typing", "enum", "functools", "dataclasses", "itertools", "hashlib")
        ],
        ("from collections import defaultdict", ImportError),
        ("import pencil", ImportError),
        ("import os.path", ImportError),
        ("import struct; struct.Struct", AttributeError),
        ("FileNotFoundError", NameError),
        ("Bitmap(8.0, 4, 2)", TypeError),
        (SHEET + "b[8, 0] = 1", IndexError),
        (SHEET + "b[0, 4]", IndexError),
        (SHEET + "b[-1]", IndexError),
        (SHEET + "b[0, 0] = 16", ValueError),
        (SHEET + "b[1.0, 0] = 1", TypeError),
        (SHEET + "b.fill(16)", ValueError),
        (SHEET + "bitmaptools.fill_region(b, 0, 0, 9, 4, 1)", ValueError),
        (SHEET + "bitmaptools.fill_region(b, -1, 0, 8, 4, 1)", ValueError),
        (SHEET + "bitmaptools.fill_region(b, 5, 0, 4, 4, 1)", ValueError),
        (SHEET + "bitmaptools.fill_region(b, 0, 0, 8 / 2, 4, 1)", TypeError),
        (SHEET + "bitmaptools.blit(b, b, -1, 0)", ValueError),
        (SHEET + "bitmaptools.blit(b, b, 0, 5)", ValueError),
        (SHEET + "bitmaptools.blit(b, b, 0, 0, x2=9)", ValueError),
        (SHEET + "bitmaptools.blit(Bitmap(8, 4, 2), b, 0, 0)", ValueError),
        (SHEET + "bitmaptools.arrayblit(b, bytes(31), 0, 0, 8, 4)", IndexError),
        (SHEET + "bitmaptools.arrayblit(b, [0] * 32, 0, 0, 8, 4)", TypeError),
        (SHEET + "bitmaptools.draw_line(b, 0, 0, 3, 3, 16)", ValueError),
        (SHEET + "bitmaptools.draw_line(b, 0, 0, 3.0, 3, 1)", TypeError),
        (SHEET + "bitmaptools.draw_circle(b, -1, 0, 3, 1)", ValueError),
        (SHEET + "TileGrid(b, pixel_shader=Palette(2), x=1.5)", TypeError),
        (SHEET + "TileGrid(b, pixel_shader=Palette(2))[0] = 1", ValueError),
        (SHEET + "TileGrid(b, pixel_shader=Palette(2))[1, 0]", IndexError),
        ("Group(x=0.5)", TypeError),
        ("Group().y = 2.0", TypeError),
        ("g = Group(); Group().append(g); Group().append(g)", ValueError),
        ("Palette(2)[2] = 0", IndexError),
        ("board.DISPLAY.brightness = 2", ValueError),
        ("board.JOYSTICK_X", AttributeError),
        ("digitalio.DigitalInOut(board.D5); digitalio.DigitalInOut(board.D5)", ValueError),
        ("digitalio.DigitalInOut(board.D5).value = True", AttributeError),
        ("u = busio.UART(board.TX, board.RX); u.deinit(); u.read(1)", ValueError),
        ("busio.UART(board.RX, board.TX)", ValueError),
        ("usb_cdc.enable(data=True)", RuntimeError),
        ("usb_cdc.data.read(1)", AttributeError),
        ("open('new', 'w')", OSError),
        ("os.mkdir('new')", OSError),
        ("time.sleep(-1)", ValueError),
    ],
)
def test_what_the_device_refuses_is_refused(run, code, error):
    badge = run(code)
    assert isinstance(badge.crash, error)
    assert 'File "code.py", line 3' in badge.console
    assert not badge.running


def test_a_traceback_names_only_files_of_the_drive(run):
    badge = run(
        "from pack import part",
        {"lib/pack/part.py": "import displayio\ndisplayio.Bitmap(1, 1, 2)[3]"},
    )
    assert badge.console.splitlines()[1:] == [
        '  File "code.py", line 3, in <module>',
        '  File "pack/part.py", line 2, in <module>',
        "IndexError: pixel 0, 3 is outside the bitmap",
    ]
    assert badge.frame().getbbox(), "the screen shows the console"


def test_each_badge_has_modules_of_its_own(desk):
    world = desk("import notes; notes.kept.append(1)", {"lib/notes.py": "kept = []"}, badges=2)
    seen = []
    world.badges[0].on_import.append(lambda name, module: seen.append((name, list(module.kept))))
    world.advance(1)
    assert [badge.modules["notes"].kept for badge in world.badges] == [[1], [1]]
    assert seen == [("notes", [])]
    assert "notes" not in sys.modules


def test_an_unloaded_module_runs_again(run):
    code = "import sys, loud; del sys.modules['loud']; import loud; import loud"
    assert run(code, {"lib/loud.py": "print('hi')"}).console == "hi\nhi\n"


def test_boot_runs_first_in_an_interpreter_of_its_own(run):
    boot = "import usb_cdc, loud; usb_cdc.enable(data=True)"
    files = {"boot.py": boot, "lib/loud.py": "print('hi')"}
    assert run("import loud; print(usb_cdc.data.connected)", files).console == "hi\nhi\nFalse\n"


def test_a_reload_skips_boot_and_frees_the_pins(desk):
    code = "digitalio.DigitalInOut(board.D5); print('code'); supervisor.reload()"
    world = desk(code, {"boot.py": "print('boot')"})
    world.advance(150)
    assert world.badges[0].console == "boot\ncode\ncode\n"


def test_ticks_wrap_about_a_minute_after_power_on(desk):
    world = desk("print(supervisor.ticks_ms()); time.sleep(66); print(supervisor.ticks_ms())")
    world.advance(67_000)
    assert world.badges[0].console.split() == [str(2**29 - 65_536), "464"]


def test_a_busy_wait_lets_time_pass(run):
    code = "t = supervisor.ticks_ms()\nwhile supervisor.ticks_ms() < t + 20: pass\nprint('done')"
    assert run(code).console == "done\n"


def test_an_endless_loop_is_broken_off(desk):
    world = desk("while True: pass")
    world.clock.patience = 0.2
    world.advance(10)
    assert "without sleeping" in world.badges[0].console


def test_randomness_follows_the_seed_and_differs_between_badges(desk):
    def draws(seed):
        world = desk("print(os.urandom(8))", badges=2, seed=seed)
        world.advance(1)
        return [badge.console for badge in world.badges]

    assert draws(1) == draws(1)
    assert len({*draws(1), *draws(2)}) == 4


def test_advance_stops_when_asked_and_passes_on_errors(desk):
    world = desk("time.sleep(0.25); print('now')")
    assert world.advance(1000, until=lambda: world.badges[0].console)
    assert world.now == 250
    with pytest.raises(ZeroDivisionError):
        world.advance(1000, until=lambda: 0 / (world.now - 300))


def test_a_power_cut_leaves_no_chance_to_write(run):
    threads = threading.active_count()
    badge = run("""
        storage.remount("/", False)
        file = open("/save", "wb")
        file.write(b"before")
        try:
            time.sleep(9)
        finally:
            file.write(b"after")
    """)
    badge.power_off()
    assert (badge.drive.folder / "save").read_bytes() == b"before"
    assert threading.active_count() == threads
    assert badge.frame().getbbox() is None


def test_the_drive_shows_the_firmware_and_the_owners_files_and_nothing_else(desk):
    world = desk("print(os.listdir('/..'), os.stat('words/a.txt')[6], open('words/a.txt').read())")
    (badge,) = world.badges
    (badge.drive.folder / "words").mkdir()
    (badge.drive.folder / "words/a.txt").write_bytes(b"one\r\n")
    world.advance(1)
    assert badge.console == "['code.py', 'words'] 5 one\r\n\n"


def test_taps_are_queued_up_to_the_limit(run):
    badge = run(KEYS)
    for name in ("a", "left", "start"):
        badge.tap(name)
    events = badge.main.keys.events
    found = [(event.key_number, event.pressed) for event in iter(events.get, None)]
    assert found == [(1, True), (1, False), (7, True), (7, False)]
    assert events.overflowed


def test_the_pygamers_directions_are_on_the_stick(run):
    badge = run(KEYS + "import analogio; y = analogio.AnalogIn(board.JOYSTICK_Y)", board="pygamer")
    for name in ("up", "down"):
        badge.hold(name)
        assert badge.main.y.value < 15_000 if name == "up" else badge.main.y.value > 50_000
        badge.release(name)
    assert badge.main.keys.events.get() is None


def test_a_press_waits_for_the_firmware_to_read_it(run):
    badge = run(KEYS + "time.sleep(2)\nwhile keys.events.get(): print('seen')")
    assert badge.press("a")
    assert badge.console == "seen\nseen\n"
    assert not badge.press("a")  # nothing reads the buttons any more


def test_a_tone_sounds_only_while_the_speaker_is_on(run):
    badge = run("""
        import array, audiocore, audioio
        sample = audiocore.RawSample(array.array("H", [0, 0, 32768, 32768] * 2))
        sample.sample_rate = 440 * 4
        out = audioio.AudioOut(board.SPEAKER)
        out.play(sample, loop=True)
        digitalio.DigitalInOut(board.SPEAKER_ENABLE).switch_to_output(True)
        out.play(sample, loop=True)
        time.sleep(0.02)
        out.stop()
    """)
    assert [(t.hertz, t.volume, t.start, t.end) for t in badge.tones] == [(440, 0.5, 0, 20)]


@pytest.mark.parametrize(
    ("then", "levels"),
    [
        ("pass", {0x8000}),
        ("out.play(sample, loop=True); time.sleep(0.02); out.stop()", {0x7F00, 0x8000, 0x8100}),
        ("out.play(sample); out.stop()", {0x7F00, 0x8000, 0x8100}),
        ("out.play(sample); time.sleep(0.02); out.stop()", {0x8100}),
        ("out.deinit()", {0}),
    ],
)
def test_the_dac_stays_where_it_was_stopped(run, then, levels):
    badge = run(f"""
        import array, audiocore, audioio
        sample = audiocore.RawSample(array.array("b", [-1, 0, 1]))
        out = audioio.AudioOut(board.SPEAKER)
        {then}
    """)
    assert badge.running and badge.dac_levels == levels and not badge.amplifier


def test_the_lights_take_green_first(run):
    badge = run("""
        from neopixel_write import neopixel_write
        pin = digitalio.DigitalInOut(board.NEOPIXEL)
        pin.switch_to_output()
        neopixel_write(pin, bytes([1, 2, 3]))
    """)
    assert badge.lights == [(2, 1, 3)] + [(0, 0, 0)] * 4
    assert badge.flashes == [badge.lights]


def test_depth_counts_the_firmwares_frames_alone(desk):
    world = desk("""
        def slices():
            yield Bitmap(2, 2, 2).fill(1)
        def outer():
            time.sleep(0.01)
            for _ in slices(): pass
        outer()
    """)
    (badge,) = world.badges
    world.advance(1)
    badge.deepest = 0
    world.advance(50)
    assert badge.deepest == 3
    assert [place.partition(":")[0] for place in badge.deepest_stack] == ["code.py"] * 3
