"""A tournament on one badge: sets its matches, and takes in their results."""

from __future__ import annotations

from pencil.club.tournament_draw import GAVE_UP, Draw
from pencil.core import catalog
from pencil.core.table import PERSON
from pencil.match import start as dealing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.runtime.app import App
    from pencil.store import Store

NAME = "tournament"  # of the setting that holds it, and of its matches' occasion


def kept(store: Store) -> Draw | None:
    text = store.get(NAME)
    return Draw.read(text) if text else None


def _occasion(draw: Draw) -> str:
    return f"{NAME} {draw.seed} {draw.played}"


def replace(store: Store, draw: Draw) -> None:
    """Begin a tournament. A match of the one before has nothing left to count for, so it goes."""
    from pencil.store.matches import occasion

    for game in store.unfinished():
        if occasion(store, game).startswith(NAME):
            store.discard(game)
    store.set(NAME, draw.write())


def conclude(store: Store, table: Table) -> tuple[str, str, str]:
    draw, game = kept(store), table.match.game
    if not (draw and table.occasion == _occasion(draw) and draw.next()):
        return "", "Tournament", ""
    seats = (2, 1) if draw.leg else (1, 2)  # of the fixture's first and second player
    title, counts = "", []
    for seat in seats:
        title, count = game.feat(seat) or (title, 0)
        counts.append(GAVE_UP if seat in table.match.resigned else count)
    # Where the roles differ, each takes both.
    legs = 2 if game.ROLES else 1
    draw.enter([seat in game.winners for seat in seats], counts, legs, title)
    store.set(NAME, draw.write())
    if draw.leg:
        return "Now you swap roles.", "Tournament", "Half time"
    outcome, why = draw.verdict()
    return why, "Tournament", outcome if legs > 1 else ""


def play(app: App, draw: Draw, fixture: tuple[int, int, int]) -> None:
    """The fixture's next match, or the one that was left unfinished."""
    game, names = draw.game_of(fixture[0]), [draw.names[player] for player in fixture[1:]]
    if draw.leg:
        names.reverse()

    def deal() -> Table:
        table = dealing.deal(app, game, [PERSON, PERSON], names, {})
        table.occasion = _occasion(draw)
        return table

    def start() -> None:
        app.begin(game, deal)

    def teach() -> None:
        app.teach(game, False, lambda done: start() if done else app.visit(__name__))

    from pencil.store.matches import occasion

    if occasion(app.store, game) == _occasion(draw):
        app.resume(game)
    else:
        app.replacing(game, "Play", start if app.store.get("taught " + game) else teach)


def title(game: str) -> str:
    return catalog.title(game) if game else "a mix"


def begin(app: App, occasion: str = "") -> None:
    from pencil.club.tournament_menu import Entries, Noticeboard

    draw = kept(app.store)
    app.push(Noticeboard(app, draw) if draw else Entries(app, None))
