"""Battleships: hide a fleet, and find the other one a shot at a time."""

# A class of ship is its index in these. When two classes have one length, a ship that is not
# named belongs to the first of them.
NAMES = ("carrier", "battleship", "cruiser", "torpedo boat", "minesweeper", "submarine")
LENGTHS = (5, 4, 3, 2, 2, 1)

# What is marked on a square that has been shot. A hit is HIT plus the class of the ship.
WATER, HIT = 1, 2
