"""The state of a monitoring study in the window: its charts and signals, and which model is in view."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import structs

from medeval_gui.analyses.monitoring.watch import Watch, watched
from medeval_gui.present.blocks import Document, Picture
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.examples import is_invented_log
from medeval_gui.study.monitoring.saved import files_to_spare, monitoring_bytes
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.history import Moment
from medeval_gui.ui.shell.navigation import TabChoice
from medeval_gui.ui.shell.work import Content, Output, Work

if TYPE_CHECKING:
    from medeval_gui.ui.shell.files import Files
    from medeval_gui.ui.shell.screen import Screen


class WatchTab(Enum):
    NOTES = later("Data")
    OVERVIEW = later("Evaluate")
    CHARTS = later("Charts")
    REPORT = later("Report")


class Watching(Work[MonitoringStudy]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.navigation = TabChoice(WatchTab, self)
        self.watch: Watch | None = None
        self.shown = 0
        """Which of the models the charts show."""
        self.charts = 0
        """Which kind of them."""
        self.seen_additions = 0
        """Those after so many have their receipts on the overview."""

    @property
    def name(self) -> str:
        return self.say("{file} monitoring", file=self.study.name) if self.study else ""

    @property
    def is_invented(self) -> bool:
        return self.study is not None and is_invented_log(self.study)

    @property
    def can_report(self) -> bool:
        return self.watch is not None

    @property
    def place(self) -> int:
        """That of the finding in view."""
        return self.study.question.models[self.shown][0] if self.study else 0

    def start_afresh(self, study: MonitoringStudy, path: Path | None, *, with_receipt: bool = False) -> None:
        """Take a study with nothing to undo, whose saved file is `path`."""
        self.desk.study_leaving.emit()
        self.desk.stop()
        self.forget()
        self.study, self.study_path, self._on_disk = study, path, study if path else None
        self.seen_additions, self.desk.errand = 0 if with_receipt else len(study.additions), None
        self.navigation.show_tab(WatchTab.OVERVIEW)
        with self.desk.turning_to(self):
            self.prepare_again()
        self.opened.emit()

    def forget(self) -> None:
        super().forget()
        self.watch, self.obstacle, self.shown, self.charts = None, None, 0, 0

    def take(self, study: MonitoringStudy, *, continuing: bool = False) -> None:
        """Go on with this study, as a step to undo. Continuing changes, as in typing, are undone as one."""
        if self.study and study != self.study:
            self.history.record(Moment(self.study, self.shown), dragging=continuing)
            self._show(study)

    def take_added(self, study: MonitoringStudy) -> None:
        """Go on with a study that has more files, and show their receipt."""
        self.seen_additions = len(self.study.additions) if self.study else 0
        self.take(study)
        self.navigation.show_tab(WatchTab.OVERVIEW)

    def put_receipt_away(self) -> None:
        self.seen_additions = len(self.study.additions) if self.study else 0
        self.data_changed.emit()

    def change_question(self, **changes: Any) -> None:
        if self.study:
            self.take(self.study.asking(structs.replace(self.study.question, **changes)))

    def change_report(self, report: ReportSettings, *, continuing: bool = False) -> None:
        if self.study:
            self.take(replace(self.study, report=report), continuing=continuing)

    def undo(self, *, back: bool = True) -> None:
        if self.study:
            self._show(self.history.step(Moment(self.study, self.shown), back=back).study)

    def show_charts(self, *, model: int | None = None, kind: int | None = None) -> None:
        self.shown, self.charts = self.shown if model is None else model, self.charts if kind is None else kind
        self.navigation.show_tab(WatchTab.CHARTS)

    def show_finding(self, place: int) -> None:
        """Turn to its first model."""
        if self.study:
            self.shown = [own for own, _ in self.study.question.models].index(place)
            self.data_changed.emit()

    def prepare_again(self) -> None:
        if study := self.study:
            self.watch, self.obstacle = None, None
            self.jobs.start(self, "prepare", partial(_with_notices, study), self._take, self._take)
            self.data_changed.emit()

    def screen(self, files: "Files") -> "Screen":
        from medeval_gui.ui.monitoring.screen import MonitoringScreen

        return MonitoringScreen(self, files)

    def saved_form(self) -> Content:
        assert self.study
        return partial(monitoring_bytes, self.study)

    def output(self, kind: Output) -> Content | None:
        from medeval_gui.export.monitoring import monitoring_docx, monitoring_pdf, monitoring_workbook

        watch, say = self.watch, self.settings.report_wording
        if watch is None:
            return None
        if kind is Output.WORKBOOK:
            return lambda _: monitoring_workbook(watch, say)
        return lambda progress: (monitoring_pdf if kind is Output.PDF else monitoring_docx)(watch, say, progress)

    def document(self) -> Callable[[Progress], Document] | None:
        from medeval_gui.export.pdf import now
        from medeval_gui.report.monitoring import monitoring_report

        watch, say = self.watch, self.settings.report_wording
        return (lambda _: monitoring_report(watch, say, now())) if watch else None

    def figures(self) -> Callable[[Progress], list[Picture]] | None:
        from medeval_gui.export.monitoring import monitoring_figures

        watch, say = self.watch, self.settings.report_wording
        return (lambda _: monitoring_figures(watch, say)) if watch else None

    def files_to_spare(self) -> Callable[[Path], list[Path]]:
        study, saved = self.study, self.study_path
        return lambda output: files_to_spare(study, saved, output) if study else []

    def _give_up(self) -> None:
        self._take(Problem("cancelled"))

    def _show(self, study: MonitoringStudy) -> None:
        before, self.study = self.study, study
        if self.watch and before and replace(before, report=study.report) == study:
            self.watch = replace(self.watch, study=study)
            self.result_changed.emit(self.watch)
        else:
            self.prepare_again()

    def _take(self, outcome: Watch | Problem) -> None:
        self.watch, self.obstacle = (None, outcome) if isinstance(outcome, Problem) else (outcome, None)
        self.data_changed.emit()
        if self.watch:
            self.result_changed.emit(self.watch)


def _with_notices(study: MonitoringStudy, progress: Progress) -> Watch:
    """Return its result, with what that would otherwise compute when first drawn."""
    watch = watched(study, progress)
    charts = (*watch.shared, *(chart for model in watch.models for era in model.eras for chart in era.charts))
    _ = watch.notices, [chart.limits for chart in charts]
    return watch
