"""Opens what a row of the set-up leads to: the list of names, the word lists, or a game's editor.

A game's `editor.py` has a scene `Editor(app, chosen, players, done)`. It calls `done` with the
options that it has changed.
"""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.table import PERSON
from pencil.runtime import routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def begin(
    app: App,
    game: str,
    linked: bool,
    chosen: dict[str, str],
    row: int,
    kinds: list[str],
    seat: int,
    option: int,
) -> None:
    """The first four are the set-up's. With a `seat`, it is that person's name that is edited."""
    app.back = routes.place(
        routes.LINK_SETUP if linked else routes.SETUP, game, linked, chosen, row
    )

    def done(changes: dict[str, str]) -> None:
        chosen.update(changes)
        app.leave()

    if seat:
        from pencil.menu.names import ask_name

        ask_name(app, kinds[:seat].count(PERSON), kinds.count(PERSON))
    elif catalog.rules(game).OPTIONS[option].editor:
        app.push(catalog.part(game, "editor").Editor(app, chosen, len(kinds), done))
    else:
        from pencil.menu.word_lists import Lists
        from pencil.words import EVERYDAY

        app.push(Lists(app, chosen["list"], lambda file: done({"list": file}), [EVERYDAY]))
