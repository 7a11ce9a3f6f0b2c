"""Fleet puzzles: find a hidden fleet from the count of its squares in each row and column."""

DIGITS = 8  # of a puzzle's number, so that a date is one
LAST = 99_999_999
DAILY_LEVEL = 0  # the puzzle of the day is the easy one whose number is the date
