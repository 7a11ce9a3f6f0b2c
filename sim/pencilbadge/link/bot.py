"""A badge with no screen and no people: the firmware's link, worked by a bot."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pencil.core.table import REMOTE, Table, run
from pencil.link import setup
from pencil.link.lobby import Lobby
from pencil.link.ring import IDLE, JOINING, OFFERING, Ring
from pencil.link.session import Session

# A badge that is joining holds up the log on its way round, so a refused one must not keep asking.
_RETRY_MS = 2000


@dataclass(frozen=True)
class Offer:
    """A match to host. It starts once `players` seats are filled."""

    game: str
    players: int = 2
    options: dict[str, str] = field(default_factory=dict)


def think(table: Table, seat: int) -> str:
    return run(table.think(seat, table.kinds[seat - 1]))


class LinkBot:
    """Carries on with `saved`, or joins whatever match there is, or else makes its `offer`."""

    def __init__(
        self,
        players: list[tuple[str, str]],
        entropy: Callable[[int], bytes],
        offer: Offer | None = None,
        saved: Table | None = None,
        choose: Callable[[Table, int], str | None] = think,
    ) -> None:
        self.ring = Ring(entropy(3))
        self.lobby = Lobby(self.ring, players, entropy)
        self.offer = offer
        self.choose = choose  # gives None to go on thinking
        self.notice = ""  # why the last try at a match came to nothing
        self._retry_at = 0
        if saved:
            self.lobby.session = setup.resume(self.ring, saved)

    @property
    def session(self) -> Session | None:
        return self.lobby.session

    def step(self, now: int, data: bytes) -> bytes:
        """As `Ring.step`. Refuses an offer that the rules do not allow."""
        out = self.ring.step(now, data)
        if not self.session:
            self._find_match()
        elif not self.session.ended:
            table = self.session.table
            if (seat := table.due()) and (text := self.choose(table, seat)):
                table.act(seat, text)
                out += self.ring.step(now, b"")
        return out

    def _find_match(self) -> None:
        lobby = self.lobby
        if lobby.notice:
            self.notice, lobby.notice = lobby.notice, ""
            self._retry_at = self.ring.now + _RETRY_MS
        if self.ring.now < self._retry_at and lobby.running():
            return
        if lobby.state != JOINING and (lobby.running() or (lobby.state == IDLE and lobby.offer())):
            lobby.join()
        elif lobby.state == IDLE and self.offer:
            game, players, options = self.offer.game, self.offer.players, self.offer.options
            Table.deal(game, [REMOTE] * players, [""] * players, options, 0)
            lobby.host(game, lobby.card.players, options)
        elif lobby.state == OFFERING and self.offer:
            guests, room = lobby.guests()
            seated = len(lobby.card.players) + lobby.card.room - room
            if guests and seated >= self.offer.players:
                lobby.start()
