"""Squared paper: squares numbered row by row from 0, and named by a letter and a number."""

from __future__ import annotations

from pencil.core.game import Refused, number


def read_size(text: str, low: int, high: int, what: str) -> tuple[int, int]:
    """Read `9x8` as (9, 8)."""
    parts = text.replace(" ", "").split("x")
    if len(parts) != 2:
        raise Refused(f"{what} must be rows x columns, such as {high}x{high}")
    return (
        number(parts[0], low, high, f"the rows of {what}"),
        number(parts[1], low, high, f"the columns of {what}"),
    )


class Grid:
    """The letter of a square's name is its row, or with `lettered_rows=False` its column."""

    def __init__(self, rows: int, columns: int, lettered_rows: bool = True) -> None:
        self.rows = rows
        self.columns = columns
        self.size = rows * columns
        self.lettered_rows = lettered_rows

    def name(self, square: int) -> str:
        letter, count = square // self.columns, square % self.columns
        if not self.lettered_rows:
            letter, count = count, letter
        return f"{65 + letter:c}{count + 1}"

    def square(self, name: str) -> int:
        """The square called `name`, in either case, or a refusal."""
        data = name.encode()  # pieces of a string are slow on the badge
        if 1 < len(data) < 4 and 49 <= data[1] <= 57 and 48 <= data[-1] <= 57:
            row = (data[0] | 32) - 97
            column = data[-1] - 49 + (10 * (data[1] - 48) if len(data) == 3 else 0)
            if not self.lettered_rows:
                row, column = column, row
            if 0 <= row < self.rows and 0 <= column < self.columns:
                return row * self.columns + column
        raise Refused(
            f"{name[:12] or 'that'} is not a square from A1 to {self.name(self.size - 1)}"
        )

    def around(self, square: int, diagonals: bool = True) -> list[int]:
        """The neighbours of `square`, in reading order."""
        columns = self.columns
        row, column = square // columns, square % columns
        found = []
        for r in range(row - (row > 0), row + 1 + (row + 1 < self.rows)):
            for c in range(column - (column > 0), column + 1 + (column + 1 < columns)):
                if (r != row or c != column) and (diagonals or r == row or c == column):
                    found.append(r * columns + c)
        return found

    def line(self, text: str, diagonals: bool) -> list[int]:
        """The squares of `A1-A4`, or of a lone `A1`, from the first end to the second."""
        ends = text.split("-")
        if len(ends) > 2:
            raise Refused(f"{text[:12]} has more than two ends")
        first, last = self.square(ends[0]), self.square(ends[-1])
        down = abs(last // self.columns - first // self.columns)
        across = abs(last % self.columns - first % self.columns)
        if down and across and not (diagonals and down == across):
            ways = "a row, column or diagonal" if diagonals else "a row or column"
            raise Refused(f"{text.upper()} does not lie along {ways}")
        steps = max(down, across)
        return [first + i * (last - first) // (steps or 1) for i in range(steps + 1)]

    def line_name(self, squares: bytes | list[int]) -> str:
        """The text that `line` reads."""
        first = self.name(squares[0])
        return first if len(squares) == 1 else first + "-" + self.name(squares[-1])
