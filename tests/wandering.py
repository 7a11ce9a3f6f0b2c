"""People who wander through the firmware, and a ledger that checks what becomes of their play.

They choose among actions, such as a row of a menu, a whole turn, or pulling a cable. Buttons
pressed at random would hardly ever get as far as the end of a match.
"""

import random
from collections import Counter

from pencil.core import catalog
from pencil.store import matches, people, results
from pencil.store.keys import HISTORY
from pencilbadge.machine import cable
from pencilbadge.playing.player import Player, Stuck

NAMES = ("ANN", "BO", "CY")
IN_MATCH = ("play", "hide")
# Games that end soon are played more often, since most faults are at the end of a match.
GAMES = [*catalog.names(), "linedrawing", "linedrawing", "hangman"]
RING_GAMES = ["salvo", "salvo", "racing", "racing", "linedrawing"]
# How much more or less often than others a row is chosen.
ROW_WEIGHTS = {"Self-test": 0, "Settings": 0.2, "How to play": 0.3, "Give up": 2, "Leave": 2}
WAYS_OUT = ("See the result", "Save and quit", "Quit", "Leave")
# Agreeing to one of these questions is asking for something stored to go.
COSTLY_QUESTIONS = ("New match?", "Leave?", "Start again?", "Forget", "Rub out", "Join up")


def _all_saved(store):
    table = store.table
    return not (store.queue or store._changed or (table and table.saved != table.version))


class Stored:
    """What a badge holds at one moment."""

    def __init__(self, store):
        self.unfinished, self.past = {}, {}
        for game in store.unfinished():
            facts = matches.facts(matches.latest(store, game))
            self.unfinished[game] = facts["seed"], facts["moves"], facts.get("helped", 0)
        for serial in store.serials(HISTORY):
            game, parts = matches.read(store, serial)
            assert game, "a past match is listed, but is not there"
            facts = matches.facts(parts)
            self.past[game, facts["seed"], bytes(parts[2][:])] = facts, bytes(parts[1][:])[1:4]
        self.by_cable = Counter()
        for game in catalog.names():
            self.by_cable.update(dict(enumerate(results.tally(store, game).get("remote", ()))))
        shelves = (matches.shelf(store, kind) for kind in ("people", "club", "ghost", "spelling"))
        self.has_progress = [bool(shelf) for shelf in shelves]
        self.club = {key: bool(store.get(key)) for key in ("tournament",)}


class Person(Player):
    def __init__(self, badge, ledger):
        self.ledger = ledger
        self.stored = None  # as of the last time that everything was on flash
        self.ended = set()  # the seeds of the matches that were seen to end
        self.asked_to_lose = False
        self.unreviewed = 0
        super().__init__(badge, Person.notice)

    def notice(self):
        if self.table and self.table.ending:
            self.ended.add(self.table.seed)

    def press(self, keys):
        for key in keys.split():
            if key == "a" and any(line.startswith(COSTLY_QUESTIONS) for line in self.text[:1]):
                self.asked_to_lose = True
            if self.badge.press(key):
                self.check()
            elif self.sees("(A) Skip"):  # bots are playing on alone, which can take minutes
                super().press("a")
            else:
                self.check()
                raise Stuck(f"the {self.screen} screen never settled after {key}: {self.text}")

    @property
    def rows(self):
        menu = getattr(self.scene, "menu", None)
        return [menu.title(row) for row in range(len(menu.names))] if menu else []

    @property
    def has_turn(self):
        if self.screen not in IN_MATCH:
            return self.screen == "handover"
        sheet = self.scene.sheet
        return bool(sheet) and (sheet.active or self.sees("Next") or self.sees("Pass it on"))

    def pick(self, row):
        """Choose a row, unless the screen changes on the way there, as a linked one may."""
        scene = self.scene
        for _ in range(len(self.rows) + 2):
            if self.scene is not scene or row not in self.rows:
                return
            menu = scene.menu
            if menu.pointing and menu.title(menu.row) == row:
                return self.press("a")
            self.press("down" if self.rows.index(row) >= menu.row else "up")

    def play_turn(self):
        """Take the hint. A press that is refused on the way is a fault."""
        if self.screen not in IN_MATCH or not self.scene.sheet.active:
            return self.press("select" if self.screen == "handover" else "a")
        table = self.table
        before = table.version
        self.press("start")
        if self.screen == "pause":
            self.press("a")
        for _ in range(30):
            if table.version != before or table.ended or self.screen not in (*IN_MATCH, "note"):
                return
            self.press("a")
        if table.due():
            raise Stuck(f"A does not play the hint: {self.text}")

    def go_home(self):
        """Every screen has a way out, whatever the other badges do."""
        for step in range(40):
            if self.screen == "home":
                return
            if exits := [row for row in WAYS_OUT if row in self.rows]:
                self.pick(exits[0])
            elif self.screen in IN_MATCH:
                self.press("a" if self.sees("Next") else "start")
            elif self.screen == "handover":
                self.press("start")
            elif self.screen == "note":
                self.press("a" if self.text[0] in ("Quit?", "Leave?") else "b")
            else:
                self.press("b" if step < 25 or step % 3 else "start")
            if self.screen in IN_MATCH:
                self.ledger.wait(100)
        raise Stuck(f"no way out of the {self.screen} screen: {self.text}")


class Wandering:
    def __init__(self, world, badges, seed):
        self.world, self.chance, self.log = world, random.Random(seed), []
        self.counts = Counter()  # of what has happened, to show that the walk gets anywhere
        self.results = {}  # of linked matches, by tag and then by person
        self.people = []
        for _ in range(badges):
            badge = world.add(version=self.chance.choice((9, 10)))
            (badge.drive.folder / "words").mkdir()
            (badge.drive.folder / "words" / "week.txt").write_text("pencil\nrubber\npaper\n")
            self.people.append(Person(badge, self))
        self.cables = world.ring() if badges > 1 else []

    @property
    def awake(self):
        return [person for person in self.people if person.badge.powered]

    def wait(self, ms, until=None):
        self.world.advance(ms, until)
        for person in self.awake:
            person.badge.settle(3000)
        for person in self.awake:
            person.check()

    def walk(self, steps):
        try:
            for _ in range(steps):
                self.step()
                self.audit()
            self.mend_ring()
            for person in self.people:
                self.review_past(person)
            self.wait(4000)
            self.audit()
        except AssertionError as fault:
            screens = [f"{each.screen}: {each.text}" for each in self.awake]
            fault.add_note("\n".join([*self.log[-25:], *screens]))
            raise

    def step(self):
        person = self.chance.choice(self.awake)
        linked = len(self.people) > 1
        playing = any(each.table and not each.table.ending for each in self.awake)
        actions = {self.use_the_screen: 10, self.pause: 1, self.cut_power: 1, self.leave_all: 0.3}
        if playing:
            actions |= {
                self.play_a_little: 6,
                self.play_to_the_end: 1,
                self.menu_while_others_play: 3,
            }
        else:
            actions |= {self.start_alone: 1 if linked else 4, self.visit_club: 0.3 if linked else 4}
            actions |= {self.carry_on: 2, self.rename: 0.5, self.review_past: 0.3}
            actions[self.start_linked] = 8 * linked
        if linked:
            broken = len(self.awake) < len(self.people) or not all(c.plugged for c in self.cables)
            actions |= {self.mend_ring: 3} if broken else {self.pull_cable: 1.5}
            actions[self.lose_a_badge] = len(self.awake) > 2
        action = self.chance.choices(list(actions), list(actions.values()))[0]
        number = self.people.index(person)
        self.log.append(f"{self.world.now:.0f} {action.__name__}: {number} on {person.text[:2]}")
        self.counts[action.__name__] += 1
        person.badge.probe.app.wake()  # a press on a dimmed badge would only wake it
        action(person)
        self.wait(self.chance.choice((0, 0, 100, 1200)))

    # What people do.

    def use_the_screen(self, person):
        """One of the things that the screen offers."""
        chance, screen = self.chance, person.screen
        if screen in IN_MATCH:
            person.press(chance.choice(("start", "start", "start", "b", "select", "right", "a")))
        elif screen == "entry" and chance.random() < 0.8:
            person.press("b " * len(person.scene.speller.word))
            person.type(chance.choice(NAMES), person.scene.speller)
            person.press("start")
        elif screen == "note":
            person.press(chance.choice("aab"))
        elif person.rows and chance.random() < 0.8:
            weights = [ROW_WEIGHTS.get(row, 1) for row in person.rows]
            row = chance.choices(person.rows, weights)[0]
            self.log.append(f"  {row}")
            person.pick(row)
        else:
            person.press(chance.choice(("a", "b", "b", "select", "start", "right")))
        if person.screen in ("pause", "note", "lost") and chance.random() < 0.7:
            self.use_the_screen(person)

    def pause(self, person):
        self.wait(self.chance.choice((2000, 5000)))

    def play_a_little(self, person, turns=0, seated=None):
        idle = 0
        for _ in range(turns or self.chance.randrange(1, 8)):
            if ready := [each for each in seated or self.awake if each.has_turn]:
                ready[0].play_turn()
            elif (idle := idle + 1) > 6 + turns // 3:
                return
            self.wait(50 if ready else 400)

    def play_to_the_end(self, person):
        self.play_a_little(person, 70)

    def menu_while_others_play(self, person):
        if person.screen in IN_MATCH:
            person.press("start")
        others = [each for each in self.awake if each is not person]
        for _ in range(self.chance.randrange(3) if others else 0):
            if self.chance.random() < 0.5:
                self.use_the_screen(self.chance.choice(others))
            else:
                self.play_a_little(person, 1, others)
        self.use_the_screen(person)

    def leave_all(self, person):
        person.go_home()

    def _agree(self, person):
        """Go through a lesson or a question, if one stands between a choice and its match."""
        for _ in range(3):
            if person.screen == "lesson":
                person.press("start")
            elif person.screen == "note":
                person.press(self.chance.choice("aaab"))

    def start_alone(self, person):
        person.go_home()
        person.pick(catalog.title(self.chance.choice(GAMES)))
        self._agree(person)
        if seats := [row for row in person.rows if row.startswith(("Seat", "Players"))]:
            person.point(self.chance.choice(seats))
            person.press("right " * self.chance.randrange(3))
        person.press("start")
        self._agree(person)

    def carry_on(self, person):
        person.go_home()
        person.pick("Continue")

    def rename(self, person):
        person.go_home()
        person.pick("Line Drawing")
        self._agree(person)
        person.pick(next(row for row in person.rows if row.startswith("Seat 1")))
        for _ in range(4):
            if person.screen != "setup":
                self.use_the_screen(person)

    def visit_club(self, person):
        person.go_home()
        person.pick(self.chance.choice(person.rows[-5:-1]))
        for _ in range(6):
            if person.table:
                return
            if person.screen == "tiles":
                person.press("right " * self.chance.randrange(12) + "a")
            elif person.screen in ("lesson", "note"):
                self._agree(person)
            elif person.screen == "games":
                person.pick(self.chance.choice(person.rows))
            else:
                person.press("a")

    def start_linked(self, host):
        self.mend_ring()
        for person in self.people:
            person.go_home()
            person.pick("Link")
        self.wait(500)
        if "Choose a game" not in host.rows:
            return
        host.pick("Choose a game")
        host.pick(catalog.title(self.chance.choice(RING_GAMES if self.people[2:] else GAMES)))
        self._agree(host)
        if host.screen == "setup":
            host.press("start")
        for person in self.people:
            self.wait(500, lambda person=person: person is host or "Join" in person.rows)
            person.pick("Join")
            self._agree(person)
        self.wait(500)
        host.pick("Start now")
        self.play_a_little(host, self.chance.randrange(1, 12))

    def review_past(self, person):
        """Every finished match can be reviewed."""
        person.go_home()
        for row in range(min(person.unreviewed, 10)):
            person.press("start")
            person.pick("Past matches")
            person.press("down " * row + "a")
            if not person.sees("No moves were made"):
                assert person.screen in ("report", "review"), person.text
                person.press("right right a b down")
            person.go_home()
            self.counts["reviewed"] += 1
        person.unreviewed = 0

    # What befalls them.

    def cut_power(self, person):
        self.audit()
        person.badge.reset()
        person.badge.settle()
        self.audit()
        if self.chance.random() < 0.8:
            self._agree(person)
            person.pick("Continue")

    def pull_cable(self, person):
        self.chance.choice(self.cables).pull()
        self.wait(self.chance.choice((0, 2500)))

    def lose_a_badge(self, person):
        self.audit()
        person.badge.power_off()
        self.wait(2500)
        self._join(self.awake)

    def mend_ring(self, person=None):
        for each in self.people:
            if not each.badge.powered:
                each.badge.power_on()
                each.badge.settle()
                each.pick("Continue")
        if self.cables:
            self._join(self.people)

    def _join(self, people):
        for each in self.cables:
            each.pull()
        self.cables = cable.ring([each.badge.uart for each in people])
        self.wait(500)

    # What must hold.

    def audit(self):
        for person in self.awake:
            app = person.badge.probe.app
            if app and _all_saved(app.store):
                now = Stored(app.store)
                if person.stored:
                    self._nothing_vanished(person, person.stored, now)
                    self._enter_results(person, person.stored, now)
                person.stored, person.asked_to_lose = now, False

    def _nothing_vanished(self, person, before, now):
        finished = person.ended | {seed for _, seed, _ in now.past}
        for game, (seed, moves, _) in before.unfinished.items():
            same, made, helped = now.unfinished.get(game, (None, 0, 0))
            if not (person.asked_to_lose or seed in finished):
                assert same == seed, f"an unfinished match of {game} went unasked"
                assert made >= moves or helped, f"moves of {game} were lost"
        assert len(now.past) >= len(before.past), "a past match went"
        assert not before.by_cable - now.by_cable, "a score went down"
        assert all(now.club[key] for key in before.club if before.club[key])
        if not person.asked_to_lose:
            assert all(map(bool.__ge__, now.has_progress, before.has_progress)), "progress went"

    def _enter_results(self, person, before, now):
        counted = Counter()
        for key in now.past.keys() - before.past.keys():
            facts, tag = now.past[key]
            person.unreviewed += 1
            self.counts["linked results" if tag else "results"] += 1
            if tag:
                seats = {i + 1 for i, kind in enumerate(facts["kinds"]) if kind != "remote"}
                winners = None if facts["verdict"] else facts["winners"]
                if facts.get("forfeited"):
                    counted[people.LOST] += 1
                elif winners:
                    counted[people.WON if seats >= set(winners) else people.LOST] += 1
                assert "cheated" not in facts["verdict"] and "lied" not in facts["verdict"]
                told = self.results.setdefault(tag, {})
                told[person] = winners, seats if facts.get("forfeited") else None
                self._agree_on(list(told.values()))
        assert (now.by_cable - before.by_cable).total() >= counted.total(), "a result did not count"

    def _agree_on(self, told):
        """Those who stayed have one result, in which nobody who went is a winner."""
        stayed = [winners for winners, went in told if not went]
        assert all(winners == stayed[0] for winners in stayed), f"the badges disagree: {told}"
        for _, went in told:
            assert not (went and stayed and went & set(stayed[0] or ())), f"a leaver won: {told}"
