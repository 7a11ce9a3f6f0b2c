"""Measures play by invitation, on loopback: `python3 dev.py network [pages] [class] [games]`.

pages   a move and its answer between two browser profiles, on each relay
class   thirty bots at once on `site --serve`
games   every game between two profiles on each relay, with reloads; this takes long
"""

import contextlib
import os
import statistics
import subprocess
import sys
import time

import psutil

import pencilbadge  # noqa: F401 - makes the firmware importable
import phones
import relays
from pencil.core import catalog
from pencilbadge.link.bot import Offer, think
from phones import Phone, at_home

TARGET_MS = 150
MOVES, CLASS_SECONDS, THINKING_SECONDS = 40, 30, 0.5
# From the key going down until the answer is handed to the badge.
STOPWATCH = """
    window.times = [];
    let pressedAt;
    addEventListener("keydown", (event) => (pressedAt = event.timeStamp), true);
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
        const heard = message[0] === "receive" ? String.fromCharCode(...message[1]) : "";
        if (window.timing && /water|hit |sunk /.test(heard)) {
            times.push(performance.now() - pressedAt);
            window.timing = false;
        }
        post.call(this, message);
    };
"""


def report(name, times, more=""):
    """Returns whether the median is within the target."""
    median, high = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")
    figures = f"median {median:.0f} ms, 95% {high[-1]:.0f}, worst {max(times):.0f}, of {len(times)}"
    print(f"{name}: {figures}{more}; load average {psutil.getloadavg()[0]:.1f}", flush=True)
    return median <= TARGET_MS


@contextlib.contextmanager
def in_a_match(chromium, relay, game, script=""):
    host = Phone(chromium, at_home(relay.site), script)
    guest = Phone(chromium, host.invite(), script)
    host.offer(game)
    guest.join()
    yield host, guest
    host.put_away()
    guest.put_away()


def time_moves(both):
    """Battleships, from the hiding of the fleets."""
    for phone in both:
        phone.shows("hide")
        phone.act()
    for _ in range(MOVES):
        relays.until(lambda: any(phone.to_act for phone in both))
        mover = next(phone for phone in both if phone.to_act)
        mover.press("start a")
        mover.page.evaluate("window.timing = true")
        mover.press("a")
        mover.until(lambda mover=mover: not mover.page.evaluate("window.timing"))
        relays.until(lambda mover=mover: not mover.to_act)
    return [ms for phone in both for ms in phone.page.evaluate("times")]


def pages():
    with phones.launched() as chromium:
        for kind in relays.KINDS:
            with (
                contextlib.closing(kind()) as relay,
                in_a_match(chromium, relay, "battleships", STOPWATCH) as both,
            ):
                yield report(f"two pages, {kind.__name__}", time_moves(both))


def play_with_reloads(both):
    """Each is reloaded while it hides a secret, and again at its first move."""
    seen = set()

    def reload_at_a_new_scene():
        for phone in both:
            if phone.to_act and (phone, phone.scene) not in seen and phone.scene != "note":
                seen.add((phone, phone.scene))
                phone.page.reload()
                phone.says("Linked")

    phones.play(both, lambda: all(phone.finished for phone in both), reload_at_a_new_scene)
    return len(seen)


def games():
    with phones.launched() as chromium:
        for kind in relays.KINDS:
            for game in catalog.names():
                with contextlib.closing(kind()) as relay, in_a_match(chromium, relay, game) as both:
                    reloads = play_with_reloads(both)
                    results = [" ".join(phone.text[:3]) for phone in both]
                print(f"{game}, {kind.__name__}, {reloads} reloads: {results}", flush=True)
                yield not any("No result" in result for result in results)


class Pupil(relays.RemoteBot):
    """Moves at a steady pace, and times each move until it has all its answers."""

    def __init__(self, relay, key, offer):
        super().__init__(relay, key, offer, choose=self._choose)
        self.times, self.cuts = [], 0
        self._due_at = self._moved_at = None
        self._linked = False

    def _choose(self, table, seat):
        if table.match.opened:
            self._due_at = self._due_at or time.monotonic() + THINKING_SECONDS
            if time.monotonic() < self._due_at:
                return None
        move = think(table, seat)
        self._due_at, self._moved_at = None, table.match.opened and time.monotonic()
        return move

    def step(self):
        super().step()
        if self._moved_at and self.session.table.match.awaits_move:
            self.times.append(1000 * (time.monotonic() - self._moved_at))
            self._moved_at = None
        was_linked, self._linked = self._linked, self.bot.ring.closed
        self.cuts += bool(was_linked and not self._linked and self.session)


def lesson(relay, server, game, sizes):
    keys = [(os.urandom(32), size) for size in sizes]
    pupils = [
        Pupil(relay, key, None if n else Offer(game, size))
        for key, size in keys
        for n in range(size)
    ]
    relays.run(pupils, lambda: all(pupil.session for pupil in pupils))
    end = time.monotonic() + CLASS_SECONDS
    server.cpu_percent()
    relays.run(pupils, lambda: time.monotonic() > end)
    cuts = sum(pupil.cuts for pupil in pupils)
    more = f"; {cuts} links lost; the relay used {server.cpu_percent():.0f}% of a core"
    for pupil in pupils:
        pupil.close()
    times = [ms for pupil in pupils for ms in pupil.times]
    return report(f"{len(pupils)} at {game}, in {len(sizes)} rooms", times, more) and not cuts


def whole_class():
    command = [sys.executable, "-P", "-m", "pencilbadge", "site", "--serve", "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(line for line in server.stdout if " is at " in line).split()[-1]
            relay = address.replace("http", "ws") + "relay"
            yield lesson(relay, server, "battleships", [2] * 15)
            yield lesson(relay, server, "salvo", [8, 8, 7, 7])
        finally:
            server.terminate()


PARTS = {"pages": pages, "class": whole_class, "games": games}

if __name__ == "__main__":
    wanted = sys.argv[1:] or ["pages", "class"]
    if not PARTS.keys() >= set(wanted):
        sys.exit(__doc__)
    met = [each for name in wanted for each in PARTS[name]()]
    sys.exit(0 if all(met) else "A target was missed.")
