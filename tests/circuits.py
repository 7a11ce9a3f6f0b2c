"""Tracks of the three shapes that racetrack files usually have."""


def _drawn(columns, rows, *boxes):
    """A sheet of wall with boxes painted on it in turn: a mark, left, top, width and height."""
    sheet = [["#"] * columns for _ in range(rows)]
    for mark, left, top, width, height in boxes:
        for row in sheet[top : top + height]:
            row[left : left + width] = mark * width
    return ["".join(row) for row in sheet]


CIRCUITS = {
    "L": _drawn(
        44, 12, (".", 1, 7, 42, 4), (".", 38, 1, 5, 9), ("S", 1, 7, 1, 4), ("F", 38, 1, 5, 1)
    ),
    "O": _drawn(
        *(27, 24, (".", 1, 1, 25, 22), ("#", 5, 5, 17, 14)),
        *(("S", 1, 11, 4, 1), ("#", 1, 12, 4, 1), ("F", 1, 13, 4, 1)),
    ),
    "R": _drawn(
        *(31, 29, (".", 1, 1, 5, 27), (".", 1, 1, 26, 4), (".", 23, 1, 4, 12), (".", 10, 9, 17, 4)),
        *((".", 10 + 2 * step, 12 + step, 6, 3) for step in range(8)),
        *((".", 25, 20, 5, 8), ("S", 1, 27, 5, 1), ("F", 25, 27, 5, 1)),
    ),
}
