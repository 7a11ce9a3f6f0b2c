"""The parts of Motor Racing that never go onto the badge."""
