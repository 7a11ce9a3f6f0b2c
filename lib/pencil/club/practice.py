"""A round of spelling practice: which word comes next, and what each answer does to the run."""

from __future__ import annotations

from pencil.store import spelling
from pencil.words import capitals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from pencil.store import Store

    class Deal(TypedDict):
        """All that a round needs of its list."""

        pupil: str
        list_id: str
        file: str
        count: int  # of the whole list's words
        way: int
        accents: str  # the whole list's letters beyond A-Z, in capitals
        words: list[str]  # the round's new ones, as they are spelled
        clues: dict[str, str]
        begins: list[int]  # the run's `passes` and `after` when it was dealt
        ends: int  # the next round's `after`, or 0 if this one ends the pass


LOOK, FROM_CLUE, WARM_UP = 0, 1, 2  # the ways to practise
ROUND = 10  # new words in a round
ONE_ROUND = 20  # a list of up to so many words is one round
_MOST_REVISED = 5  # missed words of earlier rounds, at the start of a round of a longer list


def run_of(store: Store, pupil: str, list_id: str) -> spelling.Run:
    for run in spelling.runs(store, pupil, list_id):
        return run
    return spelling.Run(list_id, pupil)


class Round:
    def __init__(self, deal: Deal, run: spelling.Run) -> None:
        self._deal, self.run = deal, run
        self.words, self.way, self.accents = deal["words"], deal["way"], deal["accents"]
        run.file, run.count = deal["file"], deal["count"]

    def clue(self, word: str) -> str:
        return self._deal["clues"].get(word, "")

    def untried(self) -> list[str]:
        return [word for at, word in enumerate(self.words) if not self.run.tried >> at & 1]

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
        run, right = self.run, capitals(written) == capitals(word)
        if word in self.untried():
            run.tried |= 1 << self.words.index(word)
            run.done, run.right = run.done + 1, run.right + right
            run.right_in_round += right
        run.note(word, "" if right else written)
        return right

    def close(self) -> None:
        """Make the run ready for its next round, which begins with the words least well known."""
        run = self.run
        run.right_in_round = 0
        if not self._deal["ends"]:
            run.passes, run.last, run.best = run.passes + 1, run.right, max(run.best, run.right)
            run.done = run.right = run.after = run.tried = 0
        else:
            run.after, run.tried = self._deal["ends"], run.tried >> len(self.words)
        room = _MOST_REVISED if run.count > ONE_ROUND else ONE_ROUND
        for owed in range(spelling.OWED, 0, -1):
            for miss in run.misses:
                if room and miss.owed == owed:
                    room, miss.wait = room - 1, 1
