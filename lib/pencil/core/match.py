"""The referee: one match as a public transcript, plus the secrets that are known here.

The transcript is everything said aloud, a line at a time: each keeper's opening, then each move
followed by its replies. The rules always know who speaks next, so lines carry no seat. The one
remark that may come out of turn, between moves, is `resign N`.

Playing, resuming, undoing, reviewing and catching up over a cable are all `say`, line by line.
"""

from __future__ import annotations

from pencil.core.game import Refused, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Protocol

    from pencil.core.game import Game

    class Sliceable(Protocol):
        def __len__(self) -> int: ...
        def __getitem__(self, __part: slice) -> bytes | bytearray: ...


RESIGN = "resign"
_RESIGNS = "resign "  # and then the seat
LONGEST_LINE = 500


def _printable(data: bytes, game: Game) -> bool:
    """It takes bytes because making a string, even of one letter, is slow on the badge."""
    return min(data) > 31 and (max(data) < 127 or game.accents)


def _plain(text: str, game: Game) -> str:
    """`text` with single spaces, provided that it is short and has only what the game takes."""
    if len(text) > LONGEST_LINE:
        raise Refused("that is too long to be a move")
    text = " ".join(text.split())
    if text and not _printable(text.encode(), game):
        raise Refused("only plain letters, digits and signs can be used")
    return text


class Match:
    def __init__(self, rules: type[Game], players: int, options: dict[str, str]) -> None:
        self.game = rules(players, options)
        self.secrets: list[Any] = [None] * players  # by seat - 1; None where not known here
        self.transcript = Pages()
        self.resigned: tuple[int, ...] = ()  # the seats that have given up
        self.moves = 0  # how many have been made and answered
        self.last: tuple[int, str, str] | None = None  # its seat, move and answer
        self.listener: Callable[[], None] | None = None  # called whenever `last` is new
        self.opened = not self.game.keepers  # whether the openings are done
        self._owing = list(self.game.keepers)  # seats that must speak before the next move
        self._move = ""
        self._replies: list[str] = []

    @property
    def speaker(self) -> int:
        """The seat whose line comes next, or 0 when the match is over."""
        return self._owing[0] if self._owing else self.game.turn

    @property
    def awaits_move(self) -> bool:
        return not self._owing and self.game.turn != 0

    @property
    def over(self) -> bool:
        return not self.game.turn

    def unhidden(self) -> list[int]:
        """The seats whose secrets are not known here."""
        return [seat for seat in self.game.keepers if self.secrets[seat - 1] is None]

    def hide(self, seat: int, text: str) -> None:
        """Take `seat`'s secret. Nothing is said aloud."""
        game = self.game
        if seat not in game.keepers:
            raise Refused(f"seat {seat} has no {game.SECRET or 'secret'} in this game")
        if self.secrets[seat - 1] is not None:
            raise Refused(f"seat {seat} already has a {game.SECRET}")
        self.secrets[seat - 1] = game.read_secret(seat, _plain(text, game))

    def play(self, seat: int, text: str) -> None:
        """Make `seat`'s move. `settle` or `say` supplies the replies."""
        if self.over:
            raise Refused("the match is already over")
        if not self.opened:
            waiting = (self.unhidden() or self._owing)[0]
            raise Refused(f"seat {waiting} has no {self.game.SECRET} yet")
        if self._owing:
            raise Refused(f"seat {self.speaker} has not answered yet")
        if text.strip().lower() == RESIGN:
            self.say(f"{RESIGN} {seat}")
        elif seat != self.game.turn:
            raise Refused(f"it is seat {self.game.turn}'s turn")
        else:
            self.say(self.game.check(_plain(text, self.game)))

    def owed(self) -> str | None:
        """The next line, if it is an opening or a reply that a secret known here decides."""
        if not self._owing:
            return None
        seat = self._owing[0]
        secret = self.secrets[seat - 1]
        if secret is None:
            return None
        if self.opened:
            return self.game.reply(seat, secret, self._move)
        return self.game.opening(seat, secret)

    def excuse(self) -> str | None:
        """A reply in place of the one that is owed, if the rules have one."""
        reply = self.game.excuse(self._owing[0], self._move)
        return reply or None

    def settle(self) -> None:
        """Say all that is owed, for a match whose secrets are all kept here."""
        if self.opened or not self.unhidden():
            while (line := self.owed()) is not None:
                self.say(line)

    def say(self, line: str) -> None:
        """Referee the speaker's line and add it to the transcript. A refusal changes nothing."""
        game, seat = self.game, self.speaker
        if not seat:
            raise Refused("the match is already over")
        data = line.encode()
        tidy = (
            0 < len(data) <= LONGEST_LINE and _printable(data, game) and data[0] != 32 != data[-1]
        )
        if (not tidy or "  " in line) and _plain(line, game) != line:
            raise Refused("that has stray spaces")
        heard = None
        if not self.opened:
            heard = (seat, "", game.open(seat, line))
            self._owing.pop(0)
            self.opened = not self._owing
        elif self._owing:
            game.check_reply(seat, self._move, line)
            self._owing.pop(0)
            self._replies.append(line)
        elif line.startswith(_RESIGNS):
            seat = number(line[len(_RESIGNS) :], 1, game.players, "the seat")
            if game.is_out(seat):
                raise Refused(f"seat {seat} is already out")
            game.resign(seat)
            self.resigned += (seat,)
            heard = (seat, RESIGN, "")
        else:
            if game.check(line) != line:
                raise Refused("that move is not in its standard spelling")
            self._move = line
            self._owing = list(game.answerers(line))
        if self._move and not self._owing:
            heard = (game.turn, self._move, game.apply(self._move, self._replies))
            self._move, self._replies = "", []
        self.transcript.extend(data + b"\n")
        if heard:
            self.last = heard
            self.moves += bool(heard[1])
            if self.listener:
                self.listener()

    def lines(self) -> Iterator[str]:
        return split_lines(self.transcript)

    def restarted(self) -> Match:
        """The same match with the same secrets, before anything was said."""
        game = self.game
        match = Match(type(game), game.players, game.options)
        match.secrets = list(self.secrets)
        return match

    def rewound(self, moves: int) -> Match:
        """The match as it stood after so many moves."""
        match = self.restarted()
        for line in self.lines():
            if match.opened and match.moves == moves:
                break
            match.say(line)
        return match


# Bytes that grow a page at a time. A fragmented heap may have plenty of room, but only in small
# gaps.

_PAGE = 128


class Pages:
    def __init__(self, pieces: Iterable[bytes] = ()) -> None:
        self._pages = [b""]
        for piece in pieces:
            self.extend(piece)

    def extend(self, data: bytes) -> None:
        pages = self._pages
        if len(pages[-1]) + len(data) < _PAGE:
            pages[-1] += data
            return
        data = pages[-1] + data
        # In one step, so that a transcript is never left half changed.
        pages[-1:] = [data[at : at + _PAGE] for at in range(0, len(data) + 1, _PAGE)]

    def __len__(self) -> int:
        return (len(self._pages) - 1) * _PAGE + len(self._pages[-1])

    def __getitem__(self, part: slice) -> bytes:
        """A slice whose ends, if given, are not negative."""
        start, stop = part.start or 0, len(self) if part.stop is None else part.stop
        first = start // _PAGE
        joined = b"".join(self._pages[first : (stop + _PAGE - 1) // _PAGE])
        return joined[start - first * _PAGE : max(stop - first * _PAGE, 0)]

    def __bytes__(self) -> bytes:
        return self[:]

    def __eq__(self, other: Any) -> bool:
        return hasattr(other, "__getitem__") and bool(self[:] == other[:])


def split_lines(text: Sliceable) -> Iterator[str]:
    """Each whole line, without ever holding all of `text` in one piece."""
    rest = b""
    for at in range(0, len(text), _PAGE):
        lines = (rest + bytes(text[at : at + _PAGE])).split(b"\n")
        rest = lines.pop()
        for line in lines:
            yield line.decode()
