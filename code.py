"""CircuitPython runs this at power-on."""

from pencil.app.loop import App
from pencil.badge.hardware import Hardware

app = App(Hardware())
app.run()
