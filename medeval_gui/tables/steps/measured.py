"""A column of measurements as a step holds them against a typed number: 55% is 55, where as a score it is 0.55."""

import math
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import DecimalMark, Numbers, typed_number
from medeval_gui.tables.cells.percentages import PERCENT_SIGN, may_be_shares, without_sign
from medeval_gui.tables.ledger import Scale
from medeval_gui.tables.steps.change import asking


@dataclass(frozen=True, eq=False, repr=False)
class Measured:
    values: Floats
    scale: Scale

    def limit(self, typed: str | float, mark: DecimalMark | None, percent: bool | None) -> float:
        """Return the number on this scale. 40% is 0.4 only among shares, as a spreadsheet stores its percentages.

        Among those a bare 40 is asked about, and so is 40% where some exceed 1. `percent` is the answer.
        """
        bare = without_sign(str(typed))
        number, has_sign = typed_number(bare, mark) if isinstance(typed, str) else typed, bare != str(typed)
        if self.scale.unit:
            return number
        if self.scale.within_one and (has_sign or percent):
            return typed_number(f"{bare}%", mark)
        if percent is False or not may_be_shares(self.values):
            return number
        if percent:
            return typed_number(f"{bare}%", mark)
        if has_sign or (1 if self.scale.within_one else 10 * np.nanmax(self.values)) < number <= 100:
            raise asking(Problem("limit_beyond_shares", text=bare.removesuffix(".0")), "percent", True, False)
        return number


def as_written(cells: Cells, numbers: Numbers) -> Measured:
    values, unit = numbers.values, numbers.unit
    if (cells.matching(PERCENT_SIGN) & ~np.isnan(values)).any():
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
