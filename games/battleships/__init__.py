"""Battleships: hide a fleet, and find the other one a shot at a time."""
