"""`pencilbadge peer`: a bot plays one linked match on a serial port or by an invitation."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.table import LEVELS, Table
from pencil.link.ring import PROTOCOL
from pencil.link.session import Session
from pencilbadge import InputError
from pencilbadge.commands import key_and_value, whole_number
from pencilbadge.commands.replay import standing
from pencilbadge.extras import needing_extra
from pencilbadge.files import records
from pencilbadge.files.writing import write_whole
from pencilbadge.link.bot import LinkBot, Offer
from pencilbadge.machine.bridge import Bridge
from pencilbadge.machine.cable import Port
from pencilbadge.machine.clock import Clock
from pencilbadge.network.addresses import Invitation, check_relay, is_invitation
from pencilbadge.trials import seat_names

_FAREWELL = 0.6  # seconds for the others to hear how the match ended


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("port", metavar="PORT", help="such as /dev/ttyACM1 or COM4, or an invitation's link")
    add("--host", type=str.lower, metavar="GAME", help="offer this game; default: join a match")
    add("--level", type=str.lower, choices=LEVELS, default="normal")
    add("--out", type=Path, required=True, metavar="FILE", help="for the match's record")
    add("--players", type=whole_number, metavar="N", help="with --host; default: 2")
    add("--option", type=key_and_value, action="append", metavar="KEY=VALUE", help="with --host")
    add("--wait", type=whole_number, metavar="SECONDS", help="give up if alone for so long")
    add("--relay", metavar="URL", help="with an invitation; default: the one that its site names")
    parser.set_defaults(misused=parser.error)


def _offer(arguments: argparse.Namespace) -> Offer | None:
    if arguments.host is None:
        if arguments.option or arguments.players is not None:
            arguments.misused("--players and --option go with --host")
        return None
    players = 2 if arguments.players is None else arguments.players
    offer = Offer(arguments.host, players, dict(arguments.option or ()))
    if not 2 <= players <= 8:
        raise InputError("a linked match is for 2 to 8 players")
    try:
        Table.deal(offer.game, [arguments.level] * players, seat_names(players), offer.options, 0)
    except Refused as reason:
        raise InputError(str(reason)) from None
    return offer


class _Bridge(Protocol):
    def pump(self) -> None: ...
    def carry(self, data: bytes) -> None: ...
    def close(self) -> None: ...


class _Line:
    """Carries a bot's bytes to and from a serial port, or the room of an invitation."""

    def __init__(self, name: str, relay: str | None, bot: LinkBot) -> None:
        self.name, self.bot = name, bot
        self.fault: Callable[[], str] = lambda: ""  # why nobody can be heard, if that is known
        self._port = Port(Clock())
        self._port.open(1 << 16)
        self.bridge: _Bridge = (
            self._enter(relay) if is_invitation(name) else Bridge(self._port, name)
        )

    def _enter(self, relay: str | None) -> _Bridge:
        invitation = Invitation.read(self.name)
        with needing_extra("network", "an invitation"):
            from pencilbadge.network.client import RoomBridge

        relay = invitation.relay() if relay is None else check_relay(relay)
        bridge = RoomBridge(self._port, relay, invitation.key)
        self.name = invitation.site
        self.fault = lambda: f"the relay {relay} does not answer" if bridge.room.failures else ""
        return bridge

    def step(self) -> None:
        self.bridge.pump()
        buffer = self._port.received()
        data = bytes(buffer)
        buffer.clear()
        if self.bot.session:
            self.bot.session.saving = False
        if out := self.bot.step(int(time.monotonic() * 1000), data):
            self.bridge.carry(out)
        elif not data:
            time.sleep(0.001)

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end and not until():
            self.step()


def _status(bot: LinkBot) -> tuple[bool, str]:
    """Whether the bot has the company that it needs, and how things stand."""
    if not (session := bot.session):
        linked = bot.notice or "waiting for a match"
        return bot.ring.closed, linked if bot.ring.closed else "looking for a badge"
    table = session.table
    if session.absent() and session.ready:
        return False, "the link is lost; waiting"
    return not session.absent(), f"playing {catalog.title(table.name)} as seat {session.seats[0]}"


def _play(line: _Line, wait: int | None) -> Session:
    bot, name, told, company_at = line.bot, line.name, "", time.monotonic()
    while not (bot.session and bot.session.ended):
        line.step()
        company, status = _status(bot)
        status = line.fault() or status
        if status != told:
            print(told := status, file=sys.stderr, flush=True)
        if bot.ring.stranger >= 0:
            line.run(_FAREWELL)  # so that the other end can say so too
            versions = f"link version {bot.ring.stranger}, and this program {PROTOCOL}"
            raise InputError(f"{name}: the other end has {versions}")
        if company:
            company_at = time.monotonic()
        elif wait is not None and time.monotonic() - company_at > wait:
            if not bot.session:
                raise InputError(f"{name}: {line.fault() or f'no badge answered in {wait} s'}")
            bot.session.break_off()
    return bot.session


def run(arguments: argparse.Namespace) -> None:
    """The record is written even if the match is broken off."""
    out: Path = arguments.out
    if arguments.relay is not None and not is_invitation(arguments.port):
        arguments.misused("--relay goes with an invitation")
    bot = LinkBot([(arguments.level, "")], os.urandom, _offer(arguments))
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.is_dir() or not os.access(out.parent, os.W_OK):
        raise InputError(f"{out}: the record could not be written there")
    line = _Line(arguments.port, arguments.relay, bot)
    try:
        session = _play(line, arguments.wait)
    except Refused as reason:
        raise InputError(str(reason)) from None
    finally:
        if bot.session:
            bot.session.leave()  # on Ctrl+C; it does nothing once the match has ended
            line.run(5, lambda: bot.session and bot.session.ended)
            bot.session.break_off()
            line.run(_FAREWELL)
            table = bot.session.table
            record = records.Record(table.name, table.match, None, table.names)
            write_whole(out, records.write(record).encode())
        line.bridge.close()
    if session.verdict:
        raise InputError(f"no result: {session.verdict}")
    print(f"{out}: {standing(record)}")
