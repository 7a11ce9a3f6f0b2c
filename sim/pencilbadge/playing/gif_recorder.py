"""Collects a badge's screens over time, and makes an animated GIF of them."""

import io
import itertools
from collections import deque
from typing import Protocol

from PIL import Image

STEP_MS = 20  # browsers slow down any GIF that is faster
_MOST_FRAMES = 1500
_LONGEST_MS, _LAST_MS = 3000, 1500


def enlarged(frame: Image.Image, scale: int) -> Image.Image:
    return frame.resize((frame.width * scale, frame.height * scale), Image.Resampling.NEAREST)


class Subject(Protocol):
    """A simulated badge, or an emulated chip."""

    @property
    def now(self) -> float: ...

    @property
    def frame_key(self) -> object: ...

    def frame(self) -> Image.Image: ...


class GifRecorder:
    """Call `watch` as time passes. Of a very long recorder, the end is kept."""

    def __init__(self, badge: Subject) -> None:
        self._badge = badge
        self._frames: deque[tuple[float, Image.Image]] = deque(maxlen=_MOST_FRAMES)
        self._seen: object = None
        self._lingered = 0

    def linger(self, ms: int) -> None:
        """Show the present screen for longer than it really stayed."""
        self._lingered += ms

    def watch(self) -> None:
        badge, frames = self._badge, self._frames
        if self._seen != badge.frame_key:
            self._seen, start = badge.frame_key, badge.now + self._lingered
            if frames and start - frames[-1][0] < STEP_MS:
                start, _ = frames.pop()
            frames.append((start, badge.frame().quantize(dither=Image.Dither.NONE)))

    def gif(self, scale: int = 1) -> bytes:
        starts = [start for start, _ in self._frames]
        lengths = [min(b - a, _LONGEST_MS) for a, b in itertools.pairwise(starts)]
        first, *rest = (enlarged(frame, scale) for _, frame in self._frames)
        file = io.BytesIO()
        first.save(
            file, "GIF", save_all=True, append_images=rest, duration=[*lengths, _LAST_MS], loop=0
        )
        return file.getvalue()
