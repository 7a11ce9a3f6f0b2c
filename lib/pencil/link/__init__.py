"""One match on several badges. No I/O: bytes and the time go in, and bytes come out.

`frames`, `ring` and `session` stay loaded during play. The others are loaded only
while they are needed. The wire format is in docs/link.md.
"""
