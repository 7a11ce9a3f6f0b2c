"""The club: things to do besides a plain match. The home menu lists them.

An activity that sets matches names itself in their `Table.club`. When such a match ends,
`finish.py` calls the activity's `conclude(store, table, ending)`, which takes in the result and
fills in the `Ending`. If the badge is reloaded at that moment, `conclude` is called again.
"""
