"""Rooms on a simulated clock: the code that pages and peers run, with the firmware's own link."""

import json
import random
from collections import deque

import pytest

from linked import on
from linked_players import LinkedPlayers
from pencil.core import catalog
from pencil.core.rng import Rng
from pencil.link.ring import JOINING, OFFERING, PLAYING, STATE
from pencilbadge.games import desktop_part
from pencilbadge.link.bot import LinkBot, Offer, think
from pencilbadge.link.rig import Save
from pencilbadge.portable.room import DATA, EVERYBODY, LARGEST_SEALED, TICK
from pencilbadge.web.guest.room import PageRoom, in_words
from tiers import sampled

STEP = 25  # ms
SEAL = 40  # bytes that sealing adds


class Page:
    """A bot's badge in a room. Like a browser's, it saves at once."""

    def __init__(self, net, name, offer, save=None):
        self.net, self.name, self.offer, self.save = net, name, offer, save
        self.memory, self.frozen, self.cut_off, self.thinking = "{}", False, False, False
        self.on_link, self.connection = True, None
        self.load()

    def load(self):
        self.net.disconnect(self)
        self.page = PageRoom(self.memory)
        self.room, self.inbox = self.page.room, deque()
        saved = self.save and self.save.load()
        entropy = self.net.chance.randbytes
        self.bot = LinkBot([("easy", self.name)], entropy, self.offer, saved, self._choose)

    def _choose(self, table, seat):
        if self.thinking or not table.match.opened:
            return None if self.thinking else think(table, seat)
        return str(desktop_part(table.name, "trials").random_move(table.match.game, self.net.rng))

    @property
    def session(self):
        return self.bot.session

    @property
    def ended(self):
        return bool(self.session and self.session.ended)

    @property
    def view(self):
        return json.loads(self.page.look())

    @property
    def says(self):
        return self.view["sentence"]

    def step(self, now):
        room = self.room
        while self.inbox and self.inbox[0][0] <= now:
            room.hear(self.inbox.popleft()[1], now)
        if now % TICK == 0:
            if room.must_dial(now):
                self.net.connect(self, now)
            room.tick(now)
        data, room.arrived = b"".join(data for _, data in room.arrived), []
        if self.on_link and (out := self.bot.step(now, data)):
            room.send(0, out, now)
        if self.session and (table := self.session.table).saved != table.version:
            secrets, transcript = tuple(table.match.secrets), bytes(table.match.transcript)
            self.save = Save(table, secrets, transcript, table.link_state[:])
            table.saved = table.version
        for to, message in room.outbox if self.connection and not self.cut_off else ():
            self.net.publish(to, message)
        if any(to == EVERYBODY for to, _ in room.outbox):
            self.memory = json.dumps(self.view["memory"])
        room.outbox = []


class Net:
    """A relay, and pages at `delay` ms from one another."""

    def __init__(self, delay=STEP):
        self.chance, self.rng, self.delay = random.Random(1), Rng(1), delay
        self.now, self.up, self.pages, self.recorded = 0, True, [], []

    def add(self, name="", offer=None, save=None):
        self.pages.append(Page(self, name, offer, save))
        return self.pages[-1]

    def remove(self, page):
        self.disconnect(page)
        self.pages.remove(page)

    def connect(self, page, now):
        self.disconnect(page)
        will = page.room.dial(self.chance.randbytes(8), now)
        if self.up and not page.cut_off:
            page.connection = will
            page.room.connected(now)
        else:
            page.room.hang_up(now)

    def disconnect(self, page):
        will, page.connection = page.connection, None
        if will and not page.cut_off:
            self.publish(EVERYBODY, will)

    def publish(self, to, message):
        assert len(message) + SEAL <= LARGEST_SEALED
        self.recorded.append((to, message))
        self.deliver(to, message)

    def deliver(self, to, message):
        for page in self.pages:
            if page.connection and not page.cut_off and to in (EVERYBODY, page.room.visit):
                page.inbox.append((self.now + self.delay, message))

    def wait(self, ms, until=None):
        for _ in range(ms // STEP):
            if until and until():
                return
            self.now += STEP
            for page in self.pages:
                if not page.frozen:
                    page.step(self.now)
        assert not until, [page.says for page in self.pages]

    def begin(self, game, *names):
        """A match in which the first has moved, and then nobody does."""
        pages = [self.add(names[0], Offer(game, len(names))), *map(self.add, names[1:])]
        self.wait(9000, lambda: all(p.session and p.session.table.match.moves for p in pages))
        for page in pages:
            page.thinking = True
        self.wait(2000)
        assert all(page.view["ready"] for page in pages)
        return pages

    def finish(self, pages):
        for page in pages:
            page.thinking = False
        self.wait(900_000, lambda: all(page.ended for page in pages))
        matches = [page.session.table.match for page in pages]
        assert [page.session.verdict for page in pages] == [""] * len(pages)
        assert all(match.over and not match.unhidden() for match in matches)
        assert len({bytes(match.transcript) for match in matches}) == 1


class Firmware:
    """A simulated badge in place of a page's bot."""

    plugged, session = True, None

    def __init__(self, port):
        self.port, self.unsent, port.cable = port, b"", self

    def carry(self, data):
        self.unsent += data

    def step(self, now, data):
        self.port.expect(data)
        sent, self.unsent = self.unsent, b""
        return sent


def reload(net, page):
    net.remove(page)
    net.wait(5000)
    net.pages.append(page)
    page.load()


def lock(net, page):
    page.frozen = True
    net.wait(9000)
    page.frozen = False


def lose_the_network(net, page):
    page.cut_off = True
    net.wait(9000)
    assert page.says.startswith("No connection")
    page.cut_off = False


def restart_the_relay(net, _):
    net.up = False
    for page in net.pages:
        page.connection = None
        page.room.hang_up(net.now)
    net.wait(3000)
    net.up = True


def phase(page):
    """Each step of a match as one badge sees it, with the first two moves for all the rest."""
    state = page.bot.ring.me[STATE]
    if not (session := page.session):
        return state, page.bot.ring.closed
    match = session.table.match
    lines = len(session.commitments), match.opened, min(match.moves, 2), session.revealed
    return state, *lines, match.over, session.agreed


CUTS = (reload, lock, lose_the_network, restart_the_relay)
TABLES = [("battleships", 2), ("salvo", 3), ("racing", 3)]
TABLES += [(game, 2) for game in catalog.names() if game != "battleships"]


@pytest.mark.parametrize(("game", "players"), sampled(TABLES, quick=2))
@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("victim", [0, 1], ids=["host", "guest"])
def test_a_match_survives_a_cut_at_every_phase(game, players, cut, victim):
    net, seen = Net(), set()
    pages = [net.add("", None if n else Offer(game, players)) for n in range(players)]
    page = pages[victim]
    while True:
        net.wait(900_000, lambda: page.ended or phase(page) not in seen)
        if page.ended:
            break
        seen.add(phase(page))
        cut(net, page)
    net.finish(pages)
    assert len(seen) >= 6 and {PLAYING, JOINING if victim else OFFERING} <= {
        each[0] for each in seen
    }


@pytest.mark.parametrize("cut", CUTS)
def test_a_guest_that_is_cut_off_as_the_match_begins_still_gets_its_seat(cut):
    net = Net()
    pages = host, guest = net.add("", Offer("jotto")), net.add()
    net.wait(9000, lambda: host.session)
    cut(net, guest)
    assert not guest.session
    net.finish(pages)


def test_a_guest_for_whom_there_was_no_room_cannot_take_a_seat_later():
    net = Net()
    guests = [net.add(), net.add()]
    host = net.add()
    host.thinking = True
    net.wait(1000)
    host.bot.lobby.host("linedrawing", [("easy", "")], {})
    net.wait(1000)
    assert [guest.bot.lobby.state for guest in guests] == [JOINING, JOINING]
    host.bot.lobby.start()
    net.wait(1000)
    (seated,) = [guest for guest in guests if guest.session]
    net.remove(seated)
    net.wait(9000)
    assert [bool(page.session) for page in net.pages] == [False, True]


def test_a_slow_network_is_no_cut_and_an_answer_takes_one_round_trip():
    net = Net(delay=400)
    pages = net.begin("battleships", "Dad", "Mia")
    (mover,) = [page for page in pages if page.session.table.due()]
    match, began = mover.session.table.match, net.now
    moves, mover.thinking = match.moves, False
    net.wait(9000, lambda: match.moves > moves and match.awaits_move)
    assert 2 * 400 <= net.now - began <= 2 * 400 + 2 * STEP
    net.finish(pages)


@pytest.mark.parametrize("asks_first", [0, 1], ids=["host", "guest"])
def test_badges_quit_continue_and_play_a_rematch(world, asks_first):
    party, net = LinkedPlayers(world), Net()
    net.now = STEP * int(world.now // STEP)
    for player in party.players:
        net.add().bot = Firmware(player.badge.uart)
        player.watch = lambda _: net.wait(int(world.now - net.now))
    party.wait(lambda _: all(page.view["ready"] for page in net.pages))
    party.wait(lambda player: player.sees("Linked!"))
    party.start("linedrawing")
    party.play(lambda player: player.table and player.table.match.moves > 1)
    one, other = party.players[asks_first], party.players[1 - asks_first]
    one.press("start")
    one.choose("Save and quit")
    party.wait(lambda _: other.screen == "lost")
    one.choose("Continue")
    party.wait(on("play"))
    party.play()
    for player in (one, other):
        player.choose("Rematch")
        party.wait(lambda _, then=world.now: world.now > then + 500)
    party.wait(on("play"))


def test_eight_make_a_ring_and_a_ninth_waits_for_a_place():
    net = Net()
    pages = [net.add() for _ in range(8)]
    net.wait(3000)
    ninth = net.add("Ida")
    for _ in range(30):
        net.wait(100)
        assert [len(page.bot.ring.others) for page in pages] == [7] * 8
    assert ninth.says == "Eight badges are linked already. Wait for a place."
    net.remove(pages.pop())
    pages.append(ninth)
    ninth.bot.offer = Offer("salvo", 8)
    net.finish(pages)


@pytest.mark.parametrize("game", ["linedrawing", "racing"])
def test_a_visitor_cannot_take_the_seat_of_a_player_who_is_away(game):
    """These games have no secrets, so over wires a badge with no save could take it."""
    net = Net()
    parent, child = net.begin(game, "Dad", "Mia")
    visitor = net.add()
    net.wait(2000)
    assert visitor.says == "Dad and Mia are in a match. You can join the next one."
    assert parent.says == "Linked with Mia."
    net.remove(child)
    net.wait(9000)
    assert not visitor.session and visitor.bot.ring.others == []
    assert parent.says == "Waiting for Mia. Your match is safe."
    rows = [["You", "in a match"], ["A friend", "waiting"], ["Mia", "away"]]
    assert parent.view["rows"] == rows
    net.pages.append(child)
    child.load()
    net.finish([parent, child])
    net.wait(1000)
    assert visitor.says == "Linked with Dad and Mia."
    assert child.view["memory"]["match"] == ""


def test_a_guest_that_was_away_at_the_start_cannot_take_a_seat_later():
    net = Net()
    host, late = net.add("", Offer("racing", 3)), net.add()
    net.wait(9000, lambda: late.bot.lobby.state == JOINING)
    late.frozen = host.thinking = True
    net.wait(5000)
    host.bot.offer, guest = Offer("racing", 2), net.add()
    net.wait(9000, lambda: guest.session)
    net.wait(1000)
    net.remove(guest)
    late.frozen = False
    net.wait(9000)
    assert late.bot.lobby.state == JOINING and not late.session


def test_a_copy_of_a_save_takes_a_seat_only_once_that_is_empty():
    net = Net()
    parent, child = net.begin("battleships", "Dad", "Mia")
    copy = net.add("Mia", save=child.save)
    net.wait(5000)
    assert copy.says == "Your seat in this match is in use on another device."
    assert child.says == "Linked with Dad."
    net.remove(child)
    net.finish([parent, copy])


def test_two_matches_share_a_room_and_somebody_off_link_holds_nobody_up():
    net = Net()
    idler = net.add()
    idler.on_link = False
    first = net.begin("boxing", "Ann", "Bo")
    second = net.begin("hangman", "Cy", "Di")
    assert idler.says == "Ann, Bo, Cy and Di are here. Choose Link on your badge to play."
    net.finish(first)
    net.finish(second)


def test_the_rest_may_play_on_without_a_player_who_has_gone():
    net = Net()
    *rest, gone = net.begin("salvo", "Ann", "Bo", "Cy")
    net.remove(gone)
    net.wait(3000)
    for page in rest:
        assert page.session.can_go_on() and page.says.startswith("Waiting for Cy.")
        page.session.vote(True)
    net.wait(1000)
    assert rest[0].says == "Linked with Bo."
    for page in rest:
        page.thinking = False
    net.wait(900_000, lambda: all(page.ended for page in rest))
    assert [page.session.verdict for page in rest] == ["", ""]


def test_the_next_day_the_page_still_knows_whom_it_waits_for():
    net = Net()
    parent, child = net.begin("jotto", "Dad", "Mia")
    net.remove(parent)
    assert child.view["memory"]["with"] == "Dad"
    child.load()
    net.wait(1000)
    assert child.says == "Waiting for Dad. Your match is safe."
    assert child.view["memory"]["match"] == child.bot.ring.tag.hex()


def test_recordings_bring_nobody_back_and_say_nothing_again():
    net = Net()
    parent, child = net.begin("linedrawing", "Dad", "Mia")
    for _ in range(12):
        ghost = net.add("Ghost")
        net.wait(500)
        net.remove(ghost)
    recorded = list(net.recorded)
    reload(net, child)
    net.wait(1000)
    for page in (parent, child):
        for to, message in recorded:
            if to in (EVERYBODY, page.room.visit):
                page.room.hear(message, net.now)
        assert page.room.arrived == [] and len(page.room.badges()) == 2
    net.finish([parent, child])


def test_a_flood_from_inside_the_room_is_dropped():
    net = Net()
    pages = net.begin("boxing", "Dad", "Mia")
    pest = net.add()
    net.wait(1000)
    for page in pages:
        page.thinking = False
    while not all(page.ended for page in pages):
        assert net.now < 100_000
        for _ in range(20):
            for page in pages:
                pest.room._post(page.room.visit, DATA, bytes(2) + net.chance.randbytes(500))
            body = net.chance.randbytes(net.chance.randrange(200))
            pest.room._post(EVERYBODY, net.chance.choice([0, 1, 3, 9]), b"\1" + body)
        net.wait(STEP)
    net.finish(pages)


def test_neither_end_lets_more_through_than_a_few_cables_could_carry():
    net = Net()
    sender, receiver = net.add(), net.add()
    net.wait(3000)
    for _ in range(100):
        sender.room.send(0, bytes(4096), net.now)
    assert 0 < sum(len(message) for _, message in sender.room.outbox) < 34_000
    sender.room.outbox = []
    for _ in range(1000):
        sender.room._post(receiver.room.visit, DATA, bytes(502))
    for _, message in sender.room.outbox:
        receiver.room.hear(message, net.now)
    assert 0 < sum(len(data) for _, data in receiver.room.arrived) <= 32_000


def test_a_pages_own_badges_stay_linked_without_the_relay():
    room = PageRoom("{}").room
    bots = [LinkBot([("easy", "")], random.Random(n).randbytes) for n in range(3)]
    for now in range(0, 1000, STEP):
        arrived, room.arrived = room.arrived, []
        for slot, bot in enumerate(bots):
            if out := bot.step(now, b"".join(data for to, data in arrived if to == slot)):
                room.send(slot, out, now)
    assert [len(bot.ring.others) for bot in bots if bot.ring.closed] == [2, 2, 2]


def test_names_in_words():
    assert in_words([""]) == "a friend"
    assert in_words(["Mia", "", "Bo", ""]) == "Bo, Mia and 2 friends"
