"""What every game promises. `verify` holds an author's game to it, and the tests our own."""

import copy
import pickle
from collections.abc import Iterator
from typing import Any

from pencil.core.game import Game, Refused
from pencil.core.match import Match
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, Table, run
from pencilbadge import micropython
from pencilbadge.files import records
from pencilbadge.games import desktop_part
from pencilbadge.trials import Case, play_out, seat_names

LONGEST_MATCH = 1300  # moves; six cars that all retire make 1,200
NO_SECRETS = ["", "?", "-", "é?", "²", "x " * 300]  # in any game
JUNK = [*NO_SECRETS, "A", "A0", "Z99", "A1-", "A1-A1-A1", "0", "-1", "99"]
_UNSAID = ("memo", "seconds", "_extra_words")  # caches and the clock, which no move decides
_ENDLESS = f"a match went on for {LONGEST_MATCH} moves; `apply` must call `finish` in the end"
_FORGETFUL = (
    "the same moves gave another position; keep it all on `self`, and leave nothing to chance"
)
_FICKLE = "chose two moves in one position; take chance only from `rng`, and see no other secret"
_STUBBORN = "a seat that gives up must be out; with more than two, write `resign` and `is_out`"


class Broken(AssertionError):
    """A promise is not kept. The message says what to mend."""


def require(held: object, otherwise: str) -> None:
    if not held:
        raise Broken(otherwise)


def public_state(game: Game) -> Any:
    """Everything that the rules hold, as a comparable value."""

    def plain(value: Any) -> Any:
        if hasattr(value, "__dict__"):
            return {key: plain(item) for key, item in vars(value).items() if key not in _UNSAID}
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        return copy.deepcopy(value)

    return plain(game)


def opened(name: str, case: Case, seed: int, level: str = "normal") -> Table:
    """A table at which bots have hidden their secrets."""
    table = Table.deal(name, [level] * case.players, seat_names(case.players), case.options, seed)
    while not table.match.opened:
        seat = table.due()
        table.act(seat, run(table.think(seat, level)))
    return table


def random_match(name: str, case: Case, seed: int) -> Iterator[Table]:
    """Yields the table before each move of a match of random legal moves, and at its end."""
    table, rng = opened(name, case, seed), Rng(seed)
    random_move = desktop_part(name, "trials").random_move
    while seat := table.due():
        yield table
        require(table.match.moves < LONGEST_MATCH, _ENDLESS)
        table.act(seat, random_move(table.match.game, rng))
    yield table


def random_matches_end(name: str, case: Case) -> None:
    for seed in range(5):
        *_, table = random_match(name, case, seed)
        game = table.match.game
        require(table.match.over, "nobody can move, but `apply` has not called `finish`")
        seats = sorted(set(game.winners) & set(range(1, case.players + 1)))
        require(list(game.winners) == seats, "give `finish` seats, counted from 1 and in order")


def records_round_trip(name: str, case: Case) -> None:
    for table in random_match(name, case, 1):
        match = table.match
        if match.moves in (0, 3) or match.over:
            text = records.write(records.Record(name, match, 7, table.names))
            for spelling in (text, text.lower(), text.upper().replace(" ", "  ")):
                try:
                    read = records.parse(spelling)
                except records.BadRecord as error:
                    raise Broken(f"`check` must take its own moves in any case: {error}") from None
                same = read.match.transcript == match.transcript
                require(same, "`check` must return one spelling of a move, however it was typed")
                require(public_state(read.match.game) == public_state(match.game), _FORGETFUL)
                require(len(read.log) == len(match.game.keepers) + match.moves, _FORGETFUL)
            require(records.write(records.parse(text)) == text, _FORGETFUL)


def a_refused_move_changes_nothing(name: str, case: Case) -> None:
    rng, earlier, refusals = Rng(2), list[str](), 0
    for table in random_match(name, case, 2):
        match = table.match
        earlier += [match.last[1]] if match.last else []
        if match.over or (match.moves > 8 and match.moves % 10):
            continue
        before = public_state(match.game), bytes(match.transcript)
        cut = [move[: rng.below(len(move) + 1)] + rng.choice(JUNK) for move in earlier[-4:]]
        for text in JUNK + earlier[-4:] + cut:
            try:
                legal = match.game.check(text) if text.isascii() and len(text) < 99 else None
            except Refused:
                legal = None
            if legal is None:
                try:
                    match.play(match.game.turn, text)
                except Refused as reason:
                    refusals += bool(str(reason))
            after = public_state(match.game), bytes(match.transcript)
            require(after == before, f"`check` changed the match when it was given {text[:20]!r}")
    require(refusals > len(JUNK) // 2, "`check` must raise Refused, with a reason, for nonsense")


def a_bad_secret_is_refused(name: str, case: Case) -> None:
    """Nonsense must be. A secret with a slip in it may still be a good one, but then stays so."""
    match, rng = opened(name, case, 3).match, Rng(3)
    for seat in match.game.keepers:
        good = match.game.write_secret(match.secrets[seat - 1])
        bad = [*NO_SECRETS, " ".join([good] * 6), f"?{good[1:]}"]
        cuts = [rng.below(len(good)) for _ in range(40)]
        for text in JUNK + bad + [good[:at] + rng.choice(JUNK) + good[at + 1 :] for at in cuts]:
            fresh = Match(type(match.game), case.players, match.game.options)
            try:
                fresh.hide(seat, text)
            except Refused as reason:
                require(str(reason) and seat in fresh.unhidden(), "say why a secret is refused")
                fresh.hide(seat, good)
            else:
                require(text not in bad, f"{text[:30]!r} was taken for a secret")
                written = fresh.game.write_secret(fresh.secrets[seat - 1])
                same = fresh.game.read_secret(seat, written) == fresh.secrets[seat - 1]
                require(same, "`read_secret` must give back what `write_secret` was given")


def bots_ignore_other_secrets(name: str, case: Case) -> None:
    """Also: a bot changes no state, and moves the same after a resume, with its memo gone."""
    others = opened(name, case, 99).match.secrets
    for level in LEVELS:
        table = opened(name, case, 4, level)
        while (seat := table.due()) and table.match.moves < 24:
            match = table.match
            before = public_state(match.game), pickle.dumps(match.secrets)
            move = run(table.think(seat, level))
            after = public_state(match.game), pickle.dumps(match.secrets)
            require(after == before, f"the {level} bot changed the match; let it work on a copy")
            if match.moves in (0, 1, 6, 23):
                twin = copy.copy(table)
                twin.match = match.rewound(match.moves)
                twin.match.secrets = [*others[: seat - 1], match.secrets[seat - 1], *others[seat:]]
                require(run(twin.think(seat, level)) == move, f"the {level} bot {_FICKLE}")
            table.act(seat, move)


def lies_cannot_break_a_match(name: str, case: Case) -> None:
    """Replies are drawn from other matches. Rules and bots must bear whatever is let through."""
    heard = set[str]()
    for seed in (5, 6):
        *_, table = random_match(name, case, seed)
        heard |= set(table.match.lines())
    pool, rng = sorted(heard) + JUNK, Rng(5)
    table = opened(name, case, 5)
    match = table.match
    while not match.over:
        require(match.moves < LONGEST_MATCH, _ENDLESS)
        if match.awaits_move:
            seat = match.speaker
            match.play(seat, run(table.think(seat, LEVELS[match.moves % 3])))
            continue
        rng.shuffle(pool)
        before = public_state(match.game)
        for line in pool:
            try:
                match.say(line)
                break
            except Refused:
                require(public_state(match.game) == before, "a refused reply changed the match")
        else:
            return  # the liar is cornered: nothing that it could say is allowed


def any_seat_may_resign(name: str, case: Case) -> None:
    for seat in range(1, case.players + 1):
        table = opened(name, case, 6, "easy")
        table.resign(seat)
        require(table.match.over or table.match.game.is_out(seat), _STUBBORN)
        while due := table.due():
            require(due != seat, _STUBBORN)
            table.act(due, run(table.think(due, "easy")))
        require(seat not in table.match.game.winners, _STUBBORN)


_BOTS_PLAY = """
from pencil.core import catalog
from pencil.core.table import Table, run
catalog.dropped_in.append(({name!r}, ""))
table = Table.deal({name!r}, {kinds}, [""] * len({kinds}), {options}, 7)
def play():
    while seat := table.due():
        yield table.act(seat, run(table.think(seat, table.kinds[seat - 1])))
    print("\\n".join(table.match.lines()))
steps = play()
"""


def bots_play_alike_on_micropython(name: str, case: Case) -> None:
    kinds = [LEVELS[2 - seat % 3] for seat in range(case.players)]
    kinds = kinds[::-1] if case.players == 2 else kinds
    code = _BOTS_PLAY.format(name=name, kinds=kinds, options=case.options)
    there = micropython.run(code, micropython.source_files()).splitlines()
    here = list(play_out(name, kinds, case.options, 7).match.lines())
    require(
        there == here, "a bot plays otherwise on the badge: do not rely on a dict's or set's order"
    )


PROMISES = [
    random_matches_end,
    records_round_trip,
    a_refused_move_changes_nothing,
    a_bad_secret_is_refused,
    bots_ignore_other_secrets,
    lies_cannot_break_a_match,
    any_seat_may_resign,
    bots_play_alike_on_micropython,
]
