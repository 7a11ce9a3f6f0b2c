"""The link's protocol, between real endpoints on a simulated clock."""

import hashlib
import itertools
import pickle
import re

import pytest

from pencil.core import catalog
from pencil.core.table import REMOTE
from pencil.link import ring as rings
from pencil.link import setup
from pencil.link.lobby import Card, Lobby
from pencil.link.ring import Reader, pack
from pencil.link.session import Session
from pencilbadge.link import proof
from pencilbadge.link.bot import Offer
from pencilbadge.link.rig import NEVER, Rig

LONG = 600_000  # ms
SMALL_SEA = Offer("battleships", 2, {"sea": "5x5", "fleet": "1 cruiser, 1 submarine"})


def paused(offer=SMALL_SEA, seats=(1, 1), moves=2, seed=1):
    """A match in which everybody is thinking, with everything said and saved."""
    rig = Rig(offer, list(seats), seed)
    assert rig.advance(LONG, lambda: rig.seated() and table(rig).match.moves >= moves)
    think(rig, True)
    rig.advance(2500)
    return rig


def think(rig, thinking):
    for badge in rig.badges:
        badge.thinking = thinking


def table(rig, badge=0):
    return rig.badges[badge].session.table


def play_on(rig):
    """Returns each badge's verdict."""
    think(rig, False)
    assert rig.advance(LONG, rig.ended)
    return [badge.session.verdict for badge in rig.badges]


def tapped(badge):
    heard = bytearray()
    badge.wire.tap = heard.extend
    return heard


def inject(rig, badge, data):
    """A frame at a time, so that the real traffic falls between frames and spoils none."""
    for frame in re.split(b"(?<=\0)(?=\0)", data):
        for at in range(0, len(frame), 400):
            rig.badges[badge].wire.queue.appendleft((rig.now, frame[at : at + 400]))
            rig.advance(15)


def log_frames(ring, text):
    """Frames that add `text` to the end of the log that `ring` holds."""
    return b"".join(
        pack(b"\x01\x02\0" + ring.tag + (ring.size() + at).to_bytes(2) + text[at : at + 48])
        for at in range(0, len(text), 48)
    )


def waiting_badge(rig):
    return 1 if table(rig).due() else 0


def test_the_quick_proof():
    found = proof.prove(140)
    assert found["faults"] == []
    assert found["cuts"] > 40
    assert found["restarts"] >= 3 * len(catalog.names())


def test_the_proof_catches_a_badge_that_does_not_catch_up(monkeypatch):
    read_roll = Session._read_roll

    def hasty(session):
        read_roll(session)
        session.ready = not session.ended

    monkeypatch.setattr(Session, "_read_roll", hasty)
    monkeypatch.setattr(proof, "_HOUR", 30_000)
    assert any(proof.restart_at("battleships", move, (0,)) for move in range(20, 26))


# Joining.


@pytest.mark.parametrize("seed", range(4))
def test_both_may_offer_at_once(seed):
    rig = Rig(Offer("linedrawing"), [1, 1], seed)
    rig.badges[1].bot.offer = Offer("hangman")
    assert play_on(rig) == ["", ""]
    assert not rig.fault()


def test_another_protocol_version_is_noticed_and_forgotten():
    rig = Rig(None, [1, 1], 1)
    rig.badges[1].switch_off()
    inject(rig, 0, pack(b"\x02 anything at all"))
    assert rig.badges[0].bot.ring.stranger == 2
    rig.advance(2000)
    assert rig.badges[0].bot.ring.stranger == -1


def test_the_largest_track_travels_round_a_noisy_ring():
    rows = ["#" * 10 + "S" * 12 + "#" * 10] + ["#" * 10 + "." * 12 + "#" * 10] * 126
    track = "/".join([*rows, rows[0].replace("S", "F")])
    rig = Rig(Offer("racing", 6, {"track": track}), [1] * 6, 1, proof.NOISE)
    play_on(rig)
    assert not rig.fault()
    assert all(table(rig, i).match.game.options == table(rig).match.game.options for i in range(6))
    assert rig.badges[3].session.table.match.game.options["track"].count("/") == 127


def older(monkeypatch, rig, last_line):
    """The second badge's cards end as an earlier release's do. The first had no fifth line."""
    old, write = rig.badges[1].bot.lobby, Card.write

    def as_it_was(card):
        return b"\n".join(write(card).split(b"\n")[:4] + last_line.encode().split())

    monkeypatch.setattr(Card, "write", lambda c: as_it_was(c) if c is old.card else write(c))
    return old


@pytest.mark.parametrize(
    ("last_line", "game", "alike"),
    [("", "boxing", True), ("", "racing", False), ("21", "racing", True), ("21", "hangman", False)],
)
def test_a_host_plays_an_older_badge_unless_the_game_has_changed(
    monkeypatch, last_line, game, alike
):
    monkeypatch.setattr("pencil.link.lobby.RULES_CHANGED_IN", {"racing": 2, "hangman": 3})
    rig = Rig(Offer(game), [1, 1], 1)
    older(monkeypatch, rig, last_line)
    think(rig, True)
    assert rig.advance(3000, rig.seated) == alike
    if not alike:
        assert rig.badges[0].bot.lobby.update_needed().startswith("update B1's badge to play")


@pytest.mark.parametrize(
    ("last_line", "advice"),
    [("21hangman", "update Bo's badge to play Hangman"), ("99hangman", "update this badge")],
)
def test_a_guest_says_which_badge_to_update(monkeypatch, last_line, advice):
    rig = Rig(None, [1, 1], 1)
    guest = rig.badges[0].bot
    older(monkeypatch, rig, last_line).host("hangman", [("person", "Bo"), (REMOTE, "")], {})
    rig.advance(3000)
    assert guest.notice.startswith(advice) and not guest.session


def test_accents_and_a_clue_cross_the_cable():
    rig = Rig(None, [1, 1], 1)
    think(rig, True)
    host = rig.badges[0].bot.lobby
    host.host("hangman", [("easy", ""), (REMOTE, "")], {})
    rig.advance(1000)
    if not host.session:
        host.start()
    assert rig.advance(1000, rig.seated)
    table(rig).act(1, "A\u00d1O NUEVO = " + "\u00e9" * 90)
    assert play_on(rig) == ["", ""]
    assert table(rig, 1).match.secrets == table(rig).match.secrets


def test_guests_fill_the_linked_seats_and_nameless_seats_are_numbered():
    rig = Rig(None, [1, 2, 1], 1)
    think(rig, True)
    host = rig.badges[0].bot.lobby
    rig.badges[2].bot.lobby.card.players = [("person", "Ann")]
    host.host("salvo", [(REMOTE, ""), ("person", "Ann"), ("hard", ""), (REMOTE, "")], {})
    rig.advance(1000)
    host.start()
    assert rig.advance(1000, rig.seated)
    assert table(rig, 2).names == ["B1", "Ann", "Robot 3", "B2", "Ann 5"]
    assert table(rig, 0).kinds == [REMOTE, "person", "hard", REMOTE, REMOTE]
    assert table(rig, 1).kinds == ["easy", REMOTE, REMOTE, "easy", REMOTE]


def test_a_badge_that_is_left_out_passes_frames_on():
    rig = Rig(SMALL_SEA, [1, 1, 1], 1)
    assert rig.advance(LONG, lambda: sum(badge.ended for badge in rig.badges) == 2)
    (spare,) = [badge.bot for badge in rig.badges if not badge.ended]
    assert spare.notice == "that match began without this badge"
    assert [b.session.verdict for b in rig.badges if b.ended] == ["", ""]


def test_a_game_that_a_guest_lacks_is_named(monkeypatch):
    rig = Rig(Offer("linedrawing"), [1, 1], 1)
    rig.advance(LONG, lambda: rig.badges[0].bot.session)
    monkeypatch.setattr(catalog, "names", lambda: ["salvo"])
    rig.advance(1000)
    assert rig.badges[1].bot.notice == "this badge has no game called linedrawing"


def test_a_rematch_rotates_the_seats_whoever_asks_first():
    rig = Rig(Offer("salvo", 4), [1, 2, 1], 1)
    play_on(rig)
    names = table(rig).names
    for badge in reversed(rig.badges):
        last, badge.bot.offer = badge.session, None
        badge.bot.lobby = Lobby(badge.bot.ring, [("easy", "")], rig.chance.randbytes)
        badge.bot.lobby.rematch(last)
        rig.advance(1000)
    play_on(rig)
    assert not rig.fault()
    assert table(rig, 2).names == names[1:] + names[:1]
    assert table(rig, 1).kinds == ["easy", "easy", REMOTE, REMOTE]


# Resigning and leaving.


@pytest.mark.parametrize("seat", [1, 2])
def test_a_seat_may_resign_in_or_out_of_turn(seat):
    rig = paused()
    table(rig, seat - 1).resign(seat)
    assert rig.advance(LONG, rig.ended)
    assert not rig.fault()
    assert table(rig).match.game.winners == (3 - seat,)


def test_a_ring_goes_on_without_a_badge_that_left_even_once_it_is_unplugged():
    rig = paused(Offer("salvo", 4), (1, 2, 1))
    leaver = rig.badges[1]
    leaver.session.leave()
    assert rig.advance(1000, lambda: leaver.ended)
    rig.advance(2500)
    rig.badges.remove(leaver)
    rig.badges[0].switch_on()
    assert play_on(rig) == ["", ""]
    assert table(rig, 0).match.transcript == table(rig, 1).match.transcript
    assert table(rig).match.unhidden() == [2, 3]


def test_leaving_with_the_cable_out_breaks_the_match_off():
    rig = paused()
    rig.badges[0].wire.plugged = rig.badges[1].wire.plugged = False
    rig.advance(2000)
    rig.badges[1].session.break_off()
    rig.badges[0].wire.plugged = rig.badges[1].wire.plugged = True
    assert play_on(rig) == ["B1 left", "B1 left"]


# Saves.


def test_a_commitment_waits_for_its_secret_to_be_saved():
    rig = Rig(SMALL_SEA, [1, 1], 1)
    for badge in rig.badges:
        badge.lag = 2000
    assert rig.advance(LONG, lambda: rig.seated() and rig.badges[0].session.commitments)
    assert rig.badges[0].save.secrets[0] is not None


def test_badges_that_cannot_save_still_play():
    rig = Rig(SMALL_SEA, [1, 1], 1)
    for badge in rig.badges:
        badge.lag = NEVER
    assert play_on(rig) == ["", ""]


@pytest.mark.parametrize("end", [0, 1])
def test_a_badge_with_no_save_takes_its_place_again(end):
    rig = paused(Offer("linedrawing"), moves=4)
    said = bytes(table(rig).match.transcript)
    rig.badges[end].save = None
    rig.badges[end].switch_on()
    assert play_on(rig) == ["", ""]
    assert table(rig, end).match.transcript[:].startswith(said)


def test_a_badge_that_lost_its_secret_says_so_and_spoils_nothing():
    rig = paused()
    badge = rig.badges[1]
    save, badge.save = badge.save, None
    badge.switch_on()
    rig.advance(2000)
    assert badge.bot.notice == "this badge no longer has its fleet"
    badge.save = save
    badge.switch_on()
    assert play_on(rig) == ["", ""]


def test_a_save_from_before_a_secret_that_was_committed_ends_the_match():
    rig = Rig(SMALL_SEA, [1, 1], 1)
    think(rig, True)
    rig.advance(3000)
    rig.badges[1].lag = NEVER
    think(rig, False)
    assert rig.advance(LONG, lambda: table(rig).match.moves)
    rig.badges[1].switch_on()
    assert play_on(rig) == ["B1's secret was lost"] * 2


# Fair play.


@pytest.mark.parametrize("game", ["battleships", "salvo", "hangman", "jotto"])
def test_no_secret_salt_or_seed_is_sent_before_the_end(game):
    rig = Rig(Offer(game), [1, 1], 5)
    heard = [tapped(badge) for badge in rig.badges]
    rig.advance(LONG, lambda: rig.seated() and any(table(rig, i).match.over for i in (0, 1)))
    # Until the match is over, all that is sent of the log is set-up, hashes and table talk.
    session = max((badge.session for badge in rig.badges), key=lambda each: each.ring.size())
    public = "".join(p if isinstance(p, str) else p[:].decode() for p in session.ring.log[:-1])
    for payload in Reader().feed(bytes(heard[0] + heard[1])):
        if payload[1] == rings.LOG:
            at, text = int.from_bytes(payload[6:8]), payload[8:].decode()
            assert public[at : at + len(text)] == text[: max(len(public) - at, 0)]
    for badge in rig.badges:
        own = badge.session
        assert own.salt.hex() not in public
        assert str(own.table.seed) not in public
        for seat in set(own.seats) & set(own.table.match.game.keepers):
            reveal = own.reveal(seat)
            assert reveal.partition(" ")[2] not in public or game == "hangman"
            promise = hashlib.sha256(f"{own.ring.tag.hex()} {seat} {reveal}".encode())
            assert promise.hexdigest() in public


def test_a_false_answer_is_named_by_every_badge():
    rig = paused(Offer("salvo", 3), (1, 1, 1), moves=0, seed=2)
    game, lies = table(rig, 1).match.game, []

    def reply(seat, secret, move):
        truth = type(game).reply(game, seat, secret, move)
        if truth != "-" and not lies:
            lies.append(move)
        return "-" if lies == [move] else truth

    game.reply = reply
    verdicts = play_on(rig)
    assert verdicts == [f"B1 lied about {lies[0]}"] * 3


def test_a_secret_that_was_changed_is_named():
    rig = paused(moves=0)
    match = table(rig, 1).match
    match.secrets[1] = match.game.read_secret(2, "A1-A3 E5")
    assert play_on(rig)[0] == "B1 cheated: the fleet was changed"


def test_an_illegal_secret_is_named():
    rig = Rig(SMALL_SEA, [1, 1], 1)
    think(rig, True)
    rig.advance(LONG, rig.seated)
    table(rig, 1).match.game.write_secret = lambda secret: "A1-A3 A4"
    fleet = table(rig).match.game.read_secret(1, "A1-A3 E5")
    table(rig, 1).match.secrets[1] = [fleet[0], (fleet[1][0], bytes([3]))]
    assert play_on(rig)[0] == "B1 cheated: A4 touches A1-A3"


def test_a_winner_must_show_its_secret():
    rig = paused()
    rig.badges[1].session.reveal = lambda seat: ""
    assert play_on(rig)[0] == "B1 left before the fleet was checked"


@pytest.mark.parametrize(
    "line", [b"Z9\n", b"a1\n", b"\xff\xfe\n", b"A1 \n", b"resign 7\n", b"x" * 3000, b"\n"]
)
def test_a_line_from_the_wire_is_refereed(line):
    rig = paused()
    victim = waiting_badge(rig)
    before = bytes(table(rig, victim).match.transcript)
    inject(rig, victim, log_frames(rig.badges[victim].bot.ring, line))
    assert rig.advance(1000, rig.ended)
    assert rig.badges[victim].session.verdict.startswith(f"{'BA'[victim]}1 broke the rules: ")
    assert table(rig, victim).match.transcript == before


def test_nobody_can_move_or_resign_for_another_badge():
    for mover, line in ((True, "E5"), (False, "resign {}")):
        rig = paused()
        victim = waiting_badge(rig) ^ mover
        text = line.format(victim + 1).encode() + b"\n"
        inject(rig, victim, log_frames(rig.badges[victim].bot.ring, text))
        assert rig.badges[victim].session.verdict == f"A badge spoke for {'AB'[victim]}1"


# Rubbish on the wire.


def held(badge):
    """A measure of all the memory that a badge's link holds."""
    lobby = badge.bot.lobby
    ring = {key: value for key, value in vars(badge.bot.ring).items() if key != "party"}
    party = vars(lobby.session or lobby)
    rest = {k: v for k, v in party.items() if k not in ("ring", "table", "_entropy", "job")}
    return len(pickle.dumps((ring, rest)))


def test_noise_echoes_and_an_older_match_change_nothing():
    old = Rig(SMALL_SEA, [1, 1], 7)
    older = tapped(old.badges[0])
    play_on(old)
    rig = paused()
    badge, said = rig.badges[0], bytes(table(rig).match.transcript)
    size = held(badge)
    inject(rig, 0, rig.chance.randbytes(20_000) + bytes(older))
    rig.badges[1].wire.tap = lambda data: badge.wire.queue.append((rig.now, data))
    rig.advance(1000)
    assert table(rig).match.transcript == said
    assert held(badge) < size + 200
    assert play_on(rig) == ["", ""]
    assert not rig.fault()


def test_a_badge_wired_to_itself_is_alone():
    rig = Rig(SMALL_SEA, [1], 1)
    rig.advance(2000)
    assert not rig.badges[0].bot.ring.closed
    assert rig.badges[0].bot.ring.others == []


def mutants(chance, payloads):
    """Well-formed frames whose content is a real frame's, spoiled."""
    while True:
        payload = bytearray(chance.choice(payloads))
        for _ in range(chance.randrange(1, 4)):
            at = chance.randrange(1, len(payload) + 1)
            spoilt = chance.randbytes(chance.choice([0, 1, 1, 1, 2, 60]))
            payload[at : at + chance.choice([0, 1, 1, 1, 200])] = spoilt
        yield pack(bytes(payload[:160]))


@pytest.mark.parametrize("seed", range(60))
def test_well_formed_nonsense_never_crashes_a_badge_or_swells_it(seed):
    game = catalog.names()[seed % len(catalog.names())]
    rehearsal = Rig(Offer(game), [1, 1], seed)
    heard = tapped(rehearsal.badges[seed % 2])
    rehearsal.advance(4000, rehearsal.ended)
    payloads = Reader().feed(bytes(heard))
    # The same seed gives the same ids and tag, so the nonsense is taken seriously.
    rig = Rig(Offer(game), [1, 1], seed)
    rig.advance(rig.chance.choice([0, 10, 20, 30, 500, 3000]))
    for frame in itertools.islice(mutants(rig.chance, payloads), 150):
        rig.badges[seed % 2].wire.queue.appendleft((rig.now, frame))
        rig.advance(3)
        assert held(rig.badges[seed % 2]) < setup.LONGEST + 4000


@pytest.mark.parametrize(
    "text",
    [
        b"salvo\n\n",
        b"salvo\n" + b"1aaaaaap\t" * 40 + b"\n",
        b"salvo\n0aaaaaap\t1%sx\n",
        b"hangman\n0aaaaaap\t1%sp\nends\n",
        b"hangman\n0aaaaaap\t1%sp\nends\nnone\n",
        b"hangman\n0aaaaaap\t1%sp\nends\n\xff\n",
        b"hangman\n0aaaaaap\t1%sp\n",
        b"../x\n0aaaaaap\t1%sp\n",
    ],
)
def test_a_bad_set_up_is_refused(text):
    rig = Rig(Offer("salvo", 3), [1, 1], 1)
    rig.advance(1000)
    guest = rig.badges[1].bot
    text = text.replace(b"%s", guest.ring.badge.hex().encode())
    inject(rig, 1, log_frames(guest.ring, b"%04d\n" % (5 + len(text)) + text))
    rig.advance(200)
    assert guest.notice
    assert not guest.session
