"""The dictionary and the owner's word lists. The dictionary's words are capitals A-Z."""

SHORTEST, LONGEST = 3, 16  # letters in a word of the dictionary; any other may be shorter
WIDEST = 20  # characters in a phrase
MARKS = " -'"  # what a phrase may have besides letters
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
COMMONEST = (
    "EISRANTOLDCGUPMHBFYVWKZXQJ"  # the letters, by how many words of the dictionary hold them
)
FOLDER = "words"  # on the drive, for the owner's lists
EVERYDAY = "everyday"  # in place of a list's name: the badge's own words
LONGEST_LIST_NAME = 46
BLANK = "_"  # in a pattern, a letter that is not known


def is_letters(text: str) -> bool:
    """Whether `text` is all A-Z. `isalpha` differs between the badge and the desktop."""
    return bool(text) and not text.strip(ALPHABET)


def unaccented(word: str) -> str:
    """`word` at the same length without its accents. A joined pair is its first letter."""
    if len(word.encode()) == len(word):
        return word
    from pencil.text import latin

    return latin.plain(word.replace("\u00df", "S"))  # that letter is the same among capitals


def capitals(text: str) -> str:
    """With their accents, and plain signs for fancy ones."""
    if len(text.encode()) == len(text):
        return text.upper()
    from pencil.text import latin

    return latin.upper(text)


def letters_of(word: str) -> str:
    """`ICECREAM` for `ICE CREAM`. A joined pair of letters is spelled out."""
    if len(word.encode()) != len(word):
        from pencil.text import latin

        word = latin.plain(latin.spelled_out(word)).upper()
    return word.replace(" ", "").replace("-", "").replace("'", "")


def fault(word: str) -> str:
    """Why a word or phrase in capitals cannot be played, as the rest of a sentence; or ""."""
    letters = word if is_letters(word) else letters_of(word)
    if not (is_letters(letters) and word[0] not in MARKS and word[-1] not in " -"):
        return "has something other than letters, with spaces, hyphens or apostrophes between"
    if len(letters) > LONGEST or len(word) > WIDEST:
        return f"is longer than {LONGEST} letters, or {WIDEST} with its spaces"
    return ""


def rarity(word: str) -> int:
    """How unusual the letters of `word` are on average: 0 if all are E, 250 if all are Q."""
    return 10 * sum([COMMONEST.index(letter) for letter in word]) // len(word)


def data_path(module: str, name: str) -> str:
    """The path of a data file in the folder of the module whose `__file__` is given."""
    return module[: max(module.rfind("/"), module.rfind("\\")) + 1] + name
