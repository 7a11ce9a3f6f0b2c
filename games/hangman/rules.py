"""The rules of Hangman."""

from __future__ import annotations

from pencil.core.game import Game, Option, Refused, number
from pencil.words import (
    BLANK,
    EVERYDAY,
    LONGEST,
    SHORTEST,
    capitals,
    fault,
    is_letters,
    letters_of,
    unaccented,
)
from pencil.words.option import LIST_OPTION, check_list_name, require_a_word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng

SETTER, GUESSER = 1, 2
LINES = 13  # of the whole gallows
WRONG = "wrong"
CLUE = " = "  # may follow the word in a secret, and the pattern in an opening
_LONGEST_CLUE = 100


def _filled(pattern: str, word: str, letters: str) -> str:
    """`pattern`, with these `letters` of `word` filled in. A plain letter reveals accented ones."""
    return "".join(
        [new if c in letters else old for old, new, c in zip(pattern, word, unaccented(word))]
    )


def word_of(secret: str) -> str:
    return secret.split(CLUE)[0]


class Rules(Game):
    SECRET = "word"
    ROLES = ("Word by", "Guesser")
    FIRST_PERSON = GUESSER
    OPTIONS = (
        Option("ends", "shown", ("shown", "hidden")),
        Option("errors", "13", ("6", "7", "8", "9", "10", "11", "12", "13"), free=True),
        LIST_OPTION,
        Option("picture", "gallows", ("gallows", "rocket")),
    )
    accents = True

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.errors = number(self.options["errors"], 6, LINES, "errors")
        self.options["errors"] = str(self.errors)
        check_list_name(self.options["list"])
        self.ends_shown = self.options["ends"] == "shown"
        # Every word of the owner's list can be played, however short or given away by its ends.
        self._any_word = self.options["list"] != EVERYDAY
        self.keepers = (SETTER,)
        self.turn = GUESSER
        self.pattern = ""  # the word as far as it is known
        self.clue = ""
        self.shown = ""  # the letters that are known to be in the word
        self.wrong = ""  # the letters that were tried in vain, in order

    @staticmethod
    def resolve(options: dict[str, str], bots: bool, rng: Rng) -> dict[str, str]:
        require_a_word(options, Rules(2, options).spell)
        return options

    @property
    def tried(self) -> str:
        return self.shown + self.wrong

    @property
    def parts(self) -> list[str]:
        """The pattern's separate words, in A-Z and blanks."""
        return unaccented(self.pattern).replace("'", "").replace("-", " ").split()

    def _ends(self, word: str) -> str:
        """The letters that are shown from the start."""
        letters = unaccented(word).replace(" ", "").replace("-", "").replace("'", "")
        ends = letters[:1] + letters[-1:]
        return ends if self.ends_shown and (letters.strip(ends) or not self._any_word) else ""

    def _first_pattern(self, word: str) -> str:
        return _filled(BLANK * len(word), word, self._ends(word) + " -'")

    def fault(self, word: str) -> str:
        """Why `word` cannot be the secret, or ""."""
        if not (self._any_word or SHORTEST <= len(letters_of(word)) <= LONGEST):
            return f"a word has {SHORTEST} to {LONGEST} letters"
        if reason := fault(word):
            return "that word " + reason
        return "" if BLANK in self._first_pattern(word) else "its two ends give that word away"

    def spell(self, word: str, clue: str) -> str:
        """A list's word and its clue as a secret, or "" if it does not suit this match."""
        return "" if self.fault(word) else word + (clue and CLUE) + clue[:_LONGEST_CLUE].strip()

    def read_secret(self, seat: int, text: str) -> str:
        word, sign, clue = text.partition(CLUE)
        word = capitals(word)
        if reason := self.fault(word):
            raise Refused(reason)
        if len(clue) > _LONGEST_CLUE:
            raise Refused(f"a clue has at most {_LONGEST_CLUE} characters")
        return word + sign + clue

    def write_secret(self, secret: str) -> str:
        return secret

    def opening(self, seat: int, secret: str) -> str:
        word = word_of(secret)
        return self._first_pattern(word) + secret[len(word) :]

    def open(self, seat: int, said: str) -> str:
        pattern, _, clue = said.partition(CLUE)
        ends, word = self._ends(pattern), pattern.replace(BLANK, "A")
        if (
            fault(word)
            or BLANK not in pattern
            or BLANK in ends
            or pattern != self._first_pattern(pattern)
            or len(clue) > _LONGEST_CLUE
        ):
            raise Refused(f"{said[:20] or 'that'} is not how a word is first shown")
        self.pattern, self.clue = pattern, clue
        self.shown = ends[:1] if ends[:1] == ends[1:] else ends
        return pattern

    def check(self, text: str) -> str:
        letter = text.upper()
        if len(letter) != 1 or not is_letters(letter):
            raise Refused("try one letter from A to Z")
        if letter in self.shown:
            raise Refused(f"{letter} is already shown")
        if letter in self.wrong:
            raise Refused(f"{letter} was already tried")
        return letter

    def answerers(self, move: str) -> tuple[int, ...]:
        return (SETTER,)

    def reply(self, seat: int, secret: str, move: str) -> str:
        word = word_of(secret)
        return _filled(self.pattern, word, move) if move in unaccented(word) else WRONG

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        fits = move in unaccented(reply) and unaccented(reply).replace(move, BLANK) == unaccented(
            self.pattern
        )
        fits = fits and reply == _filled(self.pattern, reply, move)
        # Every blank is some letter, so the last untried letter of the alphabet must fill them all.
        last = len(self.tried) == 25
        possible = (fits and BLANK not in reply) if last else (fits or reply == WRONG)
        if not possible:
            raise Refused(f"{move} cannot make {self.pattern} into {reply[:20]}")

    def apply(self, move: str, replies: list[str]) -> str:
        answer = replies[0]
        if answer == WRONG:
            self.wrong += move
            if len(self.wrong) == self.errors:
                self.finish(SETTER)
        else:
            self.pattern = answer
            self.shown += move
            if BLANK not in answer:
                self.finish(GUESSER)
        return answer

    def feat(self, seat: int) -> tuple[str, int] | None:
        found = seat == GUESSER and self.pattern and BLANK not in self.pattern
        return ("fewest wrong letters", len(self.wrong)) if found else None
