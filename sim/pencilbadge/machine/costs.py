"""What the slow things take on the emulated chip. The simulator counts them, and so tells time."""

# In ms: a pixel of one layer, a collection with 100 KB in use, and a module of the usual size.
COSTS_MS = {"pixels": 88 / (160 * 128), "collections": 24, "imports": 18}
ERASE_MS = 45  # of a sector of flash
