"""The date of each case, to the month, and telling a column of dates."""

import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.cells.date_forms import Calendar
from medeval_gui.tables.cells.date_forms import Order as Order
from medeval_gui.tables.cells.dates import read_days
from medeval_gui.tables.roles.proposal import name_words

NO_DATE = -1
BIRTH_WORDS = re.compile(r"birth|\b(dob|born|bday)\b|生日|出生")
_DATE_WORDS = re.compile(r"date|\b(day|at|dt|taken|done)\b|time|month|日期|時間|时间|年月|檢查日|[^\x00-\x7f]日$")
_OF_CASES = Calendar(first_year=1950, months=True)


class Period(StrEnum):
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"

    @property
    def months(self) -> int:
        return {Period.MONTH: 1, Period.QUARTER: 3, Period.YEAR: 12}[self]

    def label(self, number: int) -> str:
        """Return that of the period that is so many after the start of the year 0."""
        year, part = divmod(number, 12 // self.months)
        return {Period.MONTH: f"{year}-{part + 1:02}", Period.QUARTER: f"{year} Q{part + 1}"}.get(self, str(year))


@dataclass(frozen=True)
class Dates:
    column: str
    period: Period = Period.QUARTER
    order: Order | None = None
    """The answer, where the cells can be read in several."""


def read_months(cells: Cells, column: str, order: Order | None, progress: Progress = no_progress) -> Integers:
    """Return, for each cell, the months since the start of the year 0, or NO_DATE."""
    found = read_days(cells, column, order, _OF_CASES, progress)
    months = found.days.view("datetime64[D]").astype("datetime64[M]").view(np.int64) + 12 * 1970
    return np.where(found.known, months, NO_DATE)


def as_dates(name: str, sample: list[str]) -> int:
    """Return a column's merit as the dates of the cases."""
    return 0 if BIRTH_WORDS.search(name) else _merit(name, sample, _OF_CASES)


def as_days(name: str, sample: list[str]) -> int:
    """Return a column's merit as dates to the day, which may be those of birth."""
    return _merit(name, sample, Calendar())


def looks_like_dates(column: str, cells: Cells) -> bool:
    return as_days(name_words(column), cells[:: len(cells) // 100 + 1].tolist()) > 0


def _merit(name: str, sample: list[str], calendar: Calendar) -> int:
    """Return 0 unless the cells are dates. Bare numbers need a name that says so."""
    is_named = _DATE_WORDS.search(name) or BIRTH_WORDS.search(name)
    if not (is_named or any(re.search(r"\d[-/年]", text) for text in sample)):
        return 0
    try:
        read_days(as_cells(sample), name, None, calendar)
    except Problem as problem:
        return problem.code != "not_dates"  # any other doubt is asked about
    return 1 + bool(is_named)
