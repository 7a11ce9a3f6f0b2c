"""The simulator's face: a local page, the server behind it, and the badges in real time."""
