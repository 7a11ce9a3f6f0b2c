"""Where the badges meet: who is on the cable, and the match on offer."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, PERSON
from pencil.link.ring import IDLE, JOINING, OFFERING, PROTOCOL, STATE, TAG
from pencil.link.setup import LONGEST_SENT_NAME, sent_name
from pencil.runtime import routes
from pencil.store.matches import latest
from pencil.ui.keys import DX, A, B
from pencil.ui.rows import Choice, RowMenu
from pencil.ui.scene import Scene, sentence
from pencil.ui.theme import (
    AT_CENTRE,
    BOTTOM,
    GREEN,
    INK,
    ORANGE,
    PENCIL,
    RED,
    SEA,
    STAR,
    TICK,
    WHITE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.link.lobby import Card
    from pencil.match.cable import Cable
    from pencil.runtime.app import App

    # Each badge's name and state, what to say, and the rows of the menu.
    View = tuple[list[tuple[str, int]], str, list[str]]

_CHOOSE, _CONTINUE, _NAME, _JOIN, _START = "Choose a game", "Continue", "Name", "Join", "Start now"
_PEOPLE, _BOTS = "People here", "Bots here"
_LOOK = 100  # ms
_SENDING = 3000  # ms, at most, for which a badge stays here to send the set-up


def _restore_names(app: App, table: Table) -> None:
    """The link shortens names and numbers twins, but scores are kept under a person's own name."""
    seats = table.people()
    for person in range(1, len(seats) + 1):
        name = app.store.get(f"name {person}")
        sent = sent_name(name)
        found = [seat for seat in seats if table.names[seat - 1] == sent]
        twin = sent[: LONGEST_SENT_NAME - 2] + " "
        found += [seat for seat in seats if table.names[seat - 1][:-1] == twin]
        if found:
            table.names[found[0] - 1] = name
            seats.remove(found[0])


def _name(card: Card | None) -> str:
    return card.players[0][1] if card else ""


def begin(app: App, game: str = "") -> None:
    """`game` is the one that this badge has just offered."""
    cable = app.plug_in()
    if not cable.port.usable:
        app.turn_back("No link", "this board has no serial port to spare")
        return
    last, lobby, cable.session = cable.session, cable.lobby(), None
    if last and last.again:
        lobby.rematch(last)
    app.push(Meeting(app, cable))


class Hosting(Choice):
    def __init__(self, app: App) -> None:
        super().__init__(
            app, "Choose a game", [(catalog.title(n), self._choose) for n in catalog.names()]
        )
        self.app = app

    def _choose(self) -> None:
        app, name = self.app, catalog.names()[self.menu.row]
        app.replacing(name, "Go on", lambda: app.open(routes.LINK_SETUP, name, True))


class Meeting(Scene):
    def __init__(self, app: App, cable: Cable) -> None:
        super().__init__(app)
        self.app = app
        self._cable = cable
        self._people = 1
        self._bots = 0  # three steps to each bot: one for each level
        self.lobby = cable.lobby()
        # After Join: the game whose unfinished match may be replaced, or "" if there is none.
        self._replaceable: str | None = None
        self._asking = False  # about replacing another
        # The games with a linked match to continue, and its tag.
        saves = [(name, latest(app.store, name)[1:2]) for name in app.store.unfinished()]
        self._saved = [(name, state[0][1:4]) for name, state in saves if state and len(state[0])]
        self._view: View = ([], "", [])
        self.menu = RowMenu(self.screen, [], y=83)
        self._look_at = self._send_until = 0

    def _players(self) -> list[tuple[str, str]]:
        people = [(PERSON, self.app.store.get(f"name {i + 1}")) for i in range(self._people)]
        return people + [(LEVELS[(self._bots - 1) % 3], "")] * ((self._bots + 2) // 3)

    def _offered(self) -> Card | None:
        """The roll tells of an offer a moment before its card names the game."""
        card = self.lobby.cards.get(self.lobby.offer()[:TAG])
        return card if card and card.game else None

    def _resumable(self) -> str:
        running = self.lobby.running()
        return ([name for name, tag in self._saved if not running or tag == running] + [""])[0]

    def _look(self) -> View:
        lobby, ring = self.lobby, self.lobby.ring
        badges = [("You", lobby.state)]
        for entry in ring.others[::-1] if ring.closed else ():
            badges.append((_name(lobby.cards.get(entry[:TAG])) or "Friend", entry[STATE]))
        text, rows = self._situation()
        if lobby.notice:
            text = f"{sentence(lobby.notice)} {text}"
        return badges, text, rows

    def _situation(self) -> tuple[str, list[str]]:
        lobby, ring, offer = self.lobby, self.lobby.ring, self._offered()
        rows = [_CHOOSE] + [_CONTINUE] * bool(self._resumable()) + [_NAME]
        if not ring.closed:
            rows = rows if lobby.state == IDLE else []
            if ring.stranger >= 0:
                return (
                    f"The other badge has link version {ring.stranger}, and this one "
                    + f"{PROTOCOL}. Install the same release on both."
                ), rows
            if ring.others:
                return "A badge is heard, but it cannot hear this one. Check every wire.", rows
            return "Plug in the cable, and choose Link on every badge.", rows
        if lobby.state != IDLE:
            rows = [_START] if lobby.state == OFFERING and lobby.guests()[0] else []
        if lobby.former:
            return "Waiting for the others to choose Rematch.", rows
        if advice := lobby.update_needed():
            return "The releases differ. " + sentence(advice), rows if lobby.state != IDLE else []
        if lobby.state == OFFERING:
            return (
                f"{catalog.title(lobby.card.game)} is on offer. Waiting for the others to join.",
                rows,
            )
        if lobby.state == JOINING:
            return "You are in. Waiting for the others.", rows
        if offer:
            text = f"{_name(offer) or 'A friend'} offers {catalog.title(offer.game)}"
            if offer.game not in catalog.names():
                return text + ", but this badge does not have that game.", []
            text += f": {offer.options}." if offer.options else "."
            return text, [_JOIN] + ([_PEOPLE, _BOTS] if offer.room > 1 else [_NAME])
        if lobby.running():
            return "The others are in a match.", [
                _CONTINUE if self._resumable() else _JOIN,
                _CHOOSE,
            ]
        return "Linked! One of you chooses a game.", rows

    def _value(self, row: str) -> str:
        if row == _BOTS:
            return (
                f"{(self._bots + 2) // 3} {LEVELS[(self._bots - 1) % 3]}" if self._bots else "none"
            )
        if row == _CONTINUE:
            return catalog.title(self._resumable())
        return {_PEOPLE: str(self._people), _NAME: self.app.store.get("name 1")}.get(row, "")

    def draw(self) -> None:
        screen, menu = self.screen, self.menu
        badges, text, rows = self._view = self._look()
        screen.heading("Link")
        lines = screen.wrap(text, 152)
        # A big ring takes two rows, unless there is much to say.
        across = 4 if len(lines) < 3 else 8
        bottom = self._draw_badges(badges, across)
        lines = lines[: ((82 if rows else BOTTOM) - bottom) // 10]
        for i, line in enumerate(lines):
            y = (bottom + 82) // 2 - 5 * len(lines) if len(lines) < 3 else bottom
            screen.text(80, y + 10 * i + 1, line, PENCIL, AT_CENTRE)
        if rows != menu.names:
            menu.row = 0
        menu.names, menu.values = rows, [self._value(row) for row in rows]
        menu.arrows = _PEOPLE in rows
        if rows:
            menu.draw()
        self._update_bars()

    def _draw_badges(self, badges: list[tuple[str, int]], across: int) -> int:
        """A star marks the badge that offers, and a tick those that have joined."""
        screen, y = self.screen, 16
        for first in range(0, len(badges), across):
            row = badges[first : first + across]
            step = 39 if len(row) < 5 else 19
            left = 80 - (len(row) - 1) * step // 2
            screen.fill(left, y + 5, (len(row) - 1) * step or 30, 2, ORANGE)
            for i, (name, state) in enumerate(row):
                x = left + i * step
                if step > 19:
                    screen.fill(x - 12, y, 25, 11, INK)
                    screen.sprite(x - 11, y + 4, 3, b".H.HHH.H.")
                    screen.fill(x + 9, y + 4, 2, 2, RED)
                    screen.text(x, y + 13, screen.font.fit_name(name, 38), INK, AT_CENTRE)
                screen.box(x - 7, y, 15, 11, INK, WHITE if state else SEA)
                if state in (OFFERING, JOINING):
                    mark = STAR if state == OFFERING else TICK
                    screen.text(x, y + 2, mark, GREEN, AT_CENTRE)
            y += 23
        return y

    def _row(self) -> str:
        return self.menu.names[self.menu.row] if self.menu.names else ""

    def _update_bars(self) -> None:
        row, back = self._row(), "Back" if self.lobby.state == IDLE else "Cancel"
        if row in (_PEOPLE, _BOTS):
            self.screen.buttons("", back, pad="Change")
        else:
            self.screen.buttons(row.split(" ")[0], back)

    def tick(self) -> None:
        app, lobby = self.app, self.lobby
        if self._asking:  # the question has been closed, and not with a yes
            self._asking, lobby.session = False, None
            lobby.withdraw()
        elif lobby.session:
            if self._is_sending():
                return
            # Whoever joins a match that is under way learns its game only now.
            game = lobby.session.table.name
            if self._replaceable in (None, game):
                self._sit_down()
            else:
                self._asking = True
                app.replacing(game, _JOIN, self._sit_down)
        elif app.now >= self._look_at:
            self._look_at, self._send_until = app.now + _LOOK, app.now + _SENDING
            guests, room = lobby.guests()
            everybody = len(guests) == len(lobby.ring.others)
            if lobby.state == OFFERING and guests and (everybody or not room):
                self._start()
            elif (view := self._look()) != self._view:
                if view[2] != self._view[2] and _JOIN in view[2]:
                    app.effects.cue("turn")
                app.wake()
                app.redraw()

    def _is_sending(self) -> bool:
        """Whether a guest is still fetching the set-up. After that, both can load at once."""
        ring = self.lobby.ring
        joining = any(entry[STATE] == JOINING for entry in ring.fellows())
        return joining and ring.closed and self.app.now < self._send_until

    def _sit_down(self) -> None:
        app, session = self.app, self.lobby.session
        assert session
        self._asking = False
        _restore_names(app, session.table)
        self._cable.play(session)
        app.store.set("last", session.table.name)
        app.wake()
        app.open(routes.SIT_DOWN, session.table)

    def press(self, button: int) -> None:
        app, lobby, row = self.app, self.lobby, self._row()
        if lobby.session:
            return
        lobby.notice = ""
        if button == B and lobby.state == IDLE:
            app.leave()
        elif button == B:
            lobby.withdraw()
        elif button == A:
            self._choose(row)
        elif DX[button] and row in (_PEOPLE, _BOTS):
            self._turn(row, DX[button])
        elif row and self.menu.press(button):
            self._update_bars()
        self._look_at = 0

    def _turn(self, row: str, step: int) -> None:
        offer = self._offered()
        room = offer.room if offer else 1
        if row == _PEOPLE:
            self._people = (self._people + step - 1) % max(room - (self._bots + 2) // 3, 1) + 1
        else:
            self._bots = (self._bots + step) % (3 * max(room - self._people, 0) + 1)
        self.lobby.card.players = self._players()[: max(room, 1)]
        self.menu.set_value(self._value(row))

    def _choose(self, row: str) -> None:
        app = self.app
        if row == _CHOOSE:
            app.push(Hosting(app))
        elif row == _CONTINUE and (name := self._resumable()):
            app.open(routes.RESUME, name)
        elif row == _NAME:
            from pencil.menu.names import ask_name

            ask_name(app, 1, self._people, self._renamed)
        elif row == _JOIN:
            offer = self._offered()
            self.lobby.card.players = self._players()[: max(offer.room, 1) if offer else 1]
            self._replaceable = offer.game if offer else ""
            app.replacing(self._replaceable, _JOIN, self.lobby.join)
        elif row == _START:
            self._start()

    def _renamed(self) -> None:
        self.lobby.card.players = self._players()

    def _start(self) -> None:
        try:
            self.lobby.start()
        except Refused as reason:
            self.lobby.withdraw(str(reason))
