"""What only the desktop needs of Boxing."""
