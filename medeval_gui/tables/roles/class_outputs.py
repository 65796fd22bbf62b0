"""A model's outputs for each class as probabilities, whether they are written as those, as percentages or as logits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers
from medeval_gui.tables.table import Table

_ROUNDING = 1e-6
_SAMPLE = 2_000
_MINUS_INFINITY = r"(?i)^\s*[-−](inf|infinity|∞)\s*$"


@dataclass(frozen=True, eq=False, repr=False)
class Outputs:
    probabilities: Floats
    """Columns × rows. A row without a result is NaN throughout."""
    are_logits: bool
    has_text: Mask
    """The rows that have no result for holding text or an impossible number."""

    @property
    def totals(self) -> Floats:
        return np.asarray(self.probabilities.sum(axis=0))

    def summed(self, places: Sequence[int]) -> Floats:
        """Return the probability of any of these classes, rounded so that equal sums stay ties."""
        if len(places) == 1:
            return np.asarray(self.probabilities[places[0]])
        total = np.sum(self.probabilities[sorted(places)], axis=0)
        scale = 10.0 ** (13 - np.floor(np.log10(np.fmax(total, 1e-9))))
        return np.asarray(np.where(total < 1e-9, total, np.rint(total * scale) / scale))


def read_outputs(
    table: Table,
    columns: Sequence[str],
    rows: Integers,
    are_logits: bool | None,
    mark: DecimalMark | None,
    *,
    text_is_missing: bool,
) -> Outputs:
    """Return those of these rows. A row of nothing but zeros is a run that failed."""
    values, has_text = np.empty((len(columns), len(rows))), np.zeros(len(rows), bool)
    for place, column in enumerate(columns):
        cells = table.columns[column] if len(rows) == len(table) else table.columns[column][rows]
        numbers = read_numbers(cells, column, mark)
        if np.isnan(numbers.values).all():
            raise Problem("outputs_without_numbers", column=column)
        if len(numbers.text_rows) and not text_is_missing:
            first = int(numbers.text_rows[0])
            raise Problem("output_unusable", column=column, text=cells[first], row=table.row_name(int(rows[first])))
        values[place], has_text[numbers.text_rows] = numbers.values, True
        if len(empty := np.flatnonzero(np.isnan(numbers.values))):  # the logarithm of a probability of 0
            values[place, empty[cells[empty].matching(_MINUS_INFINITY)]] = -np.inf
    highest = values.max(axis=0)
    lacking = ~np.isfinite(highest) | ~values.any(axis=0)
    if lacking.all():
        raise Problem("outputs_without_numbers", column=columns[0])
    whole = None if are_logits else _whole(values[:, np.flatnonzero(~lacking)[:: len(rows) // _SAMPLE + 1]], are_logits)
    if whole is None and are_logits is None and not _look_like_logits(values[:, ~lacking]):
        raise Problem("outputs_unclear", columns=list(columns))
    if whole is None:
        values -= np.where(lacking, np.nan, highest)
        np.exp(values, out=values)
        values /= values.sum(axis=0)
        return Outputs(values, True, has_text)
    if whole != 1:
        values /= whole
    impossible = ((values.min(axis=0) < -_ROUNDING) | (highest / whole > 1 + _ROUNDING)) & ~lacking
    if impossible.any() and not text_is_missing:
        first = int(impossible.argmax())
        column, row = columns[int(np.abs(values[:, first] - 0.5).argmax())], int(rows[first])
        raise Problem("output_unusable", column=column, text=table.columns[column][row], row=table.row_name(row))
    values[:, lacking | impossible] = np.nan
    return Outputs(values, False, has_text | impossible)


def _whole(sample: Floats, are_logits: bool | None) -> float | None:
    """Return 1 for probabilities and 100 for percentages, or `None` for what may be neither."""
    varied = sample[:, np.ptp(sample, axis=0) > 0]  # a failed run may have -1 throughout
    sample = varied if varied.size else sample
    is_positive = sample.min(axis=0) >= -_ROUNDING
    if np.mean(is_positive & (sample.max(axis=0) <= 1 + _ROUNDING)) > 0.75:
        return 1.0
    if np.mean(is_positive & (np.abs(sample.sum(axis=0) - 100) < 3)) > 0.75:
        return 100.0
    return None if are_logits is None else 100.0 if np.median(sample.max(axis=0)) > 1 else 1.0


def _look_like_logits(values: Floats) -> bool:
    """Return whether a good part of the rows hold a negative number that is no code for a missing one."""
    sample = values[:, :: values.shape[1] // _SAMPLE + 1]
    return bool(np.mean(((sample < 0) & (np.floor(sample) != sample)).any(axis=0)) > 0.25)
