"""What only the desktop needs of Battleships."""
