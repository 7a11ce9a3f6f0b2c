"""Practise a list: every word once, in a shuffled order, and then the missed ones again."""

from __future__ import annotations

import json
from binascii import crc32

from games import PRACTICE_GAME
from pencil.core import catalog
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import LEVELS, PERSON, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from pencil.runtime.app import App
    from pencil.store import Store

    Shared = tuple[dict[str, str], int]

NAME = "practice"  # of the setting that holds the run, and of its matches' occasion
SCORED = "praised"  # a setting: the seed of the run whose score has been entered
MOST_WORDS = 100
KINDS = [LEVELS[1], PERSON]
_LEARNER = 2  # the seat


def _words(file: str) -> Iterator[tuple[str, str]]:
    """Each different word of a list with its clue."""
    from pencil.words.lists import FOLDER
    from pencil.words.reading import WordList

    seen: list[int] = []
    for _, word, clue, _ in WordList(f"{FOLDER}/{file}").entries():
        if word and (mark := crc32(word.encode()) >> 2) not in seen:
            seen.append(mark)
            yield word, clue


def _size(file: str) -> int:
    from pencil.text import files
    from pencil.words.lists import FOLDER

    return files.size(f"{FOLDER}/{file}")


class Run:
    """One learner's way through one list. Words go by their places in the file."""

    def __init__(self, player: str, chosen: dict[str, str], seed: int) -> None:
        self.player, self.chosen, self.seed = player, chosen, seed
        self.size = self.count = 0  # the file's bytes and words
        self.done = self.right = 0  # words tried for the first time, and found then without help
        self.missed: list[int] = []  # to come again

    @staticmethod
    def kept(store: Store) -> Run | None:
        if not (text := store.get(NAME)):
            return None
        facts = json.loads(text)
        run = Run(*facts[:3])
        run.size, run.count, run.done, run.right, run.missed = facts[3:]
        return run

    def keep(self, store: Store) -> None:
        counts = [self.size, self.count, self.done, self.right, self.missed]
        store.set(NAME, json.dumps([self.player, self.chosen, self.seed] + counts))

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
            options["ends"] = "hidden"  # they would give it away
        table = Table(PRACTICE_GAME, KINDS, ["The list", self.player], options, self.seed)
        table.occasion = f"{NAME} {self.seed} {place}"
        table.act(1, secret(table.match.game.spell, word, clue))  # type: ignore[attr-defined]
        return table

    def mark(self, occasion: str, found: bool) -> None:
        """Take in a match's result, unless it is left over from another run."""
        if self.over or occasion != f"{NAME} {self.seed} {self._place()}":
            return
        place = self._place()
        if self.done < self.count:
            self.done, self.right = self.done + 1, self.right + found
        else:
            self.missed.pop(0)
        if not found:
            self.missed.append(place)


def conclude(store: Store, table: Table) -> tuple[str, str, str]:
    run = Run.kept(store)
    if not run:
        return "", "Practise", ""
    found = _LEARNER in table.match.game.winners and not table.helped
    run.mark(table.occasion, found)
    run.keep(store)
    if run.over:
        return "That was the last word.", "See your score", ""
    left = run.count - run.done + len(run.missed)
    return f"{left} more to go." if found else "This one will come again.", "Next word", ""


def play(app: App, run: Run) -> None:
    """On to the run's next word, or back to the one in hand."""
    from pencil.store.matches import occasion

    if occasion(app.store, PRACTICE_GAME).startswith(f"{NAME} {run.seed} "):
        app.resume(PRACTICE_GAME)
    else:
        _next_word(app, "Go on", run.deal)


def start(app: App, run: Run, by_code: bool) -> None:
    """`run` takes the place of the one before only once its first word is dealt."""

    def deal() -> Table:
        table = run.deal()
        run.keep(app.store)
        app.store.set(SCORED, "")  # a code may give the seed of the last run again
        if by_code:
            app.store.set("code", "")
        return table

    _next_word(app, "Start", deal)


def _next_word(app: App, yes: str, deal: Callable[[], Table]) -> None:
    """Ask first, if that will cost an unfinished match that is not a practice."""
    from pencil.store.matches import occasion

    def go() -> None:
        app.begin(PRACTICE_GAME, deal, lambda why: app.visit(__name__, "", why))

    if occasion(app.store, PRACTICE_GAME).startswith(NAME):
        go()
    else:
        app.replacing(PRACTICE_GAME, yes, go)


def begin(app: App, occasion: str = "", why: str = "", shared: Shared | None = None) -> None:
    """`shared` is the options and the seed that a friend's code stands for."""
    if PRACTICE_GAME in catalog.left_out:
        app.home("", "No word games", "this board's drive is too small for them")
        return
    run = Run.kept(app.store)
    if occasion and run and not run.over and PRACTICE_GAME not in app.store.unfinished():
        play(app, run)
        return
    from pencil.club.practice_menu import open_desk

    open_desk(app, run, why, Run("", *shared) if shared else None)
