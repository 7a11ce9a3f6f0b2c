"""The rules of Jotto."""

from __future__ import annotations

from pencil.core.game import Game, Option, Refused
from pencil.core.grid import Grid
from pencil.words import ALPHABET, MARKS, is_letters, letters_of
from pencil.words.option import LIST_OPTION, check_list_name, require_a_word, words_of_length

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pencil.core.rng import Rng

    Secret = tuple[str, str]  # the grid's squares row by row, and the word

TURNS = 100  # for each player
_MOST_PAGES, _PAGE = 12, 200  # of the list's words that are kept for a bot, and the bytes of each
GUESS = "guess "
RIGHT, WRONG = "right", "wrong"
# What a sheet shows in a square, if not a letter.
UNCALLED, EMPTY, JOTTO = "?", "-", "*"

_LETTERS = {
    "6x4": ALPHABET.replace("XY", ""),
    "5x5": ALPHABET.replace("X", ""),
    "6x5": ALPHABET + 4 * EMPTY,
}


class Rules(Game):
    SECRET = "grid"
    OPTIONS = (
        Option("grid", "6x4", ("6x4", "5x5", "6x5")),
        Option("length", "4", ("4", "5", "6")),
        # Set-up does not offer this one. `resolve` sets it to "listed" when a bot is playing.
        Option("words", "any", (), free=True),
        LIST_OPTION,
    )

    def __init__(self, players: int, options: dict[str, str]) -> None:
        super().__init__(players, options)
        check_list_name(self.options["list"])
        if self.options["words"] not in ("any", "listed"):
            raise Refused("words must be any or listed")
        size = self.options["grid"]
        self.grid = Grid(int(size[0]), int(size[2]))
        self.letters = _LETTERS[size]  # what the squares of a grid hold between them
        self.length = int(self.options["length"])
        # By seat - 1: what is known of that seat's grid, and the wrong guesses at its word.
        self.sheets = [UNCALLED * self.grid.size] * 2
        # Each is one string, because a list of 100 words would take 3 KB.
        self.guessed = ["", ""]
        self.turns = 0  # taken by both together
        self.finder = 0  # the seat that guessed right
        self._extra_words: list[bytes] | None = None

    @staticmethod
    def resolve(options: dict[str, str], bots: bool, rng: Rng) -> dict[str, str]:
        if bots:
            options["words"] = "listed"
        require_a_word(options, Rules(2, options).spell)
        return options

    def possible(self, seat: int) -> str:
        """The letters that may yet be in `seat`'s word."""
        letters = self.letters.rstrip(EMPTY).encode()  # a string is slow to take letter by letter
        sheet = set(self.sheets[seat - 1].encode())
        return bytes([c for c in letters if c not in sheet]).decode()

    def fault(self, word: str) -> str:
        """Why `word` cannot be the secret, or ""."""
        if len(word) != self.length or not is_letters(word):
            return f"the word must be {self.length} letters from A to Z"
        for letter in word:
            if letter not in self.letters:
                return f"this grid has no {letter}"
        return ""

    def spell(self, word: str, clue: str = "") -> str:
        """A list's word as the grid has it, or "" if it does not suit this match."""
        if not is_letters(word):
            word = "" if set(word).intersection(MARKS) else letters_of(word)
        return word if len(word) == self.length and not word.strip(self.letters) else ""

    def extra_words(self) -> list[bytes]:
        """The words of the match's list that a bot may meet, with a space after each, in pages."""
        if self._extra_words is None:
            pages = [b""]
            if self.options["words"] == "listed":
                for word in words_of_length(self.options, self.length):
                    pages[-1] += word + b" "
                    if len(pages[-1]) > _PAGE:
                        if len(pages) == _MOST_PAGES:
                            break
                        pages.append(b"")
            self._extra_words = pages
        return self._extra_words

    def entry_fault(self, word: str) -> str:
        """Like `fault`, but for a word being typed now, which the dictionary may have to know.

        The dictionary has a say only here, so that no record or save depends on its edition.
        """
        from pencil.words.dictionary import knows

        if (fault := self.fault(word)) or self.options["words"] != "listed" or knows(word):
            return fault
        wanted, pages = word.encode(), self.extra_words()
        listed = any(wanted in page for page in pages)
        if not listed and len(pages) == _MOST_PAGES:
            listed = any(each == wanted for each in words_of_length(self.options, self.length))
        return "" if listed else "the badge does not know that word"

    def read_secret(self, seat: int, text: str) -> Secret:
        grid, parts = self.grid, text.upper().replace("/", " ").split()
        rows, word = parts[: grid.rows], "".join(parts[grid.rows :][:1])
        if len(parts) != grid.rows + 1 or any(len(row) != grid.columns for row in rows):
            raise Refused(
                f"give {grid.rows} rows of {grid.columns} with / between them, and then the word"
            )
        squares = "".join(rows)
        for letter in squares:
            if letter not in self.letters:
                raise Refused(f"this grid has no {letter}")
            if squares.count(letter) > self.letters.count(letter):
                raise Refused(f"the grid has one {letter} too many")
        if fault := self.fault(word):
            raise Refused(fault)
        return squares, word

    def write_secret(self, secret: Secret) -> str:
        (squares, word), step = secret, self.grid.columns
        return "/".join([squares[i : i + step] for i in range(0, len(squares), step)]) + " " + word

    def check(self, text: str) -> str:
        if (text + " ").lower().startswith(GUESS):
            word = text[len(GUESS) :].upper()
            if len(word) != self.length or not is_letters(word):
                raise Refused(f"a guess is {self.length} letters from A to Z")
            if word in self.guessed[2 - self.turn]:
                raise Refused(f"{word} was already guessed")
            return GUESS + word
        square = self.grid.square(text)
        if self.sheets[2 - self.turn][square] != UNCALLED:
            raise Refused(f"{self.grid.name(square)} was already called")
        return self.grid.name(square)

    def answerers(self, move: str) -> tuple[int, ...]:
        return (3 - self.turn,)

    def reply(self, seat: int, secret: Secret, move: str) -> str:
        squares, word = secret
        if move.startswith(GUESS):
            return RIGHT if move == GUESS + word else WRONG
        letter = squares[self.grid.square(move)]
        return "blank" if letter == EMPTY else "jotto" if letter in word else letter

    def check_reply(self, seat: int, move: str, reply: str) -> None:
        sheet = self.sheets[seat - 1]
        if move.startswith(GUESS):
            fits = reply in (RIGHT, WRONG)
        elif reply == "blank":
            fits = sheet.count(EMPTY) < self.letters.count(EMPTY)
        elif reply == "jotto":
            fits = sheet.count(JOTTO) < min(self.length, len(self.possible(seat)))
        else:
            left = self.possible(seat)
            fits = len(reply) == 1 and reply in left and len(left) > max(sheet.count(JOTTO), 1)
        if not fits:
            raise Refused(f"{move} cannot be {reply[:20]}")

    def apply(self, move: str, replies: list[str]) -> str:
        answer, other = replies[0], 2 - self.turn
        if answer == WRONG:
            self.guessed[other] += move[len(GUESS) :] + " "
        elif answer != RIGHT:
            sheet, square = self.sheets[other], self.grid.square(move)
            mark = EMPTY if answer == "blank" else JOTTO if answer == "jotto" else answer
            self.sheets[other] = sheet[:square] + mark + sheet[square + 1 :]
        self.turns += 1
        if answer == RIGHT:
            self.finder = self.turn
            self.finish(self.turn)
        elif self.turns == 2 * TURNS:
            self.finish(1, 2)
        else:
            self.turn = other + 1
        return answer

    def feat(self, seat: int) -> tuple[str, int] | None:
        return ("fewest turns", (self.turns + 1) // 2) if seat == self.finder else None
