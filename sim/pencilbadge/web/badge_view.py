"""One badge as the page sees it."""

import base64
import contextlib
import io
from collections.abc import Callable
from datetime import date
from typing import Any

from PIL import Image

from pencilbadge.machine import Badge
from pencilbadge.machine.note_timer import Tone
from pencilbadge.playing.gif_recorder import GifRecorder, enlarged
from pencilbadge.portable.touch.finger import Finger

_SCALE = 3  # of the pictures that the page saves


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _today() -> int:
    return int(f"{date.today():%Y%m%d}")


class BadgeView:
    def __init__(self, badge: Badge, number: int, tell: Callable[..., None]) -> None:
        self._badge, self._number, self._tell = badge, number, tell
        self._printed = 0
        self._sounding: Tone | None = None
        self._recorder: GifRecorder | None = None
        self._recording = False
        self._frame_key: object = None
        self._screen: dict[str, Any] = {}
        self._said: object = None
        self._transcript: dict[str, Any] = {}
        self._finger: Finger | None = None
        self._touchable: dict[str, Any] = {}  # what the finger last told the page

    @property
    def finger(self) -> Finger | None:
        """Each run of the firmware gets its own, once it has opened a scene."""
        probe = self._badge.probe
        app = self._badge.running and probe.app
        if app and not (self._finger and self._finger.app is app):
            self._finger = Finger(app, probe, _today)
        return self._finger if app else None

    def report(self) -> None:
        """Tell of what has been printed and played."""
        badge = self._badge
        if printed := badge.console[self._printed :]:
            self._printed += len(printed)
            self._tell("console", self._number, printed)
        for tone in badge.tones[:]:
            if tone is not self._sounding:
                self._sounding = tone
                self._tell("tone", self._number, tone.start, tone.hertz, tone.volume)
            if tone.end <= badge.now:
                badge.tones.remove(tone)
                self._tell("tone", self._number, tone.end, 0, 0)
        badge.flashes.clear()
        if self._recorder and self._recording:
            self._recorder.watch()

    def record(self, on: bool) -> None:
        self._recording = on
        if on:
            self._recorder = GifRecorder(self._badge)
            self._recorder.watch()

    def gif(self) -> bytes | None:
        """The last recording that was finished."""
        return self._recorder.gif(_SCALE) if self._recorder and not self._recording else None

    def screenshot(self) -> bytes:
        return _png(enlarged(self._badge.frame(), _SCALE))

    def state(self) -> dict[str, Any]:
        badge = self._badge
        finger = None
        with contextlib.suppress(AttributeError):  # somebody has renamed a part of the firmware
            finger = self.finger
        drawn = self._frame_key != badge.frame_key and not (finger and finger.steering)
        with contextlib.suppress(Exception):  # likewise; its buttons still work
            if finger and finger.has_news(drawn):
                self._touchable = finger.state()
        if drawn:
            self._frame_key = badge.frame_key
            png = base64.b64encode(_png(badge.frame())).decode()
            self._screen = {"png": png, "screen": "", "text": [], "row": ""}
            try:
                if badge.running:
                    probe = badge.probe
                    self._screen.update(screen=probe.screen, text=probe.text, row=probe.chosen_row)
                    self._follow_match()
            except Exception as error:
                # Somebody is changing the firmware. It can still be seen and played.
                self._screen["text"] = [f"The simulator cannot read this screen: {error!r}"]
        return {
            **self._screen,
            **self._touchable,
            "busy": False,  # a screen reader is told of each picture as it comes
            "board": badge.board,
            "drive": str(badge.drive.folder),
            "power": badge.powered,
            "computer": badge.computer.plugged,
            "mounted": badge.computer.mounted,
            "writable": badge.computer.writable,
            "recording": self._recording,
            "brightness": badge.display.brightness,
            "lights": badge.lights,
            "held": sorted(badge.held),
            "transcript": self._transcript,
        }

    def _follow_match(self) -> None:
        """Note what has been said aloud in the match on this badge. It holds no secret."""
        table = self._badge.probe.table
        if table and self._said != (said := (table, bytes(table.match.transcript))):
            self._said, moves, replay = said, [], table.match.restarted()
            replay.listener = lambda: moves.append(replay.last)
            for line in table.match.lines():
                replay.say(line)
            self._transcript = {"game": table.name, "names": list(table.names), "moves": moves}
