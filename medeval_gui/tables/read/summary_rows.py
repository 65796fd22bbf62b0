"""Totals and averages under a table, which must not be counted as patients."""

import re
from collections.abc import Mapping

import numpy as np

from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.spelling import fold

_LABELS = frozenset(
    {"total", "totals", "grand total", "subtotal", "sum", "count", "mean", "average", "median", "sd", "min", "max"}
    | {
        "合計",
        "共",
        "共計",
        "總筆數",
        "筆數",
        "總計",
        "小計",
        "總和",
        "總數",
        "加總",
        "平均",
        "平均值",
        "平均數",
        "中位數",
        "標準差",
        "最小值",
        "最大值",
    }
)
_WITH_A_COUNT = re.compile(r"(\s*[:=]\s*|\s+|(?<=[^\x00-\x7f]))[\d,]+\s*([筆例人件份列]|rows|records|cases)?$")
"""As in `合計：120 筆` or `Total: 120`."""
_LAST_ROWS = 10
_FIRST_COLUMNS = 5


def summary_rows(columns: Mapping[str, Cells]) -> tuple[int, ...]:
    """Return the last rows, for as long as each begins with such a label that no other row has."""
    leading = list(columns.values())[:_FIRST_COLUMNS]
    found: list[int] = []
    for row in range(len(leading[0]) - 1, 0, -1)[:_LAST_ROWS]:
        cells = next((cells for cells in leading if cells[row].strip()), leading[0])
        is_alone = sum(bool(each[row].strip()) for each in leading) == 1  # otherwise `SD 12` may be a patient
        label = (_WITH_A_COUNT.sub("", fold(cells[row])) if is_alone else fold(cells[row])).rstrip(":")
        if label not in _LABELS or np.count_nonzero(cells.that_are([cells[row]])) > 1:
            break
        found.insert(0, row)
    return tuple(found)
