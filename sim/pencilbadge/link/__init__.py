"""The link on the desktop: a bot that speaks it, a decoder, and trials over bad cables."""
