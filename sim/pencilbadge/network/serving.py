"""Serves the site from memory, with the embedded relay on the same port."""

import asyncio
import contextlib
import errno
import functools
import gzip
import ipaddress
import logging
import mimetypes
import os
import socket
import threading
from collections.abc import Iterator, Mapping

import psutil
from aiohttp import web

from pencilbadge import InputError
from pencilbadge.network.relay import Relay

LOOPBACK = "127.0.0.1"
RELAY_PATH = "relay"
_TYPES = mimetypes.MimeTypes()  # Python's own table: a computer's may be wrong about .js


def lan_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest for a home's first."""
    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    found = [
        ipaddress.IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    private = [str(a) for a in found if a.is_private and not (a.is_loopback or a.is_link_local)]
    if not private:
        raise InputError("--lan: this computer is on no home or school network; connect it to one")
    # Containers and virtual machines mostly take 172.x.
    return sorted(set(private), key=lambda a: (a[:4] != "192.", a[:4] == "172.", a))


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        cause = os.strerror(error.errno or errno.EINVAL)
        raise InputError(f"port {port}: {cause}; give another --port") from None


def _application(site: Mapping[str, bytes], relay: Relay | None) -> web.Application:
    zipped = functools.cache(lambda name: gzip.compress(site[name], 6))

    async def send_file(request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in site:
            raise web.HTTPNotFound(text="There is no such thing here.")
        # A release's folder is named for its contents, so its files never change.
        headers = {"Cache-Control": "max-age=31536000" if "/" in name else "no-cache"}
        body, kind = site[name], _TYPES.guess_type(name)[0] or "application/octet-stream"
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = zipped(name), "gzip"
        return web.Response(body=body, content_type=kind, headers=headers)

    app = web.Application()
    if relay:
        app.router.add_get(f"/{RELAY_PATH}", relay.serve)
        app.cleanup_ctx.append(relay.running)
        app.on_shutdown.append(relay.close_connections)
    app.router.add_get("/{name:.*}", send_file)
    return app


@contextlib.contextmanager
def serving(
    site: Mapping[str, bytes], listeners: list[socket.socket], relay: Relay | None
) -> Iterator[None]:
    """Serve in the background."""
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # it reports every bad request
    server = web.AppRunner(_application(site, relay), access_log=None, shutdown_timeout=1)
    with contextlib.closing(asyncio.new_event_loop()) as loop:
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            asyncio.run_coroutine_threadsafe(server.setup(), loop).result()
            for listener in listeners:
                started = web.SockSite(server, listener).start()
                asyncio.run_coroutine_threadsafe(started, loop).result()
            yield
        finally:
            asyncio.run_coroutine_threadsafe(server.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
