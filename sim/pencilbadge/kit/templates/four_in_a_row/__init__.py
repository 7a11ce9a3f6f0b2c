"""A game with no secrets."""
