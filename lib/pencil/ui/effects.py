"""Short tunes with a flash of the lights. They play from `tick`, a note at a time.

Some notes end by themselves. The others sound until they are stopped, so anything slow would draw
them out. While one of those is `held`, the main loop only waits for its end or for a press.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.badge import Pixels, Speaker

# A cue is the lights' colour and a tune. Each note is two characters: its pitch, in semitones with
# "A" as 220 Hz and a space as a rest, and its length, in steps of 25 ms.
_CUES = {
    "move": (0, "e1"),
    "ok": (0, "`1g2"),
    "no": (0xFF4000, "A2 1A3"),
    "turn": (0x808080, "\\2c3"),
    "pencil": (0, "q1m1"),
    "good": (0x00FF30, "\\2`2c4"),
    "bad": (0xFF0000, "H3C5"),
    "splash": (0x0050FF, "h1b1\\1V2"),
    "hit": (0xFF5000, "F1>1D1<1:3"),
    "sunk": (0xFF0000, "P3K3H3D3<6"),
    "win": (0xFFC000, "P4T4W4\\6 1W3\\9"),
    "lose": (0x4020FF, "K6J6I6H9"),
}
_LATE_MS = 200  # after so long a gap, such as for loading a game, the rest of a tune is dropped


class Effects:
    def __init__(self, speaker: Speaker, pixels: Pixels) -> None:
        self.speaker = speaker
        self.pixels = pixels
        self.playing = self.held = False
        self.due = 0  # when the note ends, in ms
        self._colour, self._tune, self._next = 0, "", 0

    def cue(self, name: str) -> None:
        self.play(*_CUES[name])

    def play(self, colour: int, tune: str) -> None:
        """Start a cue of one's own, in place of any that is playing."""
        self._colour, self._tune, self._next, self.due = colour, tune + " 1", 0, 0
        self.playing = True

    def release(self) -> None:
        """Stop the note that is held."""
        self.speaker.tone(0, 0)
        self.held = False

    def tick(self, now: int) -> None:
        """Call while `playing`, with the time as it is at that moment."""
        if now < self.due:
            return
        at = self._next
        if at == len(self._tune) or (at and now > self.due + _LATE_MS):
            self.playing = False
            self.speaker.hush()
            self.pixels.show(0)
            return
        # All the lights on the first note; then they twinkle.
        self.pixels.show(self._colour, 0b11111 if not at else 0b10101 if at & 2 else 0b01011)
        pitch, ms = ord(self._tune[at]), 25 * int(self._tune[at + 1])
        self._next, self.due = at + 2, now + ms
        self.held = self.speaker.tone(0 if pitch == 32 else int(220 * 2 ** ((pitch - 65) / 12)), ms)
