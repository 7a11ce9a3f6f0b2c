"""The screens around the games: home, set-up, past matches, scores, and the link's lobby."""
