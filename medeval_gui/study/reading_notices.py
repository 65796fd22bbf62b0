"""What a reader must know about how a file and its scores were read."""

from collections.abc import Iterable, Iterator

from medeval_gui.problems import Notice, Severity
from medeval_gui.tables.cells.units import unit_key
from medeval_gui.tables.roles.scores import ScoreColumn
from medeval_gui.tables.table import Table


def reading_notices(table: Table, scores: Iterable[ScoreColumn]) -> Iterator[Notice]:
    """Yield one for each thing that was taken for granted in reading them."""
    for score in scores:
        if score.second_of_two:
            yield Notice("second_of_two", Severity.CAUTION, {"column": score.column})
    for source in table.sources:
        if names := list(source.uncalculated):
            yield Notice("formulas_uncalculated", Severity.CAUTION, {"file": source.name, "names": names})
        if source.row_names:
            yield Notice("row_names", Severity.CAUTION, {"file": source.name})
    if count := max(source.passed_over for source in table.sources):
        yield Notice("subfolders_not_read", Severity.CAUTION, {"count": count})
    yield from _unread_sheet_notices(table)


def _unread_sheet_notices(table: Table) -> Iterator[Notice]:
    """Yield one for stacked workbooks with further sheets. One that has more than the others may go on there."""
    settled = {(source.name, name) for source in table.sources for name in (source.sheet, *source.hidden_sheets)}
    for ledger in table.ledger.walk():
        unread = {
            source.name: [name for name in source.sheets if (source.name, name) not in settled]
            for source in (file.source for file in ledger.files)
            if source.sheets
        }
        if len(unread) > 1 and any(unread.values()):
            file, names = max(unread.items(), key=lambda each: len(each[1]))
            severity = Severity.CAUTION if len(names) > min(map(len, unread.values())) else Severity.NOTE
            yield Notice("sheets_not_read", severity, {"file": file, "names": names})


def unit_notices(now: ScoreColumn, then: ScoreColumn) -> Iterator[Notice]:
    """Yield one where the cells of an earlier study named another unit."""
    if now.unit and then.unit and unit_key(now.unit) != unit_key(then.unit):
        yield Notice("unit_changed", Severity.SERIOUS, {"column": now.column, "now": now.unit, "then": then.unit})
