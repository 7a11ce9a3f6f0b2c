"""The rows of the bench: what each one plays, and where."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pencil.core import catalog
from pencilbadge.bench import figures, fresh, scripts, tour
from pencilbadge.bench.budgets import Row
from pencilbadge.bench.scripts import Script
from pencilbadge.bench.session import Recording


@dataclass(frozen=True)
class Settings:
    firmware: Path | None = None  # without it, the simulator and MicroPython are used
    whole: bool = False
    every_press: bool = False


@dataclass(frozen=True)
class RowScript:
    game: str  # or "tour", or "soak"
    options: str
    script: Script | None = None

    def __str__(self) -> str:
        return f"{self.game} {self.options}"

    def record(self, whole: bool) -> Recording:
        if self.script:
            return scripts.record(self.script, whole=whole)
        return tour.record(self.options) if self.game == "tour" else scripts.soak(whole=whole)

    def measure(self, settings: Settings, recording: Recording | None = None) -> Row:
        recording = recording or self.record(settings.whole)
        row: Row = {"game": self.game, "options": self.options}
        if recording.depth:
            row["depth"] = recording.depth
        if settings.firmware:
            row |= figures.on_chip(recording, settings.firmware, settings.every_press)
        else:
            row |= figures.merged(
                figures.on_simulator(recording), figures.on_micropython(recording)
            )
            if self.script and not self.script.linked:
                row |= figures.bots_thinking(self.script)
        return row | {"modules": sorted(recording.modules)}


@dataclass(frozen=True)
class FreshRow:
    """It is for the chip alone, and has no times."""

    game: str
    options: str
    play: Callable[[], Recording]

    def __str__(self) -> str:
        return f"{self.game} {self.options}"

    def measure(self, settings: Settings) -> Row:
        assert settings.firmware
        recording = self.play()
        row = figures.on_chip(recording, settings.firmware, settings.every_press)
        row = {key: value for key, value in row.items() if not key.endswith(("_ms", "_percent"))}
        return row | {"game": self.game, "options": self.options, "modules": []}


def fresh_entries(game: str | None = None, whole: bool = False) -> list[FreshRow]:
    found = [
        FreshRow(name, options, partial(play, name))
        for name in catalog.names()
        for options, play in (("fresh", fresh.alone), ("fresh, linked", fresh.linked))
        if play is fresh.alone or catalog.rules(name).PLAYERS[1] > 1
    ]
    found += [
        FreshRow("racing", "fresh, largest, linked", partial(fresh.largest_linked, "racing")),
        FreshRow("club", "fresh tournament", fresh.tournament),
        FreshRow("soak", "fresh, not saving", partial(scripts.soak, whole=whole, saving=False)),
    ]
    return [row for row in found if game in (None, row.game)]


def entries(game: str | None = None) -> list[RowScript]:
    games = [game] if game else catalog.names()
    found = [
        RowScript(name, str(each), each) for name in games for each in scripts.scripts_of(name)
    ]
    if not game:
        found += [RowScript("tour", name) for name in tour.TOURS]
        found.append(RowScript("soak", f"{scripts.SOAK} matches"))
    return found
