"""Makes the word data from SCOWL. Never built for the badge."""
