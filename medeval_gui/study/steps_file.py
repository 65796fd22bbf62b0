"""Steps as a JSON file of their own. Its paths are relative to its folder."""

import contextlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath

import msgspec
from msgspec import structs

from medeval_gui.problems import Problem
from medeval_gui.study.inputs import naming_its_files
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.read.encoding import as_utf_8
from medeval_gui.tables.read.files import read_file
from medeval_gui.tables.read.places import source_at
from medeval_gui.tables.steps.join import AnyStep, Join
from medeval_gui.tables.steps.running import steps_of
from medeval_gui.tables.table import Table


def read_steps(path: Path) -> tuple[AnyStep, ...]:
    source = source_at(path)
    text, _ = as_utf_8(read_file(path), source)
    try:
        steps: tuple[AnyStep, ...] = msgspec.json.decode(text, type=tuple[AnyStep, ...], strict=False)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Problem("steps_unreadable", file=source.name, cause=str(error)) from None
    return _with_paths(steps, lambda place: str(path.absolute().parent / place.replace("\\", "/")))


def steps_bytes(table: Table, folder: Path) -> bytes:
    """Return the file that repeats the table's steps, for a place in this folder."""

    def relative(place: str) -> str:
        with contextlib.suppress(ValueError):  # as on another drive
            return PurePath(os.path.relpath(place, folder)).as_posix() if PurePath(place).is_absolute() else place
        return place

    steps = _with_paths(_with_present_files(steps_of(table), table.outcomes), relative)
    lines = b",\n".join(b"  " + msgspec.json.format(msgspec.json.encode(step), indent=0) for step in steps)
    return b"[\n" + lines + b"\n]\n"


def _with_present_files(steps: Sequence[AnyStep], outcomes: Sequence[Outcome]) -> tuple[AnyStep, ...]:
    """Return the steps with the files that they read last, which may have moved or be those of new data."""

    def present(step: AnyStep, outcome: Outcome) -> AnyStep:
        if not (isinstance(step, Join) and outcome.added):
            return step
        own = _with_present_files(step.steps, outcome.added.outcomes)
        return naming_its_files(structs.replace(step, steps=own), outcome.added)

    return tuple(map(present, steps, outcomes))


def _with_paths(steps: Sequence[AnyStep], change: Callable[[str], str]) -> tuple[AnyStep, ...]:
    def changed(join: Join) -> Join:
        table = change(join.table) if isinstance(join.table, str) else tuple(map(change, join.table))
        return structs.replace(join, table=table, steps=_with_paths(join.steps, change))

    return tuple(changed(step) if isinstance(step, Join) else step for step in steps)
