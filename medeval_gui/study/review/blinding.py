"""Which columns a reviewer must not see, and which seem to give the score away."""

from collections.abc import Sequence

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.study.review.columns import id_cells
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.cells.numbers import read_numbers
from medeval_gui.tables.roles.column_names import SCORE_WORDS, name_words
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.table import Table

_SAMPLE, _FEW_VALUES, _FEW_ROWS = 4_000, 12, 5
_CLOSE_CORRELATION, _CLEAN_SPLIT = 0.7, 0.97


def showable(table: Table, scores: Sequence[str]) -> list[str]:
    """Return the columns that are none of these scores, nor made from one, nor what one was made from."""
    lineage = lineage_of(table.steps, table.outcomes)
    return [name for name in table.columns if not any(lineage.are_related(name, table.find(own)) for own in scores)]


def checked_columns(table: Table, scores: Sequence[str], chosen: Sequence[str]) -> tuple[str, ...]:
    """Return the chosen columns as the table spells them. One that is not `showable` is refused."""
    names, allowed = tuple(dict.fromkeys(map(table.find, chosen))), showable(table, scores)
    if refused := next((name for name in names if name not in allowed), None):
        raise Problem("review_shows_score", column=refused)
    return names


def telling_columns(
    table: Table, score: str, scores: Floats, chosen: Sequence[str | None], *, by_name: bool = True
) -> list[str | None]:
    """Return those of the chosen columns that seem to give the scores away. `None` stands for the rows' numbers.

    With `by_name`, being named like a score is enough.
    """
    rows = np.flatnonzero(~np.isnan(scores))
    rows = rows[:: len(rows) // _SAMPLE + 1]
    if len(rows) < 4 * _FEW_ROWS or np.ptp(scores[rows]) == 0:
        return []
    ranks, written = _ranks(scores[rows]), table.columns[table.find(score)][rows]

    def tells(name: str | None) -> bool:
        cells = id_cells(table, name)[rows]
        codes, values = cells.distinct
        if by_name and name and SCORE_WORDS.search(name_words(name)):
            return True
        if len(values) <= _FEW_VALUES:
            return _splits_cleanly(codes.astype(np.int64), ranks)
        order = _ranks(_order_of(cells) if name else rows.astype(float))
        follows = np.ptp(order) > 0 and abs(np.corrcoef(order, ranks)[0, 1]) > _CLOSE_CORRELATION
        quotes = sum(len(own) > 3 and own in text for own, text in zip(written, cells, strict=True))
        return bool(follows or 2 * quotes > len(rows))

    return list(filter(tells, chosen))


def _ranks(values: Floats) -> Floats:
    """Return them from 1, with ties at their mean."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


def _order_of(cells: Cells) -> Floats:
    """Return the cells as numbers where most are numbers, and otherwise their places as text."""
    try:
        numbers = read_numbers(cells, "").values
    except Problem:
        numbers = np.full(len(cells), np.nan)
    known = np.isfinite(numbers)
    return np.where(known, numbers, np.median(numbers[known])) if known.mean() > 0.5 else cells.ranks().astype(float)


def _splits_cleanly(codes: Integers, ranks: Floats) -> bool:
    """Return whether some of the values stand for the high scores and the others for the low, as a call does."""
    counts, sums = np.bincount(codes), np.bincount(codes, ranks)
    order = np.argsort(sums / counts)
    low, rank_sum = np.cumsum(counts[order])[:-1], np.cumsum(sums[order])[:-1]
    high = len(codes) - low
    area = 1 - (rank_sum - low * (low + 1) / 2) / (low * high)
    return bool(((area > _CLEAN_SPLIT) & (np.minimum(low, high) >= _FEW_ROWS)).any())
