"""`pencilbadge peer`, over pseudo-terminals."""

import contextlib
import os
import select
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
import serial
from adafruit_board_toolkit import circuitpython_serial

from pencil.link.ring import pack
from pencilbadge.cli import main
from pencilbadge.files import records
from pencilbadge.machine.bridge import Bridge
from pencilbadge.machine.cable import Port
from pencilbadge.machine.clock import Clock

pty = pytest.importorskip("pty")
tty = pytest.importorskip("tty")


class NullModem:
    """Two serial ports, joined for as long as `carry` is called."""

    def __init__(self, stack):
        self.stack, self.masters, self.names = stack, [], []
        for _ in range(2):
            master, slave = pty.openpty()
            tty.setraw(slave)
            stack.callback(os.close, master)
            stack.callback(os.close, slave)
            self.masters.append(master)
            self.names.append(os.ttyname(slave))

    def carry(self, wait=0.01):
        for master in select.select(self.masters, [], [], wait)[0]:
            os.write(self.masters[1 - self.masters.index(master)], os.read(master, 4096))

    def peer(self, end, *arguments):
        command = [sys.executable, "-m", "pencilbadge", "peer", self.names[end], *arguments]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def until(self, done, also=lambda: None):
        deadline = time.monotonic() + 120
        while not done():
            assert time.monotonic() < deadline
            self.carry()
            also()


@pytest.fixture
def modem():
    with contextlib.ExitStack() as stack:
        yield NullModem(stack)


def test_two_peers_write_the_same_whole_record(modem, tmp_path):
    paths = [tmp_path / "host.txt", tmp_path / "new" / "guest.txt"]
    peers = [
        modem.peer(0, "--host", "salvo", "--level", "hard", "--out", paths[0]),
        modem.peer(1, "--out", paths[1]),
    ]
    modem.until(lambda: all(peer.poll() is not None for peer in peers))
    assert [peer.returncode for peer in peers] == [0, 0], [peer.stderr.read() for peer in peers]
    assert paths[0].read_text() == paths[1].read_text()
    assert records.read(paths[0]).match.over


def test_a_peer_plays_the_simulator(modem, world, player, tmp_path):
    out = tmp_path / "match.txt"
    peer = modem.peer(1, "--host", "linedrawing", "--option", "size=3", "--out", out)
    with contextlib.closing(Bridge(player.badge.usb, modem.names[0])) as bridge:

        def turn():
            bridge.pump()
            world.advance(10)

        player.choose("Link")
        modem.until(lambda: player.sees("offers Line Drawing"), turn)
        player.choose("Join")
        modem.until(lambda: player.screen == "play", turn)
        table = player.table
        while player.screen != "result":
            modem.until(lambda: table.due() or table.link.ended, turn)
            player.badge.settle()
            player.take_turn()
        modem.until(lambda: peer.poll() is not None, turn)
    assert peer.returncode == 0
    assert records.read(out).match.transcript == table.match.transcript


def test_a_peer_names_another_version(modem, tmp_path):
    peer = modem.peer(0, "--out", tmp_path / "match.txt")
    modem.until(lambda: peer.poll() is not None, lambda: os.write(modem.masters[0], pack(b"\x07")))
    assert peer.returncode == 1
    assert peer.stderr.read().endswith("the other end has link version 7, and this program 1\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--host", "chess"], "there is no game called chess"),
        (["--host", "boxing", "--players", "3"], "this game is for 2 players"),
        (["--host", "racing", "--players", "1"], "for 2 to 8 players"),
        (["--host", "battleships", "--option", "sea=2x2"], "must be a number from 5 to 12"),
        (["--wait", "0"], "no badge answered"),
    ],
)
def test_a_peer_says_what_is_wrong(modem, tmp_path, capsys, arguments, cause):
    assert main(["peer", modem.names[0], "--out", str(tmp_path / "m.txt"), *arguments]) == 1
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "m.txt").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("none", "there is no such port"), ("file", "it is not a serial port")]
)
def test_a_bad_port_gets_one_line(tmp_path, capsys, name, cause):
    (tmp_path / "file").touch()
    assert main(["peer", str(tmp_path / name), "--out", str(tmp_path / "m.txt")]) == 1
    assert capsys.readouterr().err == f"{tmp_path / name}: cannot be opened: {cause}\n"


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ("PermissionError(13, 'Zugriff verweigert', None, 5)", "another program is using it"),
        ("FileNotFoundError(2, 'The system cannot find the file', None, 2)", "no such port"),
        ("OSError(22, 'The semaphore timed out.', None, 121)", "The semaphore timed out."),
    ],
)
def test_what_windows_says_of_a_port_is_passed_on(monkeypatch, tmp_path, capsys, told, cause):
    def refuse(port):
        raise serial.SerialException(f"could not open port 'COM4': {told}")

    monkeypatch.setattr(serial.Serial, "open", refuse)
    assert main(["peer", "COM4", "--out", str(tmp_path / "m.txt")]) == 1
    assert capsys.readouterr().err.endswith(f"{cause}\n")


@pytest.fixture
def listed(monkeypatch):
    """`listed(console, data)` makes those the two ports of a badge, beside another badge's."""

    def plug(console, data):
        ports = [("other", "CDC2", "B"), (console, "CDC", "A"), (data, "CDC2", "A")]
        found = [
            SimpleNamespace(device=name, interface=f"CircuitPython {kind} data", serial_number=uid)
            for name, kind, uid in ports
            if name
        ]
        monkeypatch.setattr(circuitpython_serial, "comports", lambda: found)

    return plug


@pytest.mark.parametrize("has_data", [True, False])
def test_nothing_is_sent_to_a_badges_console(modem, listed, tmp_path, capsys, has_data):
    listed(modem.names[0], has_data and modem.names[1])
    (tmp_path / "by-id").symlink_to(modem.names[0])
    assert main(["peer", str(tmp_path / "by-id"), "--wait", "1", "--out", str(tmp_path / "m")]) == 1
    assert select.select(modem.masters, [], [], 0)[0] == modem.masters[1:] * has_data
    assert (modem.names[1] if has_data else "it has no data port") in capsys.readouterr().err


def test_a_port_that_comes_back_as_the_console_is_left_alone(modem, listed):
    with contextlib.closing(Bridge(Port(Clock()), modem.names[0])) as bridge:
        bridge.close()
        listed(*modem.names)
        bridge.pump()
        bridge.carry(b"\3")
    assert select.select(modem.masters, [], [], 5)[0] == modem.masters[1:]
