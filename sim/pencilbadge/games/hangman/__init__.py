"""What only the desktop needs of Hangman."""
