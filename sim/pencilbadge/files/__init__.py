"""What the desktop keeps in files: records, and simulated badges' drives."""
