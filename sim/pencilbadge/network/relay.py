"""The embedded relay: amqtt's broker, behind limits on what one connection may do."""

import asyncio
import contextlib
import logging
import re
import time
from collections.abc import AsyncIterator

from aiohttp import WSMsgType, web
from amqtt.adapters import ReaderAdapter, WriterAdapter
from amqtt.broker import Broker
from amqtt.contexts import Action
from amqtt.session import Session

from pencilbadge.portable.room import LARGEST_SEALED, Allowance

MOST_CONNECTIONS = 200
LARGEST_PACKET = 2 * LARGEST_SEALED
BYTES_A_SECOND = 200_000  # as amqtt reads them: a packet is five pieces, of 64 bytes at least
_LARGEST_FRAME = 64 * 1024
_MOST_UNSENT = 32 * 1024
_HEARTBEAT_SECONDS = 20


class _Broker(Broker):
    # Not a plugin: amqtt would wait for one in the middle of a loop over its subscriptions.
    async def _topic_filtering(self, session: Session, topic: str, action: Action) -> bool:
        """Keep a client to the room that its user name names, so that no other can be found."""
        found = re.fullmatch(r"pencilbadge/([0-9a-f]{32})/(all|[0-9a-f]{16})", topic)
        if not found or session.username != found[1]:
            return False
        return action != Action.SUBSCRIBE or found[2] in ("all", session.client_id)

    async def retain_message(self, *details: object) -> None:
        """Nothing is stored."""


class _Connection(ReaderAdapter, WriterAdapter):
    """A WebSocket as the stream that amqtt wants. One that oversteps a limit is cut off."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self._socket, self._transport = socket, transport
        self._unread, self._unsent = bytearray(), bytearray()
        self._allowance = Allowance(BYTES_A_SECOND)

    async def read(self, n: int = -1) -> bytes:
        if n > LARGEST_PACKET or not self._allowance.covers(n, int(time.monotonic() * 1000)):
            self._transport.abort()
        while len(self._unread) < n and not self._transport.is_closing():
            frame = await self._socket.receive()
            if frame.type == WSMsgType.BINARY:
                self._unread += frame.data
            else:
                self._transport.close()
        if self._transport.is_closing():
            return b""
        data = bytes(self._unread[:n])
        del self._unread[:n]
        return data

    def write(self, data: bytes) -> None:
        self._unsent += data

    async def drain(self) -> None:
        data, self._unsent = bytes(self._unsent), bytearray()
        # What a locked phone does not take is lost, so that nothing piles up here.
        if self._transport.get_write_buffer_size() < _MOST_UNSENT:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_bytes(data)

    async def close(self) -> None:
        self._transport.close()

    def get_peer_info(self) -> tuple[str, int]:
        return "", 0  # nobody's address is kept

    def get_ssl_info(self) -> None:
        return None

    def feed_eof(self) -> None:
        """`read` finds the end by itself."""


class Relay:
    def __init__(self) -> None:
        self.connections: set[_Connection] = set()
        logging.getLogger("amqtt").setLevel(logging.CRITICAL)  # it reports every lost phone

    async def running(self, app: web.Application) -> AsyncIterator[None]:
        """For the application's `cleanup_ctx`."""
        plugins = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
        listeners = {"default": {"type": "external"}}
        self._broker = _Broker({"listeners": listeners, "plugins": plugins})
        await self._broker.start()
        yield
        await self._broker.shutdown()

    async def close_connections(self, app: web.Application) -> None:
        for connection in self.connections:
            await connection.close()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if request.headers.get("Origin", f"//{request.host}").partition("//")[2] != request.host:
            raise web.HTTPForbidden(text="This relay is for its own site.")
        if len(self.connections) >= MOST_CONNECTIONS or not request.transport:
            raise web.HTTPServiceUnavailable(text="This relay is full.")
        socket = web.WebSocketResponse(
            protocols=["mqtt"],
            heartbeat=_HEARTBEAT_SECONDS,
            max_msg_size=_LARGEST_FRAME,
            compress=False,
        )
        connection = _Connection(socket, request.transport)
        await socket.prepare(request)
        self.connections.add(connection)
        try:
            await self._broker.external_connected(connection, connection, "default")
        finally:
            self.connections.remove(connection)
            await connection.close()
        return socket
