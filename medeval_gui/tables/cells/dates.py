"""Dates and times as hospitals write them. docs/files.md lists the forms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Cells, Mask, as_cells
from medeval_gui.tables.cells.date_forms import Calendar, Order, Readings, calendar_for, day_readings
from medeval_gui.tables.cells.spelling import fold, is_missing_number

DAY = 86_400
NO_DAY = -(2**31)
_TIME = re.compile(
    r"(?:[ ,t]|(?<=日)|(?<=[a-z]\d{4}):|(?<=[a-z]\d\d):)\s*(?:[上下中]午|am|pm)?\s*\d{1,2}\s?[:時點].*"
    r"|\s*\(.*\)$|(?<=\d{7}) \d{4,6}$"
)
_USUAL_FORMS = (
    r"^(?P<day>[0-9/.-]{6,10})[ T](?P<time>(?:[上下]午 ?)?[0-9]{1,2}:.*)$",
    r"^(?P<day>[0-9]{7,8}) ?(?P<time>[0-9]{4}|[0-9]{6})$",
)
"""Of a day with a time. Arrow parts these, since nearly every such cell is another text."""
_TIMESTAMP = r"^(?:[0-9]{4}[/.-][0-9]{2}[/.-][0-9]{2}|[0-9]{2}[/.-][0-9]{2}[/.-][0-9]{4})[ T][0-9]{1,2}:.*$"
"""The commonest of those. Its day has ten letters, and cutting there is several times as fast as a pattern's groups."""
_SAMPLE = 200
_CLOCK = (
    r"(?P<before>[上下中]午|am|pm)?\s*(?P<hour>[0-9]{1,2}?)(?:\s?[:時點]\s?|)(?P<minute>[0-9]{2})"
    r"(?:[:分]?(?P<second>[0-9]{2}(?:\.[0-9]+)?))?[分秒]?\s*(?P<after>[上下]午|[ap]\.?m)?(?:[^0-9:]|$)"
)
_ZONE = r":[0-9.]+ ?(?:z|utc|gmt|(?:utc|gmt)?(?P<sign>[+-])(?P<hours>[0-9]{2}):?(?P<minutes>[0-9]{2})?)$"


@dataclass(frozen=True, eq=False, repr=False)
class Days:
    days: Integers
    """For each cell, the days since 1970, or NO_DAY."""
    unreadable: Mask
    """Which cells hold something that is neither a date nor a mark for missing."""
    times: Cells
    """What follows each date."""

    @property
    def known(self) -> Mask:
        known: Mask = self.days != NO_DAY
        return known

    @cached_property
    def clock(self) -> Floats:
        """Each cell's seconds since midnight, or NaN where it has no time. A time zone is passed over."""
        codes, texts = self.times.distinct
        timed, parts = texts.changed("ascii_lower").parts(_CLOCK)
        hour, minute, second = (
            parts[name].changed("utf8_lpad", width=1, padding="0") for name in ("hour", "minute", "second")
        )
        morning = parts["before"].that_are(["上午", "am"]) | parts["after"].that_are(["上午", "am", "a.m"])
        later = parts["before"].that_are(["下午", "pm"]) | parts["after"].that_are(["下午", "pm", "p.m"])
        hours = np.where(morning | later, hour.floats() % 12 + 12 * later, hour.floats())
        seconds = np.full(len(texts), np.nan)
        seconds[timed] = np.minimum(3600 * hours + 60 * minute.floats() + second.floats(), DAY - 0.001)
        serial = texts.matching(r"^\.[0-9]+$")  # a spreadsheet's share of the day
        seconds[serial] = np.minimum(np.rint(texts[serial].floats() * DAY), DAY - 1)
        return seconds[codes]

    @property
    def has_times(self) -> bool:
        return bool((self.clock > 0).any())

    def seconds(self) -> Floats:
        """Return each cell's seconds since 1970, and NaN where it has no date. A day without a time is its start."""
        return np.where(self.known, self.days * DAY + np.nan_to_num(self.clock), np.nan)

    def instants(self) -> Floats:
        """Return the same in one time zone, if every date names its own."""
        seconds, (codes, texts) = self.seconds(), self.times.distinct
        named, parts = texts.changed("ascii_lower").parts(_ZONE)
        if not named[codes][self.known].all():
            return seconds
        hours, minutes = (parts[name].changed("utf8_lpad", width=1, padding="0") for name in ("hours", "minutes"))
        ahead = np.zeros(len(texts))
        ahead[named] = np.where(parts["sign"].that_are(["-"]), -1, 1) * (3600 * hours.floats() + 60 * minutes.floats())
        return seconds - ahead[codes]


def read_days(
    cells: Cells,
    column: str,
    order: Order | None,
    calendar: Calendar | None = None,
    progress: Progress = no_progress,
    *,
    check_order: bool = False,
) -> Days:
    """Return the column's dates. It is refused unless most of what it holds are dates.

    `check_order` is for an order that may have been given for other files.
    """
    days, times = _parted(cells)
    codes, spellings = days.distinct
    texts = list(map(fold, spellings))
    calendar, readings = calendar_for(texts, calendar or Calendar()), dict[str, Readings]()
    for index, text in enumerate(dict.fromkeys(texts)):
        if index % 2_000 == 0:
            progress(index / len(texts))
        readings[text] = day_readings(text, calendar)
    if _half_converted(readings):
        raise Problem("dates_half_converted", column=column)
    if order and check_order:
        _check_order(readings, order, column)
    order = order or _only_order(readings, column)
    found = np.array([readings[text].get(None, readings[text].get(order, NO_DAY)) for text in texts], np.int64)
    unreadable = ((found == NO_DAY) & ~np.array(list(map(is_missing_number, texts)), bool))[codes]
    if np.count_nonzero(found[codes] != NO_DAY) <= np.count_nonzero(unreadable):
        raise Problem("not_dates", column=column)
    return Days(found[codes], unreadable, times)


def _parted(cells: Cells) -> tuple[Cells, Cells]:
    """Return each cell's day, and what follows it."""
    sample = cells[:: len(cells) // _SAMPLE + 1]
    if 2 * sample.matching(_TIMESTAMP).sum() <= len(sample):
        return _parted_once_each(cells)
    others = ~cells.matching(_TIMESTAMP)
    days = cells.changed("binary_replace_slice", start=10, stop=2**31, replacement="")
    times = cells.changed("binary_replace_slice", start=0, stop=11, replacement="")
    if not others.any():
        return days, times
    other_days, other_times = _parted_once_each(cells[others])
    return days.replaced(others, other_days), times.replaced(others, other_times)


def _parted_once_each(cells: Cells) -> tuple[Cells, Cells]:
    codes, texts = cells.distinct
    days, times = _parted_by_form(texts)
    return days[codes], times[codes]


def _parted_by_form(cells: Cells) -> tuple[Cells, Cells]:
    days, times, rest = cells, cells.only_where(np.zeros(len(cells), bool)), np.ones(len(cells), bool)
    for form in (*_USUAL_FORMS, r"^(?P<day>[0-9]{5})(?P<time>\.[0-9]+)$"):
        fitting, parts = days.parts(form)
        if fitting.all():
            return parts["day"], parts["time"]
        days, times, rest = (
            days.replaced(fitting, parts["day"]),
            times.replaced(fitting, parts["time"]),
            rest & ~fitting,
        )
    found = [(text, _TIME.search(text)) for text in map(fold, cells[rest])]
    odd_days = as_cells([text[: time.start()] if time else text for text, time in found])
    odd_times = as_cells([time[0] if time else "" for _, time in found])
    return days.replaced(rest, odd_days), times.replaced(rest, odd_times)


def _half_converted(readings: Mapping[str, Readings]) -> bool:
    """Return whether a spreadsheet that expects the other order took 05/01 for a date, and left 25/01 as text."""
    days = [int(text[8:]) for text in readings if re.fullmatch(r"\d{4}-\d\d-\d\d", text)]
    texts = [each.keys() & {Order.DMY, Order.MDY} for each in readings.values() if each and None not in each]
    return len(days) >= 5 and max(days) <= 12 and bool(texts) and all(len(orders) == 1 for orders in texts)


def _doubtful_and_fitting(readings: Mapping[str, Readings]) -> tuple[dict[str, Readings], list[Order]]:
    """Return the cells whose day depends on the order, and the orders that read all of them."""
    doubtful = {text: each for text, each in readings.items() if each and None not in each}
    return doubtful, [order for order in Order if all(order in each for each in doubtful.values())]


def _check_order(readings: Mapping[str, Readings], order: Order, column: str) -> None:
    """Raise where it fails on more than a slip of the pen, while another reads every cell."""
    doubtful, fitting = _doubtful_and_fitting(readings)
    failing = [text for text, each in doubtful.items() if order not in each]
    if len(failing) > 1 and fitting:
        raise Problem("date_order_contradicted", column=column, text=failing[0], orders=fitting)


def _only_order(readings: Mapping[str, Readings], column: str) -> Order | None:
    """Return one that reads every cell, unless another does too and gives other days."""
    doubtful, fitting = _doubtful_and_fitting(readings)
    if Order.ROC in fitting and any(
        None in each and re.match(r"[01]\d\d(\D|\d{4}$)", text) for text, each in readings.items()
    ):
        return Order.ROC  # the year 99 beside the year 100
    orders = fitting or [order for order in Order if any(order in each for each in doubtful.values())]
    for text, each in doubtful.items():
        if len({each.get(order) for order in orders}) > 1:
            raise Problem("date_order_unclear", column=column, text=text, orders=orders)
    return orders[0]
