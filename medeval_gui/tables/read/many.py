"""Reading several files and sheets, each to a table of its own."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from medeval_gui.problems import Cancelled, Problem, Progress, no_progress, within
from medeval_gui.tables.limits import check_shape
from medeval_gui.tables.read.files import read_source
from medeval_gui.tables.source import Source
from medeval_gui.tables.table import Table

ALL_SHEETS = "*"
"""No sheet can have this name."""
Reader = Callable[[Source, Progress], Table]


def read_all(sources: Sequence[Source], progress: Progress = no_progress, read: Reader = read_source) -> list[Table]:
    """Return a table for each file, or for each of its sheets. Two are read at a time."""
    shares, tables = [0.0] * len(sources), list[Table]()
    failed = False

    def work(place: int) -> list[Table]:
        def own_progress(share: float) -> None:
            if failed:
                raise Cancelled
            shares[place] = share
            progress(sum(shares) / len(shares))

        try:
            return _tables_of(sources[place], own_progress, read)
        except Problem as problem:
            if len(sources) > 1 and "file" not in problem.details:
                problem.subject = sources[place].name
            problem.details["source"] = sources[place]
            raise

    if len(sources) == 1:
        return work(0)
    with ThreadPoolExecutor(2) as pool:
        try:
            for own in pool.map(work, range(len(sources))):
                tables += own
                rows = sum(map(len, tables))
                check_shape(rows, sum(len(each) * len(each.columns) for each in tables) // rows)
        finally:
            failed = True  # so that the others stop
    return tables


def read_anew(how: Source, parts: Sequence[Table], progress: Progress) -> list[Table]:
    """Return their files, read with that sheet, encoding and header row. Stacked sheets stay, unless one is named."""
    sources = [part.source for part in parts]
    if how.sheet != sources[0].sheet:
        files = {(each.path, each.member): each for each in sources}.values()
        sources = [replace(each, sheet=how.sheet if each.sheets else None) for each in files]
    encoding = how.encoding if how.encoding != parts[0].source.encoding else None
    return read_all(
        [replace(each, encoding=encoding or each.encoding, header_row=how.header_row) for each in sources], progress
    )


def other_sheets(source: Source, progress: Progress = no_progress, only: str | None = None) -> list[Table]:
    """Return the tables of the workbook's other visible sheets, or of one. Those without rows give none."""
    names = [
        name for name in source.sheets if name not in (source.sheet, *source.hidden_sheets) and only in (None, name)
    ]
    tables = []
    for place, name in enumerate(names):
        try:
            tables.append(read_source(replace(source, sheet=name), within(progress, place, len(names))))
        except Problem as problem:
            if problem.code != "no_rows":
                problem.subject = name
                raise
    return tables


def in_sheet_order(tables: Sequence[Table]) -> list[Table]:
    sheets = tables[0].source.sheets
    return sorted(tables, key=lambda table: sheets.index(table.source.sheet) if table.source.sheet else 0)


def _tables_of(source: Source, progress: Progress, read: Reader) -> list[Table]:
    if source.sheet != ALL_SHEETS:
        return [read(source, progress)]
    first = read(replace(source, sheet=None), within(progress, 0, 2))

    others = other_sheets(replace(first.source, header_row=source.header_row), within(progress, 1, 2))
    return in_sheet_order([first, *others]) if others else [first]
