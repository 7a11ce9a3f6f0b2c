"""What a link may ask of the badge. Before it costs a match, the badge asks the player."""

from __future__ import annotations

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.runtime import memory, routes
from pencil.ui.scene import sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.runtime.app import App


def options_for_file(game: str, path: str) -> dict[str, str]:
    """The options with which a game uses one of the owner's files; none if it cannot."""
    folder, file = path.split("/")
    shelves = [(o.key, memory.load(o.library)) for o in catalog.rules(game).OPTIONS if o.library]
    return {key: getattr(s, "FILE", "") + file for key, s in shelves if folder == s.FOLDER}


def _open_puzzle(app: App, text: str) -> None:
    level, _, number = text.lower().partition("-")
    if not (level and number.isdigit()):
        raise Refused("a puzzle is a level and a number, such as easy-12")
    app.open(routes.PUZZLES, level, int(number))


def follow(app: App, link: dict[str, str]) -> None:
    """The badge is at its home menu."""
    try:
        if "code" in link:
            from pencil.menu.code_entry import CodeEntry

            CodeEntry(app).accept(link["code"])
        elif "practise" in link:
            app.open(routes.PRACTICE, {"list": link["practise"]})
        elif "show" in link:
            app.open(routes.HOME, link["show"])
        elif "puzzle" in link:
            _open_puzzle(app, link["puzzle"])
        else:
            app.open(
                routes.SETUP, link["game"], False, options_for_file(link["game"], link["file"])
            )
    except Refused as reason:
        app.ask("Cannot open the link", sentence(str(reason)))
