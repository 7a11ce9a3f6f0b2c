"""Finding the other badges, offering a match, and joining one.

The roll tells who offers and who has joined. Cards, which go round the ring, add the names and the
game. When the host starts, the set-up is the beginning of the match's log like any other part.
"""

from __future__ import annotations

from games import RELEASE, RULES_CHANGED_IN
from pencil.core import catalog
from pencil.core.game import Refused, number
from pencil.core.table import PERSON, REMOTE, Table
from pencil.link import COMMITMENT, setup
from pencil.link import ring as rings
from pencil.link.ring import IDLE, JOINING, MEMBER, OFFERING, PLAYING, STATE, TAG

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.link.ring import Ring
    from pencil.link.session import Session
    from pencil.link.setup import Player, Seat

CARD_BEAT = 200  # ms
_DOUBT = 1000  # ms for which a rematch must look hopeless
_BEATEN = "another badge offered first"
_RETURNING = 8  # is added to the member number of a badge that asks for a rematch


class Card:
    """What a badge tells the lobby: its players, and the match if it offers one."""

    def __init__(
        self, players: list[Player], game: str = "", options: str = "", room: int = 0
    ) -> None:
        self.players = players
        self.game = game
        self.options = options  # in brief
        self.room = room  # how many more the game can seat
        self.release = RELEASE
        self.changed_in = RULES_CHANGED_IN.get(game, 1)

    def write(self) -> bytes:
        players = "\t".join(setup.write_player(*player) for player in self.players)
        game = self.game if self.changed_in == 1 else ""  # otherwise it goes on the last line
        text = f"{game}\n{setup.plain(self.options, 48)}\n{self.room}\n{players}"
        return f"{text}\n{self.release}{self.changed_in}{self.game[len(game) :]}".encode()

    @staticmethod
    def read(data: bytes) -> Card:
        game, options, room, players, more = (data.decode().split("\n") + [""] * 4)[:5]
        card = Card(
            [setup.read_player(text) for text in players.split("\t")[:7]],
            setup.plain(game or more[2:], 20),
            setup.plain(options, 48),
            number(room, 0, 7, "the room"),
        )
        card.release, card.changed_in = divmod(number(more[:2] or "11", 11, 99, "the release"), 10)
        return card


class Lobby:
    """`entropy` is `os.urandom`. The match is there when `session` is."""

    def __init__(self, ring: Ring, players: list[Player], entropy: Callable[[int], bytes]) -> None:
        self.ring = ring
        self.card = Card(players)
        self.cards: dict[bytes, Card] = {}  # by badge id
        self.session: Session | None = None
        self.notice = ""  # why the last wish came to nothing
        self._entropy = entropy
        self._chosen: dict[str, str] = {}
        self._plan: list[Player] = []  # the host's seats, with REMOTE where a guest is to sit
        self.former: list[Seat] = []  # the seats of a rematch
        self._card_at = self._hoped_at = 0
        self._text = bytearray()  # the set-up, as it comes
        self._have = 0
        self._early: dict[int, bytes] = {}
        # The entry stays as it is, so that the last match's badges can still read how it ended.
        ring.party, ring.due = self, 0

    @property
    def state(self) -> int:
        """IDLE, OFFERING or JOINING."""
        state = self.ring.me[STATE]
        return state if state <= JOINING else IDLE

    def _others(self, state: int) -> list[bytes]:
        """The entries in that state, in the order of the ring."""
        entries = self.ring.others if self.ring.closed else []
        return [entry for entry in entries if entry[STATE] == state][::-1]

    def offer(self) -> bytes:
        """The entry of the other badge whose offer stands, or nothing."""
        return min(self._others(OFFERING), key=lambda entry: entry[TAG:STATE], default=b"")

    def running(self) -> bytes:
        """The tag of a match that other badges are playing, or nothing."""
        return b"".join(self._others(PLAYING))[TAG:STATE]

    def guests(self) -> tuple[list[bytes], int]:
        """The badges that have joined and fit, in the order of the ring, and the room left."""
        guests, room = [], self.card.room
        for entry in self._others(JOINING):
            card = self.cards.get(entry[:TAG])
            if not card or card.release < self.card.changed_in:
                continue
            if entry[TAG:STATE] == self.ring.tag and len(card.players) <= room:
                guests.append(entry[:TAG])
                room -= len(card.players)
        return guests, room

    def update_needed(self) -> str:
        """If two badges here have different rules for the game on offer, which one to update."""
        hosting = self.state == OFFERING
        offer = self.card if hosting else self.cards.get(self.offer()[:TAG])
        if not offer:
            return ""
        ending = "badge to play " + catalog.title(offer.game)
        if offer.changed_in > RELEASE:
            return "update this " + ending
        for card in self.cards.values() if hosting else (offer,):
            if card.release < RULES_CHANGED_IN.get(offer.game, 1):
                name = card.players[0][1]
                return f"update {name}'s {ending}" if name else "update the other " + ending
        return ""

    def host(self, game: str, plan: list[Player], chosen: dict[str, str], brief: str = "") -> None:
        """Offer a match, unless another badge does. `brief` describes `chosen`."""
        self.withdraw()
        if self.offer():
            self.notice = _BEATEN
        else:
            own = [player for player in plan if player[0] != REMOTE]
            rules = catalog.rules(game)
            self.card = Card(own, game, brief, rules.PLAYERS[1] - len(own))
            self._plan, self._chosen = plan, chosen
            self.ring.enter(self, self._entropy(3), OFFERING, 0)

    def join(self) -> None:
        """Join the match on offer, or take a place that is waiting in a running one."""
        tag = self.offer()[TAG:STATE] or self.running()
        if tag:
            self.withdraw()
            self.ring.enter(self, tag, JOINING, 0)

    def rematch(self, last: Session) -> None:
        """Ask for the last match again. It starts once all who stayed to its end have asked."""
        me, seats = self.ring.me, setup.seats_of(last.stem)
        stayed = [seat for seat in seats[1:] + seats[:1] if not me[rings.GONE] >> seat[0] & 1]
        member = me[MEMBER]
        if not any(seat[0] == member for seat in stayed):
            return
        self.former, self._chosen, self._hoped_at = stayed, last.table.chosen, self.ring.now
        self._plan = [seat[2:] for seat in seats if seat[0] == member]
        self.card = Card(
            self._plan, last.table.name, "", last.table.match.game.PLAYERS[1] - len(self._plan)
        )
        tag = (int.from_bytes(self.ring.tag, "big") + 1 & 0xFFFFFF).to_bytes(3, "big")
        hosting = member == min(seat[0] for seat in stayed)
        self.ring.enter(self, tag, OFFERING if hosting else JOINING, _RETURNING + member)

    def withdraw(self, notice: str = "") -> None:
        self.notice, self.card = notice, Card(self.card.players)
        self.former, self._plan, self._chosen = [], [], {}
        self._text, self._have, self._early = bytearray(), 0, {}
        self.ring.enter(self, bytes(3), IDLE, 0)

    def start(self) -> None:
        """Begin the match on offer with those who have joined, or refuse."""
        coming = [
            (i + 1, badge.hex()) + player
            for i, badge in enumerate(self.guests()[0])
            for player in self.cards[badge].players
        ]
        if self.state != OFFERING or not coming:
            raise Refused("nobody has joined yet")
        seats: list[Seat] = []
        for player in self._plan + [(REMOTE, "")] * len(coming):
            if player[0] == REMOTE and not coming:
                continue
            own = (0, self.ring.badge.hex()) + player
            member, badge, kind, name = coming.pop(0) if player[0] == REMOTE else own
            name = setup.sent_name(name)
            if not name or any(seat[3] == name for seat in seats):
                name = name[: setup.LONGEST_SENT_NAME - 2]
                name = name or ("Player" if kind == PERSON else "Robot")
                name += f" {len(seats) + 1}"
            seats.append((member, badge, kind, name))
        self._deal(seats)

    def _deal(self, seats: list[Seat]) -> None:
        kinds, names = [seat[2] for seat in seats], [seat[3] for seat in seats]
        table = Table.deal(self.card.game, kinds, names, dict(self._chosen), self._seed())
        table.kinds = setup.kinds(seats, 0)
        setup.pieces(table, seats)  # refuses options that are too long, before anything changes
        self.session = setup.begin(self.ring, table, seats, 0, self._entropy(setup.SALT))

    def _seed(self) -> int:
        return int.from_bytes(self._entropy(8), "big")

    def hear(self, kind: int, body: bytes) -> bool:
        ring = self.ring
        try:
            if kind == rings.CARD and any(entry[:TAG] == body[:TAG] for entry in ring.others):
                self.cards[body[:TAG]] = Card.read(body[TAG:])
            elif kind == rings.LOG and self.state == JOINING and body[:3] == ring.tag:
                self._fetch(int.from_bytes(body[3:5], "big"), body[5:])
        except (Refused, UnicodeError):
            pass  # as with a damaged frame, a good one may follow
        return kind == rings.CARD and body[:TAG] == ring.badge

    def _fetch(self, at: int, chunk: bytes) -> None:
        """Pieces that come early are kept: a track is long, and noise may spoil every other one."""
        if not self._text and at == 0:
            self._text = bytearray(number(chunk[:4].decode(), 9, setup.LONGEST, "the size"))
        if self._have < at < self._have + rings.WINDOW and len(self._early) < 8:
            self._early[at] = chunk
        while at <= self._have < min(at + len(chunk), len(self._text)):
            chunk = chunk[: len(self._text) - at]
            self._have = at + len(chunk)
            self._text[at : self._have] = chunk
            at, chunk = self._have, self._early.get(self._have, b"")
        self._early = {at: chunk for at, chunk in self._early.items() if at > self._have}
        self.ring.hold(self._have)

    def step(self, shifted: bool) -> None:
        ring = self.ring
        if shifted:
            present = [entry[:TAG] for entry in ring.others]
            self.cards = {badge: card for badge, card in self.cards.items() if badge in present}
            self._card_at = 0
        if not ring.closed:
            self._hoped_at = ring.now
        if not ring.closed or shifted:
            return
        if ring.now >= self._card_at:
            self._card_at = ring.now + CARD_BEAT
            ring.send(rings.CARD, b"\0" + ring.badge + self.card.write())
        try:
            if self.former:
                self._doubt_rematch()
            if self.state == OFFERING:
                self._as_host()
            elif self.state == JOINING:
                self._as_guest()
        except Refused as reason:
            self.withdraw(str(reason))

    def _doubt_rematch(self) -> None:
        """A badge still at its result sends no card. One that does, and has not asked, will not."""
        ring, hoped = self.ring, {self.ring.me[MEMBER] & 7}
        for entry in ring.others:
            if entry[TAG:STATE] == ring.tag or (
                entry[STATE] > JOINING and entry[:TAG] not in self.cards
            ):
                hoped.add(entry[MEMBER] & 7)
        declined = [seat[3] for seat in self.former if seat[0] not in hoped]
        if not declined:
            self._hoped_at = ring.now
        elif ring.now - self._hoped_at > _DOUBT:
            raise Refused(f"{declined[0]} wants another game")

    def _as_host(self) -> None:
        ring = self.ring
        if (rival := self.offer()) and rival[TAG:STATE] <= ring.tag:
            self.withdraw(_BEATEN)
        elif self.former:
            back = {e[MEMBER] - _RETURNING: e[:TAG] for e in ring.fellows() if e[STATE] == JOINING}
            back[ring.me[MEMBER] - _RETURNING] = ring.badge
            members = sorted({seat[0] for seat in self.former})
            if len(members) > 1 and all(member in back for member in members):
                self._deal([(members.index(s[0]), back[s[0]].hex()) + s[2:] for s in self.former])

    def _as_guest(self) -> None:
        if advice := self.update_needed():
            raise Refused(advice)
        hosted = any(entry[STATE] in (OFFERING, PLAYING) for entry in self.ring.fellows())
        early = self.former and not self.offer()  # a rematch may be asked for before it is offered
        if self._text and self._have == len(self._text):
            self._sit_down()
        elif not (hosted or early):
            self.withdraw("the rematch is off" if self.former else "that match is off")

    def _sit_down(self) -> None:
        ring, size = self.ring, len(self._text)
        name, seats, options = setup.read(self._text)
        self._text = bytearray()  # room for the table
        own = [seat[0] for seat in seats if seat[1] == ring.badge.hex()]
        member = own[0] if own else self._vacancy(seats)
        table = setup.seated(name, seats, options, member, self._seed())
        if sum(map(len, setup.pieces(table, seats))) != size:
            raise Refused("the badges have different releases of this game")
        most = max([0] + [rings.held(entry) for entry in ring.fellows()])
        for i, seat in enumerate(table.match.game.keepers):
            if seats[seat - 1][0] == member and most > size + i * COMMITMENT:
                raise Refused(f"this badge no longer has its {table.match.game.SECRET}")
        self.session = setup.begin(ring, table, seats, member, self._entropy(setup.SALT))

    def _vacancy(self, seats: list[Seat]) -> int:
        """The member number of the one badge that is missing: this one, if it had no save."""
        ring = self.ring
        present = [entry[:TAG].hex() for entry in ring.others]
        taken = 0
        for entry in ring.fellows():
            taken |= entry[rings.GONE] | (entry[STATE] >= PLAYING) << (entry[MEMBER] & 7)
        missing = {s[0] for s in seats if not taken >> s[0] & 1 and s[1] not in present}
        if len(missing) != 1:
            raise Refused("that match began without this badge")
        return missing.pop()
