"""Noughts and crosses: the smallest whole game, to copy from."""
