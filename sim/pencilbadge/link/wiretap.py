"""Turns the bytes on a link cable into lines that a person can read."""

from pencil.link import ring
from pencil.link.ring import Reader

_STATES = ["idle", "offering", "joining", "playing", "done"]
_STATES += ["out", "ended", "left", "foul", "forged", "forgot"]


def _entry(entry: bytes) -> str:
    state = entry[ring.STATE]
    words = [entry[: ring.TAG].hex(), _STATES[state] if state < len(_STATES) else f"state {state}"]
    if state != ring.IDLE:
        words.append(entry[ring.TAG : ring.STATE].hex())
    if ring.JOINING <= state <= ring.DONE:
        words.append(f"holds {ring.held(entry)}")
    if state == ring.PLAYING and entry[ring.SEATS]:
        seats = [str(seat + 1) for seat in range(8) if entry[ring.SEATS] >> seat & 1]
        words.append(f"resigns {','.join(seats)}")
    return " ".join(words)


def _text(data: bytes) -> str:
    return repr(data)[1:]


def describe(payload: bytes) -> str:
    """One frame's payload. The first word is its kind."""
    if payload[0] != ring.PROTOCOL:
        return f"foreign frame of protocol {payload[0]}"
    kind, body = payload[1:2], payload[2:]
    if kind == bytes([ring.ROLL]) and body and len(body) % ring.ENTRY == 0:
        entries = (body[at : at + ring.ENTRY] for at in range(0, len(body), ring.ENTRY))
        return "roll " + " | ".join(map(_entry, entries))
    if kind == bytes([ring.LOG]) and len(body) > 6:
        return f"log {body[1:4].hex()} at {int.from_bytes(body[4:6])} {_text(body[6:])}"
    if kind == bytes([ring.CARD]) and len(body) > 4:
        return f"card {body[1:4].hex()} {_text(body[4:])}"
    return f"unknown {payload[1:].hex()}"


class Wiretap:
    """Listens to one wire. A roll or card that only repeats an earlier one is left out."""

    def __init__(self) -> None:
        self._reader = Reader()
        self._last: dict[str, str] = {}

    def feed(self, data: bytes) -> list[str]:
        before = self._reader.dropped
        lines = [line for line in map(describe, self._reader.feed(data)) if self._is_news(line)]
        return lines + ["damaged frame"] * (self._reader.dropped - before)

    def _is_news(self, line: str) -> bool:
        if not line.startswith(("roll", "card")):
            return True
        sender = line[:11] if line.startswith("card") else "roll"
        if len(self._last) > 4 * ring.MOST_BADGES:
            self._last.clear()
        news, self._last[sender] = self._last.get(sender) != line, line
        return news
