"""Seeing that files or sheets are parts of one table."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.column import Cells
from medeval_gui.tables.ledger import Ledger
from medeval_gui.tables.offers.ids import named_ids, repeats, top_of
from medeval_gui.tables.offers.offer import StackOffer, Tables, Target
from medeval_gui.tables.read.many import other_sheets
from medeval_gui.tables.read.stack import are_alike, folded_columns, series_of
from medeval_gui.tables.roles.reader_layout import holds_readers_files
from medeval_gui.tables.steps.editing import Place, first_open_step, table_at
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.matching import counts_rows, shared_ids
from medeval_gui.tables.table import Table

_MOST_SHEETS, _LONGEST_SHEET = 40, 50_000
"""Beyond these, a workbook's other sheets are read only when the user asks for them all."""
_MOST_COMPARED = 3
_OTHER_SHEETS = WeakKeyDictionary[Table, list[Table]]()


def stack_offers(tables: Tables, progress: Progress) -> Iterator[StackOffer]:
    """Yield, for each table as it was read, the waiting files that are like it, or else such sheets of its workbook."""
    left = [each for each in tables[1:] if not (each.steps or each.partial)]
    for index, table in enumerate(tables):
        if index and not table.steps and table not in left:
            continue
        left = [each for each in left if each is not table]
        for place in _places(table):
            first = table_at(table, place).stages[0]
            files = _without_rivals(first, [each for each in left if are_alike(first, each)])
            left = [each for each in left if each not in files]
            if added := files or [each for each in sheets_beside(first, progress) if are_alike(first, each)]:
                yield _offer(Target(index, place), first, added, are_sheets=not files)


def hold_the_same_cases(table: Table, other: Table) -> bool:
    """Return whether the two list mostly the same ids, each once, as a truth and a reader's calls do."""
    theirs = top_of(other)
    return share_exams(table, other) and not all(repeats(theirs, name) for name in named_ids(theirs))


def _without_rivals(first: Table, alike: Sequence[Table]) -> list[Table]:
    """Return the files but for any other series that lists the cases of the first's, as a second vendor's logs do."""
    own, *others = series_of([first, *alike])
    parts = [part for each in own for part in each.parts or (each,)]
    if len(parts) == 1 or holds_readers_files(first):  # files that stand alone are offered both ways
        return list(alike)
    samples = [(each[0].parts or each)[0] for each in others]
    has_ids = not any(counts_rows(parts[0].columns[name]) for name in named_ids(parts[0])[:1])
    rivals = [
        each
        for each, one in zip(others, samples, strict=True)
        if has_ids and any(share_exams(one, part) for part in parts[:_MOST_COMPARED])
    ]
    return [each for each in alike if not any(each in series for series in rivals)]


def share_exams(table: Table, other: Table) -> bool:
    """Return whether most of the table's finest ids are in the other, which is no copy of it."""
    ours, theirs = top_of(table), top_of(other)
    name = next((name for name in named_ids(ours) if name in theirs.columns), None)
    if name is None or all(map(Cells.equals, ours.columns.values(), theirs.columns.values())):
        return False
    return bool(shared_ids(ours, theirs, {name: name}, ignore_zeros=True).ours_found().mean() > 0.8)


def _places(table: Table, joined_at: Place = ()) -> Iterator[Place]:
    """Yield those of the table and of all that was joined to it, if their steps can be done again."""
    if table.partial:
        return
    yield joined_at
    for number in range(first_open_step(table), len(table.steps)):
        if isinstance(table.steps[number], Join):
            yield from _places(table_at(table, (number,)), (*joined_at, number))


def sheets_beside(table: Table, progress: Progress) -> list[Table]:
    """Return the other sheets of its workbook, unless they are very many or long."""
    source = table.source
    if not (table.can_be_read_again and 1 < len(source.sheets) <= _MOST_SHEETS and len(table) <= _LONGEST_SHEET):
        return []
    if table not in _OTHER_SHEETS:
        found = []
        for sheet in (each for each in source.sheets if each != source.sheet):
            with contextlib.suppress(Problem):  # notes, or a chart
                found += other_sheets(replace(source, header_row=None), progress, only=sheet)
        _OTHER_SHEETS[table] = found
    return _OTHER_SHEETS[table]


def _offer(target: Target, first: Table, added: Sequence[Table], *, are_sheets: bool) -> StackOffer:
    whole = Ledger(tuple(file for each in (first, *added) for file in each.ledger.files))
    names = set(map(folded_columns, (first, *added)))
    return StackOffer(target, tuple(added), whole.name, len(whole.files), are_sheets, len(names) == 1)
