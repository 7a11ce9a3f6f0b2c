"""What only the desktop needs of Line Drawing."""
