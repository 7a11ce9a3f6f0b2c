"""CircuitPython runs this at power-on."""

import gc

# Left alone, the heap grows in pieces, and only when it is full, so it is collected all the time.
# One long list makes it claim its room at once. The rest is for the flash cache.
heap = [None] * ((min(gc.mem_free(), 300_000) - 18_000) // 4)
heap.clear()

from pencil.main import App  # noqa: E402

app = App()
app.run()
