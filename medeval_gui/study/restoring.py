"""Finding a saved study's files again: to give it its other columns back, and never to write over them."""

import contextlib
import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath

from medeval_gui.problems import Problem, Progress
from medeval_gui.study.saved import is_monitoring
from medeval_gui.study.study import Study
from medeval_gui.tables.ledger import Ledger, Step
from medeval_gui.tables.read.files import bytes_of, table_from_bytes
from medeval_gui.tables.read.many import read_all
from medeval_gui.tables.read.stack import stacked, stacking_of
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.table import FILE, Source, Table


def with_other_columns(study: Study, folder: Path, progress: Progress) -> Study:
    """Return the study in this folder with all columns of its files, if they give exactly the cells that it holds."""
    saved, waiting = study.tables[0], list(study.waiting)
    for place, each in enumerate(waiting):
        with contextlib.suppress(Problem):  # without its files it stays as it was saved, so that saving loses nothing
            waiting[place] = _made_again(each.steps, each.ledger, folder, progress)
    study = replace(study, waiting=tuple(waiting)) if study.waiting else study
    with contextlib.suppress(Problem):
        table = _made_again(saved.steps, saved.ledger, folder, progress)
        kept = ((name, cells) for name, cells in saved.columns.items() if name != FILE)
        same = all(name in table.columns and table.columns[name].equals(cells) for name, cells in kept)
        if same and (len(table), table.not_cases) == (len(saved), saved.not_cases):
            return replace(study, recipe=study.recipe.giving(table)).on(table)
    return study


def files_to_spare(study: Study, saved: Path | None, output: Path) -> list[Path]:
    """Return the files that this output must not replace: the study's data, and the studies before it.

    `saved` is the study's own file. Folders move, so they are also sought beside it, and known by their content.
    """
    tables = [*study.tables, *(each.study.table for each in study.earlier)]
    sources = [source for table in tables for source in table.sources]
    studies = [*(path for each in study.earlier for path in each.paths), study.recipe.source.monitoring]
    return spared_of(sources, list(filter(None, studies)), saved, output)


def monitoring_file(study: Study, folder: Path) -> Path | None:
    """Return the monitoring study that this review is for, if it is beside it in this folder, or where it was."""
    if (path := study.recipe.source.monitoring) is None:
        return None
    places = [folder / PureWindowsPath(path).name, *([path] if _is_safe_to_touch(path, folder) else [])]
    return next(filter(is_monitoring, (*places, *_places_after_a_move(path, folder))), None)


def spared_of(sources: Sequence[Source], studies: Sequence[Path], saved: Path | None, output: Path) -> list[Path]:
    """Return the same, for these data and earlier studies."""
    recorded = [*(source.path for source in sources if source.path), *studies]
    folders = {path.absolute().parent for path in (saved, *studies) if path and _is_safe_to_touch(path, output)}
    moved = [place for folder in folders for path in recorded for place in _places_after_a_move(path, folder)]
    own = os.path.realpath(saved) if saved else None  # each quarter's folder may hold a study of the same name
    spared = [path for path in recorded if _is_safe_to_touch(path, output)]
    spared += (place for place in moved if _is_file(place) and os.path.realpath(place) != own)
    return [*spared, output] if file_digest(output) in {source.sha256 for source in sources} else spared


def file_digest(path: Path) -> str | None:
    """Return the file's SHA-256, or `None` where there is no file to read."""
    with contextlib.suppress(OSError):
        if _is_file(path):
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def _is_file(path: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):
        return path.is_file()
    return False


def _places_after_a_move(path: Path, folder: Path) -> Iterator[Path]:
    """Yield where a file would be, had it moved with the study in this folder: beside it, below it, or next door."""
    recorded = PureWindowsPath(path)  # it reads the paths of either system
    parts = recorded.parts[bool(recorded.anchor) :]
    for start in range(len(parts)):
        yield folder.joinpath(*parts[start:])
    if len(parts) > 1:
        yield folder.parent.joinpath(*parts[-2:])


def _is_safe_to_touch(path: Path, folder: Path) -> bool:
    """Return whether it is local, or on that folder's share: a study must not make us call a server that it names."""
    on_a_share = PureWindowsPath(path).drive.replace("/", "\\")[:2] == "\\\\"
    return not on_a_share or path.drive == folder.absolute().drive != ""


def _made_again(steps: Sequence[Step], ledger: Ledger, folder: Path, progress: Progress) -> Table:
    """Return what these steps make of the very files that the ledger names."""
    tables = read_all([file.source for file in ledger.files], progress, partial(_read_again, folder))
    table = stacked(tables, replace(stacking_of(ledger.files), any_may_lack=True))
    for step, outcome in zip(steps, ledger.outcomes, strict=True):
        other = None
        if isinstance(step, Join) and outcome.added:
            other = _made_again(step.steps, outcome.added, folder, progress)
        table = applied(table, step, other, progress)
    return table


def _read_again(folder: Path, source: Source, progress: Progress) -> Table:
    places = [] if source.member else [folder / PureWindowsPath(source.name).name]
    if source.path:
        places += [source.path] if _is_safe_to_touch(source.path, folder) else []
        places += _places_after_a_move(source.path, folder)
    for found in (replace(source, path=place.absolute()) for place in places if _is_file(place)):
        with contextlib.suppress(Problem, ValueError):
            if hashlib.sha256(data := bytes_of(found)).hexdigest() == source.sha256:
                return table_from_bytes(data, found, progress)
    raise Problem("file_not_found", file=source.name)
