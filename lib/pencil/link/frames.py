"""Frames on the wire: a payload and its CRC-32, in COBS, between zero bytes."""

from __future__ import annotations

from binascii import crc32

LONGEST_PAYLOAD = 160
_LONGEST_FRAME = LONGEST_PAYLOAD + 5  # under 255, so COBS never needs its long-run case
_RESIDUE = 0x2144DF1C  # the CRC-32 of anything that ends in its own CRC-32


def pack(payload: bytes) -> bytes:
    """The zero in front parts the frame from any noise that came before it."""
    frame = b"\0"
    for run in (payload + crc32(payload).to_bytes(4, "little")).split(b"\0"):
        frame += bytes((len(run) + 1,)) + run
    return frame + b"\0"


class Reader:
    """Finds the whole frames in a stream of bytes, holding at most one frame's worth."""

    def __init__(self) -> None:
        self.dropped = 0  # how many damaged frames there have been
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        """The payloads of the frames that `data` completes."""
        frames = (self._rest + data).split(b"\0")
        self._rest = frames.pop()[: _LONGEST_FRAME + 1]
        payloads = []
        for frame in frames:
            size = len(frame)
            if 5 < size <= _LONGEST_FRAME:
                plain, at = bytearray(frame), frame[0]
                while at < size:
                    plain[at] = 0
                    at += frame[at]
                checked = bytes(plain)[1:]
                if at == size and crc32(checked) == _RESIDUE:
                    payloads.append(checked[:-4])
                    continue
            if size:
                self.dropped += 1
        return payloads
