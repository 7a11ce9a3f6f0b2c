"""The dictionary and the owner's word lists. Words are capitals A-Z. No display is needed."""

SHORTEST, LONGEST = 3, 16  # letters in a word
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def is_letters(text: str) -> bool:
    """Whether `text` is all A-Z. `isalpha` differs between the badge and the desktop."""
    return bool(text) and min(text) >= "A" and max(text) <= "Z"
