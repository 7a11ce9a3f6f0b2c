"""The figures that `bench` last measured, which the tests hold each row to. To store new ones:

    pencilbadge bench --json [--firmware FILE.elf] | python3 tests/measured.py

Saved outputs may be named as arguments instead. Rows that an output lacks are left as they were.
"""

import fileinput
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "fixtures/measured"
# By the end of a figure's key: how much worse it may be, as a share of it and as an amount.
# The runs repeat exactly, so this is only room for small changes to the firmware.
MARGINS = {
    "_ms": (0.05, 3),
    "_percent": (0, 1),
    "free_kb": (0, 0.5),
    "_pixels": (0.02, 0),
    "_collections": (0, 0),
    "_imports": (0, 0),
    "depth": (0, 0),
}


def file_name(version):
    """For figures from that version of CircuitPython, or from none."""
    return f"chip-{version.partition('.')[0]}" if version else "simulator"


def _figures(row):
    numbers = {key: value for key, value in row.items() if isinstance(value, int | float)}
    return {key: value for key, value in numbers.items() if key.endswith(tuple(MARGINS))}


def _stored(name):
    path = FOLDER / f"{name}.json"
    return json.loads(path.read_text()) if path.exists() else {}


def regressions(row, name):
    title = f"{row['game']} {row['options']}"
    stored = _stored(name).get(title)
    if "failure" in row:
        yield f"{title}: {row['failure']}"
    elif row.get("failed_allocations"):
        yield f"{title}: {row['failed_allocations']} allocations failed"
    elif stored is None or _figures(row).keys() - stored.keys():
        yield f"{title}: not all its figures are in {name}.json; see tests/measured.py"
    else:
        for key, now in _figures(row).items():
            share, amount = next(margin for end, margin in MARGINS.items() if key.endswith(end))
            worse_by = stored[key] - now if key.endswith("free_kb") else now - stored[key]
            if worse_by > share * stored[key] + amount:
                where = row.get("worst", {}).get(key)
                yield f"{title}: {key} is {now}, and was {stored[key]}" + f", at {where}" * bool(
                    where
                )


def store(output):
    name = file_name(output.get("firmware"))
    rows = _stored(name)
    for row in output["rows"]:
        if "failure" in row:  # its figures are of only a part of its script
            print(f"Left out {row['game']} {row['options']}: {row['failure']}")
        else:
            rows[f"{row['game']} {row['options']}"] = _figures(row)
    lines = [f"{json.dumps(title)}: {json.dumps(rows[title])}" for title in sorted(rows)]
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    with fileinput.input() as outputs:
        for line in outputs:
            store(json.loads(line))
