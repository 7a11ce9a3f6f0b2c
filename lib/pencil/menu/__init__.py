"""The screens around the games: home, set-up, lessons, past matches, scores and settings."""
