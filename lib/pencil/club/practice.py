"""A round of spelling practice: which word comes next, and what each answer does to the run."""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import run as finish
from pencil.store import spelling
from pencil.text import latin
from pencil.words import FOLDER, lists
from pencil.words.drawing import shuffled
from pencil.words.reading import Tally, WordList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store
    from pencil.words.drawing import Placed

ROUND = 10  # new words in a round
ONE_ROUND = 20  # a list of up to so many words is one round
_MOST_REVISED = 5  # missed words of earlier rounds, at the start of a round of a longer list


def order(words: WordList, run: spelling.Run, count: int) -> list[Placed]:
    """The next `count` words of the pass in hand. The list and the pass decide their order."""
    return finish(shuffled(words, Rng(int(run.list_id, 16), run.passes), count, run.after - 1))


class Round:
    """The round that `pupil` has in hand, of the list in `file`. An unusable list is refused."""

    def __init__(self, store: Store, pupil: str, file: str, clues: bool = False) -> None:
        """With `clues`, those of the earlier rounds' missed words are looked up too."""
        self.words = words = WordList(f"{FOLDER}/{file}", lists.answer_for(store, file) or "")
        tally, self.accents = Tally(), ""  # the list's letters beyond A-Z, in small letters
        for _, word, _, _, _ in words.entries():
            tally.add(word)
            if not word.isalpha():
                for letter in latin.beyond_ascii(word.decode()):
                    self.accents += letter * (letter not in self.accents)
        if not tally.count:
            raise Refused("that list has no word that the badge can use")
        self.accents = "".join(sorted(set(latin.lower(self.accents))))
        list_id = f"{tally.mark:08x}"
        self.run = run = (
            list(spelling.runs(store, pupil, list_id)) + [spelling.Run(list_id, pupil)]
        )[0]
        run.file, run.count = file, tally.count
        self._deal()
        while not self.next_word():  # an earlier release's run may have tried all of these
            self.close()
            self._deal()
        self._clues = {spelled: clue for _, _, spelled, clue in self._new}
        wanted = [miss.word.encode() for miss in run.misses if miss.wait]
        if clues and any(word not in self._clues for word in wanted):
            for _, _, spelled, clue, _ in words.entries():
                if spelled in wanted and not self._clues.get(spelled):
                    self._clues[spelled] = clue

    def _deal(self) -> None:
        size = ROUND if self.run.count > ONE_ROUND else ONE_ROUND
        found = order(self.words, self.run, size + 1)
        self._new, self._ends_pass = found[:size], len(found) <= size
        self.new_words = [spelled.decode() for _, _, spelled, _ in self._new]

    def clue(self, word: str) -> str:
        return self._clues.get(word.encode(), b"").decode()

    def untried(self) -> list[str]:
        return [word for at, word in enumerate(self.new_words) if not self.run.tried >> at & 1]

    def next_word(self) -> str:
        """A missed word that is due, or a new one, or one that is not yet due; "" at the end."""
        waiting = [miss for miss in self.run.misses if miss.wait]
        soonest = min(waiting, key=lambda miss: miss.wait) if waiting else None
        untried = self.untried()
        if soonest and (soonest.wait == 1 or not untried):
            return soonest.word
        return untried[0] if untried else ""

    def answer(self, word: str, written: str) -> bool:
        """Returns whether `written`, which is in small letters, is right."""
        run, right = self.run, written == latin.lower(word)
        if word in self.untried():
            run.tried |= 1 << self.new_words.index(word)
            run.done, run.right = run.done + 1, run.right + right
            run.right_in_round += right
        run.note(word, "" if right else written)
        return right

    def close(self) -> None:
        """Make the run ready for its next round, which begins with the words least well known."""
        run = self.run
        run.right_in_round = 0
        if self._ends_pass:
            run.passes, run.last, run.best = run.passes + 1, run.right, max(run.best, run.right)
            run.done = run.right = run.after = run.tried = 0
        else:
            run.after, run.tried = self._new[-1][0] + 1, run.tried >> len(self._new)
        room = _MOST_REVISED if run.count > ONE_ROUND else ONE_ROUND
        for owed in range(spelling.OWED, 0, -1):
            for miss in run.misses:
                if room and miss.owed == owed:
                    room, miss.wait = room - 1, 1
