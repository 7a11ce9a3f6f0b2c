"""One match on several badges. No I/O: bytes and the time go in, and bytes come out.

The wire format is in docs/formats/link.md.
"""
