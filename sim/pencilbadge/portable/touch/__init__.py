"""Lets a finger, a mouse and a keyboard's letters work the firmware, which knows only buttons.

Only the page loads this, so it costs a badge nothing. `finger.py` takes the page's events, and
gives each to a target: one of the kinds in `widgets.py`, or of the few special ones in `games.py`
and `fleet.py`. A target answers with a generator of button presses, as `letters.py` does for keys.
The firmware's own loop draws on that a press at a time, so the generator sees through `sight.py`
what each press has done.
"""
