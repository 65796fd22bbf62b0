"""The files of a table or of a join: reading them as one table, and naming them so that they are found again."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from msgspec import structs

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.tables.ledger import Ledger
from medeval_gui.tables.read.many import ALL_SHEETS, read_all
from medeval_gui.tables.read.places import place_of, sources_in
from medeval_gui.tables.read.stack import Stacking, stacked, stacking_of
from medeval_gui.tables.source import Source
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import Table

_FOUND_UNAIDED = (None, "utf-8", "utf-16", "cp950")


class Reading(Protocol):
    """What the user chose about reading some files."""

    @property
    def sheet(self) -> str | None: ...
    @property
    def encoding(self) -> str | None: ...
    @property
    def header_row(self) -> int | None: ...


def sources_of(paths: Sequence[Path], how: Reading) -> list[Source]:
    chosen = sources_in(paths)
    return [replace(each, sheet=how.sheet, encoding=how.encoding, header_row=how.header_row) for each in chosen]


def read_joined(join: Join, progress: Progress = no_progress) -> Table:
    """Return the table of the files that a join names, before its own steps."""
    if not join.paths or any("\0" in path for path in join.paths):
        raise Problem("file_not_found", file="")
    tables = read_all(sources_of(list(map(Path, join.paths)), join), progress)
    return stacked(tables, Stacking(join.same_columns, any_may_lack=join.missing_columns is not None))


def naming_its_files(join: Join, ledger: Ledger) -> Join:
    """Return the join with the paths and choices by which these files would be read again."""
    sources, answers = [file.source for file in ledger.files], stacking_of(ledger.files)
    places = list(dict.fromkeys(str(place_of(each)) if each.path else each.name for each in sources))
    sheets, encodings, headers = (
        {getattr(each, key) for each in sources} for key in ("sheet", "encoding", "header_row")
    )
    has_choice = len(sheets) == 1 and any(len(each.sheets) > 1 for each in sources)
    return structs.replace(
        join,
        table=places[0] if len(places) == 1 else _pattern(places, ledger.name) or tuple(places),
        sheet=ALL_SHEETS if len(places) < len(sources) else sheets.pop() if has_choice else None,
        encoding=next((each for each in encodings if each not in _FOUND_UNAIDED), None),
        header_row=headers.pop() if len(headers) == 1 and headers != {1} else None,
        same_columns=dict(answers.same_columns),
        missing_columns="empty" if answers.may_lack else None,
    )


def _pattern(places: Sequence[str], name: str) -> str | None:
    """Return the pattern that fits just these files, if that name is one. It will also fit next month's."""
    with contextlib.suppress(Problem, ValueError):
        pattern = Path(os.path.commonpath(places), name)
        if sorted(str(place_of(each)) for each in sources_in([pattern])) == sorted(places):
            return str(pattern)
    return None
