"""Reading several files at once, and what that may ask."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem
from medeval_gui.study.saved import is_study
from medeval_gui.tables.read.places import place_of, shown_name, sources_in
from medeval_gui.tables.table import Source
from medeval_gui.ui.dialogs.frames import Choices, ask_which
from medeval_gui.ui.dialogs.reading import ask_how_to_read
from medeval_gui.ui.shell.jobs import Refused
from medeval_gui.ui.shell.work import AnyWork


@dataclass(frozen=True)
class Batch:
    paths: tuple[Path, ...]
    """Files, folders and zips."""
    skipped: frozenset[Path] = frozenset()
    encodings: Mapping[str, str | None] = field(default_factory=dict)
    """By the start of a file's name and its extension, as one system's exports share them."""

    @property
    def is_one_file(self) -> bool:
        return len(self.paths) == 1 and self.paths[0].suffix.lower() != ".zip" and not os.path.isdir(self.paths[0])  # noqa: PTH112

    def sources(self) -> list[Source]:
        if study := next(filter(is_study, self.paths), None):
            raise Problem("study_among_tables", file=shown_name(study))
        kept = [each for each in sources_in(self.paths) if place_of(each) not in self.skipped]
        if not kept:
            raise Problem("no_tables_found", file=shown_name(self.paths[0]))
        return [replace(each, encoding=self.encodings.get(_kind(each))) for each in kept]


def asking_about_files(parent: QWidget, work: AnyWork, batch: Batch, again: Callable[[Batch], None]) -> Refused:
    """Return what to do when one of the files is refused: ask for its encoding, or offer to go on without it."""

    def with_encoding(source: Source) -> None:
        again(replace(batch, encodings={**batch.encodings, _kind(source): source.encoding}))

    def refused(problem: Problem) -> None:
        say, source = work.say, problem.details.get("source")
        if source is None or problem.code == "cancelled":
            work.refused.emit(problem)
            return
        choices: Choices = [
            (say("Go on without it"), partial(again, replace(batch, skipped=batch.skipped | {place_of(source)})))
        ]
        if problem.code in ("encoding_unknown", "encoding_wrong"):
            choose = partial(ask_how_to_read, parent, work, replace(source, encoding=None), with_encoding, refused=True)
            choices.insert(0, (say("Choose its encoding…"), choose))
        ask_which(parent, problem_text(problem, say), choices)

    return refused


def _kind(source: Source) -> str:
    name = PurePath(source.name)
    return name.name[:2] + name.suffix
