"""One badge's way into a room, over MQTT. The page's twin is network/room-worker.js."""

import contextlib
import os
import queue
import socket
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from pencilbadge.machine.cable import Port
from pencilbadge.network.sealing import Seal
from pencilbadge.portable.room import EVERYBODY, TICK, VISIT_SIZE, Room

_MOST_WAITING = 1000  # messages; more are lost, as on a noisy wire


def _now() -> int:
    return int(time.monotonic() * 1000)


def _send_at_once(client: Client, _: object, connection: Any) -> None:
    with socket.fromfd(connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as same:
        same.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def new_client(relay: str, client_id: str, room: str) -> Client:
    """It connects on `loop_start`. The user name lets a relay keep it to the one room."""
    address, secure = urlsplit(relay), relay.startswith("wss")
    client = Client(
        CallbackAPIVersion.VERSION2, client_id, transport="websockets", reconnect_on_failure=False
    )
    client.ws_set_options(address.path or "/")
    client.username_pw_set(room)
    client.on_socket_open = _send_at_once
    if secure:
        client.tls_set()
    client.connect_async(address.hostname or "", address.port or (443 if secure else 80))
    return client


class RoomBridge:
    """Joins a port to a room, as `Bridge` joins one to a serial port. Call `pump` often."""

    plugged = True

    def __init__(self, port: Port, relay: str, key: bytes) -> None:
        self.room = Room()
        self._port, self._relay, self._seal = port, relay, Seal(key)
        self._client: Client | None = None
        # What each client's thread has left for `pump` to do.
        self._events: queue.SimpleQueue[tuple[Client, Callable[[], None]]] = queue.SimpleQueue()
        self._tick_at = 0
        self._goodbye = b""
        port.cable = self

    def carry(self, data: bytes) -> None:
        self.room.send(0, data, _now())
        self._flush()

    def pump(self) -> None:
        for _ in range(self._events.qsize()):
            client, event = self._events.get()
            if client is self._client:
                event()
        if (now := _now()) >= self._tick_at:
            self._tick_at = now + TICK
            self.room.tick(now)
            if self.room.must_dial(now):
                self._dial(now)
        self._flush()

    def _flush(self) -> None:
        room = self.room
        for to, message in room.outbox:
            self._publish(to, message)
        for _, data in room.arrived:
            self._port.expect(data)
        room.outbox, room.arrived = [], []

    def _publish(self, to: bytes, message: bytes) -> None:
        if self._client:
            topic = self._seal.topic(to)
            self._client.publish(topic, self._seal.close(topic, message))

    def _dial(self, now: int) -> None:
        self._drop()
        room, seal, visit = self.room, self._seal, os.urandom(VISIT_SIZE)
        self._goodbye, everybody = room.dial(visit, now), seal.topic(EVERYBODY)
        client = self._client = new_client(self._relay, visit.hex(), seal.room)

        def subscribe(*details: object) -> None:
            if client is self._client:
                client.subscribe([(everybody, 0), (seal.topic(visit), 0)])
            else:
                client.disconnect()

        def receive(_: Client, __: object, sealed: MQTTMessage) -> None:
            message = seal.open(sealed.topic, bytes(sealed.payload))
            if message and self._events.qsize() < _MOST_WAITING:
                self._events.put((client, lambda: room.hear(message, _now())))

        client.will_set(everybody, seal.close(everybody, self._goodbye))
        client.on_connect, client.on_message = subscribe, receive
        client.on_subscribe = lambda *_: self._events.put((client, lambda: room.connected(_now())))
        client.on_connect_fail = lambda *_: self._events.put((client, self._hang_up))
        client.on_disconnect = lambda *_: self._events.put((client, self._hang_up))
        client.loop_start()

    def _hang_up(self) -> None:
        self._drop()
        self.room.hang_up(_now())

    def _drop(self) -> None:
        """A relay discards the will of a client that takes its leave, so that is sent here."""
        if client := self._client:
            self._publish(EVERYBODY, self._goodbye)
            self._client = None
            client.disconnect()

    def close(self) -> None:
        client, online = self._client, self.room.online
        self._drop()
        if client and online:
            with contextlib.suppress(AttributeError):  # its thread has ended meanwhile
                client.loop_stop()
