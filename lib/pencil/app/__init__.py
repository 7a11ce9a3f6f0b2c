"""The scenes, and the loop that runs them."""
