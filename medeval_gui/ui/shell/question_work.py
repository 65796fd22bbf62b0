"""A kind of work whose study is one question on one table, with one result: a reader study, or one of classes."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from medeval_gui.export.documents import Report, document_of, docx_of, figures_of, pdf_of
from medeval_gui.present.blocks import Document, Picture
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.history import History, Moment
from medeval_gui.ui.shell.table_work import OnATable, TableWork
from medeval_gui.ui.shell.work import Content, Output, Standing


class Asked(OnATable, Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def plain(self) -> Study: ...
    def on(self, plain: Study) -> Self: ...
    def asking(self, **changes: Any) -> Self: ...


Kept = TypeVar("Kept", bound=Asked)
Analysed = TypeVar("Analysed")


class QuestionWork(TableWork[Kept], Generic[Kept, Analysed]):
    """Its first tab is the one of the roles, and its second that of the results."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.analysis: Analysed | None = None

    @property
    def can_report(self) -> bool:
        return self.analysis is not None

    def report_of(self, analysis: Analysed, say: Wording) -> Report:
        raise NotImplementedError

    def workbook_of(self, analysis: Analysed, say: Wording) -> bytes:
        raise NotImplementedError

    def start_afresh(
        self, study: Kept, path: Path | None, tab: Enum | None = None, *, is_as_opened: bool = False
    ) -> None:
        """Take a study with nothing to undo. One that is just as its file gives it is no loss either."""
        on_disk = study if path or (is_as_opened and study.table.source.path) else None
        self._start(study, Standing(path, on_disk, History()), tab)

    def resume(self, before: Kept, standing: Standing[Kept], study: Kept, tab: Enum | None = None) -> None:
        """Go on where it was left for another page. What was done there is one step to undo."""
        if study != before:
            standing.history.record(Moment(before, 0))
        self._start(study, standing, tab)

    def forget(self) -> None:
        super().forget()
        self.analysis, self.obstacle, self.view = None, None, None

    def take(self, study: Kept, *, continuing: bool = False) -> None:
        """Go on with this study, as a step to undo. Continuing changes, as in a drag, are undone as one."""
        if self.study and study != self.study:
            self.history.record(Moment(self.study, 0), dragging=continuing)
            self._show(study)

    def ask(self, **changes: Any) -> None:
        if self.study:
            self.take(self.study.asking(**changes))

    def change_recipe(self, **changes: Any) -> None:
        if self.study:
            self.take(replace(self.study, recipe=replace(self.study.recipe, **changes)))

    def change_report(self, report: ReportSettings, *, continuing: bool = False) -> None:
        if self.study:
            self.take(replace(self.study, report=report), continuing=continuing)

    def undo(self, *, back: bool = True) -> None:
        if self.study:
            self._show(self.history.step(Moment(self.study, 0), back=back).study)

    def output(self, kind: Output) -> Content | None:
        analysis, say = self.analysis, self.settings.report_wording
        if analysis is None:
            return None
        if kind is Output.WORKBOOK:
            return lambda _: self.workbook_of(analysis, say)
        return partial(pdf_of if kind is Output.PDF else docx_of, self.report_of(analysis, say))

    def document(self) -> Callable[[Progress], Document] | None:
        report = self._report()
        return None if report is None else lambda _: document_of(report)

    def figures(self) -> Callable[[Progress], list[Picture]] | None:
        report = self._report()
        return None if report is None else lambda _: figures_of(report)

    def _report(self) -> Report | None:
        return None if self.analysis is None else self.report_of(self.analysis, self.settings.report_wording)

    def _start(self, study: Kept, standing: Standing[Kept], tab: Enum | None) -> None:
        self.desk.study_leaving.emit()
        self.desk.stop()
        self.forget()
        self.study, self.desk.errand = study, None
        self.study_path, self._on_disk, self.history = standing
        self.navigation.show_tab(tab or self.navigation.tabs[0])
        with self.desk.turning_to(self):
            self.prepare_again()
        self.opened.emit()

    def _refuse(self, obstacle: Problem) -> None:
        self._take(obstacle)

    def _show(self, study: Kept) -> None:
        """Make it the study, and bring the result up to date."""
        raise NotImplementedError

    def _take(self, outcome: Analysed | Problem | None) -> None:
        self.analysis = None if isinstance(outcome, Problem) else outcome
        self.obstacle = outcome if isinstance(outcome, Problem) else None
        if not self.navigation.has(self.navigation.tab):
            self.navigation.show_tab(self.navigation.tabs[0])
        self.announce()
