"""The simulator's server, and the options of the command that starts it."""

import contextlib
import http.client
import json
import os
import random
import re
import select
import socket
import threading
from pathlib import Path

import pytest

from pencilbadge.cli import main
from pencilbadge.files import drives
from pencilbadge.link.bot import LinkBot, Offer
from pencilbadge.playing.player import Player
from pencilbadge.web import server
from pencilbadge.web.simulator import Simulator

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def ask(world):
    world.add()
    world.add()
    with server.serving(Simulator(world), 0) as address:

        def request(path, body=None, headers=JSON):
            with contextlib.closing(http.client.HTTPConnection(address[7:-1])) as connection:
                connection.request("GET" if body is None else "POST", path, body, headers)
                return connection.getresponse().status

        yield request


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_origins_are_refused(ask, world, headers):
    off = json.dumps([["power", 0, False]])
    assert {ask(path, None, headers) for path in ("/events", "/badge-1.png")} == {403}
    assert ask("/do", off, JSON | headers) == 403
    assert world.badges[0].powered
    assert ask("/do", off) == 200
    assert not world.badges[0].powered


@pytest.mark.parametrize(
    "body",
    [
        "",
        "{",
        "7",
        "[7]",
        "[" * 5000,
        '[["hold", 2, "a"]]',
        '[["hold", -1, "a"]]',
        '[["hold", 0, "turbo"]]',
        '[["noise", NaN]]',
        '[["cable", 1, true]]',
        '[["ring", 0, false]]',
    ],
    ids=lambda body: body[:30],
)
def test_a_bad_action_is_refused(ask, body):
    assert ask("/do", body) == 400


def test_a_form_cannot_act(ask):
    assert ask("/do", "[]", {"Content-Type": "text/plain"}) == 400


@pytest.mark.parametrize("path", ["/../server.py", "/badge-3.png", "/badge-1.gif", "/nothing"])
def test_only_the_page_is_served(ask, path):
    assert (ask("/"), ask(path)) == (200, 404)


def test_the_page_names_no_other_site():
    for path in server._FILES.values():
        assert set(re.findall(r"https?://[^/]*", path.read_text())) <= {"http://www.w3.org"}


def test_a_port_in_use_is_named_and_the_usual_one_is_stepped_round(tmp_path, capsys, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--no-browser", "--drive", str(tmp_path), "--port", str(port)]) == 1
        assert capsys.readouterr().err.startswith(f"port {port}: ")
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server._listen(None) as listener:
            assert listener.server_address[0] == "127.0.0.1"
            assert listener.server_address[1] != port


@pytest.mark.parametrize(
    "options",
    ["--badges 0", "--badges 9", "--port 65536", "--board pico", "--badges 2 --serial port"],
)
def test_bad_usage(options):
    with pytest.raises(SystemExit, match="2"):
        main(options.split())


def test_each_badge_has_a_drive_of_its_own():
    assert drives.folders(Path("mine"), 1) == [Path("mine")]
    assert drives.folders(Path("mine"), 2) == [Path("mine/badge-1"), Path("mine/badge-2")]
    assert drives.folders(None, 1) == drives.folders(None, 2)[:1]


def test_the_serial_option_links_the_badge_to_a_port(world):
    ours, theirs = os.openpty()
    player = Player(world.add())
    simulator = Simulator(world, os.ttyname(theirs))
    thread = threading.Thread(target=simulator.run)
    bot = LinkBot([("easy", "")], random.Random(1).randbytes, Offer("boxing", 2, {}))
    player.choose("Link")
    thread.start()
    try:
        changes, text = simulator.follow(), []
        while "offers Boxing" not in " ".join(text):
            assert world.now < 60_000, text
            heard = os.read(ours, 4096) if select.select([ours], [], [], 0.005)[0] else b""
            os.write(ours, bot.step(int(world.now), heard))
            text = next(changes).get("badges", [{}])[0].get("text", text)
        changes.close()
    finally:
        simulator.stop()
        thread.join()
        simulator.close()
        os.close(ours)
        os.close(theirs)
