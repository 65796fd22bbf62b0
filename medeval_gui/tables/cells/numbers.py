"""Numbers as people type them: `87.3%`, `<0.01`, `0,5`, `1,234.5`, `０．５`."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.spelling import fold, is_missing_number

LARGEST = 1e100
"""Beyond any measurement, and small enough that differences and axes cannot overflow."""


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


_PLAIN = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"
_PARTS = re.compile(r"(<=|>=|[<>≤≥≦≧])? ?([-+]?) ?([\d.,' ]*\d[.,]?)(?:e([-+]?\d{1,3}))? ?(%?)")
_DIGITS = {
    DecimalMark.POINT: re.compile(r"(\d*|[1-9]\d{0,2}([,' ])\d{3}(?:\2\d{3})*)(?:\.(\d*))?"),
    DecimalMark.COMMA: re.compile(r"(\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\2\d{3})*)(?:,(\d*))?"),
}


def readings(text: str) -> dict[DecimalMark, float]:
    """Return the value of a text under each decimal mark that can read it."""
    parts = _PARTS.fullmatch(fold(text))
    found: dict[DecimalMark, float] = {}
    # Folding would turn 10⁴ into 104.
    if parts and (text.isascii() or all(unicodedata.category(character) != "No" for character in text)):
        limit, sign, digits, exponent, percent = parts.groups()
        for mark, pattern in _DIGITS.items():
            if match := pattern.fullmatch(digits):
                whole = match[1].replace(match[2], "") if match[2] else match[1]
                # Dividing by 100 can be off by one bit, and move a case across its own threshold.
                value = float(f"{sign}0{whole}.{match[3] or 0}e{int(exponent or 0) - 2 * len(percent)}")
                if abs(value) <= LARGEST:
                    beyond = {"<": -math.inf, ">": math.inf}.get(limit, value)
                    found[mark] = math.nextafter(value, beyond)
    return found


def typed_number(text: str, mark: DecimalMark | None = None) -> float:
    """Return the number in a field or option. A point is always decimal, as we print it; `mark` settles `1,234`."""
    found = readings(text)
    if not found:
        raise Problem("not_a_number", text=text)
    return found[mark] if mark in found and "," in text else next(iter(found.values()))


@dataclass(frozen=True, eq=False, repr=False)
class Numbers:
    values: Floats
    """NaN where a cell is missing or is text."""
    text_rows: Integers
    """Where a cell is neither a number nor a known mark for missing."""
    limits: Mapping[float, str]


def read_numbers(cells: Cells, column: str, mark: DecimalMark | None = None) -> Numbers:
    values = _plain(cells)
    plain = ~np.isnan(values)
    odd, texts = cells[~plain].distinct
    read = {text: readings(text) for text in texts}
    if mark is None and any("," in fold(text) for text, found in read.items() if found):
        mark = _decimal_mark(column, read, cells[plain])
    if mark is DecimalMark.COMMA:  # a point may then group thousands, so no cell is plain
        plain[:], (odd, texts) = False, cells.distinct
        read = {text: read.get(text) or readings(text) for text in texts}
    value_of = {
        text: found.get(mark or DecimalMark.POINT, next(iter(found.values()))) for text, found in read.items() if found
    }
    values[~plain] = np.array([value_of.get(text, math.nan) for text in read])[odd]
    _refuse_mixed_percent(column, value_of, values[plain] if value_of else values[:0])
    is_word = np.array([text not in value_of and not is_missing_number(fold(text)) for text in read], bool)
    limits = {value: fold(text) for text, value in value_of.items() if re.match("[<>][^=]", fold(text))}
    return Numbers(values, np.flatnonzero(~plain)[is_word[odd]], limits)


def _plain(cells: Cells) -> Floats:
    """Return the numbers that leave no doubt, bit for bit as Python's `float` reads them, and NaN elsewhere."""
    try:
        values = cells.floats()
    except ValueError:
        cells, values = cells.changed("ascii_trim_whitespace"), np.full(len(cells), np.nan)
        plain = cells.matching(_PLAIN)
        values[plain] = cells[plain].floats()
    values[np.abs(values) > LARGEST] = np.nan
    return values


def _decimal_mark(column: str, read: Mapping[str, Mapping[DecimalMark, float]], plain: Cells) -> DecimalMark:
    """Return the mark that the column's other cells show for `1,234` and `1.234`, or ask."""
    with_point = plain[plain.containing(".")].tolist()
    read = {**read, **{text: readings(text) for text in dict.fromkeys(with_point)}}
    certain = {next(iter(found)) for found in read.values() if len(found) == 1}
    doubtful = [text for text, found in read.items() if len(set(found.values())) > 1]
    if not doubtful:
        return DecimalMark.POINT  # each cell has only one reading
    # `0,5` beside `1.234` may be a slip of the finger as well as a thousand.
    grouped = any("." in text and "," in text for text in read)
    may_be_slip = not grouped and any("." in text for text in doubtful)
    if certain == {DecimalMark.POINT} or (certain == {DecimalMark.COMMA} and not may_be_slip):
        return certain.pop()
    raise Problem("decimal_mark_unclear", column=column, text=doubtful[0].strip())


def _refuse_mixed_percent(column: str, value_of: Mapping[str, float], plain: Floats) -> None:
    """Refuse a bare 64.2 beside `87.3%`, which is 0.873: it has most likely lost its sign."""
    percent = {text: value for text, value in value_of.items() if fold(text).endswith("%")}
    if percent:
        others = [value for text, value in value_of.items() if text not in percent]
        bare = max([float(plain.max(initial=0)), *others])
        if bare > max(1, *percent.values()):
            raise Problem("percent_mixed", column=column, text=next(iter(percent)).strip(), value=bare)
