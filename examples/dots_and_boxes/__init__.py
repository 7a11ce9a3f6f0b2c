"""Dots and Boxes: the worked example of a game."""
