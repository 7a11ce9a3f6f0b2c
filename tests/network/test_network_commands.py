"""`site --serve`, `site --relay`, and `peer` with an invitation."""

import contextlib
import re
import socket
import subprocess
import sys
import urllib.request
from types import SimpleNamespace

import psutil
import pytest

import relays
from pencilbadge.cli import main
from pencilbadge.commands import site as site_command
from pencilbadge.files import records
from pencilbadge.link.bot import Offer
from pencilbadge.network import serving
from pencilbadge.network.addresses import Invitation, check_relay
from pencilbadge.web import publishing

relay, embedded = relays.relay, relays.embedded
KEY = bytes(range(32))


@pytest.fixture(autouse=True)
def quick_site(monkeypatch):
    monkeypatch.setattr(publishing, "site_files", relays.site_files)


@pytest.fixture
def serve(monkeypatch, capsys):
    """Runs `site --serve` until its page is fetched. Whatever it would bind to is loopback here."""
    listen = serving.listen

    def run(*arguments):
        found = SimpleNamespace(hosts=[], port=0)

        def on_loopback(host, port):
            found.hosts.append(host)
            listener = listen("127.0.0.1", 0)
            found.port = found.port or listener.getsockname()[1]
            return listener

        def visit():
            with urllib.request.urlopen(f"http://127.0.0.1:{found.port}/") as page:
                found.page = page.read().decode()
            raise KeyboardInterrupt

        monkeypatch.setattr(serving, "listen", on_loopback)
        monkeypatch.setattr(site_command, "_wait", visit)
        found.status = main(["site", "--serve", *arguments])
        found.said = "".join(capsys.readouterr())
        return found

    return run


def plug_in(monkeypatch, **cards):
    addresses = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in cards.items()}
    states = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_serving_is_for_this_computer_alone_unless_asked(serve, monkeypatch):
    plug_in(monkeypatch, wifi="192.168.1.20")
    served = serve()
    assert (served.status, served.hosts) == (0, ["127.0.0.1"])
    assert f"is at http://127.0.0.1:{served.port}/" in served.said and "--lan" in served.said
    assert len(re.findall(r"^[ █▀▄]{25,}$", served.said, re.MULTILINE)) > 12


def test_lan_takes_the_private_addresses_and_invitations_name_the_first(serve, monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.20", "off": "10.0.0.2"}
    plug_in(monkeypatch, **cards, unplugged="169.254.3.4", public="8.1.1.1")
    served = serve("--lan")
    assert served.hosts == ["192.168.1.20", "172.17.0.1", "127.0.0.1"]
    address = f"http://192.168.1.20:{served.port}/"
    assert f"is at {address}" in served.said and f'data-address="{address}"' in served.page
    plug_in(monkeypatch, lo="127.0.0.1")
    served = serve("--lan")
    assert (served.status, served.hosts) == (1, []) and "on no home or school net" in served.said


def test_a_port_that_is_taken_is_named(embedded, capsys):
    assert main(["site", "--serve", "--port", str(embedded.port)]) == 1
    assert f"port {embedded.port}: Address already in use" in capsys.readouterr().err


def test_a_published_site_is_told_its_relay_and_has_none_otherwise(tmp_path):
    pages = []
    for arguments in ([], ["--relay", " WSS://relay.example.org:8884/mqtt "]):
        assert main(["site", "--out", str(tmp_path), *arguments]) == 0
        pages.append((tmp_path / "index.html").read_text())
    assert 'data-relay=""' in pages[0]
    assert 'data-relay="wss://relay.example.org:8884/mqtt"' in pages[1]
    # Or those who have the site offline would never hear of the relay.
    assert len({re.search(r"release-\w+", page)[0] for page in pages}) == 2


def test_what_invitations_need_is_small_and_is_not_loaded_beforehand():
    site = relays.site_files("")
    assert 300_000 < sum(len(data) for name, data in site.items() if "/network/" in name) < 500_000
    assert not re.search(rb"network/\S*\.js", site["index.html"] + site["offline.js"])


@pytest.mark.parametrize(
    "address",
    [
        *("", "relay.example.org", "https://a.example", "mqtt://a.example", "wss://", "wss://a..b"),
        *("wss://a.example:0", "wss://a.example:99999", 'wss://a.example/"><b>', "wss://me:pw@a.b"),
    ],
)
def test_a_bad_relay_is_refused_before_anything_is_written(tmp_path, capsys, address):
    assert main(["site", "--out", str(tmp_path), "--relay", address]) == 1
    said = capsys.readouterr().err
    assert "a relay's address" in said and "pw" not in said and not list(tmp_path.iterdir())
    assert check_relay("ws://[::1]:9001") == "ws://[::1]:9001"


@pytest.mark.parametrize(
    "arguments",
    ["site", "site --out x --lan", "site --out x --serve", "peer COM4 --out x --relay ws://a"],
)
def test_bad_usage(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments.split())


@pytest.mark.parametrize(
    "arguments", ["site --serve", f"peer http://127.0.0.1/#room={KEY.hex()} --out match.txt"]
)
def test_the_extra_is_named_if_it_is_missing(arguments, tmp_path):
    without = "import sys; sys.modules.update(dict.fromkeys(sys.argv.pop(1).split()))"
    program = f"{without}; from pencilbadge.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "aiohttp amqtt nacl paho psutil segno"]
    done = subprocess.run(command + arguments.split(), capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert done.stderr.endswith('pip install ".[network]"\n')


def test_a_peer_follows_an_invitation_to_its_sites_relay(relay, tmp_path):
    link, out = f"{relay.site}#room={KEY.hex()}", tmp_path / "match.txt"
    command = [sys.executable, "-m", "pencilbadge", "peer", link, "--out", out, "--wait", "60"]
    with (
        contextlib.closing(relays.RemoteBot(relay.address, KEY, Offer("hangman"))) as host,
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as peer,
    ):
        relays.run([host], lambda: peer.poll() is not None)
        assert peer.returncode == 0, peer.stderr.read()
    assert records.read(out).match.transcript == host.session.table.match.transcript


def test_a_peer_says_what_is_wrong_and_keeps_the_key_to_itself(embedded, tmp_path, capsys):
    def refusal(link, *arguments):
        assert main(["peer", link, "--out", str(tmp_path / "match.txt"), *arguments]) == 1
        said = capsys.readouterr().err
        assert KEY.hex()[:20] not in said
        return said.splitlines()[-1]

    link = f"{embedded.site}#room={KEY.hex()}"
    assert "is not whole" in refusal(link[:-1]) and "is not whole" in refusal(embedded.site)
    assert "begins with http" in refusal(link.removeprefix("http://"))
    assert "Not Found" in refusal(link.replace("#", "games/#"))
    assert "has no relay" in refusal(link.replace("#", "manifest.json#"))
    assert "no badge answered" in refusal(link, "--wait", "0")
    wrong = embedded.address + "s"
    assert f"the relay {wrong} does not answer" in refusal(link, "--relay", wrong, "--wait", "2")


@pytest.mark.parametrize("typed", [" {} ", "{}.", "{})", "{}&utm_source=chat"])
def test_an_invitation_is_read_as_chat_programs_leave_it(typed):
    link = typed.format(f"https://a.example/games/?x=1#room={KEY.hex().upper()}")
    assert Invitation.read(link) == Invitation("https://a.example/games/?x=1", KEY)
