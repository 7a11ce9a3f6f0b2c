"""Practise a list: every word once, in a shuffled order, and then the missed ones again."""

from __future__ import annotations

import json
from binascii import crc32

from games import PRACTICE_GAME
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, PERSON, Table
from pencil.runtime import routes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.core.table import ClubMatch, Ending
    from pencil.runtime.app import App
    from pencil.store import Store

NAME = "practice"  # of the setting that holds the run, and the kind of its matches
SCORED = "praised"  # a setting: the seed of the run whose score has been entered
MOST_WORDS = 100
KINDS = [LEVELS[1], PERSON]
_LEARNER = 2  # the seat


def _words(file: str) -> Iterator[tuple[str, str]]:
    """Each different word of a list with its clue."""
    from pencil.words import FOLDER
    from pencil.words.reading import WordList

    seen: list[int] = []
    for _, data, _, clue, _ in WordList(f"{FOLDER}/{file}").entries():
        if data and (mark := crc32(data) >> 2) not in seen:
            seen.append(mark)
            yield data.decode(), clue.decode()


def _size(file: str) -> int:
    from pencil.text import files
    from pencil.words import FOLDER

    return files.size(f"{FOLDER}/{file}")


class PracticeRun:
    """One learner's way through one list. Words go by their places in the file."""

    def __init__(self, player: str, chosen: dict[str, str], seed: int) -> None:
        self.player, self.chosen, self.seed = player, chosen, seed
        self.size = self.count = 0  # the file's bytes and words
        self.done = self.right = 0  # words tried for the first time, and found then without help
        self.missed: list[int] = []  # the words that will be asked again

    @staticmethod
    def read(text: str) -> PracticeRun:
        facts = json.loads(text)
        run = PracticeRun(*facts[:3])
        run.size, run.count, run.done, run.right, run.missed = facts[3:]
        return run

    def write(self) -> str:
        counts = [self.size, self.count, self.done, self.right, self.missed]
        return json.dumps([self.player, self.chosen, self.seed] + counts)

    @staticmethod
    def load(store: Store) -> PracticeRun | None:
        text = store.get(NAME)
        return PracticeRun.read(text) if text else None

    def save(self, store: Store) -> None:
        store.set(NAME, self.write())

    def measure(self) -> None:
        file = self.chosen["list"]
        self.size, self.count = _size(file), 0
        for _ in zip(range(MOST_WORDS + 1), _words(file)):
            self.count += 1
        if not self.count:
            raise Refused("that list has no word that the badge can use")
        if self.count > MOST_WORDS:
            raise Refused(f"a list to practise has at most {MOST_WORDS} words; split this one")

    @property
    def over(self) -> bool:
        return self.done == self.count and not self.missed

    def _place(self) -> int:
        if self.done == self.count:
            return self.missed[0]
        order = bytearray(range(self.count))
        Rng(self.seed).shuffle(order)
        return order[self.done]

    def deal(self) -> Table:
        """The match for the next word."""
        from pencil.words.drawing import secret

        file = self.chosen["list"]
        if _size(file) != self.size:
            raise Refused("the list has been changed, so start it again")
        place = self._place()
        word, clue = next(entry for at, entry in enumerate(_words(file)) if at == place)
        rules, options = catalog.rules(PRACTICE_GAME), dict(self.chosen, list=NAME)
        if not rules(2, options).spell(word, ""):  # type: ignore[attr-defined]
            options["ends"] = "hidden"  # showing its ends would give this word away
        table = Table(PRACTICE_GAME, KINDS, ["The list", self.player], options, self.seed)
        table.club = self.club_match()
        table.act(1, secret(table.match.game.spell, word, clue))  # type: ignore[attr-defined]
        return table

    def club_match(self) -> ClubMatch:
        """The `Table.club` that identifies the match for the next word."""
        return {"kind": NAME, "seed": self.seed, "number": self._place()}

    def mark(self, match: ClubMatch, found: bool) -> None:
        """Take in a match's result, unless it is left over from another run."""
        if self.over or match != self.club_match():
            return
        place = self._place()
        if self.done < self.count:
            self.done, self.right = self.done + 1, self.right + found
        else:
            self.missed.pop(0)
        if not found:
            self.missed.append(place)


def conclude(store: Store, table: Table, ending: Ending) -> None:
    run, menu = PracticeRun.load(store), routes.place(routes.PRACTICE)
    if not run:
        ending.onward = "Practise", menu
        return
    found = _LEARNER in table.match.game.winners and not table.assisted
    run.mark(table.club, found)
    run.save(store)
    if run.over:
        ending.remark, ending.onward = "That was the last word.", ("See your score", menu)
    else:
        left = run.count - run.done + len(run.missed)
        ending.remark = f"{left} more to go." if found else "This one will come again."
        ending.onward = "Next word", routes.place(routes.PRACTICE_WORD, PRACTICE_GAME)


def begin(app: App, game: str, new: str = "", by_code: bool = False) -> None:
    """Play the run's next word. A `new` run replaces the old only once its first word is dealt."""
    from pencil.match.start import sit_down

    store = app.store
    app.back = routes.place(routes.PRACTICE)
    run = PracticeRun.read(new or store.get(NAME))
    try:
        table = run.deal()
    except Refused as reason:
        app.turn_back("Cannot practise", str(reason))
        return
    if new:
        run.save(store)
        store.set(SCORED, "")  # a code may give the seed of the last run again
    if by_code:
        store.set("code", "")
    sit_down(app, table)
