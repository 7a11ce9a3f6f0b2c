"""Works several linked badges by their buttons."""

from collections.abc import Callable

from pencil.core import catalog
from pencilbadge.machine import World
from pencilbadge.playing.player import Player, Stuck


class LinkedPlayers:
    """So many new badges in a ring, each with a player who has chosen Link."""

    def __init__(self, world: World, badges: int = 2, usb: bool = False) -> None:
        self.world = world
        self.players = [Player(world.add()) for _ in range(badges)]
        self.cables = world.ring(usb)
        for player in self.players:
            player.choose("Link")
        self.wait(lambda player: player.sees("Linked!"))

    def wait(self, until: Callable[[Player], object], ms: int = 5000) -> None:
        """Let time pass until something holds for every player."""
        for _ in range(ms // 20):
            self.world.advance(20)
            for player in self.players:
                player.check()
            if all(map(until, self.players)):
                return
        raise Stuck(f"still waiting: {[(each.screen, each.text) for each in self.players]}")

    def offer(self, game: str, rows: dict[str, str] | None = None, host: int = 0) -> None:
        player = self.players[host]
        player.choose("Choose a game")
        player.choose(catalog.title(game))
        for row, value in (rows or {}).items():
            player.turn(row, value)
        player.press("start")

    def start(self, game: str, rows: dict[str, str] | None = None) -> None:
        """The first player offers a match, and the others join it."""
        self.offer(game, rows)
        self.wait(lambda player: player.sees("offer"))
        for player in self.players[1:]:
            player.choose("Join")
        self.wait(lambda player: player.screen not in ("meeting", ""))

    def play(
        self, until: Callable[[Player], object] = lambda each: each.screen == "result"
    ) -> None:
        """Each takes the hint whenever it is their turn."""
        idle_since = self.world.now
        while not all(map(until, self.players)):
            if ready := [player for player in self.players if _has_a_turn(player)]:
                ready[0].take_turn()
                idle_since = self.world.now
            elif self.world.now - idle_since > 60_000:
                raise Stuck(f"nobody can move: {[each.text for each in self.players]}")
            else:
                self.wait(lambda player: True)


def _has_a_turn(player: Player) -> bool:
    if player.screen not in ("play", "hide"):
        return player.screen == "handover"
    sheet = player.scene.sheet
    waiting = player.scene.busy or not sheet
    return not waiting and (sheet.active or player.sees("Next") or player.sees("Pass it on"))
