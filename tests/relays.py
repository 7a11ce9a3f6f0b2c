"""Relays on loopback that can be stopped and started, and clients of theirs."""

import contextlib
import functools
import os
import queue
import select
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from unittest import mock

import pytest

from pencilbadge.link.bot import LinkBot, think
from pencilbadge.machine.cable import Port
from pencilbadge.machine.clock import Clock
from pencilbadge.network import serving
from pencilbadge.network.client import RoomBridge, new_client
from pencilbadge.network.relay import Relay
from pencilbadge.release import build, install
from pencilbadge.web import publishing

PATIENCE = 90  # seconds, on a busy machine
_GUIDE = Path(__file__).parents[1] / "docs/tools/relay.md"


@functools.cache
def site_files(relay, address=""):
    """Without the drive to install, which is slow to build."""
    with (
        mock.patch.object(build, "drive_files", return_value={}),
        mock.patch.object(install, "zipped", return_value=b""),
    ):
        return _whole_site(relay, address)


_whole_site = publishing.site_files


def until(done, step=lambda: time.sleep(0.01), state=str):
    deadline = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < deadline, state()
        step()


@contextlib.contextmanager
def published(relay):
    """The address of a site that has been told of this relay."""
    with serving.listen("127.0.0.1", 0) as port, serving.serving(site_files(relay), [port], None):
        yield f"http://127.0.0.1:{port.getsockname()[1]}/"


class Embedded:
    """The site and its relay, as `site --serve` has them."""

    def __init__(self):
        self.port, self._running = 0, contextlib.ExitStack()
        self.start()
        self.site = f"http://127.0.0.1:{self.port}/"
        self.address = f"ws://127.0.0.1:{self.port}/{serving.RELAY_PATH}"

    def start(self):
        listener = self._running.enter_context(serving.listen("127.0.0.1", self.port))
        self.port, self.relay = listener.getsockname()[1], Relay()
        site = site_files(serving.RELAY_PATH)
        self._running.enter_context(serving.serving(site, [listener], self.relay))

    def stop(self):
        self._running.close()

    close = stop


class Mosquitto:
    """Set up as the docs say, with a site that has been told of it."""

    def __init__(self):
        self._stack = contextlib.ExitStack()
        folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)  # started by root, it becomes another user
        with serving.listen("127.0.0.1", 0) as one, serving.listen("127.0.0.1", 0) as other:
            self.port, plain = one.getsockname()[1], other.getsockname()[1]
        conf, acl = (
            _GUIDE.read_text().split(f"```{kind}\n")[1].split("```")[0] for kind in ("conf", "acl")
        )
        conf = conf.replace(" 9001 ", f" {self.port} ").replace(" 1883 ", f" {plain} ")
        conf = conf.replace("/etc/mosquitto", str(folder))
        (folder / "pencilbadge.acl").write_text(acl)
        (folder / "mosquitto.conf").write_text(conf)
        program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
        if not program:
            pytest.skip("Mosquitto is not installed")
        self._command = [program, "-c", folder / "mosquitto.conf"]
        self.address = f"ws://127.0.0.1:{self.port}/mqtt"
        self.start()
        self._stack.callback(self.stop)

    @functools.cached_property
    def site(self):
        return self._stack.enter_context(published(self.address))

    def start(self):
        self.process = subprocess.Popen(self._command, stderr=subprocess.DEVNULL)
        until(self._answers)

    def _answers(self):
        assert self.process.poll() is None, "Mosquitto would not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self._stack.close()


KINDS = (Embedded, Mosquitto)


@pytest.fixture(params=KINDS, ids=lambda kind: kind.__name__)
def relay(request):
    with contextlib.closing(request.param()) as relay:
        yield relay


@pytest.fixture
def embedded():
    with contextlib.closing(Embedded()) as relay:
        yield relay


class Router:
    """Passes connections on to a port, like a network that can be lost."""

    def __init__(self, port):
        self._listener = serving.listen("127.0.0.1", 0)
        self.port, self._onward = self._listener.getsockname()[1], port
        self._ends, self._forgotten, self._closed = {}, set(), False
        self.down = False  # whatever sends meanwhile is never heard again, and is not told
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def _run(self):
        while not self._closed:
            for end in select.select([self._listener, *self._ends], [], [], 0.05)[0]:
                with contextlib.suppress(OSError):
                    self._accept() if end is self._listener else self._pass_on(end)

    def _accept(self):
        near, far = (
            self._listener.accept()[0],
            socket.create_connection(("127.0.0.1", self._onward)),
        )
        self._ends |= {near: far, far: near}

    def _pass_on(self, end):
        data = end.recv(1 << 16)
        if self.down or not data:
            other = self._ends.pop(end)
            self._forgotten |= {end, other}
            if not self.down:
                other.shutdown(socket.SHUT_WR)
        else:
            self._ends[end].sendall(data)

    def close(self):
        self._closed = True
        self._thread.join()
        for end in (self._listener, *self._ends, *self._forgotten):
            end.close()


class RemoteBot:
    """A bot in a room, which runs whenever `step` is called."""

    def __init__(self, relay, key, offer=None, name="", choose=think):
        self.bot = LinkBot([("easy", name)], os.urandom, offer, choose=choose)
        self._port = Port(Clock())
        self._port.open(1 << 16)
        self.bridge = RoomBridge(self._port, relay, key)
        self.close = self.bridge.close

    @property
    def session(self):
        return self.bot.session

    @property
    def ended(self):
        return bool(self.session and self.session.ended)

    def step(self):
        self.bridge.pump()
        data = bytes(self._port.received())
        self._port.received().clear()
        if self.session:
            self.session.saving = False
        if out := self.bot.step(int(time.monotonic() * 1000), data):
            self.bridge.carry(out)


def run(bots, done):
    def step():
        for bot in bots:
            bot.step()
        time.sleep(0.001)

    until(done, step)


class Outsider:
    """A client of the relay that has no invitation."""

    def __init__(self, relay, room, topic=None):
        self.heard, answers = [], queue.SimpleQueue()
        self.client = client = new_client(relay, os.urandom(8).hex(), room)
        client.on_connect = client.on_subscribe = lambda *details: answers.put(details)
        client.on_message = lambda _, __, message: self.heard.append(message)
        client.loop_start()
        answers.get(timeout=PATIENCE)
        if topic:
            client.subscribe(topic)
            answers.get(timeout=PATIENCE)

    def close(self):
        self.client.disconnect()
