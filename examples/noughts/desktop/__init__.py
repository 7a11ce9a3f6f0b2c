"""What only the desktop needs of this game. `build` leaves this folder out."""
