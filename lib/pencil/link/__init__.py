"""One match on several badges. No I/O: bytes and the time go in, and bytes come out.

The wire format is in docs/formats/link.md.
"""

COMMITMENT = 65  # bytes in the line of the log that commits a seat to its secret
