"""The rules of Hangman."""

from __future__ import annotations

from pencil.core.game import Game, Option, Refused, number
from pencil.words import BLANK, LONGEST, SHORTEST, is_letters, option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng

SETTER, GUESSER = 1, 2
LINES = 13  # of the whole gallows
WRONG = "wrong"


def _filled(pattern: str, word: str, letters: str) -> str:
    return "".join([new if new in letters else old for old, new in zip(pattern, word)])


class Rules(Game):
    SECRET = "word"
    ROLES = ("Word by", "Guesser")
    FIRST_PERSON = GUESSER
    OPTIONS = (
        Option("ends", "shown", ("shown", "hidden")),
        Option("errors", "13", ("6", "7", "8", "9", "10", "11", "12", "13"), free=True),
        option.OPTION,
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.errors = number(self.options["errors"], 6, LINES, "errors")
        self.options["errors"] = str(self.errors)
        option.check(self.options["list"])
        self.ends_shown = self.options["ends"] == "shown"
        self.keepers = (SETTER,)
        self.turn = GUESSER
        self.pattern = ""  # the word as far as it is known
        self.shown = ""  # the letters in it
        self.wrong = ""  # the letters that were tried in vain, in order

    @staticmethod
    def resolve(options: dict[str, str], bots: bool, rng: Rng) -> dict[str, str]:
        option.require_a_word(options, Rules(2, options).fault)
        return options

    @property
    def tried(self) -> str:
        return self.shown + self.wrong

    def _first_pattern(self, word: str) -> str:
        return _filled(BLANK * len(word), word, word[0] + word[-1] if self.ends_shown else "")

    def fault(self, word: str) -> str:
        """Why `word` cannot be the secret, or ""."""
        if word and not is_letters(word):
            return "a word has only the letters A to Z"
        if not SHORTEST <= len(word) <= LONGEST:
            return f"a word has {SHORTEST} to {LONGEST} letters"
        return "" if BLANK in self._first_pattern(word) else "its two ends give that word away"

    def read_secret(self, seat: int, text: str) -> str:
        if fault := self.fault(text.upper()):
            raise Refused(fault)
        return text.upper()

    def write_secret(self, secret: str) -> str:
        return secret

    def opening(self, seat: int, secret: str) -> str:
        return self._first_pattern(secret)

    def open(self, seat: int, said: str) -> str:
        ends = said[:1] + said[-1:] if self.ends_shown else ""
        if not (
            SHORTEST <= len(said) <= LONGEST
            and BLANK in said
            and said == self._first_pattern(said)
            and (not ends or is_letters(ends))
        ):
            raise Refused(f"{said[:20] or 'that'} is not how a word is first shown")
        self.pattern = said
        self.shown = ends[:1] if said[0] == said[-1] else ends
        return said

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
        return _filled(self.pattern, secret, move) if move in secret else WRONG

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        fits = move in reply and reply.replace(move, BLANK) == self.pattern
        # The blanks must be some letter, so the last one of the alphabet to be tried fills them.
        last = len(self.tried) == 25
        if not (fits or reply == WRONG) or (last and (reply == WRONG or BLANK in reply)):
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
