"""Every activity, and where its code is. A scene goes to one by `app.open(route, *arguments)`.

The arguments are plain data, so that the badge can return to the same place after a reload. Only
an activity whose first argument is a table may take other objects.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Concatenate, Generic, ParamSpec

    from pencil.club import (
        challenge_file,
        challenge_menu,
        match_code,
        practice_dealing,
        practice_menu,
        practice_screens,
        tournament,
        tournament_entries,
        tournament_menu,
    )
    from pencil.club import finish as club_finish
    from pencil.club.puzzles import menu as puzzle_menu
    from pencil.coach import past, report, review
    from pencil.core.table import Table
    from pencil.match import audit, finish, hide, lobby, play, result, start
    from pencil.menu import (
        clear,
        editors,
        history,
        home,
        lesson,
        scores,
        selftest,
        setup,
        word_lists,
    )
    from pencil.runtime import crash, saving
    from pencil.runtime.app import App

    Arguments = ParamSpec("Arguments")

    class Route(tuple[str, str, tuple[str, ...], bool], Generic[Arguments]):
        """What `_route` is given, but for its first argument."""

    Place = tuple[Route[...], tuple[Any, ...]]  # an activity, and its arguments


def _route(
    checked: Callable[Concatenate[App, Arguments], None],
    module: str,
    shared: tuple[str, ...] = (),
    keeps_rules: bool = False,
    function: str = "begin",
) -> Route[Arguments]:
    """The activity that `function` in `module` opens. `checked` is that function, for mypy.

    On the way in, all code is unloaded but the `shared` modules and what they import. With
    `keeps_rules`, the first argument is a game or a table, and that game's rules stay too.
    """
    return module, function, shared, keeps_rules  # type: ignore[return-value]


def place(route: Route[Arguments], *arguments: Arguments.args, **never: Arguments.kwargs) -> Place:
    """Somewhere to go later, by `app.go`."""
    return route, arguments


# What several activities share.
CABLE_CODE = ("pencil.match.cable",)
LOBBY_CODE = CABLE_CODE + ("pencil.link.lobby",)
_STAGE = ("pencil.ui.stage",)
_TURNS = _STAGE + ("pencil.match.scene",)
RESUME_CODE = _TURNS + ("pencil.store.matches",)
_COACH = ("pencil.coach.marks",)

# The menus.
HOME = _route(TYPE_CHECKING and home.begin, "pencil.menu.home")
HISTORY = _route(TYPE_CHECKING and history.begin, "pencil.menu.history")
SCORES = _route(TYPE_CHECKING and scores.begin, "pencil.menu.scores")
SELF_TEST = _route(TYPE_CHECKING and selftest.begin, "pencil.menu.selftest")
CLEAR = _route(TYPE_CHECKING and clear.begin, "pencil.menu.clear")
LESSON = _route(TYPE_CHECKING and lesson.begin, "pencil.menu.lesson")
SETUP = _route(TYPE_CHECKING and setup.begin, "pencil.menu.setup", (), True)
EDITOR = _route(TYPE_CHECKING and editors.begin, "pencil.menu.editors", (), True)
NEW_LIST = _route(TYPE_CHECKING and word_lists.begin, "pencil.menu.word_lists")

# Finding a linked match.
LOBBY = _route(TYPE_CHECKING and lobby.begin, "pencil.match.lobby", LOBBY_CODE, True)
LINK_SETUP = _route(TYPE_CHECKING and setup.begin, "pencil.menu.setup", LOBBY_CODE, True)
OFFER = _route(TYPE_CHECKING and start.offer, "pencil.match.start", LOBBY_CODE, True, "offer")

# A match.
START = _route(TYPE_CHECKING and start.begin, "pencil.match.start", (), True)
RESUME = _route(TYPE_CHECKING and start.resume, "pencil.match.start", RESUME_CODE, True, "resume")
SIT_DOWN = _route(TYPE_CHECKING and start.sit_down, "pencil.match.start", (), True, "sit_down")
HIDE = _route(TYPE_CHECKING and hide.begin, "pencil.match.hide", _TURNS, True)
PLAY = _route(TYPE_CHECKING and play.begin, "pencil.match.play", _TURNS, True)
AUDIT = _route(TYPE_CHECKING and audit.begin, "pencil.match.audit", _STAGE, True)
FINISH = _route(TYPE_CHECKING and finish.begin, "pencil.match.finish", _STAGE, True)
FINAL_BOARD = _route(TYPE_CHECKING and result.begin, "pencil.match.result", _STAGE, True)
RESULT = _route(TYPE_CHECKING and result.open_menu, "pencil.match.result", (), True, "open_menu")

# A review. The report and the steps take turns, since a game's coach and its screen are large.
PAST_MATCH = _route(TYPE_CHECKING and past.begin, "pencil.coach.past")
REPORT = _route(TYPE_CHECKING and report.begin, "pencil.coach.report", _COACH, True)
STEPS = _route(TYPE_CHECKING and review.begin, "pencil.coach.review", _COACH, True)

# The club.
PUZZLES = _route(TYPE_CHECKING and puzzle_menu.begin, "pencil.club.puzzles.menu")
CHALLENGES = _route(TYPE_CHECKING and challenge_menu.begin, "pencil.club.challenge_menu")
CHALLENGE = _route(TYPE_CHECKING and challenge_file.begin, "pencil.club.challenge_file", (), True)
PRACTICE = _route(TYPE_CHECKING and practice_menu.begin, "pencil.club.practice_menu")
PRACTICE_LIST = _route(
    TYPE_CHECKING and word_lists.for_practice, "pencil.menu.word_lists", function="for_practice"
)
PRACTICE_DEAL = _route(TYPE_CHECKING and practice_dealing.begin, "pencil.club.practice_dealing")
PRACTICE_ROUND = _route(TYPE_CHECKING and practice_screens.begin, "pencil.club.practice_screens")
TOURNAMENT = _route(TYPE_CHECKING and tournament_menu.begin, "pencil.club.tournament_menu")
ENTRIES = _route(TYPE_CHECKING and tournament_entries.begin, "pencil.club.tournament_entries")
FIXTURE = _route(TYPE_CHECKING and tournament.begin, "pencil.club.tournament", (), True)
MATCH_CODE = _route(TYPE_CHECKING and match_code.begin, "pencil.club.match_code")
CLUB_FINISH = _route(TYPE_CHECKING and club_finish.begin, "pencil.club.finish", _STAGE, True)

# Trouble.
CRASH = _route(TYPE_CHECKING and crash.begin, "pencil.runtime.crash")
UNPACK = _route(TYPE_CHECKING and saving.unpack, "pencil.runtime.saving", function="unpack")


def phase(table: Table, view: Any = None) -> Place:
    """Where a match goes on. `view` is its game's `View`, if that need not be loaded again."""
    if table.ended:
        return place(CLUB_FINISH if table.club else FINISH, table, view)
    if table.match.over:
        return place(AUDIT, table, view)
    return place(HIDE if table.people_hiding() else PLAY, table)
