"""What the tests of linked badges share."""

from pencilbadge.machine import cable

SMALL = {"Fleet": "small"}


def on(screen):
    return lambda player: player.screen == screen


def after(moves):
    return lambda player: player.table.match.moves >= moves


def transcripts(party):
    return {bytes(player.table.match.transcript) for player in party.players}


def mover(party):
    party.wait(
        lambda _: any(each.scene.sheet and each.scene.sheet.active for each in party.players)
    )
    return next(each for each in party.players if each.scene.sheet.active)


def restart(player):
    player.badge.power_off()
    player.badge.power_on()
    player.badge.settle()


def close_the_ring(party, lost, asked=True):
    lost.badge.power_off()
    party.players.remove(lost)
    party.wait(on("lost"), 20_000)
    assert not any(each.sees("Play on") for each in party.players)
    for each in party.cables:
        each.pull()
    party.cables = cable.ring([each.badge.uart for each in party.players], 1)
    party.wait(lambda each: each.sees("Play on without them") if asked else each.screen != "lost")
