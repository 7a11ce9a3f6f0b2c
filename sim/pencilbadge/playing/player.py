"""Works an emulated badge by its buttons, reading only its screen. Tests, `bench` and the docs'
pictures all play through this."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PIL import Image, ImageDraw

from pencil.core import catalog
from pencilbadge.machine.badge import Badge
from pencilbadge.playing.gif_recorder import enlarged


class Stuck(AssertionError):
    """The firmware failed, or does not show what was expected."""


class Player:
    """After each press the firmware must settle, not fail, and show no faulty text."""

    def __init__(self, badge: Badge, watch: Callable[["Player"], None] | None = None) -> None:
        self.badge, self.watch = badge, watch
        self.may_crash = False
        badge.settle()
        self.check()

    @property
    def screen(self) -> str:
        return self.badge.probe.screen

    @property
    def text(self) -> list[str]:
        return self.badge.probe.text

    @property
    def scene(self) -> Any:
        return self.badge.probe.scene

    @property
    def table(self) -> Any:
        """The match in play, for a test to look behind the screen."""
        return self.badge.probe.table

    def sees(self, words: str) -> bool:
        return words in " ".join(self.text)

    def check(self, when: str = "") -> None:
        badge = self.badge
        if badge.crash or (self.screen == "crash" and not self.may_crash):
            raise Stuck(badge.console)
        if faults := badge.probe.faults + badge.faults:
            raise Stuck(f"{when}on the {self.screen} screen: " + "; ".join(faults))
        if self.watch:
            self.watch(self)

    def press(self, keys: str) -> None:
        for key in keys.split():
            if not self.badge.press(key) and not self.badge.crash:
                raise Stuck(f"the {self.screen} screen never settled after {key}: {self.text}")
            self.check(f"after {key}, ")

    def point(self, row: str) -> None:
        """Move to the menu row whose name begins so."""
        menu = self.scene.menu
        titles = [menu.title(i) for i in range(len(menu.names))]
        rows = [i for i, title in enumerate(titles) if title.startswith(row)]
        if not rows:
            raise Stuck(f"no row {row!r} among {titles}")
        if not menu.pointing:
            self.press("down")
        exact = [i for i in rows if titles[i] == row]
        down = ((exact or rows)[0] - menu.row) % len(menu.names)
        up = len(menu.names) - down
        self.press("down " * down if down <= up else "up " * up)

    def choose(self, row: str) -> None:
        self.point(row)
        self.press("a")

    def turn(self, row: str, value: str) -> None:
        """Turn a menu row until it shows `value`."""
        self.point(row)
        for _ in range(40):
            if self.sees(f"◀ {value} ▶"):
                return
            self.press("right")
        raise Stuck(f"{row} never shows {value!r}: {self.text}")

    def type(self, word: str, keyboard: Any) -> None:
        """Press each letter of `word` on an on-screen keyboard."""
        for letter in word:
            target = keyboard.keys.index(letter)
            for _ in range(12):
                if keyboard.at == target:
                    break
                across = (target - keyboard.at) % keyboard.columns
                # The last row may lack the key that is above or below the target.
                short = (
                    target % keyboard.columns
                    >= len(keyboard.keys) - keyboard.at // keyboard.columns * keyboard.columns
                )
                self.press("down" if short or not across else "right" if across < 5 else "left")
            self.press("a")

    def set_up(self, game: str, rows: dict[str, str] | None = None) -> None:
        """From home to the set-up screen of a game, with some of its rows turned."""
        self.choose(catalog.title(game))
        if self.screen == "lesson":
            self.press("start")
        for row, value in (rows or {}).items():
            self.turn(row, value)

    def start(self, game: str, rows: dict[str, str] | None = None) -> None:
        self.set_up(game, rows)
        self.press("start")
        if self.sees("New match?"):
            self.press("a")

    def take_turn(self) -> None:
        """Do the next thing that a match asks, taking the hint for a secret or a move."""
        play = self.scene
        if self.screen not in ("play", "hide") or not play.sheet.active:
            self.press("select" if self.screen == "handover" else "a")
            return
        before = play.table.version
        self.press("start a")
        for _ in range(30):
            self.press("a")
            if play.table.version != before:
                return
        raise Stuck(f"A does not play the hint: {self.text}")

    def finish(self, most_turns: int = 1500) -> None:
        """Play on to the result screen."""
        for _ in range(most_turns):
            if self.screen == "result":
                return
            self.take_turn()
        raise Stuck(f"the match did not end: {self.text}")


def contact_sheet(
    frames: Sequence[Image.Image], captions: Iterable[str] = (), columns: int = 4, scale: int = 2
) -> Image.Image:
    across, down = frames[0].size if frames else (160, 128)
    width, height = across * scale + 8, down * scale + 22
    sheet = Image.new("RGB", (columns * width, -(-len(frames) // columns) * height), "#40444c")
    pen, names = ImageDraw.Draw(sheet), iter(captions)
    for i, frame in enumerate(frames):
        x, y = i % columns * width + 4, i // columns * height + 4
        sheet.paste(enlarged(frame, scale), (x, y))
        pen.text((x, y + down * scale + 2), next(names, ""), "white")
    return sheet
