"""The club: things to do besides a plain match. Each is an activity, entered by `App.visit`.

A pastime's module has `begin(app, *args)`. One that sets matches names itself first in their
`Table.occasion`, and has `conclude(store, table)` too. That is called as such a match is closed,
and returns a remark, the name of the row that leads back to `begin(app, occasion)`, and the
result's headline if the match's own winner is not the one to announce.
"""
