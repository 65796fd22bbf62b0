"""One truth from several readers and an adjudicator."""

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import as_cells, end_to_end
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.ratings import refuse_different_codes
from medeval_gui.tables.steps.change import Change, Changed, new_name, tally_of
from medeval_gui.tables.table import Table


class Consensus(Change, frozen=True, tag="consensus"):
    """Readers agree where at least two have read, and all who have say the same."""

    name: str
    readers: tuple[str, ...]
    adjudicator: str | None = None
    COLUMNS = ("readers", "adjudicator")
    MAKES = ("name",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        if len(self.readers) < 2:
            raise Problem("consensus_needs_two")
        name, columns = new_name(table, self.name), self.columns()
        found = categories(end_to_end([table.labelled(column) for column in columns]))
        missing = np.array([is_missing(value.key) for value in found.values])
        verdicts = np.where(missing[found.codes], -1, found.codes).reshape(len(columns), -1)
        readings = verdicts[: len(self.readers)]
        refuse_different_codes(readings, self.readers)
        progress(0.5)
        leading, votes = _leading(readings)
        read_by = np.count_nonzero(readings >= 0, axis=0)
        agreed = (votes == read_by) & (votes > 1)
        if self.adjudicator:
            decision, overruled = verdicts[-1], agreed & (verdicts[-1] >= 0) & (verdicts[-1] != leading)
        else:
            decision, overruled = np.where((2 * votes > read_by) & (votes > 1), leading, -1), agreed & False
        value = np.where(agreed, leading, decision)
        not_given = (value < 0) & (read_by == 1) & (table.gaps(*self.readers) != 0)  # as where a file lacks a reader
        decided, unresolved = ~agreed & (value >= 0), (value < 0) & (read_by > 0) & ~not_given
        gaps = np.where(unresolved, Reason.UNRESOLVED, table.gaps(*columns) * (value < 0)).astype(np.int8)
        tally = tally_of(
            agreed=agreed,
            **{"adjudicated" if self.adjudicator else "by_majority": decided},
            unresolved=unresolved,
            one_reading=unresolved & (read_by == 1),
            not_given=not_given,
            unread=(value < 0) & (read_by == 0),
            adjudicator_differs=overruled,
        )
        cells = as_cells([each.label for each in found.values]).picked(value)
        return table.with_column(name, cells, gaps), Outcome(tally, {name: tuple(columns)})


def _leading(readings: Integers) -> tuple[Integers, Integers]:
    """Return, for each row, a value with the most votes and their number."""
    votes = np.array([np.count_nonzero((readings == own) & (own >= 0), axis=0) for own in readings])
    return np.take_along_axis(readings, votes.argmax(axis=0)[None], axis=0)[0], votes.max(axis=0)
