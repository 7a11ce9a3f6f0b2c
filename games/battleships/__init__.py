"""Battleships: hide a fleet, and find the other one a shot at a time."""

# The usual classes of ship, and their lengths. A fleet may add classes of its own.
NAMES = ("carrier", "battleship", "cruiser", "torpedo boat", "minesweeper", "submarine")
LENGTHS = (5, 4, 3, 2, 2, 1)

# What is marked on a square that has been shot. A hit is HIT plus the class of the ship.
WATER, HIT = 1, 2
