"""Playing simulated badges by their buttons, and making pictures of that."""
