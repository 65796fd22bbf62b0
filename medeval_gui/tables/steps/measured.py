"""A column of measurements as a step holds them against a typed number: 55% is 55, where as a score it is 0.55."""

import math
import re
from dataclasses import dataclass

import numpy as np

from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import DecimalMark, Numbers, typed_number
from medeval_gui.tables.ledger import Scale

_PERCENT = "[%％]"


@dataclass(frozen=True, eq=False, repr=False)
class Measured:
    values: Floats
    scale: Scale

    def limit(self, typed: str | float, mark: DecimalMark | None) -> float:
        """Return the number on this scale. 40% is 0.4 only among shares, as a spreadsheet stores its percentages."""
        if not isinstance(typed, str):
            return typed
        are_shares = self.scale.within_one and self.scale.unit != "%"
        return typed_number(typed if are_shares else re.sub(rf"\s*{_PERCENT}\s*$", "", typed), mark)


def as_written(cells: Cells, numbers: Numbers) -> Measured:
    values, unit = numbers.values, numbers.unit
    if (cells.matching(_PERCENT) & ~np.isnan(values)).any():
        distinct, place = np.unique(values, return_inverse=True)
        values, unit = np.array([_times_100(each) for each in distinct.tolist()])[place], "%"
    return Measured(values, Scale(unit, within_one=not (np.abs(values) > 1).any()))


def _times_100(share: float) -> float:
    """Return 55 for 0.55, and not 55.00000000000001. What stands just past a limit such as `<1%` stays past it."""
    rounded = float(f"{100 * share:.13g}")
    back = float(f"{share:.13g}")
    return (
        rounded
        if share == back or math.isnan(share)
        else float(np.nextafter(rounded, np.inf if share > back else -np.inf))
    )
