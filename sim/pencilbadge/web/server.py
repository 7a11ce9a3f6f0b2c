"""Serves the page to this computer alone, and to no page but itself.

GET  /events            server-sent events: what has changed in the simulator
POST /do                a JSON list of actions, each a list: ["hold", 0, "a"]
GET  /badge-1.png, .gif the screen, and the last recording
"""

import contextlib
import json
import re
import socketserver
import sys
import threading
import time
from collections.abc import Iterator
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler

from pencilbadge import InputError
from pencilbadge.web import fill_in, page_files
from pencilbadge.web.simulator import Simulator

USUAL_PORT = 8160
_FILES = page_files("simulator")
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "png": "image/png",
    "gif": "image/gif",
}
_POLICY = "frame-ancestors 'none'"  # index.html has the rest
_LARGEST_BODY = 16 * 1024
_FRAME_SECONDS, _HEARTBEAT_SECONDS = 1 / 60, 1


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 32
    # On Windows this option would let two programs share the port.
    allow_reuse_address = sys.platform != "win32"
    simulator: Simulator


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is kept for the address."""

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def _begin(self, status: HTTPStatus, kind: str, length: int | None) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("X-Content-Type-Options", "nosniff")
        if length is not None:
            self.send_header("Content-Length", str(length))
        if length is None or status != HTTPStatus.OK:
            self.send_header("Connection", "close")
        self.end_headers()

    def _send(self, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> None:
        self._begin(status, kind, len(body))
        self.wfile.write(body)

    def _admitted(self) -> bool:
        """The Host is checked too, since a foreign name can be made to point at this computer."""
        host, own = self.headers["Host"] or "", f"http://{self.headers['Host']}"
        if (
            re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", host)
            and self.headers.get("Origin", own) == own
            and (
                self.path == "/" or self.headers["Sec-Fetch-Site"] in (None, "none", "same-origin")
            )
        ):
            return True
        self._send(HTTPStatus.FORBIDDEN, b"Only the simulator's own page may ask.")
        return False

    def do_GET(self) -> None:
        if not self._admitted():
            return
        name = self.path.partition("?")[0][1:] or "index.html"
        body = None
        if name == "events":
            return self._stream()
        if picture := re.fullmatch(r"badge-([1-9])\.(png|gif)", name):
            body = self.server.simulator.picture(int(picture[1]) - 1, picture[2])
        elif name in _FILES:
            body = fill_in(_FILES[name].read_bytes(), MODE="simulator", RELEASE=".")
        if body is None:
            return self._send(HTTPStatus.NOT_FOUND, b"There is no such thing here.")
        self._send(HTTPStatus.OK, body, _TYPES.get(name.rpartition(".")[2], "text/plain"))

    def do_POST(self) -> None:
        if not self._admitted():
            return
        try:
            if self.path != "/do" or self.headers.get_content_type() != "application/json":
                raise ValueError("actions go to /do, as application/json")
            if not 0 < (length := int(self.headers.get("Content-Length", 0))) <= _LARGEST_BODY:
                raise ValueError(f"send 1 to {_LARGEST_BODY} bytes")
            if not isinstance(actions := json.loads(self.rfile.read(length)), list):
                raise ValueError("send a list of actions")
            for action in actions:
                self.server.simulator.act(action)
        except (ValueError, RecursionError) as reason:
            return self._send(HTTPStatus.BAD_REQUEST, str(reason).encode())
        self._send(HTTPStatus.OK, b"")

    def _stream(self) -> None:
        self._begin(HTTPStatus.OK, "text/event-stream", None)
        self.wfile.write(b"retry: 500\n\n")
        last = time.monotonic()
        with contextlib.closing(self.server.simulator.follow()) as changes:
            for change in changes:
                # Only a write tells that the page has gone.
                if change or time.monotonic() - last > _HEARTBEAT_SECONDS:
                    self.wfile.write(f"data: {json.dumps(change)}\n\n".encode())
                    last = time.monotonic()
                time.sleep(_FRAME_SECONDS)


def _listen(port: int | None) -> _Server:
    try:
        return _Server(("127.0.0.1", USUAL_PORT if port is None else port), _Handler)
    except OSError as error:
        if port is None:
            return _listen(0)
        raise InputError(f"port {port}: {error.strerror}; give another --port") from None


@contextlib.contextmanager
def serving(simulator: Simulator, port: int | None) -> Iterator[str]:
    """Serve in the background, and give the page's address."""
    with _listen(port) as server:
        server.simulator = simulator
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()
