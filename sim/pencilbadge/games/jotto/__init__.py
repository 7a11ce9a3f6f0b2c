"""What only the desktop needs of Jotto."""
