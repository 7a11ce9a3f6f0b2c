"""The buttons, numbered as the badge's shift register has them.

Each means one thing everywhere: A does it, B goes back, START opens the menu, and SELECT switches
the view or the tool.
"""

B, A, START, SELECT, RIGHT, DOWN, UP, LEFT = 0, 1, 2, 3, 4, 5, 6, 7

# By button: the step across and down, which is none for the first four.
DX = (0, 0, 0, 0, 1, 0, 0, -1)
DY = (0, 0, 0, 0, 0, 1, -1, 0)


def step(index: int, button: int, rows: int, columns: int) -> int:
    """Where `button` takes a cursor on a grid numbered row by row. It wraps at the edges."""
    return (index // columns + DY[button]) % rows * columns + (index + DX[button]) % columns
