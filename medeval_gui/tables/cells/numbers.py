"""Numbers as people and programs write them: `87.3%`, `<0.01`, `0,5`, `1,234.5`, `0.95 mg/L`, `1:160`, `[0.95]`."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Cells, Mask
from medeval_gui.tables.cells.many_numbers import ManyNumbers
from medeval_gui.tables.cells.one_number import DILUTION, LARGEST, PERCENT, SECOND_OF_TWO, WRAPPED, written
from medeval_gui.tables.cells.one_number import DecimalMark as DecimalMark
from medeval_gui.tables.cells.titres import TIME_OF_DAY, TitreNames
from medeval_gui.tables.cells.units import unit_as_typed, unit_key

_PLAIN = r"^[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$"
_COMMA, _POINT = "[,，﹐︐]", "[.．]"
_BARE = ("", PERCENT, WRAPPED)
"""The forms that can stand side by side in a column."""


def readings(text: str) -> dict[DecimalMark, float]:
    """Return the value of a text under each decimal mark that can read it."""
    return written(text).values


def is_bare_number(text: str) -> bool:
    """Return whether it is a number or a percentage, with nothing that could make it a name, as `30 days` is."""
    found = written(text)
    return bool(found.values) and found.form in ("", PERCENT)


def typed_number(text: str, mark: DecimalMark | None = None) -> float:
    """Return the number in a field or option. A point is always decimal, as we print it; `mark` settles `1,234`."""
    if not is_bare_number(text):
        raise Problem("not_a_number", text=text)
    return _under(mark, text)


def typed_score(text: str, mark: DecimalMark | None, unit: str, limits: Mapping[float, str]) -> float:
    """Return a number that may be written as the scores are which have this unit and these limits."""
    found, are_titres = written(text), isinstance(limits, TitreNames)
    if unit and not found.values and text.strip().endswith(unit):  # a unit that the user named need not be listed
        return typed_number(text.strip().removesuffix(unit), mark)
    if not found.values or found.form == SECOND_OF_TWO or (found.form == DILUTION and not are_titres):
        raise Problem("not_a_number", text=text)
    if found.form not in (*_BARE, DILUTION, unit_key(unit)):
        raise Problem("threshold_unit_differs" if unit else "threshold_unit_unknown", text=text, value=unit)
    return _under(mark, text)


def _under(mark: DecimalMark | None, text: str) -> float:
    found = readings(text)
    return found[mark] if mark in found and "," in text else next(iter(found.values()))


@dataclass(frozen=True, eq=False, repr=False)
class Numbers:
    values: Floats
    """NaN where a cell is missing or is text."""
    text_rows: Integers
    """Where a cell is neither a number nor a known mark for missing."""
    limits: Mapping[float, str]
    unit: str = ""
    """As the first cell spells it."""
    second_of_two: bool = False
    """The cells hold the probabilities of two classes."""


def read_numbers(cells: Cells, column: str, mark: DecimalMark | None = None, *, bare_only: bool = False) -> Numbers:
    """Return the column's numbers. What can be read in two ways is asked about, and mixed units are refused.

    With `bare_only`, a number with a unit, in brackets or as a dilution is text.
    """
    # Beside decimal commas a point may group thousands, so no cell is plain.
    with_commas = mark is DecimalMark.COMMA or (mark is None and _has_comma(cells))
    values = np.full(len(cells), np.nan) if with_commas else _plain(cells)
    rows = np.flatnonzero(np.isnan(values))
    if not len(rows):
        return Numbers(values, rows, {})
    odd = cells if len(rows) == len(cells) else cells[rows]
    found = ManyNumbers(odd)
    form, is_word = (
        ("", found.is_word | _not_bare(found)) if bare_only else _one_form(column, cells, rows, found, values)
    )
    is_number = found.are_numbers() & ~is_word
    if with_commas and mark is None:
        mark = _decimal_mark(column, odd, found, is_number)
    chosen = found.values[mark or DecimalMark.POINT]
    only_reading = np.fmax(*found.values.values())
    values[rows] = np.where(is_number, np.where(np.isnan(chosen), only_reading, chosen), np.nan)
    _refuse_mixed_percent(column, cells, rows[found.of_form(PERCENT)], values)
    limits = {float(values[rows[row]]): text for row, text in found.limits.items() if is_number[row]}
    if form == DILUTION:
        return Numbers(values, rows[is_word], TitreNames(limits))
    if form in ("", SECOND_OF_TWO):
        return Numbers(values, rows[is_word], limits, second_of_two=bool(form))
    return Numbers(values, rows[is_word], limits, unit_as_typed(odd[found.of_form(form).argmax()], form))


def are_all_bare(cells: Cells) -> bool:
    """Return whether no number among them has a unit or brackets, or is a dilution."""
    return not _not_bare(ManyNumbers(cells[np.isnan(_plain(cells))])).any()


def _not_bare(found: ManyNumbers) -> Mask:
    return found.are_numbers() & ~found.of_form("", PERCENT)


def _has_comma(cells: Cells) -> bool:
    """Return whether any cell has one. Most columns are settled by their bytes, without a look at each cell."""
    letters = (bytes(chunk.buffers()[2] or b"") for chunk in cells.chunks)
    return any(b"," in each or not each.isascii() for each in letters) and bool(cells.matching(_COMMA).any())


def _plain(cells: Cells) -> Floats:
    """Return the numbers that leave no doubt, bit for bit as Python's `float` reads them, and NaN elsewhere."""
    try:
        cells[:100].floats()  # Arrow is slow to fail on a whole column of text
        values = cells.floats()
    except ValueError:
        cells, values = cells.changed("ascii_trim_whitespace"), np.full(len(cells), np.nan)
        plain = cells.matching(_PLAIN)
        values[plain] = cells[plain].floats()
    values[(values > LARGEST) | (values < -LARGEST)] = np.nan
    return values


def _one_form(column: str, cells: Cells, rows: Integers, found: ManyNumbers, plain: Floats) -> tuple[str, Mask]:
    """Return the unit or form of the column's numbers, and which of the cells in these rows are text.

    Among bare numbers, a few with a unit are text: it may have been typed because it is another.
    """
    marked = found.are_numbers() & ~found.of_form(*_BARE)
    if not marked.any():
        return "", found.is_word
    bare = ~np.isnan(plain)
    bare[rows] = found.of_form(*_BARE)
    are_times = DILUTION in found.forms and cells.matching(TIME_OF_DAY).any()
    if are_times or np.count_nonzero(marked) <= np.count_nonzero(bare):
        return "", found.is_word | marked
    first = int(marked.argmax())
    form = found.forms[found.form_of[first]]
    other = bare & (plain != 0)  # nothing is nothing in any unit, and a limit is often typed without one
    other[rows] &= (found.values[DecimalMark.POINT] != 0) & (found.values[DecimalMark.COMMA] != 0) & ~found.is_limit
    other[rows] |= marked & ~found.of_form(form)
    if other.any():
        usual, unusual = cells[rows[first]].strip(), cells[other.argmax()].strip()
        raise Problem("units_mixed", column=column, text=usual, value=unusual)
    return form, found.is_word


def _decimal_mark(column: str, cells: Cells, found: ManyNumbers, is_number: Mask) -> DecimalMark:
    """Return the mark that the column's other cells show for `1,234` and `1.234`, or ask."""
    point, comma = found.values[DecimalMark.POINT], found.values[DecimalMark.COMMA]
    doubtful = is_number & (point != comma) & ~np.isnan(point) & ~np.isnan(comma)
    if not doubtful.any():
        return DecimalMark.POINT  # each cell has only one reading
    with_comma, with_point = cells.matching(_COMMA) & is_number, cells.matching(_POINT)
    if not (with_comma & ~found.of_form(WRAPPED, SECOND_OF_TWO, DILUTION)).any():
        return DecimalMark.POINT
    only_point, only_comma = (is_number & np.isnan(comma)).any(), (is_number & np.isnan(point)).any()
    # `0,5` beside `1.234` may be a slip of the finger as well as a thousand.
    may_be_slip = (doubtful & with_point).any() and not (with_comma & with_point).any()
    if only_point and not only_comma:
        return DecimalMark.POINT
    if only_comma and not only_point and not may_be_slip:
        return DecimalMark.COMMA
    example = doubtful & with_comma if (doubtful & with_comma).any() else doubtful
    raise Problem("decimal_mark_unclear", column=column, text=cells[example.argmax()].strip())


def _refuse_mixed_percent(column: str, cells: Cells, percent_rows: Integers, values: Floats) -> None:
    """Refuse a bare 64.2 beside `87.3%`, which is 0.873: it has most likely lost its sign."""
    if len(percent_rows):
        bare = float(np.nanmax(np.delete(values, percent_rows), initial=0))
        if bare > max(1, values[percent_rows].max()):
            raise Problem("percent_mixed", column=column, text=cells[percent_rows[0]].strip(), value=bare)
