"""What the badge makes of one of its owner's files."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Finding:
    kind: str  # "words" or "tracks", as the folder that it belongs in
    notes: list[tuple[int, str]] = field(default_factory=list)  # line, or 0 for the file; reason
    facts: dict[str, Any] = field(default_factory=dict)  # further keys of `check --json`
    summary: list[str] = field(default_factory=list)  # lines that follow the notes in plain text
    fault: str = ""  # why the badge can make nothing of it; begins "line N: " if one is to blame
