"""Turns a match into the parts of its document. `matches.py` reads them back."""

from __future__ import annotations

import json

from pencil.core.match import Pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.table import Table
    from pencil.store.slots import Part


def pack(table: Table, secrets: dict[int, str]) -> list[Part]:
    """The parts of a match's document. Large values get parts of their own, to spare a copy.

    `secrets` remembers them as written, by seat - 1, since writing a fleet takes most of a frame.
    """
    match, game = table.match, table.match.game
    for index, secret in enumerate(match.secrets):
        if secret is not None and index not in secrets:
            secrets[index] = game.write_secret(secret)
    options = [option.key for option in game.OPTIONS]
    facts = {
        "layout": 3,
        "kinds": table.kinds,
        "names": table.names,
        "seed": table.seed,
        "seconds": table.seconds,
        "options": options,
        "chosen": {
            # A long value is spelled out, and so differs from the one played in its case at most.
            key: None if len(value) > 128 or value == game.options.get(key) else value
            for key, value in table.chosen.items()
        },
        "secrets": [secrets.get(index) for index in range(game.players)],
        "moves": match.moves,
        "winners": game.winners if match.over else None,
        "verdict": table.link.verdict if table.link and table.link.ended else "",
    }
    if table.kept and not match.over:
        facts["kept"] = table.kept
    for key, value in (
        ("club", table.club),
        ("helped", table.assisted),
        ("strength", table.strength),
        ("forfeited", table.link and table.link.forfeited),
    ):
        if value:
            facts[key] = value
    told, before = Pages(), b"{"  # a fact at a time: a crowded heap has no gap for them all
    for key, fact in facts.items():
        told.extend(before + json.dumps({key: fact}).encode()[1:-1])
        before = b", "
    told.extend(b"}")
    parts: list[Part] = [told, table.link_state, match.transcript]
    for key in options:
        text = game.options[key]  # it may be a whole track
        parts.append(Pages(text[at : at + 128].encode() for at in range(0, len(text), 128)))
    return parts
