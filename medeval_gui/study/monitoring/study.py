"""A monitoring study as one frozen value."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path, PurePath

from medeval_gui.study.monitoring.log import Log
from medeval_gui.study.monitoring.question import Monitoring
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.tables.ledger import Ledger
from medeval_gui.tables.source import Source


@dataclass(frozen=True)
class Addition:
    """One time that files were taken in."""

    when: date
    files: tuple[Source, ...]
    tally: dict[str, int] = field(default_factory=dict)
    """Its rows or cells of each kind. docs/command-line.md lists the codes."""
    first: date | None = None
    last: date | None = None
    """The dates of the counted cases that it brought or touched."""
    without: tuple[str, ...] = ()
    """Columns that its files went without."""
    no_truth: tuple[str, ...] = ()
    """The truth columns in which none of those cases has one yet."""
    skipped: tuple[str, ...] = ()
    """Columns that a step could not make, because they need files that did not come together."""
    passed_over: tuple[str, ...] = ()
    """Files of a folder that are none of the study's kinds."""
    review: str = ""
    """The mark of the review that it attached."""
    awaited: tuple[str, ...] = ()
    """The scores and groups that no file has given for any of its cases yet."""


@dataclass(frozen=True)
class Remark:
    """What was set aside when the study began, as the code and the names of a notice."""

    code: str
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Layout:
    """What the study knows about its kinds of file."""

    ledger: Ledger = field(default_factory=lambda: Ledger(()))
    """Of the table that it began with. It has an outcome for each of the recipe's steps."""
    headers: tuple[tuple[str, ...], ...] = ()
    """The columns that each of the ledger's tables had, where they are known."""
    aliases: tuple[tuple[str, str], ...] = ()
    """A column of the study, with a name that later files had for it."""
    without: tuple[str, ...] = ()
    """Columns that a file may lack."""
    id_is_guessed: bool = False
    unfinished: tuple[str, ...] = ()
    """The SHA-256 of files that may have more to give, and so are read again."""


@dataclass(frozen=True, repr=False)
class MonitoringStudy:
    recipe: Recipe
    question: Monitoring
    report: ReportSettings
    log: Log = field(default_factory=Log)
    additions: tuple[Addition, ...] = ()
    layout: Layout = field(default_factory=Layout)
    validated: str = ""
    """The name of the validated study that it began with, if any."""
    remarks: tuple[Remark, ...] = ()
    earlier_paths: tuple[Path, ...] = ()
    """The saved study that it began with and those before that, which are never written over."""

    def __hash__(self) -> int:
        return hash((self.question, self.report, self.log))

    @property
    def name(self) -> str:
        """A short name for titles: that of its first file, without the number of a month."""
        stem = PurePath(self.validated or self.recipe.source.name).stem
        return stem if self.validated else re.sub(r"[-_ .]*\d{4,}[-_ .\d]*$", "", stem) or stem

    @property
    def sources(self) -> list[Source]:
        """Every file that was taken in, once."""
        return list({each.sha256: each for addition in self.additions for each in addition.files}.values())

    def asking(self, question: Monitoring) -> "MonitoringStudy":
        return replace(self, question=question)
