"""MicroPython for browsers.

The site uses it because it is 221 KB gzipped. Pyodide is over 6 MB, and takes seconds to start.
"""

from pencilbadge.npm import Package

VERSION = "1.27.0"
files = Package(
    "MicroPython",
    "@micropython/micropython-webassembly-pyscript",
    VERSION,
    "DnXx4EqxgkeaFESrS3uKrL7mLMk4mRTd0mMzaOd3HUSiZUOAE7t11uLnjf3ftF87N2xm4knHnWEKcVK4IYIUDA==",
    {"micropython.mjs": "micropython.js", "micropython.wasm": "micropython.wasm"},
).files
