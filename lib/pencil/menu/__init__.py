"""The screens around the games: home, set-up, past matches, scores, and the link's lobby."""

PLENTY = 80_000  # bytes of free heap, from which no reload is needed
RELINK = "relink"  # the setting that leads back to the lobby after a reload
