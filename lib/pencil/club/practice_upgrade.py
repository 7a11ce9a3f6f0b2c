"""Takes over the one run that earlier releases kept, as a setting.

It needs the list, so it cannot be done with the other migrations when the save is opened.
"""

from __future__ import annotations

import json

from pencil.club.practice import ONE_ROUND, ROUND, Round, run_of
from pencil.club.practice_dealing import deal, open_list, order
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.store import spelling
from pencil.store.players import PRACTICE_RUN
from pencil.text import files
from pencil.words import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.store import Store
    from pencil.words.reading import WordList

_SCORED = "praised"  # a setting: the seed of the run whose score has been entered


def upgrade(store: Store) -> str:
    """Returns the list's file, or "" if that cannot be read as it is, and then the run stays."""
    pupil, chosen, seed, size, count, done, right, missed = json.loads(store.get(PRACTICE_RUN))
    file: str = chosen["list"]
    try:
        if store.get(_SCORED) != str(seed) and files.size(f"{FOLDER}/{file}") == size:
            dealt = deal(store, pupil, file)
            run = Round(dealt, run_of(store, pupil, dealt["list_id"])).run
            if not (run.done or run.passes):
                _take_over(run, open_list(store, file), seed, count, done, right, missed)
                spelling.save(store, run)
    except Refused:
        return ""
    store.set_together([(PRACTICE_RUN, ""), (_SCORED, "")])
    return file


def _take_over(
    run: spelling.Run,
    listed: WordList,
    seed: int,
    count: int,
    done: int,
    right: int,
    missed: list[int],
) -> None:
    """Its words went by their places in the list, and were asked in an order that `seed` gave."""
    words: list[bytes] = []
    for _, word, spelled, _, _ in listed.entries():
        # Those releases left out words of under three letters.
        if len(word) > 2 and spelled not in words and len(words) < count:
            words.append(spelled)
    places = bytearray(range(count))
    Rng(seed).shuffle(places)
    tried = [words[place] for place in places[:done] if place < len(words)]
    wrong = [words[place] for place in missed if place < len(words)]
    size = ROUND if run.count > ONE_ROUND else ONE_ROUND
    for at, (_, _, spelled, _) in enumerate(order(listed, run, min(run.count, 2 * count))):
        run.tried |= (spelled in tried) << at
        run.right_in_round += at < size and spelled in tried and spelled not in wrong
    run.done, run.right = len(tried), right
    run.misses = [spelling.Miss(f"{word.decode()}\t\t1\t{spelling.OWED}1") for word in wrong]
    if run.done >= run.count:
        run.passes, run.last, run.best = 1, right, right
        run.done = run.right = run.right_in_round = run.tried = 0
