"""The stratum of each row, and the column that gives each sampled row's weight."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medeval_gui.problems import Problem
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.ranking import Floats, Integers
from medeval_gui.tables.cells.numbers import read_numbers
from medeval_gui.tables.roles.groups import MOST_GROUPS, Grouping, Groups, band_labels, group_rows
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.table import Table

MOST_STRATA = 5 * MOST_GROUPS


@dataclass(frozen=True, eq=False, repr=False)
class Strata:
    columns: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]
    """Each stratum's value or band in each column; empty for a missing one. None is without rows."""
    codes: Integers
    """For each of the rows that were asked about, its index in `labels`."""


def strata_of(table: Table, sampling: Sampling, rows: Integers, scores: Sequence[ScoreColumn] = ()) -> Strata:
    """Return the strata of these rows. A column among the scores, which were read for them, is cut as it was read."""
    columns = [_groups(table, grouping, rows, scores) for grouping in sampling.strata]
    codes, labels = np.zeros(len(rows), np.int64), list[tuple[str, ...]]([()])
    for groups in columns:
        width = len(groups.labels)
        used, codes = without_gaps(codes * width + groups.codes)
        labels = [(*labels[each // width], groups.labels[each % width]) for each in used.tolist()]
        if len(labels) > MOST_STRATA:
            raise Problem("too_many_strata", limit=MOST_STRATA)
    return Strata(tuple(groups.column for groups in columns), tuple(labels), codes)


def read_weights(table: Table, column: str, rows: Integers) -> Floats:
    """Return the weight of each of these rows, and NaN where its cell is empty."""
    found = read_numbers(table.columns[column][rows], column)
    wrong = np.union1d(found.text_rows, np.flatnonzero((found.values <= 0) | np.isinf(found.values))).astype(np.int64)
    if len(wrong):
        row = int(rows[wrong[0]])
        raise Problem("weight_not_positive", column=column, row=table.row_name(row), text=table.columns[column][row])
    return found.values


def marked_undecided(table: Table, truth: str, rows: Integers, reviewed: int) -> Integers:
    """Return those of these rows without a truth in which someone wrote a mark, such as "?", that the rest lack.

    A mark that is commoner than verdicts is another way to write that no one looked.
    """
    codes, spellings = table.columns[truth][rows].distinct
    counts = np.bincount(codes, minlength=len(spellings))
    marks: Integers = rows[(~spellings.are_blank() & (counts < min(counts.max(initial=0), reviewed)))[codes]]
    return marks


def _groups(table: Table, grouping: Grouping, rows: Integers, scores: Sequence[ScoreColumn]) -> Groups:
    column = table.find(grouping.column)
    score = next((each for each in scores if each.column == column and not each.levels), None)
    if score and grouping.edges:
        values, labels = score.values[rows], (*band_labels(grouping.edges), "")
        codes = np.where(np.isnan(values), len(labels) - 1, np.searchsorted(grouping.edges, values, "right"))
        return Groups(column, labels, codes, grouping.edges, values)
    try:
        groups = group_rows(table, grouping, rows, rows, MOST_STRATA)
    except Problem as problem:
        if problem.code in ("group_many_values", "group_is_id"):
            raise Problem("too_many_strata", limit=MOST_STRATA) from problem
        raise
    if groups.edges and not grouping.edges:  # proposed bands would not be those that the sample was drawn from
        raise Problem("strata_need_edges", column=column)
    return groups
