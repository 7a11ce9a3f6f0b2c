"""The 32-bit VM that stands witness for the badge: MicroPython under wasmtime."""
