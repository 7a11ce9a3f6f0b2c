"""Whole matches with a fresh drive's settings, so with animation and sound.

They are played for their screens and their heap. The times would only measure the animations.
"""

from pencilbadge.bench import scripts
from pencilbadge.bench.scripts import Script
from pencilbadge.bench.session import Recording, Session

_ENTRANTS = 8


def _play_and_review(played: Session) -> Recording:
    for _ in scripts.turns(played):
        pass
    played.players[0].choose("Review")
    played.players[0].press("right a b start")
    return played.recording


def alone(game: str) -> Recording:
    with scripts.session(1, depth=False, fresh=True) as played:
        played.players[0].start(game)
        return _play_and_review(played)


def linked(game: str) -> Recording:
    with scripts.session(1, 2, depth=False, fresh=True) as played:
        host, guest = played.players
        scripts.meet(played, game)
        host.press("start")
        guest.choose("Join")
        return _play_and_review(played)


def largest_linked(game: str) -> Recording:
    script = Script(game, largest=True)
    with scripts.session(1, 2, scripts.owner_files_of(script), depth=False, fresh=True) as played:
        scripts.start_linked(played, game, scripts.case_of(script))
        return _play_and_review(played)


def tournament() -> Recording:
    """A knockout, in a mix of games."""
    with scripts.session(1, depth=False, fresh=True) as played:
        (player,) = played.players
        player.choose("Tournament")
        player.turn("Players", str(_ENTRANTS))
        player.turn("Format", "knockout")
        player.press("start")
        while not player.sees("The tournament is over"):
            player.press("a")
            if player.screen == "lesson":
                player.press("start")
            player.finish()
            player.press("down a")
        return played.recording
