"""The games: each one's folder and title, in the order of the home menu.

Match codes and saves number the games by this list, so new ones go at the end.
"""

GAMES = (
    ("battleships", "Battleships"),
    ("salvo", "Salvo"),
    ("linedrawing", "Line Drawing"),
    ("racing", "Motor Racing"),
    ("hangman", "Hangman"),
    ("boxing", "Boxing"),
    ("jotto", "Jotto"),
)

# Linked badges compare these. A release that changes a game's rules or options takes the next
# number, and is noted against that game.
RELEASE = 3
RULES_CHANGED_IN = {"racing": 2, "hangman": 3}

PRACTICE_GAME = "hangman"  # in which a word list is practised

# The self-test times the hard bot's first move at this one, which needs no secrets.
TIMED_GAME = "linedrawing"
