"""Taking new files through the steps of a study's table."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec import structs

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.study.inputs import naming_its_files, read_joined
from medeval_gui.study.replies import Replies
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.ledger import Outcome, Step
from medeval_gui.tables.read.files import read_source
from medeval_gui.tables.read.many import in_sheet_order, other_sheets, read_all
from medeval_gui.tables.read.places import name_letters
from medeval_gui.tables.read.stack import kinds_of, series_of, stacking_of
from medeval_gui.tables.source import Source
from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.steps.join import Join, is_prepared, joins_of
from medeval_gui.tables.steps.lineage import columns_read
from medeval_gui.tables.steps.running import applied, run
from medeval_gui.tables.table import Table


@dataclass(frozen=True)
class Answers:
    """To what the new files leave open."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    """The new name of a column; `None` goes without it, and without a step that needs it."""
    ignore_zeros: bool | None = None
    drop_conflicts: bool = False
    replies: Replies = field(default_factory=Replies)
    skipped: frozenset[Place] = frozenset()
    """Steps to go without, such as last quarter's range of dates."""
    steps: tuple[Step, ...] | None = None
    """In place of the study's own. Their joins name their files."""
    in_order: bool = True
    """The user gave the files in the order of the study's. Those of a folder come in the order of their names."""


def read_like(sources: Sequence[Source], earlier: Table, progress: Progress = no_progress) -> list[Table]:
    """Return the new files' tables. Unless a sheet is named, sheets are taken as the earlier study took them."""
    return read_as(sources, earlier.sources, progress)


def read_as(sources: Sequence[Source], earlier: Sequence[Source], progress: Progress = no_progress) -> list[Table]:
    """Return the same, for a study of which only the files are known."""
    sheets = [each.sheet for each in earlier]

    def read(source: Source, own_progress: Progress) -> Table:
        table = read_source(source, own_progress)
        alike = [sheet for sheet in sheets if sheet in table.source.sheets]
        if source.sheet is None and alike and table.source.sheet not in alike:
            return read_source(replace(source, sheet=alike[0]), own_progress)
        return table

    tables = read_all(sources, progress, read)
    if any(each.sheet for each in sources) or len({each.sha256 for each in earlier}) == len(sheets):
        return tables
    # One workbook gave the study several sheets, so each new one gives those that are like any of them.
    whole = (
        in_sheet_order([table, *other_sheets(replace(table.source, header_row=None), progress)]) for table in tables
    )
    return [each for own in whole for each in _wanted_sheets(own, sheets)]


def _wanted_sheets(workbook: Sequence[Table], sheets: Sequence[str | None]) -> list[Table]:
    """Return the workbook's largest group of alike sheets, and any group with a name that the study took."""
    kinds = kinds_of(workbook)
    largest = max(kinds, key=len)
    wanted = (kind for kind in kinds if kind is largest or any(each.source.sheet in sheets for each in kind))
    return [each for kind in wanted for each in kind]


def new_table(
    old: Table, needed: Sequence[str], tables: Sequence[Table], answers: Answers, progress: Progress = no_progress
) -> tuple[Table, dict[str, str | None]]:
    """Return what the old table's steps make of these files, and the name in it of each needed column.

    Files that have all the columns need no join.
    """
    if answers.steps is not None:
        table = run(answers.replies.stack(tables), answers.steps, read_joined, progress)
        return table, {**answers.columns, **names_in(table, needed, answers)}
    tables = [each for each in tables if each not in answers.replies.copies]
    ledgers, kinds = list(old.ledger.walk()), kinds_of(tables)
    if len(kinds) > len(ledgers):
        wanted = {*answers.columns.values()}.union(*columns_read(old.steps, old.outcomes, set(needed)))
        strays = [kind[0] for kind in kinds if not any(_column(kind[0], name) for name in wanted)]
        if 0 < len(strays) < len(kinds):
            raise Problem("file_fits_nothing", file=strays[0].name, copy=strays[0])
    if len(ledgers) == 1:
        kinds = [list(tables)]
    elif len(kinds) != len(ledgers) == len(tables) and not _each_has_all(old, needed, tables):
        kinds = [[table] for table in tables]  # as where a reader's calls have the names of the truths
    elif len(kinds) < len(ledgers) == len(series := [each for kind in kinds for each in series_of(kind)]):
        kinds = kinds if _each_has_all(old, needed, tables) else series  # as of two vendors with one layout
    if len(kinds) not in (1, len(ledgers)):
        raise _files_needed(old)
    kinds = _in_their_roles(old, columns_read(old.steps, old.outcomes, set(needed)), kinds, in_order=answers.in_order)
    earlier = (replace(stacking_of(ledger.files), may_lack=frozenset()) for ledger in ledgers)
    redoing = _Redoing(iter(list(map(answers.replies.stack, kinds, earlier))), answers, progress, old)
    redoing.joins = len(kinds) == len(ledgers)
    if not redoing.joins:
        _check_all_in_one(old, needed, kinds[0][0], answers)
    table, moved = redoing.table(old.steps, old.outcomes, ())
    return table, redoing.renamed | moved | names_in(table, needed, answers, moved, redoing.step_columns)


def names_in(
    table: Table,
    needed: Sequence[str],
    answers: Answers,
    moved: Mapping[str, str | None] | None = None,
    of_steps: frozenset[str] = frozenset(),
) -> dict[str, str | None]:
    """Return the name that each needed column has in this table, or ask for it."""
    names = {name: _find(table, name, answers, moved or {}, strict=name not in of_steps) for name in needed}
    taken = list(filter(None, names.values()))
    if twice := next((name for name in taken if taken.count(name) > 1), None):
        raise Problem("column_taken", column=twice)
    return names


def columns_of_steps(steps: Sequence[Step]) -> Iterator[str]:
    """Yield every column that these steps need, of any of their tables."""
    for step in steps:
        yield from step.columns()
        if isinstance(step, Join):
            yield from (*step.their_columns(), *columns_of_steps(step.steps))


class _Redoing:
    def __init__(self, firsts: Iterator[Table], answers: Answers, progress: Progress, old: Table) -> None:
        self._firsts, self._answers, self._progress = firsts, answers, progress
        self._names_steps = is_prepared(old)
        self.step_columns = frozenset(columns_of_steps(old.steps))
        self.joins = True
        self.renamed: dict[str, str | None] = {}
        """The new name of each column that a step of any table used."""

    def table(
        self, steps: Sequence[Step], outcomes: Sequence[Outcome], joined_at: Place
    ) -> tuple[Table, dict[str, str | None]]:
        """Return the next files after these steps, and the new name of each column that a step used or made."""
        table, moved = next(self._firsts), dict[str, str | None]()
        for number, (step, outcome) in enumerate(zip(steps, outcomes, strict=True)):
            place = (*joined_at, number)
            if isinstance(step, Join) and self.joins:
                table = self._joined(table, step, outcome, place, moved)
            elif not isinstance(step, Join) and place not in self._answers.skipped:
                names = self._names(table, step.columns(), moved)
                moved |= names
                if None not in names.values():
                    table = self._applied(table, step.with_columns(_naming(names)), None, place)
        return table, moved

    def _joined(self, table: Table, join: Join, outcome: Outcome, place: Place, moved: dict[str, str | None]) -> Table:
        assert outcome.added
        other, their_moved = self.table(join.steps, outcome.added.outcomes, place)
        ours, theirs = self._names(table, join.columns(), moved), self._names(other, join.their_columns(), their_moved)
        if lacking := [name for names in (ours, theirs) for name, new in names.items() if new is None]:
            raise Problem("join_needs_id", column=lacking[0])
        answers = self._answers
        zeros = join.leading_zeros == "ignore" or None if answers.ignore_zeros is None else answers.ignore_zeros
        join = structs.replace(
            join.with_columns(_naming(ours)).with_their_columns(_naming(theirs)),
            leading_zeros=None if zeros is None else "ignore" if zeros else "keep",
            duplicates="leave-out" if answers.drop_conflicts else join.duplicates,
        )
        table = self._applied(table, naming_its_files(join, other.ledger), other, place)
        now = {fold(own): name for name, (own,) in table.outcomes[-1].made.items()}
        moved |= ours
        for name, (own,) in outcome.made.items():
            moved[name] = now.get(fold(their_moved.get(own) or own), name)
        return table

    def _names(self, table: Table, columns: Sequence[str], moved: Mapping[str, str | None]) -> dict[str, str | None]:
        names = {name: _find(table, name, self._answers, moved, strict=False) for name in columns}
        self.renamed |= names
        return names

    def _applied(self, table: Table, step: Step, other: Table | None, place: Place) -> Table:
        try:
            return applied(table, self._answers.replies.steps.put_into(step, place), other, self._progress)
        except Problem as problem:
            problem.step = place if self._names_steps else ()
            raise


def _naming(names: Mapping[str, str | None]) -> Callable[[str], str]:
    return lambda name: names[name] or name


def _find(table: Table, name: str, answers: Answers, moved: Mapping[str, str | None], *, strict: bool) -> str | None:
    """Return the column's name here. Unless `strict`, it may have been renamed in only one of several files."""
    answer = answers.columns.get(name)
    if name in answers.columns and not answer:
        return None
    if answer and strict:
        return table.find(answer)
    if found := next(filter(None, (_column(table, each) for each in (answer, moved.get(name), name))), None):
        return found
    raise Problem("column_missing", column=name, columns=list(table.columns), file=table.name)


def _column(table: Table, name: str | None) -> str | None:
    alike = [column for column in table.columns if name and fold(column) == fold(name)]
    return name if name in alike else alike[0] if len(alike) == 1 else None


def _each_has_all(old: Table, needed: Sequence[str], tables: Sequence[Table]) -> bool:
    """Return whether every file has the needed columns, even those that the study had to join."""
    joined = any(name in each.outcome.made for each in joins_of(old) for name in needed)
    return joined and all(_column(table, name) for table in tables for name in needed)


def _in_their_roles(
    old: Table, needs: Sequence[set[str]], kinds: list[list[Table]], *, in_order: bool
) -> list[list[Table]]:
    """Return the kinds of file in the order of the study's, told by their columns, names or else order."""
    if len(kinds) == 1:
        return kinds
    from scipy.optimize import linear_sum_assignment

    found = [[sum(bool(_column(kind[0], name)) for name in names) for kind in kinds] for names in needs]
    then, now = [each.files[0].source.name for each in old.ledger.walk()], [kind[0].source.name for kind in kinds]
    if sorted(then) != sorted(now):
        then, now = list(map(name_letters, then)), list(map(name_letters, now))
    weight = 2 * len(kinds)  # so that no number of lesser hints outweighs a greater
    fit = weight * (weight * np.array(found) + np.equal.outer(then, now)) + in_order * np.eye(len(kinds), dtype=int)
    chosen = linear_sum_assignment(fit, maximize=True)[1].tolist()
    for (role, at), (other, other_at) in itertools.combinations(enumerate(chosen), 2):
        if not in_order and fit[role, at] + fit[other, other_at] == fit[role, other_at] + fit[other, at]:
            if any(found[each][chosen[each]] < len(needs[each]) for each in (role, other)):
                raise _files_needed(old)
            names = {"earlier": kinds[at][0].name, "file": kinds[other_at][0].name}
            raise Problem("files_alike", **names, files=[ledger.name for ledger in old.ledger.walk()])
    return [kinds[at] for at in chosen]


def _check_all_in_one(old: Table, needed: Sequence[str], table: Table, answers: Answers) -> None:
    """Refuse a table that has nothing of what one of the joined files gave: that file was forgotten."""
    own_steps = [(step, outcome) for step, outcome in zip(old.steps, old.outcomes, strict=True) if not outcome.added]
    (wanted,) = columns_read([step for step, _ in own_steps], [outcome for _, outcome in own_steps], set(needed))
    added = [wanted & joined.outcome.made.keys() for joined in joins_of(old)]
    for part in (wanted.difference(*added), *added):
        if part and not any(_column(table, answers.columns.get(name, name)) for name in part):
            raise _files_needed(old)


def _files_needed(old: Table) -> Problem:
    names = [ledger.name for ledger in old.ledger.walk()]
    return Problem("files_needed", count=len(names), files=names)
