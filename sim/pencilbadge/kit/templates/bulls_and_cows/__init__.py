"""A game with a secret."""
