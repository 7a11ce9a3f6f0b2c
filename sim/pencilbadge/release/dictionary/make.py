"""Makes every file of word data from SCOWL."""

# To change the words, edit `everyday.txt` or `withheld.txt`, install the Debian package `scowl`,
# and run this, with `--lists` and `--notice` for another copy of SCOWL:
#
#     python -c "import pencilbadge.release.dictionary.make as make; make.main()"
#
# Changing the everyday words changes which word a match code gives. The known words are SCOWL
# 2020.12.07 up to level 35, or 50 for three or four letters. The common ones, up to level 20, are
# tried and shown first. Hangman's letter table is also trained on levels 55 to 70, and the arena
# scores it on `unlisted.txt`, a sample of levels 40 and 50 that it never saw.

import argparse
import random
import textwrap
from pathlib import Path

from pencilbadge import FIRMWARE
from pencilbadge.release.dictionary import packing, scowl, training

WORDS = FIRMWARE / "lib/pencil/words"
UNLISTED = scowl.HERE / "unlisted.txt"
CHANGES = """\
dictionary.bin and context.bin are made from SCOWL 2020.12.07, as packaged by Debian.

Changes made for Pencilbadge: only words of 3 to 16 plain small letters were taken, from the
english, american and british lists. dictionary.bin has those of levels 10 to 35, the three- and
four-letter words of levels 40 and 50, and a few everyday words of those levels. Words unfit for
children were removed, everyday and common words were marked, and all were packed as capitals.
context.bin holds no words, only letter statistics of those words and of levels 55 to 70. The
source tree also has two selections as text, everyday.txt and unlisted.txt.

SCOWL's copyright file follows, whole.

"""


def training_words(folder: Path = scowl.LISTS) -> set[str]:
    """Levels 40 and 50 are kept back, to measure the table on."""
    return scowl.dictionary(folder) | (scowl.listed(55, 70, folder) - scowl.listed(10, 50, folder))


def _unlisted(folder: Path) -> bytes:
    kept_back = scowl.fit_to_say(scowl.listed(40, 50, folder)) - training_words(folder)
    draw = random.Random(1).random
    drawn = sorted(sorted(w for w in kept_back if 5 <= len(w) <= 12), key=lambda _: draw())[:2000]
    note = (
        "; A random sample of SCOWL's levels 40 and 50, made by make.py for the arena. The badge\n"
        "; neither knows these words nor was trained on them. See ../SCOWL.txt for the licence.\n"
    )
    return (note + textwrap.fill(" ".join(drawn).lower(), 100) + "\n").encode()


def made(folder: Path = scowl.LISTS, notice: Path = scowl.NOTICE) -> dict[Path, bytes]:
    return {
        WORDS / "SCOWL.txt": CHANGES.encode() + notice.read_bytes(),
        WORDS / "dictionary.bin": packing.pack(
            scowl.dictionary(folder), scowl.everyday(), scowl.listed(10, 20, folder)
        ),
        WORDS / "context.bin": training.train(training_words(folder)),
        UNLISTED: _unlisted(folder),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, default=scowl.LISTS, help="SCOWL's folder of lists")
    parser.add_argument("--notice", type=Path, default=scowl.NOTICE, help="its copyright file")
    arguments = parser.parse_args()
    try:
        files = made(arguments.lists, arguments.notice)
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")
    for path, content in files.items():
        path.write_bytes(content)
        print(f"{path}: {len(content):,} bytes")
