"""Fleet puzzles: find a hidden fleet from the count of its squares in each row and column."""

DIGITS = 8  # of a puzzle's number, so that a date is one
LAST = 99_999_999
DAILY_LEVEL = 0  # the puzzle of the day is the easy one whose number is the date


def is_day(number: int) -> bool:
    """Whether a number reads as a year from 2000 to 2999, a month and a day of that month."""
    year, month, day = number // 10000, number // 100 % 100, number % 100
    leap = year % 4 == 0 and (year % 100 > 0 or year % 400 == 0)
    days = 28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    return year // 1000 == 2 and 1 <= month <= 12 and 1 <= day <= days
