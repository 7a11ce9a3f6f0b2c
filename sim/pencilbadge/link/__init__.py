"""The link on the desktop: a bot that speaks it, a decoder, and its proof."""
