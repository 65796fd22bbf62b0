"""The numbers in a column's cells, under both decimal marks.

A column's numbers mostly stand between the same two texts, such as `tensor(` and `)`. Those are learnt from a sample
and cut off by Arrow. Only the cells that are left go one by one through `written`.
"""

import math
import re
from collections import Counter

import numpy as np

from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Cells, Mask, compute, to_numpy
from medeval_gui.tables.cells.one_number import LARGEST, PERCENT, SECOND_OF_TWO, WRAPPED, DecimalMark, written
from medeval_gui.tables.cells.spelling import fold, is_missing_number
from medeval_gui.tables.cells.wrappers import NUMBER, WRAPPER, are_two_classes, wrapped_numbers

_SAMPLE, _MOST_FRAMES = 200, 6
_LEADING_NUMBER = re.compile(r"[-+]?[0-9.,]+(?:[eE][-+]?[0-9]+)?")
_MARKS = {DecimalMark.POINT: (".", ","), DecimalMark.COMMA: (",", ".")}
"""What stands before the decimals, and what between thousands."""


class ManyNumbers:
    """For each cell, what `written` gives."""

    def __init__(self, cells: Cells) -> None:
        self.values = {mark: np.full(len(cells), np.nan) for mark in DecimalMark}
        self.forms = [""]
        self.form_of = np.zeros(len(cells), np.int32)
        """Each cell's place in `forms`."""
        self.is_word = np.zeros(len(cells), bool)
        self.limits: dict[int, str] = {}
        """The text of each, by one of its rows."""
        self.is_limit = np.zeros(len(cells), bool)
        trimmed = cells.changed("ascii_trim_whitespace")
        for before, after in _frames(trimmed):
            rows = np.flatnonzero(_framed(trimmed, before, after) & ~self.are_numbers())
            inner = _between(trimmed if len(rows) == len(cells) else trimmed[rows], before, after)
            if before:
                self._read_wrapped(inner, rows)
            else:
                self._read_typed(inner, rows, written(f"1{after}").form)
        rows = np.flatnonzero(~self.are_numbers())
        self._read_singly(cells[rows], rows)

    def are_numbers(self) -> Mask:
        """Return which cells are numbers under either decimal mark."""
        unread: Mask = np.isnan(self.values[DecimalMark.POINT]) & np.isnan(self.values[DecimalMark.COMMA])
        return ~unread

    def of_form(self, *forms: str) -> Mask:
        """Return which cells are numbers of these forms."""
        wanted: Mask = np.array([form in forms for form in self.forms])[self.form_of]
        return wanted & self.are_numbers()

    def _read_typed(self, cells: Cells, rows: Integers, form: str) -> None:
        exponent = "" if form == PERCENT else "(?:[eE][-+]?[0-9]{1,3})?"
        for mark, (decimal, group) in _MARKS.items():
            whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+)"
            fitting = cells.matching(f"^[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){exponent}$")
            digits = _replaced(_replaced(cells if fitting.all() else cells[fitting], group, ""), decimal, ".")
            if form == PERCENT:  # dividing by 100 can be off by one bit
                digits = digits.changed("binary_replace_slice", start=2**30, stop=2**30, replacement="e-2")
            self._keep(rows[fitting], digits.floats(), form, mark)

    def _read_wrapped(self, cells: Cells, rows: Integers) -> None:
        cells = cells.changed("ascii_trim", characters=" ")
        single = cells.matching(f"^{NUMBER}$")
        self._keep(rows[single], cells[single].floats(), WRAPPED, *DecimalMark)
        if not single.all():
            pair = cells.matching(f"^{NUMBER}(?: *, *| +){NUMBER}$")
            items = compute("ascii_split_whitespace", _replaced(cells[pair], ",", " ").array)
            first, second = Cells(items.flatten()).floats().reshape(-1, 2).T
            classes = are_two_classes(first, second)
            self._keep(rows[pair][classes], second[classes], SECOND_OF_TWO, *DecimalMark)

    def _keep(self, rows: Integers, values: Floats, form: str, *marks: DecimalMark) -> None:
        for mark in marks:
            self.values[mark][rows] = np.where(np.abs(values) <= LARGEST, values, np.nan)
        self.form_of[rows] = self._place(form)

    def _read_singly(self, cells: Cells, rows: Integers) -> None:
        codes, distinct = cells.distinct
        texts = distinct.tolist()
        found = list(map(written, texts))
        for mark in DecimalMark:
            self.values[mark][rows] = np.array([each.values.get(mark, math.nan) for each in found])[codes]
        self.form_of[rows] = np.array([self._place(each.form) for each in found], np.int32)[codes]
        words = [not each.values and not _is_missing(fold(text)) for text, each in zip(texts, found, strict=True)]
        self.is_word[rows] = np.array(words, bool)[codes]
        self.is_limit[rows] = np.array([bool(each.limit) for each in found], bool)[codes]
        a_row = np.zeros(len(texts), np.int64)
        a_row[codes] = rows
        self.limits = {int(row): each.limit for row, each in zip(a_row, found, strict=True) if each.limit}

    def _place(self, form: str) -> int:
        if form not in self.forms:
            self.forms.append(form)
        return self.forms.index(form)


def _frames(cells: Cells) -> list[tuple[str, str]]:
    """Return the commonest texts before and after a number."""
    sample = cells[np.linspace(0, len(cells) - 1, min(len(cells), _SAMPLE)).astype(np.int64)]
    frames = Counter(filter(None, map(_frame, sample)))
    return [frame for frame, _ in frames.most_common(_MOST_FRAMES)]


def _frame(text: str) -> tuple[str, str] | None:
    if wrapped := WRAPPER.fullmatch(text):
        before, after = wrapped["before"].rstrip(), wrapped["after"].lstrip()
        return (before, after) if written(f"{before}1{after}").values else None
    if number := _LEADING_NUMBER.match(text):
        after = text[number.end() :]
        # What follows must be no part of the number, as a further group of digits would be.
        if written(f"-15e-1{after}").values.get(DecimalMark.POINT) in (-1.5, -0.015):
            return "", after
    return None


def _framed(cells: Cells, before: str, after: str) -> Mask:
    starting = to_numpy(compute("starts_with", cells.array, pattern=before))
    framed: Mask = starting & to_numpy(compute("ends_with", cells.array, pattern=after))
    return framed


def _between(cells: Cells, before: str, after: str) -> Cells:
    if not before and not after:
        return cells
    return cells.changed("utf8_slice_codeunits", start=len(before), stop=-len(after))


def _replaced(cells: Cells, old: str, new: str) -> Cells:
    return cells if old == new else cells.changed("replace_substring", pattern=old, replacement=new)


def _is_missing(folded: str) -> bool:
    numbers = wrapped_numbers(folded)
    return is_missing_number(folded) or (bool(numbers) and not any(map(math.isfinite, numbers)))
