"""A tournament on one badge: keeps it, deals its matches, and takes in their results."""

from __future__ import annotations

from pencil.club.tournament_schedule import GAVE_UP, Schedule
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, PERSON, run
from pencil.runtime import routes
from pencil.store.matches import club_match, facts, latest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import ClubMatch, Ending, Table
    from pencil.runtime.app import App
    from pencil.store import Store

NAME = "tournament"  # of the setting that holds it, and the kind of its matches


def load(store: Store) -> Schedule | None:
    text = store.get(NAME)
    return Schedule.read(text) if text else None


def next_match(schedule: Schedule) -> ClubMatch:
    """The `Table.club` that identifies the tournament's next match."""
    return {"kind": NAME, "seed": schedule.seed, "number": schedule.played}


def replace(store: Store, schedule: Schedule) -> None:
    """Keep a new tournament, or a walkover. A match in play has nothing left to count for."""
    for game in store.unfinished():
        if club_match(store, game).get("kind") == NAME:
            store.discard(game)
    store.set(NAME, schedule.write())


def _options_to_try(game: str, word_list: str) -> list[dict[str, str]]:
    """With the word list, if the game takes one, and with each length of word that it offers."""
    choices = {option.key: option.choices for option in catalog.rules(game).OPTIONS}
    if not (word_list and "list" in choices):
        return []
    lengths = [{"list": word_list, "length": length} for length in choices.get("length", ())]
    return lengths or [{"list": word_list}]


def _draw_words(store: Store, table: Table) -> None:
    """The list sets every word, so that nobody can set a harder one, and seldom the last again."""
    parts = latest(store, table.name)
    last = facts(parts)["secrets"] if parts else []
    for seat in table.match.unhidden():
        for _ in range(3):
            secret = run(table.think(seat, LEVELS[0]))
            if secret not in last:
                break
            table.seed += 1
        table.act(seat, secret)


def begin(app: App, game: str) -> None:
    """Deal the match that is due."""
    from pencil.match.start import deal, sit_down
    from pencil.store.players import bot_level

    app.back, schedule = routes.place(routes.TOURNAMENT), load(app.store)
    fixture = schedule.next() if schedule else None
    assert schedule and fixture
    names = [schedule.names[player] for player in fixture[1:]]
    if schedule.leg:
        names.reverse()
    kinds, trouble = [bot_level(name) or PERSON for name in names], ""
    for chosen in _options_to_try(game, schedule.word_list) + [{}]:
        try:
            table = deal(app, game, kinds, names, chosen)
            break
        except Refused as reason:
            trouble = str(reason)
    else:
        app.turn_back("Cannot start", trouble)
        return
    if chosen:
        _draw_words(app.store, table)
    elif trouble:
        app.note = "Other words", f"This match uses the badge's own words: {trouble}."
    table.club = next_match(schedule)
    sit_down(app, table)


def conclude(store: Store, table: Table, ending: Ending) -> None:
    schedule, game = load(store), table.match.game
    ending.onward = "Tournament", routes.place(routes.TOURNAMENT)
    if not (schedule and table.club == next_match(schedule) and (fixture := schedule.next())):
        return
    seats = (2, 1) if schedule.leg else (1, 2)  # of the fixture's first and second player
    title, counts = "", []
    for seat in seats:
        title, count = game.feat(seat) or (title, 0)
        counts.append(GAVE_UP if seat in table.match.resigned else count)
    # If the seats have different roles, a fixture has two legs, so that each player takes both.
    legs = 2 if game.ROLES else 1
    schedule.enter([seat in game.winners for seat in seats], counts, legs, title)
    store.set(NAME, schedule.write())
    if schedule.leg:
        ending.headline, ending.remark = "Half time", "Now you swap roles."
    elif schedule.replaying:
        ending.headline, ending.remark = "A tie!", "Level, so you play again."
    else:
        winner, why = schedule.verdict(len(schedule.results) - 1, fixture[1], fixture[2])
        if legs > 1:
            ending.headline = "A tie!" if winner is None else schedule.names[winner] + " wins!"
        if legs > 1 or winner is None:
            ending.remark = why
        elif schedule.knockout and schedule.next():
            ending.remark = schedule.names[winner] + " goes through."
