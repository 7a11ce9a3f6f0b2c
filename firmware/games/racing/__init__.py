"""Motor Racing."""
