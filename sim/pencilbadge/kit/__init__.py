"""The kit for authors of games: a start, the names that they may use, and the checks."""
