"""The state of a reader study in the window."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from medeval_gui.analyses.readers.notices import reader_notices, repeated_id
from medeval_gui.analyses.readers.ranked import RankedReads, ranked_reads
from medeval_gui.analyses.readers.result import ReaderResult, reader_result
from medeval_gui.present.blocks import Document, Picture
from medeval_gui.present.figures.distribution import Shape, first_view
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Problem, Progress
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Threshold
from medeval_gui.study.question import Model
from medeval_gui.study.readers.editing import with_other_roles
from medeval_gui.study.readers.saved import reader_study_bytes
from medeval_gui.study.readers.study import Readers, ReaderStudy
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.restoring import files_to_spare
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.history import History, Moment
from medeval_gui.ui.shell.navigation import TabChoice
from medeval_gui.ui.shell.table_work import TableWork
from medeval_gui.ui.shell.work import Content, Output, Standing

if TYPE_CHECKING:
    from medeval_gui.ui.shell.files import Files
    from medeval_gui.ui.shell.screen import Screen

_READS_WITHIN_A_FRAME = 20_000


class ReaderTab(Enum):
    DESIGN = later("Who read what")
    RESULTS = later("Results")
    READERS = later("Each reader")
    CHANGES = later("What the AI did")
    PLAN = later("Plan")
    REPORT = later("Report")


class _Tabs(TabChoice):
    def __init__(self, work: "ReaderWork") -> None:
        super().__init__(ReaderTab, work)
        self._work = work

    def has(self, tab: ReaderTab) -> bool:
        """Return whether it has anything to show. While a result is being computed, the one in view stays."""
        analysis = self._work.analysis
        if analysis is None:
            return tab is ReaderTab.DESIGN or (tab is self.tab and self._work.obstacle is None)
        needs = {ReaderTab.CHANGES: analysis.unaided is not None, ReaderTab.PLAN: len(analysis.arms) > 1}
        return needs.get(tab, True)


class ReaderWork(TableWork[ReaderStudy]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.analysis: ReaderResult | None = None
        self.navigation = _Tabs(self)
        self._ranked: RankedReads | None = None

    @property
    def question(self) -> Readers:
        return self.study.question if self.study else Readers()

    @property
    def result(self) -> ModelResult | None:
        return self.analysis.at if self.analysis else None

    @property
    def model(self) -> Model | None:
        return Model(self.question.roles.scale, self.question.rule, self.question.threshold)

    @property
    def name(self) -> str:
        """That of its table, unless that is a pattern such as `*.xlsx`, as files named after their readers give."""
        return self.say("Reader study") if super().name.startswith("*") else super().name

    @property
    def can_report(self) -> bool:
        return self.analysis is not None

    @property
    def is_large(self) -> bool:
        rows = len(self.study.table) if self.study else 0
        return super().is_large or rows * len(self.question.roles.ratings) > _READS_WITHIN_A_FRAME

    def start_afresh(
        self, study: ReaderStudy, path: Path | None, tab: ReaderTab = ReaderTab.DESIGN, *, is_as_opened: bool = False
    ) -> None:
        """Take a study with nothing to undo. One that is just as its file gives it is no loss either."""
        on_disk = study if path or (is_as_opened and study.table.source.path) else None
        self._start(study, Standing(path, on_disk, History()), tab)

    def resume(self, before: ReaderStudy, standing: Standing[ReaderStudy], study: ReaderStudy) -> None:
        """Go on where it was left for the Data page. What was done there is one step to undo."""
        if study != before:
            standing.history.record(Moment(before, 0))
        self._start(study, standing, ReaderTab.DESIGN)

    def forget(self) -> None:
        super().forget()
        self.analysis, self.obstacle, self._ranked, self.view = None, None, None, None

    def take(self, study: ReaderStudy, *, continuing: bool = False) -> None:
        """Go on with this study, as a step to undo. Continuing changes, as in a drag, are undone as one."""
        if self.study and study != self.study:
            self.history.record(Moment(self.study, 0), dragging=continuing)
            self._show(study)

    def ask(self, **changes: Any) -> None:
        if self.study:
            self.take(self.study.asking(**changes))

    def change_roles(self, **changes: Any) -> None:
        if self.study:
            self.take(with_other_roles(self.study, **changes))

    def change_recipe(self, **changes: Any) -> None:
        if self.study:
            self.take(replace(self.study, recipe=replace(self.study.recipe, **changes)))

    def change_report(self, report: ReportSettings, *, continuing: bool = False) -> None:
        if self.study:
            self.take(replace(self.study, report=report), continuing=continuing)

    def set_threshold(self, threshold: Threshold, bound: str = "", *, continuing: bool = False) -> None:
        if self.study:
            self.take(self.study.asking(threshold=threshold), continuing=continuing)

    def undo(self, *, back: bool = True) -> None:
        if self.study:
            self._show(self.history.step(Moment(self.study, 0), back=back).study)

    def prepare_again(self) -> None:
        if study := self.study:
            if self.is_large:
                self._take(None)
            self.compute(self, "prepare", partial(_analysed, study, None), self._take)

    def screen(self, files: "Files") -> "Screen":
        from medeval_gui.ui.readers.screen import ReaderScreen

        return ReaderScreen(self, files)

    def saved_form(self) -> Content:
        assert self.study
        return partial(reader_study_bytes, self.study, repeated_id(self.analysis) if self.analysis else None)

    def output(self, kind: Output) -> Content | None:
        from medeval_gui.export.readers import readers_docx, readers_pdf, readers_workbook

        analysis, say = self.analysis, self.settings.report_wording
        if analysis is None:
            return None
        if kind is Output.WORKBOOK:
            return lambda _: readers_workbook(analysis, say)
        return partial(readers_pdf if kind is Output.PDF else readers_docx, analysis, say)

    def document(self) -> Callable[[Progress], Document] | None:
        from medeval_gui.export.readers import readers_document

        analysis, say = self.analysis, self.settings.report_wording
        return (lambda _: readers_document(analysis, say)) if analysis else None

    def figures(self) -> Callable[[Progress], list[Picture]] | None:
        from medeval_gui.export.readers import readers_figures

        analysis, say = self.analysis, self.settings.report_wording
        return (lambda _: readers_figures(analysis, say)) if analysis else None

    def files_to_spare(self) -> Callable[[Path], list[Path]]:
        return partial(files_to_spare, self.study.plain, self.study_path) if self.study else lambda _: []

    def _start(self, study: ReaderStudy, standing: Standing[ReaderStudy], tab: ReaderTab) -> None:
        self.desk.study_leaving.emit()
        self.desk.stop()
        self.forget()
        self.study, self.desk.errand = study, None
        self.study_path, self._on_disk, self.history = standing
        self.navigation.show_tab(tab)
        self.desk.turn_to(self)
        self.prepare_again()
        self.opened.emit()

    def _refuse(self, obstacle: Problem) -> None:
        self._take(obstacle)

    def _show(self, study: ReaderStudy) -> None:
        before, self.study, ranked = self.study, study, self._ranked
        if not (before and ranked and ranked.basis == study.basis):
            self.prepare_again()
            return
        outcome = _analysed(study, ranked, lambda _: None)
        is_slight = before.asking(threshold=study.question.threshold) == replace(study, report=before.report)
        if is_slight and isinstance(outcome, ReaderResult):
            self.analysis = outcome
            self.result_changed.emit(outcome.at)
        else:
            self._take(outcome)

    def _take(self, outcome: ReaderResult | Problem | None) -> None:
        self.analysis = outcome if isinstance(outcome, ReaderResult) else None
        self.obstacle = outcome if isinstance(outcome, Problem) else None
        if self.analysis and self.analysis.ranked is not self._ranked:
            self.view = replace(first_view(self.analysis.at.scored), shape=Shape.SHARES)
        self._ranked = self.analysis.ranked if self.analysis else None
        if not self.navigation.has(self.navigation.tab):
            self.navigation.show_tab(ReaderTab.DESIGN)
        self.announce()


def _analysed(study: ReaderStudy, ranked: RankedReads | None, progress: Progress) -> ReaderResult | Problem:
    """Return its result, with what that would otherwise compute when first drawn."""
    try:
        result = reader_result(study, ranked or ranked_reads(study.basis, progress))
        reader_notices(result)
    except Problem as obstacle:
        return obstacle
    return result
