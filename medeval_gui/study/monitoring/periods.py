"""Weeks, months and quarters as numbers, and the days that they hold. A day is counted from 1970."""

from datetime import date, timedelta
from enum import StrEnum

_EPOCH = date(1970, 1, 1)


def as_day(when: date) -> int:
    return (when - _EPOCH).days


def as_date(day: int) -> date:
    return _EPOCH + timedelta(int(day))


class Span(StrEnum):
    """The length of a period. Weeks are ISO 8601's, from Monday."""

    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"

    @property
    def in_a_year(self) -> int:
        return {Span.WEEK: 52, Span.MONTH: 12, Span.QUARTER: 4}[self]

    def number_of(self, when: date) -> int:
        """Return the period that holds this date. The next period has the next number."""
        if self is Span.WEEK:
            return (when.toordinal() - 1) // 7
        return (12 * when.year + when.month - 1) // (12 // self.in_a_year)

    def first_date(self, number: int) -> date:
        if self is Span.WEEK:
            return date.fromordinal(7 * number + 1)
        year, month = divmod(number * (12 // self.in_a_year), 12)
        return date(year, month + 1, 1)

    def last_date(self, number: int) -> date:
        return self.first_date(number + 1) - timedelta(1)

    def label(self, number: int) -> str:
        """Return `2024-W05`, `2024-01` or `2024 Q1`."""
        first = self.first_date(number)
        if self is Span.WEEK:
            return "{}-W{:02}".format(*first.isocalendar()[:2])
        return f"{first:%Y-%m}" if self is Span.MONTH else f"{first.year} Q{(first.month + 2) // 3}"
