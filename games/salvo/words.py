"""What is said at the table, in a player's words."""

from __future__ import annotations

from games.salvo.rules import LENGTHS, LETTERS, MISSED, NAMES, SEA

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from games.salvo.rules import Fleet, Rules


def last_reports(game: Rules) -> list[tuple[int, str]]:
    """Who said what to the last salvo, in speaking order, as the tallies have it."""
    salvo, reports = len(game.shooters), []
    for i in range(game.players if salvo else 0):
        seat = (game.shooters[-1] + i) % game.players + 1
        if game.fell[seat - 1] in (0, salvo):
            report = ""
            for box, struck_by in enumerate(game.tallies[seat - 1]):
                if struck_by == salvo:
                    report = "SCCDDDBBBB"[box] + report
            reports.append((seat, report or MISSED))
    return reports


def spoken(game: Rules, seat: int, report: str, who: str) -> list[tuple[str, str, int]]:
    """A report to the last salvo in full: each line, its sound, and how many ms it stays."""
    if report == MISSED:
        return [(who + ": no hits", "splash", 200 + 600 // game.players)]
    lines = []
    for length in reversed(LENGTHS):
        if count := report.count(LETTERS[length - 1]):
            sunk = len(game.hits(seat, length)) == length
            harm = "sunk!" if sunk else "hit" if count == 1 else f"hit x{count}"
            lines.append((f"{who}: {NAMES[length - 1]} {harm}", "sunk" if sunk else "hit", 900))
    if game.is_out(seat):
        lines.append((who + (" are out!" if who == "You" else " is out!"), "bad", 1200))
        if seat == game.shooters[-1]:
            tie = len(game.winners) > 1
            lines.append(("A suicide shot" + (": it's a tie!" if tie else "!"), "no", 1500))
    return lines


def warning(game: Rules, seat: int, fleet: Fleet, salvo: list[int]) -> str:
    """What a salvo would do to the shooter's own fleet, or "" if nothing."""
    hits = [
        f"{SEA.name(square)} hits your own {NAMES[len(ship) - 1]}.\n"
        for ship in fleet
        for square in ship
        if square in salvo
    ]
    if len(hits) == game.unhit(seat):
        hits.append("That sinks your whole fleet!\n")
    forced = game.free() == len(salvo)
    return (
        "".join(hits) + ("No other square is left." if forced else "Fire anyway?") if hits else ""
    )


def summary(game: Rules, who: Callable[[int], str]) -> str:
    salvo, winners = len(game.shooters), game.winners
    if len(winners) > 1:
        seats = ", ".join([str(seat) for seat in winners[:-1]]) + f" and {winners[-1]}"
        fleets = "both fleets" if game.players == 2 else "seats " + seats
        return f"A suicide shot! {who(game.shooters[-1])} sank {fleets} at once with salvo {salvo}."
    if salvo < 2 or not winners:
        return ""
    left = game.unhit(winners[0])
    return f"The last fleet afloat, with {left} of 10 squares left after {salvo} salvos."
