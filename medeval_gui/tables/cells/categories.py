"""The distinct values of a column, with all spellings of one value taken together."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Progress, no_progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.keys import by_value
from medeval_gui.tables.cells.keys import category_key as category_key
from medeval_gui.tables.cells.spelling import tidy


@dataclass(frozen=True)
class Category:
    key: str
    label: str
    """Its commonest spelling."""
    count: int


@dataclass(frozen=True, eq=False, repr=False)
class Categories:
    values: tuple[Category, ...]
    codes: Integers
    """For each row, its index in `values`."""


_MOST_VALUES, _MOST_ROWS = 5_000, 200_000
"""Every finding of a study asks for its truth's categories, which are kept unless they would take much memory."""


def categories(cells: Cells) -> Categories:
    """Return the values in the order of their first use."""
    is_small = len(cells) <= _MOST_ROWS and len(cells.distinct[1]) <= _MOST_VALUES
    return cells.cache.get(_categories, cells) if is_small else _categories(cells, no_progress)


def _categories(cells: Cells, _progress: Progress) -> Categories:
    spelling_of_row, spellings = cells.distinct
    keyed, uses = by_value(spellings), np.bincount(spelling_of_row)
    order = np.lexsort((-uses, keyed.codes))
    commonest = order[np.flatnonzero(np.diff(keyed.codes[order], prepend=-1))]
    counts = np.bincount(keyed.codes, uses).astype(np.int64).tolist()
    values = map(Category, keyed.keys, map(tidy, spellings[commonest]), counts)
    codes = keyed.codes[spelling_of_row]
    codes.setflags(write=False)
    return Categories(tuple(values), codes)
