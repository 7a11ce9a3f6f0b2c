"""Matches and stores for the tests of saving."""

import copy
import functools
import struct
from binascii import crc32

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import PERSON, Table, run
from pencil.store import Store, slots
from pencilbadge.games import desktop_part
from pencilbadge.saves.flash import Flash

NAMES = [letter * 8 for letter in "WMABCDEF"]
LARGEST_SEED = 2**64 - 1
LARGEST_LINK_STATE = bytes(range(200)) * 6


def deal(name="battleships", kinds=(PERSON, "easy"), seed=1, **options):
    return Table.deal(name, list(kinds), NAMES[: len(kinds)], options, seed)


def advance(table, steps=10_000, level="easy"):
    """Bots take so many steps, whoever's they are. A secret is a step too."""
    while (seat := table.due()) and steps:
        table.act(seat, run(table.think(seat, level)))
        steps -= 1
    return table


def won_by(seat, kinds=(PERSON, "easy"), seed=1):
    """A short match of Line Drawing in which the others resign."""
    table = advance(deal("linedrawing", kinds, seed), 1)
    table.resign(3 - seat)
    return table


def same(one, other):
    def facts(table):
        match = table.match
        secrets = [s if s is None else match.game.write_secret(s) for s in match.secrets]
        seating = table.name, table.kinds, table.names, table.seed, table.seconds
        return (
            seating,
            table.chosen,
            table.link_state,
            match.game.options,
            match.transcript,
            secrets,
        )

    return facts(one) == facts(other)


def restarted(flash):
    return Store(flash.cut())


def lived_in(alignment=0):
    """Flash with settings, a track, a full history and an unfinished match of Line Drawing."""
    flash = Flash(alignment)
    store = Store(flash)
    store.set("volume", "2")
    store.put_blob("track", "garden", b"road 3 s9 e4 s9")
    for seed in range(10):
        kinds = (PERSON if seed > 7 else "easy", "easy")  # so that some slots are still unused
        store.finish(won_by(1 + seed % 2, kinds, seed=seed))
        store.flush()
    store.keep(advance(deal("linedrawing"), 1))
    store.flush()
    return flash


def _longest_race():
    """Six cars shuttle up and down the largest sheet until they all retire."""
    rows = ["s" * 32] + ["." * 32] * 126 + ["f" * 32]
    table = deal("racing", [PERSON] * 6, LARGEST_SEED, track="/".join(rows))
    moves = [f"SE{n}" for n in range(1, 5)] + ["SE3", "SE2"] + ["NW2", "SE2"] * 97
    return table, [(seat, move) for move in moves for seat in range(1, 7)]


@functools.cache
def _drawn_out(name):
    if name == "racing":
        return _longest_race()
    trials = desktop_part(name, "trials")
    case, rng, script = trials.LARGEST, Rng(1), []
    fresh = deal(name, [PERSON] * case.players, LARGEST_SEED, **case.options)
    table = copy.deepcopy(fresh)

    def stalls(seat, move):
        match = table.match
        game = copy.deepcopy(match.game, {id(match.game.memo): None})
        try:
            move = game.check(move)
        except Refused:
            return False
        game.apply(move, [game.reply(s, match.secrets[s - 1], move) for s in game.answerers(move)])
        return bool(game.turn)

    while seat := table.due():
        if table.match.opened:
            tries = [trials.random_move(table.match.game, rng) for _ in range(12)]
            text = next((move for move in tries if stalls(seat, move)), tries[0])
        else:
            text = run(table.think(seat, "easy"))
        script.append((seat, text))
        table.act(seat, text)
    return fresh, script


def drawn_out(name):
    """A table at the largest options, and steps that put off the end for as long as they can."""
    table, script = _drawn_out(name)
    table = copy.deepcopy(table)
    table.link_state = LARGEST_LINK_STATE
    return table, script


def from_the_future():
    """Flash on which a later format has left its mark."""
    content = bytearray(lived_in().read(0, slots.SIZE))
    header = struct.pack("<4sH30s", b"PBSV", slots.FORMAT + 1, b"\xff" * 30)
    content[slots.GAP : slots.GAP + slots.HEAD] = header + struct.pack("<I", crc32(header))
    return Flash(content=bytes(content))
