"""Noticing that an evaluation takes several readers' reads for so many cases."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.problems import Notice, Severity
from medeval_gui.tables.roles.reader_layout import rows_of_reads, value_codes, values_for_each
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.table import Table


def pooled_reads_notices(table: Table, score: ScoreColumn) -> Iterator[Notice]:
    """Yield one unless a single reader's rows are in use, or the score is the same whoever read, as a model's is."""
    if (found := rows_of_reads(table)) is None:
        return
    rows = np.flatnonzero(~np.isnan(score.values[: table.case_rows]))
    case, reader = (value_codes(table, column)[rows] for column in (found.case, found.reader))
    rating = np.unique(score.values[rows], return_inverse=True)[1]
    if (values_for_each(case, reader) > 1).mean() > 0.5 and (values_for_each(case, rating) > 1).any():
        yield Notice("reader_study", Severity.SERIOUS, {"column": found.reader})
