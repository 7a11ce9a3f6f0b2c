"""What each pupil has done with each word list: how far they are, and the words they missed.

docs/formats/saves.md has the format, and docs/teaching/words.md says what happens at the limits.
"""

from __future__ import annotations

from pencil.core.game import Refused
from pencil.core.match import Pages, split_lines
from pencil.store import matches
from pencil.store.slots import ROOM, length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pencil.store import Store
    from pencil.store.slots import Part

SHELF = "spelling"
MOST_MISSES = 50  # for one pupil and one list
OWED = 3  # right answers, after which a missed word counts as learnt
_WAIT = 3  # a missed word is the third to be asked after itself
_TRIES = 3  # wrong answers, after which a word is left for the next round


class Miss:
    """A word that a pupil got wrong."""

    def __init__(self, line: str) -> None:
        self.word, wrote, times, state = line.split("\t")
        self.wrote = wrote.split("/") if wrote else []  # the first wrong spelling, and the latest
        self.times = int(times)
        # `wait` is 1 if the word is to be asked next, and 0 if not again in this round.
        self.owed, self.wait = divmod(int(state), 10)

    def line(self) -> str:
        return f"{self.word}\t{'/'.join(self.wrote)}\t{self.times}\t{self.owed}{self.wait}"


class Run:
    """One pupil's way through one list. A pass asks each word once, a round at a time."""

    def __init__(self, list_id: str, pupil: str, data: Part = b"") -> None:
        self.list_id, self.pupil = list_id, pupil
        lines = split_lines(data)
        self.file, _, numbers = (next(lines) if len(data) else "\t" + "0 " * 10).partition("\t")
        (
            self.count,  # the list's words
            self.passes,  # that are finished
            self.last,  # words right at the first try, in the last finished pass
            self.best,
            self.done,  # words tried in the pass in hand
            self.right,
            self.right_in_round,
            self.after,  # the round's words are the next after this place in the pass's order
            self.tried,  # a bit for each word from there on
            self.forgotten,  # misses for which there was no room
        ) = map(int, numbers.split())
        self.misses = [Miss(line) for line in lines]

    def pack(self) -> Pages:
        numbers = [self.count, self.passes, self.last, self.best, self.done, self.right]
        numbers += [self.right_in_round, self.after, self.tried, self.forgotten]
        data = Pages()
        data.extend(f"{self.file}\t{' '.join(map(str, numbers))}\n".encode())
        for miss in self.misses:
            data.extend(miss.line().encode() + b"\n")
        return data

    def note(self, word: str, wrong: str = "") -> None:
        """Take in one answer. `wrong` is what was written, unless that was right."""
        found = None
        for miss in self.misses:
            miss.wait -= miss.wait > 1
            found = miss if miss.word == word else found
        if wrong:
            if not found:
                if len(self.misses) >= MOST_MISSES:
                    self.forget_one()
                found = Miss(word + "\t\t0\t0")
                self.misses.append(found)
            found.wrote = found.wrote[:1] + [wrong] * (wrong not in found.wrote[:1])
            found.times += 1
            found.owed, found.wait = OWED, _WAIT if found.times % _TRIES else 0
        elif found:
            found.owed, found.wait = max(found.owed - 1, 0), 0

    def forget_one(self) -> None:
        """Drop the earliest of the misses that are nearest to being learnt."""
        self.misses.remove(min(self.misses, key=lambda miss: miss.owed))
        self.forgotten += 1


def _shelved(store: Store) -> Iterator[tuple[str, str, Part]]:
    for label, data in matches.shelf(store, SHELF):
        list_id, pupil = label[len(SHELF) + 1 :].split(" ", 1)
        yield list_id, pupil, data


def runs(store: Store, pupil: str = "", list_id: str = "") -> Iterator[Run]:
    """All, or those of one pupil or one list; the least recently practised first."""
    for its_id, its_pupil, data in _shelved(store):
        if pupil in ("", its_pupil) and list_id in ("", its_id):
            yield Run(its_id, its_pupil, data)


def merged(earlier: Part, later: Part) -> Part:
    """One run in place of two names' runs of the same list. The further one goes on."""
    old, run = Run("", "", earlier), Run("", "", later)
    if old.passes > run.passes:
        old, run = run, old
    words = {miss.word: miss for miss in run.misses}
    for miss in old.misses:
        if miss.word in words:
            words[miss.word].times += miss.times
        else:
            run.misses.append(miss)
    run.best, run.forgotten = max(run.best, old.best), run.forgotten + old.forgotten
    return run.pack()


def save(store: Store, run: Run) -> None:
    """Queue the run. If the shelf is full, make room by as little as will do."""
    key = matches.shelf_key(SHELF)
    if any(document[0] == key for document in store.queue):
        store.flush()  # so that the others are copied from a slot that stays
    own = (run.list_id, run.pupil)
    shelved = [each for each in _shelved(store) if each[:2] != own]
    shelved.append((run.list_id, run.pupil, run.pack()))
    while True:
        parts: list[Part] = []
        for list_id, pupil, data in shelved:
            parts += [f"{SHELF}/{list_id} {pupil}".encode(), data]
        if length([len(part) for part in parts]) <= ROOM:
            store.put(key, parts)
            return
        _make_room(shelved, run)


def _make_room(shelved: list[tuple[str, str, Part]], in_hand: Run) -> None:
    """Drop the oldest run of a pupil who has a later one, or else a miss of the longest run."""
    pupils = [pupil for _, pupil, _ in shelved]
    for at, pupil in enumerate(pupils):
        if pupils.count(pupil) > 1:
            del shelved[at]
            return
    sizes = [len(data) for _, _, data in shelved]
    at = sizes.index(max(sizes))
    run = in_hand if at == len(shelved) - 1 else Run(*shelved[at])
    if not run.misses:
        raise Refused("there is no room for another pupil; forget a player under Scores")
    run.forget_one()
    shelved[at] = run.list_id, run.pupil, run.pack()
