"""Choosing the match to offer."""

from __future__ import annotations

from pencil.app.choice import Choice
from pencil.app.seating import replacing
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import PERSON, REMOTE, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pencil.app.loop import App
    from pencil.link.lobby import Lobby


def _brief(name: str, chosen: dict[str, str]) -> str:
    """The options that are not the usual ones."""
    words = []
    for option in catalog.rules(name).OPTIONS:
        value = chosen.get(option.key, option.default)
        if value != option.default:
            own = value if len(value) < 9 else "own"
            words.append(f"{option.key} {dict(zip(option.choices, option.shown)).get(value, own)}")
    return ", ".join(words)


class Hosting(Choice):
    def __init__(self, app: App, lobby: Lobby) -> None:
        self._lobby = lobby
        rows = [(catalog.title(name), self._chooser(name)) for name in catalog.names()]
        super().__init__(app, "Choose a game", rows)

    def _chooser(self, name: str) -> Callable[[], None]:
        return lambda: replacing(self.app, name, "Go on", lambda: self._set_up(name))

    def _set_up(self, name: str) -> None:
        app, lobby = self.app, self._lobby

        def offer(kinds: list[str], names: list[str], chosen: dict[str, str]) -> None:
            if not 0 < kinds.count(REMOTE) < len(kinds):
                raise Refused("one seat must be linked, and one must be here")
            Table.deal(name, kinds, names, chosen, 0)  # refuses while the options can be mended
            # Those with no name of their own are numbered once the seats are known.
            plan = [
                (kind, own if kind == PERSON and not own.startswith("Player ") else "")
                for kind, own in zip(kinds, names)
            ]
            lobby.host(name, plan, chosen, _brief(name, chosen))
            app.pop()

        remotes = min(max(len(lobby.ring.others), 1), catalog.rules(name).PLAYERS[1] - 1)
        app.swap("pencil.app.setup.Setup", name, remotes, offer)
