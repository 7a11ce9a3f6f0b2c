"""What only the desktop needs of Motor Racing."""
