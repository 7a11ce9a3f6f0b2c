"""Reads a list for a round of practice. It is an activity of its own, so the reader is unloaded."""

from __future__ import annotations

from pencil.club.practice import FROM_CLUE, ONE_ROUND, ROUND, Round, run_of
from pencil.core.game import Refused
from pencil.core.rng import Rng
from pencil.core.table import run as finish
from pencil.runtime import routes
from pencil.store import spelling
from pencil.words import FOLDER, lists
from pencil.words.drawing import shuffled
from pencil.words.reading import DOUBT, Tally, WordList

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.club.practice import Deal
    from pencil.runtime.app import App
    from pencil.store import Store
    from pencil.words.drawing import Placed


def open_list(store: Store, file: str) -> WordList:
    return WordList(f"{FOLDER}/{file}", lists.answer_for(store, file) or "")


def order(words: WordList, run: spelling.Run, count: int) -> list[Placed]:
    """The next `count` words of the pass in hand. The list and the pass decide their order."""
    return finish(
        shuffled(words.entries(), Rng(int(run.list_id, 16), run.passes), count, run.after - 1)
    )


def deal(store: Store, pupil: str, file: str, way: int = 0) -> Deal:
    """The round that `pupil` has in hand, of the list in `file`. An unusable list is refused."""
    words, tally = open_list(store, file), Tally()
    accents: set[str] = set()
    for _, word, _, _, _ in words.entries():
        tally.add(word)
        if not word.isalpha() and max(word + b" ") > 127:
            accents.update(word.decode())
    if not tally.count:
        raise Refused("that list has no word that the badge can use")
    run = run_of(store, pupil, f"{tally.mark & 0x3FFFFFFF:08x}")
    size = ROUND if tally.count > ONE_ROUND else ONE_ROUND
    while True:
        found = order(words, run, size + 1)
        dealt: Deal = {
            "pupil": pupil,
            "list_id": run.list_id,
            "file": file,
            "count": tally.count,
            "way": way,
            "accents": "".join(sorted([letter for letter in accents if letter > "~"])),
            "words": [spelled.decode() for _, _, spelled, _ in found[:size]],
            "clues": {spelled.decode(): clue.decode() for _, _, spelled, clue in found if clue},
            "begins": [run.passes, run.after],
            "ends": found[size - 1][0] + 1 if len(found) > size else 0,
        }
        round_ = Round(dealt, run)
        if round_.next_word():
            break
        round_.close()  # an earlier release's run may have tried all of these
        spelling.save(store, run)
    wanted = [
        miss.word.encode() for miss in run.misses if miss.wait and miss.word not in round_.words
    ]
    for _, _, spelled, clue, _ in words.entries() if wanted and way == FROM_CLUE else ():
        if clue and spelled in wanted:
            dealt["clues"].setdefault(spelled.decode(), clue.decode())
    return dealt


def begin(app: App, pupil: str, file: str, way: int) -> None:
    app.back = routes.place(routes.PRACTICE)
    try:
        app.open(routes.PRACTICE_ROUND, deal(app.store, pupil, file, way))
    except Refused as reason:
        if str(reason) == DOUBT:
            from pencil.menu.word_lists import check

            check(app, file, lambda: app.go(app.place), notes=False)
        else:
            app.turn_back("Cannot practise", str(reason))
