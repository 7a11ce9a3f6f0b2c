"""The proof of the save file: a model of the flash, and power cuts on it."""
