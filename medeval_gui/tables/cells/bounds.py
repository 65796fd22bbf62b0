"""Holding numbers against a bound, where some cells give only a limit: `<50` may or may not be below 40."""

import operator

import numpy as np

from medeval_gui.stats.ranking import Floats, Rule
from medeval_gui.tables.cells.column import Cells, Mask
from medeval_gui.tables.cells.one_number import ABOVE_A_LIMIT, BELOW_A_LIMIT

_HOLDS = {Rule.GE: operator.ge, Rule.GT: operator.gt, Rule.LE: operator.le, Rule.LT: operator.lt}


def rule_holds(cells: Cells, values: Floats, rule: Rule, bound: float) -> Floats:
    """Return 1 where it does and 0 where not, and NaN for a cell without a number or with a limit that leaves it open.

    What lies below a limit such as `<0.01` is taken to be no less than 0.
    """
    holds, at_zero = _HOLDS[rule](values, bound), _HOLDS[rule](0, bound)
    below = cells.matching(BELOW_A_LIMIT) & np.where(values > 0, holds != at_zero, holds == rule.high_is_positive)
    above = cells.matching(ABOVE_A_LIMIT) & (holds != rule.high_is_positive)
    return np.where(np.isnan(values) | below | above, np.nan, holds)


def span_an_edge(cells: Cells, values: Floats, edges: tuple[float, ...]) -> Mask:
    """Return which cells give a limit that leaves their band open."""
    open_at = [np.isnan(rule_holds(cells, values, Rule.GE, edge)) for edge in edges]
    spanning: Mask = np.any(open_at, axis=0) & ~np.isnan(values)
    return spanning
