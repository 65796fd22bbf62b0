"""Dates as hospitals write them, read to the month. docs/files.md lists the forms."""

import contextlib
import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import Cells, as_cells
from medeval_gui.tables.cells.spelling import fold, is_missing_number
from medeval_gui.tables.table import BLOCK

NO_DATE = -1
_YEARS = range(1950, 2100)
_ROC_ZERO = 1911
_EXCEL_ZERO = datetime.date(1899, 12, 30)
_TIME = re.compile(r"(?:[ ,t]|(?<=日))\s*(?:[上下中]午|am|pm)?\s*\d{1,2}\s?[:時點].*|\s*\(.*\)$|(?<=\d{7}) \d{4,6}$")
_MONTH_NAMES = "january february march april may june july august september october november december"


class Order(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"
    ROC = "roc"
    """As YMD, in Taiwan's calendar."""
    YM = "ym"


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


Readings = dict[Order | None, int]
"""The month under each order that gives one. `None` stands for a form that leaves no doubt."""


def read_months(cells: Cells, column: str, order: Order | None, progress: Progress = no_progress) -> Integers:
    """Return, for each cell, the months since the start of the year 0, or NO_DATE."""
    found, seen, readings = categories(cells), dict[str, Readings](), list[Readings]()
    for index, value in enumerate(found.values):
        if index % BLOCK == 0:
            progress(index / len(found.values))
        day = _TIME.sub("", fold(value.label))
        if day not in seen:
            seen[day] = {each: month for each, *parts in _candidates(day) if (month := _month(*parts))}
        readings.append(seen[day])
    if _half_converted(seen):
        raise Problem("dates_half_converted", column=column)
    order = order or _only_order(seen, column)
    months = np.array([each.get(None) or each.get(order, NO_DATE) for each in readings], np.int64)
    other = [value for value, month in zip(found.values, months, strict=True) if month == NO_DATE]
    unreadable = sum(value.count for value in other if not is_missing_number(value.key))
    if np.count_nonzero(months[found.codes] != NO_DATE) <= unreadable:
        raise Problem("not_dates", column=column)
    return months[found.codes]


def _half_converted(readings: dict[str, Readings]) -> bool:
    """Return whether a spreadsheet that expects the other order took 05/01 for a date, and left 25/01 as text."""
    days = [int(text[8:]) for text in readings if re.fullmatch(r"\d{4}-\d\d-\d\d", text)]
    texts = [each.keys() & {Order.DMY, Order.MDY} for each in readings.values() if each and None not in each]
    return len(days) >= 5 and max(days) <= 12 and bool(texts) and all(len(orders) == 1 for orders in texts)


def _only_order(readings: dict[str, Readings], column: str) -> Order | None:
    """Return one that reads every cell, unless another does too and gives other months."""
    doubtful = {text: each for text, each in readings.items() if each and None not in each}
    fitting = [order for order in Order if all(order in each for each in doubtful.values())]
    if Order.ROC in fitting and any(
        None in each and re.match(r"1\d\d(\D|\d{4}$)", text) for text, each in readings.items()
    ):
        return Order.ROC  # the year 99 beside the year 100
    orders = fitting or [order for order in Order if any(order in each for each in doubtful.values())]
    for text, each in doubtful.items():
        if len({each.get(order) for order in orders}) > 1:
            raise Problem("date_order_unclear", column=column, text=text, orders=orders)
    return orders[0]


def _month(year: int, month: int, day: int) -> int | None:
    with contextlib.suppress(ValueError, OverflowError):
        if datetime.date(year, month, day).year in _YEARS:
            return 12 * year + month - 1
    return None


def _candidates(text: str) -> Iterator[tuple[Order | None, int, int, int]]:
    """Yield each way to take it as year, month and day, possible or not."""
    if number := re.fullmatch(r"([0-9]{5,14})(\.[0-9]+)?", text):
        yield from _run_together(number[1], whole=not float(number[2] or 0))
        return
    roc = re.match(r"(中華)?民國|民(?=\d)|roc", text)
    parts = re.findall(r"[0-9]+|[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|^roc", "", text))
    numbers = [part for part in parts if part.isdigit()]
    if re.search(r"[^-/.,'\s0-9a-z年月日號中華民國西元]", text) or any(len(part) > 4 for part in numbers):
        return
    if len(numbers) < len(parts):
        yield from _with_a_month_name([part for part in parts if not part.isdigit()], numbers, parts[0].isdigit())
    elif len(parts) == 3 or (len(parts) == 2 and "." not in text):  # 2025.1 may once have been 2025.10
        first, second, third = *map(int, parts[:2]), int(parts[2]) if parts[2:] else 1
        if len(parts[0]) > 2 or roc:
            yield None, first + _ROC_ZERO * (first < 200), second, third
        elif len(parts) == 2 and len(parts[1]) == 4:
            yield None, second, first, 1
        elif len(parts) == 3 or "年" in text:
            yield from _year_first(first, second, third) if len(parts[-1]) < 3 else ()
            yield from _year_last(first, second, parts[2]) if "年" not in text else ()


def _run_together(digits: str, *, whole: bool) -> Iterator[tuple[Order | None, int, int, int]]:
    if len(digits) == 5 and (day := _EXCEL_ZERO + datetime.timedelta(int(digits))).year in _YEARS:
        yield None, day.year, day.month, day.day
    elif whole and len(digits) == 5:
        yield None, int(digits[:3]) + _ROC_ZERO, int(digits[3:]), 1
    elif whole:
        digits = digits[: 8 - len(digits) % 2] if len(digits) > 10 else digits  # a time follows
        year, month, date = int(digits[:-4]), int(digits[-4:-2]), int(digits[-2:])
        if len(digits) == 6:
            yield from (*_year_first(year, month, date), *_year_last(year, month, digits[4:]))
            yield Order.YM, int(digits[:4]), date, 1
        elif _month(full := year + _ROC_ZERO * (year < 200), month, date):
            yield None, full, month, date
        else:
            yield from _year_last(int(digits[:-6]), int(digits[-6:-4]), digits[-4:])


def _with_a_month_name(
    words: list[str], numbers: list[str], number_first: bool
) -> Iterator[tuple[Order | None, int, int, int]]:
    names = enumerate(_MONTH_NAMES.split(), start=1)
    month = next((number for number, name in names if len(words[0]) > 2 and name.startswith(words[0])), 0)
    if len(words) > 1 or len(numbers) > 2:
        return
    if years := [part for part in numbers if len(part) == 4]:
        yield None, int(years[0]), month, next((int(part) for part in numbers if len(part) < 4), 1)
    elif len(numbers) == 2:
        yield Order.DMY if number_first else None, _century(int(numbers[1])), month, int(numbers[0])
        yield from [(Order.YMD, _century(int(numbers[0])), month, int(numbers[1]))] * number_first


def _year_first(year: int, month: int, day: int) -> Iterator[tuple[Order, int, int, int]]:
    yield Order.YMD, _century(year), month, day
    yield Order.ROC, year + _ROC_ZERO, month, day


def _year_last(first: int, second: int, year: str) -> Iterator[tuple[Order, int, int, int]]:
    full = _century(int(year)) if len(year) == 2 else int(year)
    yield Order.DMY, full, second, first
    yield Order.MDY, full, first, second


def _century(year: int) -> int:
    return year + (2000 if year < 50 else 1900)


def as_dates(name: str, sample: list[str]) -> int:
    """Return a column's merit as the dates of the cases. Bare numbers need a name that says so."""
    is_named = re.search(r"date|\bday\b|time|month|日期|時間|年月|檢查日", name)
    if re.search(r"birth|\bdob\b|生日|出生", name) or not (
        is_named or any(re.search(r"\d[-/年]", text) for text in sample)
    ):
        return 0
    try:
        read_months(as_cells(sample), name, None)
    except Problem as problem:
        return problem.code != "not_dates"  # any other doubt is asked about
    return 1 + bool(is_named)
