"""The dictionary and the owner's word lists. Words are capitals A-Z."""

SHORTEST, LONGEST = 3, 16  # letters in a word
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
COMMONEST = (
    "EISRANTOLDCGUPMHBFYVWKZXQJ"  # the letters, by how many words of the dictionary hold them
)
BLANK = "_"  # in a pattern, a letter that is not known


def is_letters(text: str) -> bool:
    """Whether `text` is all A-Z. `isalpha` differs between the badge and the desktop."""
    return bool(text) and not text.strip(ALPHABET)


def rarity(word: str) -> int:
    """How unusual the letters of `word` are on average: 0 if all are E, 250 if all are Q."""
    return 10 * sum([COMMONEST.index(letter) for letter in word]) // len(word)


def beside(module: str, name: str) -> str:
    """The path of a data file in the folder of the module whose `__file__` is given."""
    return module[: max(module.rfind("/"), module.rfind("\\")) + 1] + name
