"""What only the desktop needs of Salvo."""
