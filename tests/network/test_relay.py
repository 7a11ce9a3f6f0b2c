"""Rooms on real relays: the embedded one, and Mosquitto set up as the docs say."""

import contextlib
import os
import urllib.error
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import relays
from pencil.core import catalog
from pencilbadge.link.bot import Offer, think
from pencilbadge.network import relay as embedded_relay
from pencilbadge.network.sealing import Seal
from pencilbadge.portable.room import EVERYBODY, LARGEST_SEALED
from relays import Outsider, RemoteBot, run, until
from tiers import sampled

relay, embedded = relays.relay, relays.embedded


@pytest.fixture
def closing():
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


class Table:
    """Bots in a new room. They stop once `most_moves` have been made."""

    def __init__(self, closing, addresses, game, most_moves=10**6):
        self.key, self.most_moves = os.urandom(32), most_moves
        self.seal, offer = Seal(self.key), Offer(game, len(addresses))
        self.bots = [
            closing(RemoteBot(address, self.key, None if n else offer, f"Pupil{n}", self._choose))
            for n, address in enumerate(addresses)
        ]
        if most_moves < 10**6:
            self.run(lambda bot: bot.session and bot.session.table.match.moves >= most_moves)

    def _choose(self, table, seat):
        return think(table, seat) if table.match.moves < self.most_moves else None

    def run(self, done):
        run(self.bots, lambda: all(map(done, self.bots)))

    def finish(self):
        self.most_moves = 10**6
        self.run(lambda bot: bot.ended)
        matches = [bot.session.table.match for bot in self.bots]
        assert {bot.session.verdict for bot in self.bots} == {""}
        assert all(match.over and not match.unhidden() for match in matches)
        assert len({bytes(match.transcript) for match in matches}) == 1


TABLES = [("salvo", 3), ("salvo", 8), *((game, 2) for game in catalog.names())]


@pytest.mark.parametrize(("game", "players"), sampled(TABLES))
def test_a_match_is_played_to_its_audited_end(relay, closing, game, players):
    Table(closing, [relay.address] * players, game).finish()


def test_a_match_outlasts_its_relay(relay, closing):
    table = Table(closing, [relay.address] * 2, "battleships", 5)
    relay.stop()
    table.run(lambda bot: not bot.bridge.room.online)
    relay.start()
    table.finish()


@pytest.mark.slow
def test_a_network_that_is_lost_without_a_word_is_noticed(embedded, closing):
    router = closing(relays.Router(embedded.port))
    routed = embedded.address.replace(str(embedded.port), str(router.port))
    table = Table(closing, [embedded.address, routed], "hangman", 2)
    router.down = True
    run(table.bots, lambda: table.bots[1].bridge.room.failures)
    router.down = False
    table.finish()


def test_rooms_cannot_be_listed_and_what_is_overheard_cannot_be_read(relay, closing):
    table = Table(closing, [relay.address] * 2, "jotto", 1)
    room, other = table.seal.room, os.urandom(16).hex()
    everybody = table.seal.topic(EVERYBODY)
    lost = [(other, "#"), (other, "pencilbadge/+/all"), (other, everybody)]
    seekers = [closing(Outsider(relay.address, *each)) for each in lost]
    listener = closing(Outsider(relay.address, room, everybody))
    run(table.bots, lambda: len(listener.heard) > 2)
    assert [seeker.heard for seeker in seekers] == [[]] * 3
    for sealed in listener.heard:
        assert b"Pupil" in table.seal.open(everybody, sealed.payload)
        assert b"Pupil" not in sealed.payload and table.key.hex() not in sealed.topic


def test_a_seal_holds_only_for_its_key_and_topic_and_size():
    seal, other = Seal(bytes(range(32))), Seal(bytes(32))
    sealed = seal.close("here", b"D3")
    assert seal.open("here", sealed) == b"D3" and seal.close("here", b"D3") != sealed
    assert seal.open("there", sealed) is other.open("here", sealed) is None
    for at in range(len(sealed)):
        assert seal.open("here", sealed[:at]) is None
        assert seal.open("here", sealed[:at] + bytes([sealed[at] ^ 1]) + sealed[at + 1 :]) is None
    assert seal.open("here", seal.close("here", bytes(LARGEST_SEALED))) is None


def test_a_match_survives_junk_and_recordings_from_somebody_who_knows_the_topics(relay, closing):
    table = Table(closing, [relay.address] * 2, "linedrawing", 1)
    topics = [
        table.seal.topic(to) for to in (EVERYBODY, *(b.bridge.room.visit for b in table.bots))
    ]
    pest = closing(Outsider(relay.address, table.seal.room, topics[0]))
    run(table.bots, lambda: pest.heard)
    recording = pest.heard[0].payload
    for junk in (b"", recording, recording[:-1], os.urandom(100), os.urandom(1500)) * 20:
        for topic in topics:
            pest.client.publish(topic, junk)
    run(table.bots, lambda: len(pest.heard) > 80)
    assert [len(bot.bridge.room.badges()) for bot in table.bots] == [2, 2]
    table.finish()


def test_too_large_a_message_is_not_passed_on(relay, closing):
    table = Table(closing, [relay.address] * 2, "boxing", 1)
    everybody = table.seal.topic(EVERYBODY)
    pest, listener = (closing(Outsider(relay.address, table.seal.room, everybody)) for _ in "12")
    pest.client.publish(everybody, bytes(30_000))
    pest.client.publish(everybody, b"next")

    def dealt_with():
        return b"next" in [m.payload for m in listener.heard] or not pest.client.is_connected()

    run(table.bots, dealt_with)
    table.finish()
    assert all(len(each.payload) <= LARGEST_SEALED for each in listener.heard)


def test_the_embedded_relay_cuts_off_a_flood_and_stores_nothing(embedded, closing):
    table = Table(closing, [embedded.address] * 2, "boxing", 1)
    everybody = table.seal.topic(EVERYBODY)
    pest = closing(Outsider(embedded.address, table.seal.room))
    for _ in range(3000):
        pest.client.publish(everybody, bytes(1000), retain=True)
    run(table.bots, lambda: not pest.client.is_connected())
    table.finish()
    late = closing(Outsider(embedded.address, table.seal.room, everybody))
    run(table.bots, lambda: late.heard)
    assert table.seal.open(everybody, late.heard[0].payload)
    until(lambda: len(embedded.relay.connections) == 3)


def test_the_embedded_relay_is_for_its_own_site_and_has_only_so_many_places(embedded, monkeypatch):
    def enter(**details):
        return connect(embedded.address, proxy=None, subprotocols=["mqtt"], **details)

    with pytest.raises(InvalidStatus, match="403"):
        enter(origin="https://elsewhere.example")
    monkeypatch.setattr(embedded_relay, "MOST_CONNECTIONS", 1)
    with enter(origin=embedded.site[:-1]):
        until(lambda: embedded.relay.connections)
        with pytest.raises(InvalidStatus, match="503"):
            enter()
    for nonsense in ("text", b"\x30\x02ab", b"\x10\xff\xff\xff\x7f" + b"\xff" * 9, b"\x10\x00ab"):
        until(lambda: not embedded.relay.connections)
        with enter() as stranger, pytest.raises(ConnectionClosed):
            stranger.send(nonsense)
            stranger.recv(relays.PATIENCE)


def test_only_the_sites_files_are_served(embedded):
    with urllib.request.urlopen(embedded.site) as page:
        assert page.headers["Content-Type"] == "text/html" and b'data-relay="relay"' in page.read()
    for path in ("../pyproject.toml", "%2e%2e/pyproject.toml", "relay", "site/"):
        with pytest.raises(urllib.error.HTTPError, match=r"40[04]"):
            urllib.request.urlopen(embedded.site + path)
