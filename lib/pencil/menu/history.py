"""The last matches, to review, and any that were set aside, to try again."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.table import BOTS, PERSON
from pencil.runtime import routes
from pencil.store import matches
from pencil.store.keys import ASIDE, HISTORY
from pencil.store.matches import read
from pencil.ui.keys import START, A, B
from pencil.ui.rows import RowMenu
from pencil.ui.scene import Scene
from pencil.ui.theme import (
    AT_CENTRE,
    AT_RIGHT,
    CROSS,
    GREEN,
    GREY,
    ORANGE,
    RED,
    RULE,
    STAR,
    TICK,
    TOP,
    WIDTH,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pencil.runtime.app import App
    from pencil.store.slots import Part

_SET_ASIDE = "Set aside"
_RESIGNS = b"\nresign "  # in a transcript, and then the seat
_PIECE = 128  # bytes of a transcript that are read at once
_INKS = {TICK: GREEN, CROSS: RED, STAR: ORANGE}


def _outcome(facts: dict[str, Any]) -> tuple[str, str]:
    """A sign for the row, and who it was against."""
    winners, kinds = facts["winners"], facts["kinds"]
    names = [kind + " bot" if kind in BOTS else own for kind, own in zip(kinds, facts["names"])]
    if facts.get("forfeited"):
        return CROSS, "Lost: you left"
    if winners is None or facts["verdict"]:
        return "?", "No result"
    if kinds.count(PERSON) != 1:
        if len(winners) == 1:
            return STAR, names[winners[0] - 1] + " won"
        return "=", "Tie" if winners else "No winner"
    own = kinds.index(PERSON)
    rivals = names[:own] + names[own + 1 :]
    rival = f"{len(rivals)} rivals" if len(rivals) > 1 else "".join(rivals)
    if not winners:
        return CROSS, "No finish"
    if own + 1 not in winners:
        return CROSS, "Lost to " + (names[winners[0] - 1] if len(winners) == 1 else rival)
    if len(winners) > 1:
        return "=", "Tied: " + rival
    return TICK, "Beat " + rival if rival else "Finished"


def _account(facts: dict[str, Any]) -> tuple[str, str, str]:
    """A sign and some words for a finished match's row, and more words for above the list."""
    names, winners, kinds = facts["names"], facts["winners"], facts["kinds"]
    sign, outcome = _outcome(facts)
    who = " v ".join(names) if len(names) < 3 else f"{len(names)} players"
    club = facts.get("club")
    if not club or winners is None:
        return sign, outcome, who
    if club["kind"] == "tournament":
        if len(winners) == 1:
            who = f"{names[winners[0] - 1]} beat {names[2 - winners[0]]}"
        return sign, "Tournament", who
    if club["kind"] == "practice":
        title, won, lost = "Practice", "found it", "missed it"
    else:
        title, won, lost = f"Challenge {club['number']}", "won", "did not win"
    if facts.get("helped"):
        won = "had help"
    return sign, title, names[kinds.index(PERSON)] + " " + (won if sign == TICK else lost)


def _resigned(transcript: Part) -> list[int]:
    """The seats that gave up. It searches bytes, since the badge is slow to make a line's `str`."""
    seats, text = [], b"\n"
    for at in range(0, len(transcript), _PIECE):
        text = text[-len(_RESIGNS) :] + bytes(transcript[at : at + _PIECE])
        seats += [rest[0] - ord("0") for rest in text.split(_RESIGNS)[1:] if rest]
    return seats


def _details(parts: list[Part]) -> tuple[str, str]:
    """What is said above the list of a finished match: who did what, and in how many moves."""
    facts, resigned = matches.facts(parts), _resigned(parts[2])
    who, moves = _account(facts)[2], facts["moves"] - len(resigned)
    moves -= facts.get("club", {}).get("given", 0)
    if len(resigned) == 1 and not facts["verdict"]:
        who = facts["names"][resigned[0] - 1] + " gave up"
    return who, f"{moves or 'no'} move{'s' * (moves != 1)}"


class History(Scene):
    def __init__(self, app: App, at: int = 0) -> None:
        super().__init__(app)
        self.app = app
        store = app.store
        self._rows: list[tuple[int, str]] = []  # serial and game
        outcomes, finished = [], store.serials(HISTORY)
        for serial in finished + store.serials(ASIDE):
            name, parts = read(store, serial)
            if not name:
                continue
            self._rows.append((serial, name))
            if serial in finished:
                outcomes.append(_account(matches.facts(parts))[:2])
            else:
                outcomes.append(("?", _SET_ASIDE))
        titles = [catalog.title(row[1]) for row in self._rows]
        self.menu = RowMenu(self.screen, titles, 1, TOP + 16, 159, 12)
        self.menu.values, self.menu.arrows = [words for _, words in outcomes], False
        self._signs = [sign for sign, _ in outcomes]
        self.menu.decorate = self._draw_sign
        self.menu.row = max([0] + [i for i, row in enumerate(self._rows) if row[0] == at])

    def _draw_sign(self, row: int, y: int) -> None:
        sign = self._signs[row]
        self.screen.text(6, y + 2, sign, _INKS.get(sign, GREY), AT_CENTRE)

    def draw(self) -> None:
        screen = self.screen
        screen.heading("Past matches")
        if not self._rows:
            screen.prose(
                10, 50, 140, "None yet. Finish a match, and review it here.", GREY, AT_CENTRE
            )
            screen.buttons(b="Back")
            return
        screen.fill(4, TOP + 13, WIDTH - 8, 1, RULE)
        self.menu.draw()
        self._describe()

    def _describe(self) -> None:
        screen, row = self.screen, self.menu.row
        if self.menu.values[row] == _SET_ASIDE:
            who, length = "It could not be continued.", ""
        else:
            who, length = _details(read(self.app.store, self._rows[row][0])[1])
        screen.fill(0, TOP, WIDTH, 13)
        screen.text(7, TOP + 3, screen.font.fit(who, 142 - screen.font.measure(length)), GREY)
        screen.text(153, TOP + 3, length, GREY, AT_RIGHT)
        screen.buttons("Review" if length else "Try again", "Back")

    def press(self, button: int) -> None:
        app = self.app
        if button in (B, START):
            self.close()
        elif not self._rows:
            return
        elif self.menu.press(button):
            self.screen.send()
            self._describe()
        elif button == A:
            serial, name = self._rows[self.menu.row]
            if name not in catalog.names():
                app.ask("Game missing", f"{catalog.title(name)} is not on this badge now.")
            elif self.menu.values[self.menu.row] != _SET_ASIDE:
                app.open(routes.PAST_MATCH, serial)
            elif name in app.store.unfinished():
                app.ask("Not yet", f"First finish your other match of {catalog.title(name)}.")
            else:
                matches.restore(app.store, serial)
                app.open(routes.RESUME, name)


def begin(app: App, serial: int) -> None:
    """It points at the match with that serial."""
    app.back = routes.place(routes.HOME, "", True)
    app.push(History(app, serial))
