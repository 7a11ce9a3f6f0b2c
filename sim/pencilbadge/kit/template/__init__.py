"""A game for Pencilbadge."""
