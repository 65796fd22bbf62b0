"""Which of the open files a saved join means, so that steps never fall back on last quarter's files unasked."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath

from medeval_gui.problems import Problem, Progress
from medeval_gui.study.inputs import read_joined
from medeval_gui.study.replies import Replies
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.read.places import name_letters, place_of, sources_in
from medeval_gui.tables.read.stack import Stacking, are_alike, kinds_of, series_of
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import Table


class OpenPartners:
    def __init__(self, tables: Tables, steps: Sequence[Step], replies: Replies) -> None:
        self._stems = {name_letters(path) for join in _joins(steps) for path in join.paths}
        self._replies = replies
        self._folders = {source.path.parent.resolve() for source in tables[0].sources if source.path}
        files = [
            part for table in tables[1:] if not table.partial for part in table.stages[0].parts or table.stages[:1]
        ]
        unjoined = (each for each in tables[1:] if name_letters(each.source.name) not in self._stems)
        loose = [each for each in (tables[0], *unjoined) if not (each.steps or each.stacked or each.partial)]
        series = series_of(loose)[0] if tables[0] in loose else []
        self.own_series = [each for each in series if are_alike(tables[0], each)]
        """The evaluated file with the other months of its kind, where nothing has been done to them yet."""
        self._kinds = [kind for kind in kinds_of(files) if not are_alike(tables[0].stages[0], kind[0])]

    def read(self, join: Join, progress: Progress) -> Table:
        """Return the waiting files that have its columns, or else those that it names if they lie with the table's."""
        needed = set(map(fold, join.steps[0].columns() if join.steps else join.their_columns()))
        fitting = [kind for kind in self._kinds if needed and needed <= set(map(fold, kind[0].columns))]
        stems = {name_letters(path) for path in join.paths}
        named = [
            series for kind in fitting for series in series_of(kind) if name_letters(series[0].source.name) in stems
        ]
        folder = Path(join.paths[0]).parent
        is_beside = folder.resolve() in self._folders
        # Files that another join names are not this one's, whatever their columns.
        free = [kind for kind in fitting if self._stems.isdisjoint(name_letters(each.source.name) for each in kind)]
        if len(found := named or free) == 1 and not (is_beside and _are_named_by(join, found[0])):
            self._take(found[0])
            return self._replies.stack(found[0], Stacking(join.same_columns))
        if not (self._replies.may_read_elsewhere or is_beside):
            raise Problem("steps_read_elsewhere", file=PurePath(join.paths[0]).name, text=folder.name)
        return read_joined(join, progress)

    def _take(self, files: Sequence[Table]) -> None:
        left = ([each for each in kind if each not in files] for kind in self._kinds)
        self._kinds = list(filter(None, left))


def _joins(steps: Sequence[Step]) -> Iterator[Join]:
    for step in steps:
        if isinstance(step, Join):
            yield from (step, *_joins(step.steps))


def _are_named_by(join: Join, files: Sequence[Table]) -> bool:
    """Return whether all are among the join's own files, of which there may be more."""
    with contextlib.suppress(Problem):
        named = {place_of(source).resolve() for source in sources_in(list(map(Path, join.paths)))}
        return all(each.source.path and place_of(each.source).resolve() in named for each in files)
    return False
