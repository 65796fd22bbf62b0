"""The only owner of state. A method makes new frozen choices, computes, and emits a signal."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from medeval_gui.analysis.result import ModelResult
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.export.atomic import refuse_overwriting, write_files
from medeval_gui.export.pdf import pdf_bytes
from medeval_gui.present.distribution import View, first_view, possible_shapes
from medeval_gui.present.score_axis import possible_scales
from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.choices import Choices, Model
from medeval_gui.study.evaluation import Evaluation, Prepared, evaluate, prepare
from medeval_gui.study.examples import is_invented
from medeval_gui.tables.cohort import Score
from medeval_gui.tables.proposal import propose
from medeval_gui.tables.reading import read_table
from medeval_gui.tables.table import Table
from medeval_gui.tables.truth import Truth
from medeval_gui.ui.jobs import Jobs
from medeval_gui.ui.settings import load_settings, save_settings

_ROWS_WITHIN_A_FRAME = 20_000


class Workspace(QObject):
    data_changed = Signal()
    """The table, a column, a class or the rule changed. There may be no result."""
    result_changed = Signal(object)
    """A new `ModelResult`: after `data_changed`, and on every frame of a drag."""
    opened = Signal()
    view_changed = Signal()
    wording_changed = Signal()
    pointed_at = Signal(str)
    """The measure under the mouse or with the focus; empty for none."""
    refused = Signal(object)
    """A `Problem` that changed nothing."""
    exported = Signal(object)

    def __init__(self, store: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._store = store
        self.settings = load_settings(store)
        self.say = self.settings.window_wording
        self.jobs = Jobs(self)
        self.path: Path | None = None
        self.table: Table | None = None
        self.choices = Choices()
        self.evaluation: Evaluation | None = None
        self.question: Problem | None = None
        """Why the choices give no result. With a table, and neither this nor a result, work is under way."""
        self.view: View | None = None
        self.more_measures = False
        self._prepared: Prepared | None = None

    @property
    def result(self) -> ModelResult | None:
        return self.evaluation.models[0] if self.evaluation else None

    @property
    def model(self) -> Model | None:
        return self.choices.models[0] if self.choices.models else None

    def open(self, path: Path, sheet: str | None = None) -> None:
        """What is loaded stays until the new file has been read."""
        intervals = self.choices.intervals

        def read(progress: Progress) -> tuple[Table, Choices, Prepared | Problem]:
            table = read_table(path, sheet, progress=lambda share: progress(0.8 * share))
            truth, score = propose(table)
            choices = Choices(Truth(truth) if truth else None, (Model(Score(score)),) if score else (), intervals)
            return table, choices, _prepared_or_question(table, choices, lambda share: progress(0.8 + 0.2 * share))

        def take(outcome: tuple[Table, Choices, Prepared | Problem]) -> None:
            self.jobs.cancel("prepare")
            self.path, self.view = path, None
            self.table, self.choices, prepared = outcome
            if not is_invented(self.table.source):
                self.change_settings(folder=str(path.absolute().parent))
            self._take(prepared)
            self.opened.emit()

        self.jobs.start("open", read, take, self.refused.emit)

    def choose_truth(self, truth: Truth) -> None:
        self._choose(replace(self.choices, truth=truth))

    def choose_score(self, score: Score) -> None:
        """Another column starts afresh; the same column keeps its rule and threshold."""
        model = self.model
        if model is None or model.score.column != score.column:
            model, self.view = Model(score), None
        self._choose(replace(self.choices, models=(replace(model, score=score),)))

    def choose_rule(self, rule: Rule) -> None:
        if self.model:
            self._choose(replace(self.choices, models=(replace(self.model, rule=rule),)))

    def set_threshold(self, threshold: Threshold | None) -> None:
        """`None` goes back to Youden's best."""
        if self.model and self._prepared and threshold != self.model.threshold:
            self.choices = replace(self.choices, models=(replace(self.model, threshold=threshold),))
            self._evaluate()
            self.result_changed.emit(self.result)

    def move_threshold(self, value: float) -> None:
        if self.result and value != self.result.threshold.value:
            self.set_threshold(Threshold(value, Origin.MOVED))

    def step_threshold(self, steps: int) -> None:
        """By observed scores. Where no case would change sides, nothing moves."""
        if result := self.result:
            ranking, rule, now = result.scored.ranking, result.scored.rule, result.threshold.value
            value = ranking.next_threshold(now, rule, steps)
            if ranking.cut(value, rule) != ranking.cut(now, rule):
                self.move_threshold(value)

    def change_intervals(self, **changes: Any) -> None:
        self.choices = replace(self.choices, intervals=replace(self.choices.intervals, **changes))
        if self._prepared:
            self._evaluate()
            self.result_changed.emit(self.result)

    def change_view(self, **changes: Any) -> None:
        if self.view:
            self.view = replace(self.view, **changes)
            self.view_changed.emit()

    def show_more_measures(self, shown: bool) -> None:
        self.more_measures = shown
        self.view_changed.emit()

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        save_settings(self.settings, self._store)
        if self.say != self.settings.window_wording:
            self.say = self.settings.window_wording
            self.wording_changed.emit()

    def export_pdf(self, path: Path) -> None:
        if evaluation := self.evaluation:
            say, view = self.settings.report_wording, self.view
            self.export(path, lambda: pdf_bytes(evaluation, say, view))

    def announce(self) -> None:
        """Tell every panel the whole state, as a newly built one needs."""
        self.data_changed.emit()
        if self.result:
            self.result_changed.emit(self.result)

    def cancel(self) -> None:
        for lane in list(self.jobs.current):
            self.jobs.cancel(lane)
            if lane == "prepare":
                self._take(Problem("cancelled"))

    def retry(self) -> None:
        self._choose(self.choices, again=True)

    def close(self) -> None:
        """An export that was asked for is finished first."""
        for lane in self.jobs.current.keys() - {"export"}:
            self.jobs.cancel(lane)
        self.jobs.wait()

    def export(self, path: Path, content: Callable[[], bytes]) -> None:
        inputs = [self.path] if self.path else []

        def write(progress: Progress) -> Path:
            refuse_overwriting([path], inputs)
            made = content()
            progress(1.0)
            write_files({path: made})
            return path

        self.jobs.start("export", write, self.exported.emit, self.refused.emit)

    def _choose(self, choices: Choices, *, again: bool = False) -> None:
        table = self.table
        if table is None or (choices == self.choices and not again):
            return
        self.choices = choices
        if len(table) <= _ROWS_WITHIN_A_FRAME:
            self._take(_prepared_or_question(table, choices))
        else:
            self._take(None)  # old numbers must not stand beside new choices
            self.jobs.start("prepare", lambda progress: prepare(table, choices, progress), self._take, self._take)

    def _take(self, outcome: Prepared | Problem | None) -> None:
        self.question = outcome if isinstance(outcome, Problem) else None
        self._prepared = outcome if isinstance(outcome, Prepared) else None
        self._evaluate()
        if result := self.result:
            ranking, view = result.scored.ranking, self.view
            fits = view and view.scale in possible_scales(ranking) and view.shape in possible_shapes(ranking)
            self.view = replace(view, zoom=None) if view and fits else first_view(ranking)
        self.announce()

    def _evaluate(self) -> None:
        prepared, choices = self._prepared, self.choices
        if prepared and self.model and not self.model.threshold and not prepared.scored[0].discrimination:
            values = prepared.scored[0].ranking.values
            middle = Threshold(float(values[len(values) // 2]), Origin.MIDDLE)
            choices = replace(choices, models=(replace(self.model, threshold=middle),))
        self.evaluation = evaluate(prepared, choices) if prepared else None


def _prepared_or_question(table: Table, choices: Choices, progress: Progress = no_progress) -> Prepared | Problem:
    try:
        return prepare(table, choices, progress)
    except Problem as question:
        return question
