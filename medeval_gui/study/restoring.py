"""Giving a saved study its other columns back, where its files are still there and unchanged."""

import contextlib
import hashlib
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.study.study import Study
from medeval_gui.tables.join import join_tables
from medeval_gui.tables.reading import read_file, table_from_bytes
from medeval_gui.tables.table import Source, Table


def with_other_columns(study: Study, folder: Path, progress: Progress) -> Study:
    """`folder` holds the study. Its own cells stand unless the files give exactly the same."""
    saved = study.table
    with contextlib.suppress(Problem):
        table = _read_again(saved.source, folder, progress)
        for joined in saved.joins:
            table = join_tables(table, _read_again(joined.source, folder, progress), joined.join, progress)
        same = all(
            name in table.columns and np.array_equal(table.columns[name], cells)
            for name, cells in saved.columns.items()
        )
        if same and table.not_cases == saved.not_cases:
            return replace(study, table=table)
    return study


def files_to_spare(study: Study, folder: Path) -> list[Path]:
    """Those that an output into this folder must not replace: the study's data, and the studies before it."""
    tables = [study.table, *(each.table for each in study.earlier)]
    paths = [
        *(source.path for table in tables for source in table.sources),
        *(path for each in study.earlier for path in each.paths),
    ]
    return [path for path in paths if path and _is_safe_to_touch(path, folder)]


def _is_safe_to_touch(path: Path, folder: Path) -> bool:
    """A study that someone sent must not make this computer call a server that it names."""
    on_a_share = PureWindowsPath(path).drive.replace("/", "\\")[:2] == "\\\\"
    return not on_a_share or path.drive == folder.absolute().drive != ""


def _read_again(source: Source, folder: Path, progress: Progress) -> Table:
    places = [folder / PureWindowsPath(source.name).name]
    if source.path and _is_safe_to_touch(source.path, folder):
        places.append(source.path)
    for place in places:
        with contextlib.suppress(OSError, ValueError):
            if place.is_file() and hashlib.sha256(data := read_file(place)).hexdigest() == source.sha256:
                return table_from_bytes(data, replace(source, path=place.absolute()), progress)
    raise Problem("file_not_found", file=source.name)
