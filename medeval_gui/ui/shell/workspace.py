"""The only owner of state. A method makes a new frozen study, computes, and emits a signal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QSettings, Signal

from medeval_gui.present.figures.distribution import View, first_view, possible_shapes
from medeval_gui.present.figures.score_axis import possible_scales
from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.results.result import ModelResult
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.cases import Listing
from medeval_gui.study.choices import Choices, Model
from medeval_gui.study.evaluation import Evaluation, Prepared, completed, evaluate, with_starting_thresholds
from medeval_gui.study.examples import is_invented
from medeval_gui.study.further import finished
from medeval_gui.study.overview import Overview, Preparations
from medeval_gui.study.prespecification import without_stale_claims
from medeval_gui.study.study import Study, proposed
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import Table
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.history import History
from medeval_gui.ui.shell.jobs import Jobs
from medeval_gui.ui.shell.settings import load_settings, save_settings

Outcome = TypeVar("Outcome")
_ROWS_WITHIN_A_FRAME = 20_000
_WRITING = frozenset({"export", "save"})


class Workspace(QObject):
    data_changed = Signal()
    """The table, a column, a class, a filter or the rule changed. There may be no result."""
    result_changed = Signal(object)
    """A new `ModelResult`: after `data_changed`, and on every frame of a drag."""
    table_leaving = Signal()
    opened = Signal()
    saved = Signal()
    view_changed = Signal()
    page_changed = Signal()
    locked = Signal()
    """The user tried to move a threshold that is declared as fixed beforehand."""
    wording_changed = Signal()
    settings_changed = Signal()
    pointed_at = Signal(str)
    """The measure under the mouse or with the focus; empty for none."""
    topic_wanted = Signal(object)
    """A `Topic` to open."""
    cancelled = Signal()
    """The user stopped all work, so nothing may go on saying that it is under way."""
    refused = Signal(object)
    """A `Problem` that changed nothing."""

    def __init__(self, store: QSettings, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.store = store
        self.settings = load_settings(store)
        self.say = self.settings.window_wording
        self.jobs = Jobs(self)
        self.study: Study | None = None
        self.history = History()
        self.study_path: Path | None = None
        self.evaluation: Evaluation | None = None
        self.question: Problem | None = None
        """Why the choices give no result. With a table, and neither this nor a result, work is under way."""
        self.view: View | None = None
        self.more_measures = False
        self.is_lesson = False
        self.before_losing_work: Callable[[Callable[[], None]], None] = lambda go_on: go_on()
        """Asks the user, and calls its argument unless the answer is to stay."""
        self.listing = Listing()
        self.page = Page.EVALUATE
        self._wanted_page = Page.EVALUATE
        """It returns once there is a result for it again."""
        self._shown = 0
        self._prepared: Prepared | None = None
        self._preparations = Preparations()
        self._on_disk: Study | None = None
        self._viewed: Score | None = None
        self._under_way: set[object] = set()
        self._chosen_models: dict[str, Model] = {}
        """By column: the scores that the user picked, as they were when last on screen."""

    @property
    def table(self) -> Table | None:
        return self.study.table if self.study else None

    @property
    def choices(self) -> Choices:
        return self.study.choices if self.study else Choices()

    @property
    def shown(self) -> int:
        """Which of the models is on screen."""
        return min(self._shown, max(len(self.choices.models) - 1, 0))

    @property
    def result(self) -> ModelResult | None:
        return self.evaluation.models[self.shown] if self.evaluation else None

    @property
    def model(self) -> Model | None:
        return self.choices.models[self.shown] if self.choices.models else None

    @property
    def views(self) -> dict[Scored, View]:
        return {self.result.scored: self.view} if self.result and self.view else {}

    @property
    def is_large(self) -> bool:
        """Return whether work needs a job. A few rows of counts can stand for millions of cases."""
        return self.table is not None and (len(self.table) > _ROWS_WITHIN_A_FRAME or self.choices.count is not None)

    @property
    def unsaved(self) -> bool:
        if self.study is None or self.study.is_same(self._on_disk):
            return False
        return self.study_path is not None or not is_invented(self.study.table.source)

    def load(
        self,
        make: Callable[[Progress], Study],
        refused: Callable[[Problem], None],
        path: Path | None,
        taken: Callable[[], None] = lambda: None,
    ) -> None:
        """Starts afresh with another study; `path` is its saved file. What is loaded stays until it is ready."""

        def take(study: Study, prepared: Prepared | Problem) -> None:
            taken()
            self.study, self.study_path, self.history = study, path, History()
            self._on_disk = study if path or (study.table.source.path and not study.earlier) else None
            self.view, self.listing, self.page = None, Listing(), Page.EVALUATE
            self._shown, self._wanted_page = 0, Page.CHANGE if study.earlier and not path else Page.EVALUATE
            self._chosen_models = {model.score.column: model for model in study.choices.models if path or study.earlier}
            self._take(prepared)
            self.page_changed.emit()
            self.opened.emit()

        self._start_table(make, take, refused, lambda _, go_on: self.before_losing_work(go_on))

    def change_table(self, make: Callable[[Progress], Table], refused: Callable[[Problem], None]) -> None:
        """As a step that can be undone. The choices that still fit are kept, unless they were only guesses."""
        earlier = self.study.earlier if self.study else ()
        chosen = self.history.past or self.study_path or earlier
        choices = self.choices if chosen else Choices(intervals=self.choices.intervals)
        guessed = self.model and self.model == Model(Score(self.model.score.column)) and not self._chosen_models
        if guessed and not choices.has_several:
            choices = replace(choices, models=())

        def take(study: Study, prepared: Prepared | Problem) -> None:
            if self.study:
                self.history.record(self.study)
            self.study, self.listing = study, Listing()
            self._take(prepared)

        def with_the_later_choices(study: Study, _go_on: Callable[[], None]) -> None:
            self.change_table(lambda _: study.table, refused)

        def with_these_choices(progress: Progress) -> Study:
            return replace(proposed(make(progress), choices), earlier=earlier)

        self._start_table(with_these_choices, take, refused, with_the_later_choices)

    def mark_saved(self, study: Study, path: Path) -> None:
        if self.study and any(map(study.is_same, (self.study, *self.history.past, *self.history.future))):
            self._on_disk, self.study_path = study, path
            self.saved.emit()

    def choose(self, *, continuing: bool = False, **changes: Any) -> None:
        """Changes fields of the choices. Continuing changes, as in a drag, are undone as one."""
        self.take_choices(replace(self.choices, **changes), continuing=continuing)

    def take_choices(self, choices: Choices, *, continuing: bool = False, page: Page | None = None) -> None:
        """The page is turned to once there is a result for it."""
        if self.study:
            study = replace(self.study, choices=without_stale_claims(self.choices, choices))
            self._wanted_page = page or self._wanted_page
            if study != self.study:
                self.history.record(self.study, dragging=continuing)
                self._show(study)

    def change_model(self, index: int | None = None, *, continuing: bool = False, **changes: Any) -> None:
        """Without an index, the one on screen."""
        if models := list(self.choices.models):
            index = self.shown if index is None else index
            models[index] = replace(models[index], **changes)
            self.choose(models=tuple(models), continuing=continuing)

    def choose_score(self, column: str, *, adding: bool = False) -> None:
        """In place of the one on screen, unless it is added. A column is taken up as it was left, or else afresh."""
        models = list(self.choices.models)
        self._chosen_models |= {model.score.column: model for model in models}
        columns = [model.score.column for model in models]
        if column in columns:
            self.show_model(columns.index(column))
        else:
            place = len(models) if adding else self.shown
            models[place : place + 1] = [self._chosen_models.setdefault(column, Model(Score(column)))]
            self.choose(models=tuple(models))

    def reorder_models(self, order: Sequence[int]) -> None:
        """Those that are not in `order` are removed."""
        models, shown = self.choices.models, self.shown
        self._chosen_models |= {model.score.column: model for model in models}
        self._shown = order.index(shown) if shown in order else 0
        self.choose(models=tuple(models[index] for index in order))

    def show_model(self, index: int) -> None:
        self._shown = index
        self._fit_view()
        self.announce()

    def show_finding(self, place: int) -> None:
        """Not a change of the study, and so not a step to undo."""
        if self.study and place != self.choices.place:
            self.history.end_drag()
            self._show(self.study.at(place))

    def overview(self) -> Callable[[Progress], Overview]:
        """Work for any thread: all findings as they are now, without their slow parts."""
        assert self.study
        return partial(self._preparations.overview, self.study, lenient=True)

    def finished(self) -> Callable[[Progress], Overview]:
        """Likewise, with all that a report needs."""
        overview = self.overview()
        return lambda progress: overview(within(progress, 0, 2)).changed(finished, within(progress, 1, 2))

    def move_threshold(self, value: float, *, dragging: bool = False) -> None:
        if self.result and value != self.result.threshold.value:
            if self.result.threshold.origin.is_prespecified:
                self.locked.emit()
            else:
                self.change_model(threshold=Threshold(value, Origin.MOVED), continuing=dragging)

    def step_threshold(self, steps: int) -> None:
        """By observed scores. Where no case would change sides, nothing moves."""
        if result := self.result:
            ranking, rule, now = result.scored.ranking, result.scored.rule, result.threshold.value
            value = ranking.next_threshold(now, rule, steps)
            if ranking.cut(value, rule) != ranking.cut(now, rule):
                self.move_threshold(value)

    def change_intervals(self, **changes: Any) -> None:
        self.choose(intervals=replace(self.choices.intervals, **changes))

    def change_context(self, **changes: Any) -> None:
        self.choose(context=replace(self.choices.context, **changes))

    def complete(self) -> None:
        """Starts on the slow parts of the result, unless that is under way."""
        evaluation = self.evaluation
        wanted = [(model.scored, part) for model in (evaluation.models if evaluation else ()) for part in model.pending]
        if not (evaluation and wanted):
            self.jobs.cancel("slow")
        elif "slow" not in self.jobs.current or not set(wanted) <= self._under_way:
            self._under_way = set(wanted)
            self.jobs.start(self, "slow", partial(completed, evaluation), self._take_slow_parts, self.refused.emit)

    def undo(self, *, back: bool = True) -> None:
        if self.study:
            self._show(self.history.step(self.study, back=back))

    def change_view(self, **changes: Any) -> None:
        if self.view:
            self.view = replace(self.view, **changes)
            self.view_changed.emit()

    def show_more_measures(self, shown: bool) -> None:
        self.more_measures = shown
        self.view_changed.emit()

    def show_page(self, page: Page, listing: Listing | None = None) -> None:
        self.page, self.listing = page if self.can_show(page) else Page.EVALUATE, listing or self.listing
        self._wanted_page = self.page
        self.page_changed.emit()

    def can_show(self, page: Page) -> bool:
        if page in (Page.EVALUATE, Page.CASES):
            return self.table is not None
        applies = {
            Page.PREVALENCE: not self.choices.context.agreement,
            Page.FINDINGS: self.choices.has_several,
            Page.CHANGE: bool(self.study and self.study.earlier),
        }
        return self.result is not None and applies.get(page, True)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        save_settings(self.settings, self.store)
        self.settings_changed.emit()
        self._reword()

    def compute(
        self, owner: QObject, lane: str, work: Callable[[Progress], Outcome], done: Callable[[Outcome], object]
    ) -> None:
        """At once for a small table, and as a job for a large one."""
        self.jobs.cancel(lane)
        if self.is_large:
            self.jobs.start(owner, lane, work, done, self._take if lane == "prepare" else self.refused.emit)
        else:
            done(work(no_progress))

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
        self.cancelled.emit()

    def prepare_again(self) -> None:
        if study := self.study:
            if self.is_large:
                self._take(None)  # old numbers must not stand beside new choices
            self.compute(self, "prepare", partial(_prepared_or_question, self._preparations, study), self._take)

    @property
    def is_writing(self) -> bool:
        return not _WRITING.isdisjoint(self.jobs.current)

    def stop(self) -> None:
        """Cancel all work but the writing of files, without waiting for it to end."""
        for lane in self.jobs.current.keys() - _WRITING:
            self.jobs.cancel(lane)

    def close(self) -> None:
        """A file that is being written is finished first."""
        self.stop()
        self.jobs.wait()

    def _start_table(
        self,
        make: Callable[[Progress], Study],
        take: Callable[[Study, Prepared | Problem], None],
        refused: Callable[[Problem], None],
        edited_meanwhile: Callable[[Study, Callable[[], None]], None],
    ) -> None:
        """If the open study is edited meanwhile, `edited_meanwhile` gets the new one, and the step that takes it."""
        preparations, before = Preparations(), self.study

        def work(progress: Progress) -> tuple[Study, Prepared | Problem]:
            study = make(lambda share: progress(0.8 * share))
            return study, _prepared_or_question(preparations, study, lambda share: progress(0.8 + 0.2 * share))

        def done(outcome: tuple[Study, Prepared | Problem]) -> None:
            if self.study is None or self.study.is_same(before):
                go_on(outcome)
            else:
                edited_meanwhile(outcome[0], partial(go_on, outcome))

        def go_on(outcome: tuple[Study, Prepared | Problem]) -> None:
            for lane in ("prepare", "list", "values", "match", "others"):  # they belong to the table that is leaving
                self.jobs.cancel(lane)
            self.table_leaving.emit()
            self._preparations = preparations
            take(*outcome)

        self.jobs.start(self, "open", work, done, refused)

    def _show(self, study: Study) -> None:
        before, self.study = self.study, study
        if before and before.choices.place != study.choices.place:
            self._shown, self._chosen_models = 0, {}
        ready = self._preparations.ready(study)
        if ready and ready is self._prepared and before and before.choices.names == study.choices.names:
            self._evaluate()
            self._fit_page()
            self.result_changed.emit(self.result)
        elif ready:
            self.jobs.cancel("prepare")
            self._take(ready)
        else:
            self.prepare_again()

    def _reword(self) -> None:
        say = self.settings.window_wording.about(self.choices.context)
        if say != self.say:
            self.say = say
            self.wording_changed.emit()

    def _take_slow_parts(self, _completed: Evaluation) -> None:
        """The threshold may have moved since, so the result is made anew from what is now remembered."""
        self._evaluate()
        if self.result:
            self.result_changed.emit(self.result)

    def _take(self, outcome: Prepared | Problem | None) -> None:
        self.question = outcome if isinstance(outcome, Problem) else None
        self._prepared = outcome if isinstance(outcome, Prepared) else None
        columns = [model.score.column for model in self.choices.models]
        if self.question and (asked_about := self.question.details.get("column")) in columns:
            self._shown = columns.index(asked_about)
        self._evaluate()
        self._fit_view()
        self._fit_page()
        self.announce()
        self._prepare_others()

    def _prepare_others(self) -> None:
        """So that turning to another finding is instant. Its questions wait until then."""
        preparations, lacking = self._preparations, list[Study]()
        if self.study:
            preparations.keep_only(self.study)
            lacking = [each for each in self.study.each_finding() if not preparations.ready(each)]

        def work(progress: Progress) -> None:
            for done, study in enumerate(lacking):
                _prepared_or_question(preparations, study, within(progress, done, len(lacking)))

        self.jobs.cancel("others")
        if lacking and self._prepared and self.page is not Page.FINDINGS:
            self.jobs.start(self, "others", work, lambda _: None, self.refused.emit)

    def _fit_view(self) -> None:
        if (result := self.result) and self.model:
            scored, view = result.scored, self.view
            same = view and self._viewed == self.model.score
            fits = view and view.scale in possible_scales(scored) and view.shape in possible_shapes(scored.ranking)
            self.view = replace(view, zoom=None) if view and same and fits else first_view(scored)
            self._viewed = self.model.score

    def _evaluate(self) -> None:
        prepared, choices = self._prepared, self.choices
        self.evaluation = evaluate(prepared, with_starting_thresholds(prepared, choices)) if prepared else None
        self._reword()
        self.complete()

    def _fit_page(self) -> None:
        page = self._wanted_page if self.can_show(self._wanted_page) else Page.EVALUATE
        if page is not self.page:
            self.page = page
            self.page_changed.emit()


def _prepared_or_question(preparations: Preparations, study: Study, progress: Progress) -> Prepared | Problem:
    try:
        return preparations.of(study, progress)
    except Problem as question:
        return question
