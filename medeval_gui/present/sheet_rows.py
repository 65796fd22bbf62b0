"""The rows that the sheets of every analysis are made of, with their numbers unrounded."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import astuple

from medeval_gui.present.json_values import finite
from medeval_gui.present.words.measures import CELL_NAMES, measure_name
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import Result
from medeval_gui.stats.estimate import Estimate

Cell = str | float | None
Row = dict[str, Cell]
"""By heading."""
SheetRows = Iterator[tuple[str, Row]]
"""Each row with the name of its sheet."""


def estimate_headings(result: Result, say: Wording) -> list[str]:
    level = level_text(result.intervals.level)
    limits = say("Lower {level} limit", level=level), say("Upper {level} limit", level=level)
    return [say("Measure"), say("Estimate"), *limits, say("Numerator"), say("Denominator"), say("Method")]


def estimate_rows(estimates: Mapping[str, Estimate], result: Result, say: Wording) -> Iterator[Row]:
    *headings, method = estimate_headings(result, say)
    for key, found in estimates.items():
        numbers = ("∞" if x == math.inf else x for x in (found.value, found.lower, found.upper))
        row: Row = dict(zip(headings, (measure_name(key, say), *numbers, *(found.fraction or ())), strict=False))
        yield row | {method: f"{found.method} ({found.note})" if found.note else found.method}


def estimate_cells(measure: str, found: Estimate, level: float, say: Wording) -> Row:
    """Return an estimate with its standard error, under that name."""
    return {
        say("Measure"): measure,
        say("Estimate"): found.value,
        say("Lower {level} limit", level=level_text(level)): found.lower,
        say("Upper {level} limit", level=level_text(level)): found.upper,
        say("Standard error"): found.se,
        say("Method"): f"{found.method} ({found.note})" if found.note else found.method,
    }


def count_cells(result: Result, say: Wording) -> Row:
    """Return the matrix. Where a sample stands for a cohort, it has the reviewed cases and the estimate."""
    if not result.is_weighted:
        return dict(zip(map(say, CELL_NAMES.values()), astuple(result.counts), strict=True))
    kinds = ((say("reviewed"), result.counts), (say("estimated"), result.totals))
    return {
        say.bracketed(say(name), kind): finite(getattr(counts, cell))
        for kind, counts in kinds
        for cell, name in CELL_NAMES.items()
    }
