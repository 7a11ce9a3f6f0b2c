"""The rows of the bench: what each one plays, and where."""

from dataclasses import dataclass
from pathlib import Path

from pencil.core import catalog
from pencilbadge.bench import figures, scripts, tour
from pencilbadge.bench.budgets import Row
from pencilbadge.bench.scripts import Script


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

    def measure(self, settings: Settings) -> Row:
        if self.script:
            recording = scripts.record(self.script, whole=settings.whole)
        elif self.game == "tour":
            recording = tour.record(self.options)
        else:
            recording = scripts.soak(whole=settings.whole)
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


def entries(game: str | None = None) -> list[RowScript]:
    games = [game] if game else catalog.names()
    found = [
        RowScript(name, str(each), each) for name in games for each in scripts.scripts_of(name)
    ]
    if not game:
        found += [RowScript("tour", name) for name in tour.TOURS]
        found.append(RowScript("soak", f"{scripts.SOAK} matches"))
    return found
