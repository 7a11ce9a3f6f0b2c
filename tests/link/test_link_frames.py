"""Frames, SHA-256 and the wiretap."""

import hashlib
import random
import re
import zlib
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from pencil.core.table import run
from pencil.link.fairplay import sha256_in_halves
from pencil.link.ring import LONGEST_PAYLOAD, Reader, pack
from pencilbadge import micropython
from pencilbadge.bench import thinking
from pencilbadge.link.bot import Offer
from pencilbadge.link.rig import Rig
from pencilbadge.link.wiretap import Wiretap, describe

payloads = st.binary(min_size=1, max_size=LONGEST_PAYLOAD)


def plain_cobs(data):
    out, code_at = bytearray([1]), 0
    for byte in data:
        if byte:
            out[code_at] += 1
        else:
            code_at = len(out)
        out.append(byte or 1)
    return bytes(out)


@given(payloads)
def test_a_frame_is_cobs_of_the_payload_and_its_crc(payload):
    checked = payload + zlib.crc32(payload).to_bytes(4, "little")
    assert pack(payload) == b"\0" + plain_cobs(checked) + b"\0"


@given(st.lists(st.tuples(st.binary(max_size=400), payloads), max_size=5), st.integers(1, 200))
def test_frames_are_found_among_noise_however_the_bytes_come(parts, size):
    stream, reader = b"".join(noise + pack(payload) for noise, payload in parts), Reader()
    found = [p for at in range(0, len(stream), size) for p in reader.feed(stream[at : at + size])]
    assert found == [payload for _, payload in parts]


def test_no_damage_to_one_byte_gets_through():
    payload = b"\x01\x02\0\0some\0log\n"
    frame = pack(payload)
    for at in range(1, len(frame) - 1):
        wrong = [bytes([byte]) for byte in range(256) if byte != frame[at]]
        for change in [b"", frame[at : at + 1] * 2, *wrong]:
            assert Reader().feed(frame[:at] + change + frame[at + 1 :] + frame) == [payload]


def test_an_endless_frame_is_not_kept():
    reader = Reader()
    for _ in range(100):
        assert reader.feed(b"x" * 1000) == []
    assert len(reader._rest) < 200
    assert reader.feed(pack(b"y" * (LONGEST_PAYLOAD + 1)) + pack(b"z")) == [b"z"]
    assert reader.dropped == 2


def test_sha256_agrees_with_hashlib():
    chance = random.Random(1)
    for length in range(200):
        message = chance.randbytes(length)
        assert run(sha256_in_halves(message)) == hashlib.sha256(message).digest()


def test_sha256_agrees_on_micropython_and_works_in_short_slices():
    code = """
from pencil.core.table import run
from pencil.link.fairplay import sha256_in_halves
print(run(sha256_in_halves(bytes(range(130)))).hex())
"""
    message = bytes(range(130))
    said = micropython.run(code, micropython.source_files())
    assert said.strip() == hashlib.sha256(message).hexdigest()
    assert max(thinking.slices_ms(sha256_in_halves(message), [])) < 20


def test_the_wiretap_reads_a_match():
    rig, tap, lines = Rig(Offer("linedrawing"), [1, 1], 1), Wiretap(), []
    rig.badges[1].wire.tap = lambda data: lines.extend(tap.feed(data))
    rig.advance(60_000, rig.ended)
    first_move = next(rig.badges[0].session.table.match.lines())
    assert {line.split()[0] for line in lines} == {"roll", "card", "log"}
    assert any(line.startswith("log") and first_move in line for line in lines)
    assert tap.feed(b"\0noise\0" + pack(b"\x09new")) == [
        "foreign frame of protocol 9",
        "damaged frame",
    ]


@given(payloads)
def test_the_wiretap_describes_anything(payload):
    assert describe(b"\x01" + payload).split()[0] in ("roll", "log", "card", "unknown")


def test_the_example_in_the_docs_is_true():
    page = (Path(__file__).parents[2] / "docs/formats/link.md").read_text(encoding="utf-8")
    payload, frame = (
        bytes.fromhex(re.search(rf"^ +{label} +([0-9a-f ]+)$", page, re.M)[1])
        for label in ("payload", "frame")
    )
    assert pack(payload) == frame
    assert describe(payload) in page
    reveal = re.search(r"^ +([0-9a-f]{32} FLOOR)$", page, re.M)[1]
    assert hashlib.sha256(f"6fcec2 1 {reveal}".encode()).hexdigest() in page
