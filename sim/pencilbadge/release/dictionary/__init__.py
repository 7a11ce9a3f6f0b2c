"""Makes the badge's dictionary from SCOWL."""
