"""CircuitPython runs this at power-on."""

import gc

# Left alone, the heap grows in pieces, and only when it is full, so it is collected all the time.
# One long list makes it claim its room at once. The rest is for the flash cache. The allocator
# rounds a piece up by as much as 8 KB, and this size falls just short of one of its steps.
heap = [None] * ((min(gc.mem_free(), 300_000) - 20_000) // 4)
heap.clear()
heap += [None] * 8  # a piece with only its first 16 bytes in use is taken for empty, and given back

from pencil.runtime.app import App  # noqa: E402

app = App()
try:
    app.run()
except (KeyboardInterrupt, Exception):
    app.hardware.disk.before_exit()
    raise
