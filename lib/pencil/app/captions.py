"""What the heading and the button bar say during a match."""

from __future__ import annotations

from pencil.core.table import REMOTE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Link, Table
    from pencil.ui.sheet import Sheet

# What a match on the screen is waiting for: its viewer, a bot, an animation, another badge, the
# next person to take this one, its entry in the history, or nothing more.
ACTING, THINKING, SHOWING, WAITING, PASSING, ENDING, ENDED = 0, 1, 2, 3, 4, 5, 6


def outcome(table: Table) -> str:
    winners = table.match.game.winners
    if table.link and table.link.verdict:
        return "No result"
    if len(winners) != 1:
        return "A tie!" if winners else "Nobody wins"
    return "You win!" if table.people() == list(winners) else f"{table.names[winners[0] - 1]} wins!"


def _awaited(table: Table, link: Link) -> str:
    if link.absent():
        return "Link lost: waiting"
    if link.awaited and table.kinds[link.awaited - 1] == REMOTE:
        return f"Waiting for {table.names[link.awaited - 1]}"
    return "Waiting for the others"


def explain(sheet: Sheet, state: int, all_out: bool) -> None:
    table, (a, b, select) = sheet.table, sheet.keys()
    if state == ACTING:
        text = sheet.prompt()
    elif state == ENDED:
        text, a = outcome(table), "Next"
    elif state == PASSING:
        text, a = f"{table.names[table.due() - 1]} is next", "Pass it on"
    elif state == THINKING:
        text = f"{table.names[table.due() - 1]} is thinking"
    elif state == WAITING and table.link:
        text, a = _awaited(table, table.link), ""
    else:
        text = ""
    if all_out and state != ENDED:
        a = "Skip"
    if state >= PASSING or (sheet.UNDO and table.link):
        b = ""
    if text := sheet.said or text:
        sheet.screen.heading(text, "" if sheet.said or state == ENDED else sheet.corner())
    sheet.screen.buttons(a, b, select, "" if state == ENDED else "Menu")
