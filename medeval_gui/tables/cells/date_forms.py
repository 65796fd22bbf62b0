"""The ways in which one text can be read as a day."""

import contextlib
import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

_ROC_ZERO = 1911
_EXCEL_ZERO, _OUR_ZERO = datetime.date(1899, 12, 30), datetime.date(1970, 1, 1)
_MONTH_NAMES = "january february march april may june july august september october november december"
_YEAR_FIRST = re.compile(r"([0-9]{3,4})([-/.])([0-9]{1,2})\2([0-9]{1,2})")
_NO_DATE = re.compile(r"0001[-/.]0?1[-/.]0?1|00010101")
"""What databases write for an unknown date. As Minguo 1 it would be 1912, and an age of 113."""
_ROC_MONTH = re.compile(r"1[0-3][0-9](0[1-9]|1[0-2])")


class Order(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"
    ROC = "roc"
    """As YMD, in Taiwan's calendar."""
    YM = "ym"


class FiveDigits(StrEnum):
    SERIAL = "a spreadsheet's number of a day"
    ROC_MONTH = "11403"
    ROC_DAY = "a birth date such as 080305 that has lost its zero"


@dataclass(frozen=True)
class Calendar:
    """What a column's dates can be."""

    first_year: int = 1900
    last_short_year: int = 2049
    """The latest that a year of two digits stands for."""
    months: bool = False
    """A month without a day is taken as its first."""
    five_digits: FiveDigits = FiveDigits.SERIAL
    four_digit_serials: bool = False


Readings = dict[Order | None, int]
"""The days since 1970 under each order that gives a date. `None` stands for a form that leaves no doubt."""
_Candidate = tuple[Order | None, int, int, int | None]


def calendar_for(texts: Sequence[str], calendar: Calendar) -> Calendar:
    """Return the calendar with what the column's other cells tell of its bare numbers."""
    numbers = [text.removesuffix(".0") for text in texts if text.removesuffix(".0").isdigit()]
    four, five = (sum(len(text) == length for text in numbers) for length in (4, 5))
    if calendar.months and all(_ROC_MONTH.fullmatch(text) for text in numbers if len(text) == 5):
        return replace(calendar, five_digits=FiveDigits.ROC_MONTH)
    if not calendar.months and sum(len(text) in (6, 7) for text in numbers) > five:
        return replace(calendar, five_digits=FiveDigits.ROC_DAY)
    return replace(calendar, four_digit_serials=five > four)


def day_readings(text: str, calendar: Calendar) -> Readings:
    """Return the possible dates of a folded text without a time."""
    days = ((order, _day(calendar, year, month, day)) for order, year, month, day in _candidates(text, calendar))
    return {order: day for order, day in days if day is not None}


def _day(calendar: Calendar, year: int, month: int, day: int | None) -> int | None:
    with contextlib.suppress(ValueError, OverflowError):
        if calendar.first_year <= year < 2100 and (day is not None or calendar.months):
            return (datetime.date(year, month, 1 if day is None else day) - _OUR_ZERO).days
    return None


def _candidates(text: str, calendar: Calendar) -> Iterator[_Candidate]:
    """Yield each way to take it as year, month and day, possible or not."""
    if _NO_DATE.fullmatch(text):
        return
    if usual := _YEAR_FIRST.fullmatch(text):
        yield None, _full_year(int(usual[1])), int(usual[3]), int(usual[4])
        return
    if number := re.fullmatch(r"([0-9]{4,14})(\.[0-9]+)?", text):
        yield from _run_together(number[1], calendar, whole=not float(number[2] or 0))
        return
    roc = re.match(r"(中華)?民國|民(?=\d)|roc", text)
    parts = re.findall(r"[0-9]+|[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|^roc", "", text))
    numbers = [part for part in parts if part.isdigit()]
    if re.search(r"[^-/.,'\s0-9a-z年月日號中華民國西元]", text) or any(len(part) > 4 for part in numbers):
        return
    if len(numbers) < len(parts):
        words = [part for part in parts if not part.isdigit()]
        yield from _with_a_month_name(words, numbers, calendar, number_first=parts[0].isdigit())
    elif len(parts) == 3 or (len(parts) == 2 and "." not in text):  # 2025.1 may once have been 2025.10
        first, second, third = *map(int, parts[:2]), int(parts[2]) if parts[2:] else None
        if len(parts[0]) > 2 or roc:
            yield None, _full_year(first), second, third
        elif len(parts) == 2 and len(parts[1]) == 4:
            yield None, second, first, None
        elif len(parts) == 3 or "年" in text:
            yield from _year_first(first, second, third, calendar) if len(parts[-1]) < 3 else ()
            yield from _year_last(first, second, parts[2], calendar) if "年" not in text else ()


def _run_together(digits: str, calendar: Calendar, *, whole: bool) -> Iterator[_Candidate]:
    is_serial = calendar.five_digits is FiveDigits.SERIAL if len(digits) == 5 else calendar.four_digit_serials
    if len(digits) <= 5 and is_serial:
        day = _EXCEL_ZERO + datetime.timedelta(int(digits))
        yield None, day.year, day.month, day.day
    elif whole and len(digits) == 5 and calendar.five_digits is FiveDigits.ROC_MONTH:
        yield None, int(digits[:3]) + _ROC_ZERO, int(digits[3:]), None
    elif whole and len(digits) >= 5:
        digits = digits.zfill(6)
        year, month, date = int(digits[:-4]), int(digits[-4:-2]), int(digits[-2:])
        if len(digits) == 6:
            yield from (*_year_first(year, month, date, calendar), *_year_last(year, month, digits[4:], calendar))
            yield Order.YM, int(digits[:4]), date, None
        elif _day(calendar, _full_year(year), month, date) is not None:
            yield None, _full_year(year), month, date
        else:
            yield from _year_last(int(digits[:-6]), int(digits[-6:-4]), digits[-4:], calendar)


def _with_a_month_name(
    words: list[str], numbers: list[str], calendar: Calendar, *, number_first: bool
) -> Iterator[_Candidate]:
    names = enumerate(_MONTH_NAMES.split(), start=1)
    month = next((number for number, name in names if len(words[0]) > 2 and name.startswith(words[0])), 0)
    if len(words) > 1 or len(numbers) > 2:
        return
    if years := [part for part in numbers if len(part) == 4]:
        yield None, int(years[0]), month, next((int(part) for part in numbers if len(part) < 4), None)
    elif len(numbers) == 2:
        first, second = map(int, numbers)
        yield Order.DMY if number_first else None, _century(second, calendar), month, first
        if number_first:
            yield Order.YMD, _century(first, calendar), month, second


def _year_first(year: int, month: int, day: int | None, calendar: Calendar) -> Iterator[_Candidate]:
    yield Order.YMD, _century(year, calendar), month, day
    yield Order.ROC, year + _ROC_ZERO, month, day


def _year_last(first: int, second: int, year: str, calendar: Calendar) -> Iterator[_Candidate]:
    full = _century(int(year), calendar) if len(year) == 2 else int(year)
    yield Order.DMY, full, second, first
    yield Order.MDY, full, first, second


def _full_year(year: int) -> int:
    """Return the year, of which one below 200 is in Taiwan's calendar."""
    return year + _ROC_ZERO if year < 200 else year


def _century(year: int, calendar: Calendar) -> int:
    return calendar.last_short_year - (calendar.last_short_year - year) % 100
