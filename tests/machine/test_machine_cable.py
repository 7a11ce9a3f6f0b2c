"""The emulated serial ports and cables."""

import os
import select

import pytest

import tiny
from pencilbadge import InputError
from pencilbadge.machine.bridge import Bridge

desk, run = tiny.desk, tiny.run

UART = "uart = busio.UART(board.TX, board.RX, baudrate=10_000, timeout=0)"  # 1 ms a byte
BOOT = {"boot.py": "import usb_cdc; usb_cdc.enable(data=True)"}


@pytest.fixture
def pair(desk):
    world = desk(UART, badges=2)
    world.advance(1)
    return world, world.ring()[0], world.badges[0].uart, world.badges[1].main.uart


def test_bytes_take_their_time_and_overflow_the_buffer(pair):
    world, _, sender, uart = pair
    sender.send(bytes(range(100)))
    world.advance(10)
    assert uart.read(99) == bytes(range(10))
    assert uart.read(99) is None
    world.advance(100)
    assert uart.read(99) == bytes(range(10, 74))
    assert world.badges[1].uart.dropped == 26


def test_a_pulled_cable_loses_what_is_on_its_way(pair):
    world, cable, sender, uart = pair
    sender.send(b"abcdef")
    world.advance(2)
    cable.pull()
    sender.send(b"lost")
    cable.plug()
    sender.send(b"z")
    world.advance(20)
    assert uart.read(99) == b"abz"


def test_noise_corrupts_drops_and_doubles(pair):
    _, cable, sender, _ = pair
    heard = []
    cable.noise = 0.3
    cable.tap(heard.append)
    for _ in range(1000):
        sender.send(b"x")
    assert 650 < heard.count(b"x") < 750
    assert 70 < heard.count(b"") < 130
    assert 70 < heard.count(b"xx") < 130


def test_a_ring_goes_one_way_and_a_write_blocks(desk):
    code = "\ntime.sleep(0.001); uart.write(__import__('microcontroller').cpu.uid); print('sent')"
    world = desk(UART + code, badges=3)
    assert len(world.ring()) == 3
    assert world.advance(100, until=lambda: world.badges[0].console)
    assert world.now == 17
    uids = [badge.uid for badge in world.badges]
    assert [badge.main.uart.read(99) for badge in world.badges] == uids[-1:] + uids[:-1]


def test_a_read_blocks_for_a_second_by_default(desk):
    world = desk("print(busio.UART(board.TX, board.RX).read(1))")
    assert world.advance(2000, until=lambda: world.badges[0].console == "None\n")
    assert world.now == 1000


def test_usb_reaches_a_real_port(desk):
    world = desk("usb_cdc.data.write(usb_cdc.data.read(4).upper())", BOOT)
    ours, theirs = os.openpty()
    bridge = Bridge(world.badges[0].usb, os.ttyname(theirs))
    world.advance(1)
    os.write(ours, b"ping")
    assert select.select([theirs], [], [], 10)[0]
    bridge.pump()
    world.advance(10)
    assert select.select([ours], [], [], 10)[0]
    assert os.read(ours, 9) == b"PING"
    os.close(ours)
    bridge.pump()
    bridge.carry(b"nobody is there, and that is no error")
    bridge.close()
    os.close(theirs)


def test_a_missing_port_is_named(desk, tmp_path):
    with pytest.raises(InputError, match="gone: cannot be opened: there is no such port"):
        Bridge(desk("").badges[0].usb, str(tmp_path / "gone"))
