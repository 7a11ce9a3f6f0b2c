"""Somebody who works a simulated badge as the page's visitors do: by touch, and by typing."""

from pencilbadge.playing.player import Player
from pencilbadge.portable.touch.finger import Finger
from pencilbadge.portable.touch.sight import centre

TODAY = 20300704


class Toucher(Player):
    """Points are the canvas's, on whichever board. Buttons are there to set a test up."""

    def __init__(self, badge):
        super().__init__(badge)
        self.finger = Finger(badge.probe.app, badge.probe, lambda: TODAY)
        self.sight = self.finger.sight

    @property
    def sheet(self):
        return self.sight.sheet

    @property
    def state(self):
        return self.finger.state()

    def tell(self, *events):
        """All of them at once, as from somebody who does not wait for the screen."""
        for event in events:
            self.finger.tell(list(event))
        for _ in range(1000):
            assert self.badge.settle(), self.badge.console
            if not self.finger.busy:
                return self.check()
        raise AssertionError(f"the touch never ended: {self.text}")

    def stroke(self, *points):
        points = [self.sight.on_display((x, y, 0, 0))[:2] for x, y in points]
        return [("down", *points[0]), *(("move", *at) for at in points[1:]), ("up", *points[-1])]

    def drag(self, *points):
        self.tell(*self.stroke(*points))

    def tap(self, point, times=1):
        for _ in range(times):
            self.drag(point)

    def where(self, words, bar=False):
        """The middle of some words on the screen: a whole line of them, if there is one."""
        measure = self.sight.screen.font.measure
        lines = [each for each in self.badge.probe.writings if (each.top >= 117) == bar]
        lines = [each for each in lines if words in each.text and each.top >= 12]
        assert lines, f"no {words!r} in {self.text}"
        line = min(lines, key=lambda each: len(each.text))
        x = line.left + measure(line.text.partition(words)[0])
        return centre((x, line.top, min(measure(words), line.right - x), line.bottom - line.top))

    def tap_on(self, *texts):
        for words in texts:
            self.tap(self.where(words))

    def tap_bar(self, words):
        self.tap(self.where(words, bar=True))

    def write(self, text):
        self.tell(*(("type", key) for key in text))
