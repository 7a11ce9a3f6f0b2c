"""The drive between the firmware and a computer, as CircuitPython 9 and 10 share it."""

import pytest

import tiny

desk = tiny.desk
both = pytest.mark.parametrize("version", [9, 10])

CODE = "print('started')"


@pytest.fixture
def plugged(desk):
    """A world, and its badge, which has been running and is then mounted by a computer."""

    def make(version, code=CODE, boot=""):
        world = desk(code, {"boot.py": boot}, version=version)
        world.advance(10)
        world.badges[0].computer.plug()
        world.advance(2000)
        return world, world.badges[0]

    return make


def remounts(badge, readonly=False):
    try:
        badge.main.storage.remount("/", readonly)
    except RuntimeError:
        return False
    return True


@both
def test_a_pulled_cable_leaves_the_drive_the_computers_until_a_reset(plugged, version):
    world, badge = plugged(version)
    assert badge.runtime.usb_connected and badge.computer.writable and not remounts(badge)
    badge.computer.pull()
    assert not badge.runtime.usb_connected and not remounts(badge)
    badge.reset()
    world.advance(10)
    assert remounts(badge)


@both
def test_after_a_pulled_cable_the_next_computer_cannot_write_but_can_eject(plugged, version):
    world, badge = plugged(version)
    badge.computer.pull()
    badge.computer.plug()
    world.advance(2000)
    assert badge.computer.mounted and not badge.computer.writable
    badge.computer.eject()
    assert remounts(badge)


@both
def test_only_version_10_brings_an_ejected_drive_back(plugged, version):
    world, badge = plugged(version)
    badge.computer.eject()
    assert badge.runtime.usb_connected and not badge.computer.mounted and remounts(badge)
    world.advance(2000)
    assert badge.computer.mounted == (version == 10) and not badge.computer.writable


@both
def test_only_version_10_can_hand_over_a_drive_that_it_had_taken(plugged, version):
    world, badge = plugged(version, "storage.remount('/', False)")
    with pytest.raises(OSError, match="Read-only"):
        badge.computer.write("a.txt", b"")
    handed = remounts(badge, True)
    world.advance(2000)
    assert handed == badge.computer.writable == (version == 10)


@both
def test_a_computer_that_has_not_yet_mounted_stops_only_version_9(desk, version):
    world = desk(CODE, version=version)
    (badge,) = world.badges
    badge.computer.plug(300, 1000)
    world.advance(200)
    assert not badge.runtime.usb_connected and remounts(badge, True)
    world.advance(200)
    assert badge.runtime.usb_connected and remounts(badge, True) == (version == 10)


@both
def test_boot_may_keep_the_drive(plugged, version):
    boot = "import storage; storage.remount('/', False)"
    _, badge = plugged(version, "open('a', 'w').close()", boot)
    assert badge.running and badge.computer.mounted and not badge.computer.writable


@pytest.mark.parametrize("ending", ["", "; 1 / 0"])
def test_a_write_by_the_computer_runs_code_again(plugged, ending):
    world, badge = plugged(10, CODE + ending)
    badge.computer.write("words/a.txt", b"one")
    world.advance(1000)
    assert badge.console.count("started") == 2
    badge.computer.write("code.py", b"print(open('words/a.txt').read())")
    world.advance(1000)
    assert badge.console.endswith("\none\n") and badge.computer.writable


def test_autoreload_stays_off_through_a_reload_and_nvm_through_a_reset(plugged):
    world, badge = plugged(
        10,
        """
        import microcontroller
        turn = microcontroller.nvm[0] = microcontroller.nvm[0] + 1 & 255
        print(supervisor.runtime.autoreload, supervisor.runtime.usb_connected)
        supervisor.runtime.autoreload = False
        time.sleep(1.5)
        if turn < 2:
            (supervisor.reload, microcontroller.reset)[turn]()
        """,
    )
    badge.computer.write("a.txt", b"")
    world.advance(5000)
    assert badge.console.splitlines() == ["True False", "False True", "True False"]


SHARE = "import storage; storage.remount('/', False, disable_concurrent_write_protection=True)"
OPEN = "open('a', 'wb').write(bytes(4096)); open('b', 'wb').close(); file = open('a', 'r+b')"


def does(badge, deed):
    exec(deed, vars(badge.main))


@both
@pytest.mark.parametrize(
    ("deed", "fault"),
    [
        ("file.seek(512); file.write(bytes(512)); os.sync(); file.close()", ""),
        ("open('c', 'ab')", "creates c"),
        ("os.mkdir('c')", "creates c"),
        ("file.seek(4096); file.write(b'x')", "extends a"),
        ("file.seek(5000)", "extends a"),
        ("os.rename('b', 'c')", "renames b"),
        ("os.remove('b')", "removes b"),
    ],
)
def test_changing_the_fat_under_a_computer_is_a_fault(plugged, version, deed, fault):
    _, badge = plugged(version, OPEN, SHARE)
    assert badge.computer.writable and badge.faults == []
    does(badge, deed)
    assert badge.faults[:1] == [f"it {fault} while a computer has the drive"] * bool(fault)


@pytest.mark.parametrize("delete", [False, True])
@pytest.mark.parametrize(
    ("then", "fault"),
    [
        (lambda badge: does(badge, "file.write(b'x')"), "writes to"),
        (lambda badge: does(badge, "file.seek(2048)"), "seeks in"),
        (lambda badge: does(badge, "file.close()"), "closes"),
        (lambda badge: does(badge, "del file"), "closes"),
        (lambda badge: badge.interrupt(), "closes"),
        (lambda badge: badge.reset(), ""),
    ],
)
def test_a_written_handle_must_not_outlive_its_file(plugged, delete, then, fault):
    code = OPEN + "; file.write(b'x'); supervisor.runtime.autoreload = False"
    world, badge = plugged(10, code, SHARE)
    badge.computer.delete("a") if delete else badge.computer.write("a", b"new")
    then(badge)
    badge.computer.pull()
    world.advance(10)
    assert badge.faults == [f"it {fault} a, which a computer has replaced"] * bool(fault)


@pytest.mark.parametrize("deed", ["os.rename('a', 'c')", "os.rename('b', 'a')", "os.remove('a')"])
def test_an_open_file_cannot_be_renamed_or_removed_as_on_windows(plugged, deed):
    _, badge = plugged(10, OPEN, SHARE)
    with pytest.raises(PermissionError):
        does(badge, deed)
    does(badge, "file.close(); " + deed)
