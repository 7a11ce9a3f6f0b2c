// Days, by the calendar of the place where the page is open.

// Such as 20300704, which is also the number of that day's puzzle.
export const dayNumber = (day) => day.getFullYear() * 10000 + (day.getMonth() + 1) * 100 + day.getDate();

export const daysBefore = (day, count) => new Date(day.getFullYear(), day.getMonth(), day.getDate() - count, 12);
