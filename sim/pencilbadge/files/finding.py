"""What the badge makes of one of its owner's files.

The web page runs this too, so it keeps to what `portable` may use.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Finding:
    def __init__(self, kind: str) -> None:
        self.kind = kind  # "roster", or the folder that it belongs in: "words" or "tracks"
        self.notes: list[tuple[int, str]] = []  # line, or 0 for the file; reason
        self.facts: dict[str, Any] = {}  # further keys of `check --json`
        self.summary: list[str] = []  # lines that follow the notes in plain text
        # Why the badge can make nothing of it. It begins "line N: " if one is to blame.
        self.fault = ""
