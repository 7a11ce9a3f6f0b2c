"""A match from its start to its result, with a scene for each phase."""
