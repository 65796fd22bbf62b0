"""The state of a study of accuracy in the window: the result of its choices, kept up to date."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from medeval_gui.cache import Cache
from medeval_gui.present.figures.distribution import View, first_view, possible_shapes
from medeval_gui.present.figures.score_axis import possible_scales
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress, within
from medeval_gui.results.result import ModelResult
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Threshold
from medeval_gui.results.zones import Zones, evaluate_zones
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.study.cases import Listing
from medeval_gui.study.evaluation import Evaluation, Prepared, completed, evaluate, prepare
from medeval_gui.study.overview import Overview, overview_of, prepared_in
from medeval_gui.study.raters import RaterPanel, RaterStudy, is_of_raters_alone, rater_study
from medeval_gui.study.restoring import files_to_spare
from medeval_gui.study.review.draft import Draft
from medeval_gui.study.saved import study_bytes
from medeval_gui.study.study import Basis, Study
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.choices import AccuracyChoices
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.history import History, Moment
from medeval_gui.ui.shell.navigation import Navigation
from medeval_gui.ui.shell.work import Content, Output

if TYPE_CHECKING:
    from medeval_gui.present.blocks import Document, Picture
    from medeval_gui.ui.shell.files import Files
    from medeval_gui.ui.shell.screen import Screen

_WITHOUT_A_RESULT = (Page.DATA, Page.REVIEW, Page.EVALUATE, Page.RATERS, Page.CASES)


@dataclass(frozen=True)
class Arrival:
    """A study on other tables, with its first finding made ready."""

    study: Study
    prepared: Prepared | Problem
    cache: Cache


class Workspace(AccuracyChoices):
    pointed_at = Signal(str)
    """The measure under the mouse or with the focus; empty for none."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.evaluation: Evaluation | None = None
        self.more_measures = False
        self.is_lesson = False
        self.navigation = Navigation(self.can_show, self)
        self.review_draft: Draft | None = None
        self._prepared: Prepared | None = None
        self._cache = Cache()
        self._viewed: Score | None = None
        self._under_way: set[object] = set()

    @property
    def result(self) -> ModelResult | None:
        return self.evaluation.models[self.shown] if self.evaluation else None

    @property
    def zones(self) -> Zones | None:
        """Those of the model on screen."""
        return self.evaluation.zones(self.shown) if self.evaluation else None

    @property
    def report_wording(self) -> Wording:
        """For what is copied to be pasted beside the report."""
        say = self.settings.report_wording.about(self.question.context(self.place))
        return say.labelling(self.study.report) if self.study else say

    @property
    def views(self) -> dict[Scored, View]:
        return {self.result.scored: self.view} if self.result and self.view else {}

    @property
    def can_report(self) -> bool:
        has_content = self.result is not None or (self.study is not None and is_of_raters_alone(self.study))
        return has_content and self.desk.detour is None

    def start_afresh(self, arrival: Arrival, path: Path | None, page: Page) -> None:
        """Take a study with nothing to undo, whose saved file is `path`."""
        with self.desk.turning_to(self):
            study, self._cache = arrival.study, arrival.cache
            self.study, self.place, self.study_path, self.history = study, 0, path, History()
            self._on_disk = study if path or (study.table.source.path and not study.earlier) else None
            self.view, self._shown = None, 0
            self.navigation.start_afresh(study, page)
            self._chosen_models = {model.score.column: model for model in self.finding.models if path or study.earlier}
            self._take(arrival.prepared)
        self.navigation.changed.emit()
        self.opened.emit()

    def go_on_with(self, arrival: Arrival, truth: Truth | None) -> None:
        """Take the study on other tables as a step to undo, and show the finding with this truth if it is left."""
        if self.study:
            self.history.record(Moment(self.study, self.place))
        self.study, self._cache, self.place, self.navigation.listing = arrival.study, arrival.cache, 0, Listing()
        self._take(arrival.prepared)
        truths = [finding.truth for finding in arrival.study.question.findings]
        self.show_finding(truths.index(truth) if truth in truths else 0)

    def forget(self) -> None:
        super().forget()
        self.evaluation, self._prepared, self._cache, self.place = None, None, Cache(), 0
        self.obstacle, self.review_draft = None, None
        self._under_way = set()

    def screen(self, files: "Files") -> "Screen":
        from medeval_gui.ui.shell.accuracy_screen import AccuracyScreen

        return AccuracyScreen(self, files)

    def saved_form(self) -> Content:
        assert self.study
        return partial(study_bytes, self.study, self.evaluation.repeated_id if self.evaluation else None)

    def output(self, kind: Output) -> Content | None:
        from medeval_gui.ui.shell.accuracy_outputs import output_of

        return output_of(self, kind)

    def document(self) -> Callable[[Progress], "Document"] | None:
        from medeval_gui.ui.shell.accuracy_outputs import document_of

        return document_of(self)

    def figures(self) -> Callable[[Progress], list["Picture"]] | None:
        from medeval_gui.ui.shell.accuracy_outputs import figures_of

        return figures_of(self)

    def files_to_spare(self) -> Callable[[Path], list[Path]]:
        return partial(files_to_spare, self.study, self.study_path) if self.study else lambda _: []

    def draw_cases(self, draw: Callable[[], Study]) -> None:
        """Go on with the study that this gives. It is dropped if the study, and so its plan, changes meanwhile."""
        before = self.study

        def take(drawn: Study) -> None:
            if self.study is before:
                self.take_study(drawn)

        try:
            self.compute(self, "draw", lambda _: draw(), take)
        except Problem as problem:
            self.refused.emit(problem)

    def show_model(self, index: int) -> None:
        self._shown = index
        self._fit_view()
        self.announce()

    def overview(self) -> Callable[[Progress], Overview]:
        """Return work for any thread that gives all findings as they are now, without their slow parts."""
        assert self.study
        return partial(overview_of, self.study, self._cache, lenient=True)

    def finished(self) -> Callable[[Progress], Overview]:
        """Return work for any thread that gives all findings with all that a report needs."""
        from medeval_gui.analyses.catalogue import finished

        overview = self.overview()
        return lambda progress: overview(within(progress, 0, 2)).changed(finished, within(progress, 1, 2))

    def rated(self, panel: RaterPanel) -> Callable[[Progress], RaterStudy]:
        """Return work for any thread that gives the agreement of these raters."""
        assert self.study
        return partial(rater_study, self.study, panel, self._cache)

    def result_at(self, bound: str) -> ModelResult | None:
        """Return the result at that bound of the zones or, for an empty name, at the main threshold."""
        if not bound:
            return self.result
        return self.zones.bounds[bound] if self.zones else None

    def set_threshold(self, threshold: Threshold | Aim, bound: str = "", *, continuing: bool = False) -> None:
        """Replace the main threshold or a bound. One that would pass the other bound raises a `Problem`."""
        if not bound:
            self.change_model(threshold=threshold, continuing=continuing)
        elif (result := self.result) and self.model and self.model.zones:
            zones = replace(self.model.zones, **{bound: threshold})
            if not continuing:  # a drag has already stopped at the other
                evaluate_zones(result.scored, zones, result.intervals, result.context)
            self.change_model(zones=zones, continuing=continuing)

    def move_threshold(self, value: float, bound: str = "", *, dragging: bool = False) -> None:
        """Move it by hand. A bound of the zones stops at the other."""
        value = self.zones.kept_in_order(bound, value) if bound and self.zones else value
        super().move_threshold(value, bound, dragging=dragging)

    def complete(self) -> None:
        """Start on the slow parts of the result, unless that is under way."""
        evaluation = self.evaluation
        wanted = [(model.scored, part) for model in (evaluation.models if evaluation else ()) for part in model.pending]
        if not (evaluation and wanted):
            self.jobs.cancel("slow")
        elif "slow" not in self.jobs.current or not set(wanted) <= self._under_way:
            self._under_way = set(wanted)
            self.jobs.start(self, "slow", partial(completed, evaluation), self._take_slow_parts, self.refused.emit)

    def show_more_measures(self, shown: bool) -> None:
        self.more_measures = shown
        self.view_changed.emit()

    def can_show(self, page: Page) -> bool:
        return bool(self.study and page.applies(self.study) and (self.result or page in _WITHOUT_A_RESULT))

    def prepare_again(self) -> None:
        if study := self.study:
            if self.is_large:
                self._take(None)  # old numbers must not stand beside new choices
            work = partial(prepared_or_obstacle, self._cache, study.basis(self.place))
            self.compute(self, "prepare", work, self._take)

    def wording(self) -> Wording:
        return self.settings.window_wording.about(self.question.context(self.place))

    def _show(self, study: Study, place: int) -> None:
        has_same_parts = (self.question.names, self.tables) == (study.question.names, study.tables)
        self.study = study
        if place != self.place:
            self.place, self._shown, self._chosen_models = place, 0, {}
        ready = self._cache.ready(prepare, study.basis(place))
        if ready and ready is self._prepared and has_same_parts:
            self._evaluate()
            self.navigation.fit()
            self.result_changed.emit(self.result)
        elif ready:
            self.jobs.cancel("prepare")
            self._take(ready)
        else:
            self.prepare_again()

    def _take_slow_parts(self, _completed: Evaluation) -> None:
        """Make the result anew from what is now cached, as the threshold may have moved since."""
        self._evaluate()
        if self.result:
            self.result_changed.emit(self.result)

    def _refuse(self, obstacle: Problem) -> None:
        self._take(obstacle)

    def _take(self, outcome: Prepared | Problem | None) -> None:
        self.obstacle = outcome if isinstance(outcome, Problem) else None
        self._prepared = outcome if isinstance(outcome, Prepared) else None
        columns = [model.score.column for model in self.finding.models]
        if self.obstacle and (asked_about := self.obstacle.details.get("column")) in columns:
            self._shown = columns.index(asked_about)
        self._evaluate()
        self._fit_view()
        self.navigation.fit()
        self.announce()
        self._prepare_others()

    def _prepare_others(self) -> None:
        """Sort the other findings' scores, so that turning to one is instant. Its questions wait until then."""
        cache, bases = self._cache, self.study.bases() if self.study else []
        cache.keep_only(prepare, [(basis,) for basis in bases])
        lacking = [basis for basis in bases if not cache.ready(prepare, basis)]

        def work(progress: Progress) -> None:
            for done, basis in enumerate(lacking):
                prepared_or_obstacle(cache, basis, within(progress, done, len(lacking)))

        self.jobs.cancel("others")
        if lacking and self._prepared and self.navigation.page is not Page.FINDINGS:
            self.jobs.start(self, "others", work, lambda _: None, self.refused.emit)

    def _fit_view(self) -> None:
        if (result := self.result) and self.model:
            scored, view = result.scored, self.view
            same = view and self._viewed == self.model.score
            fits = view and view.scale in possible_scales(scored) and view.shape in possible_shapes(scored)
            self.view = replace(view, zoom=None) if view and same and fits else first_view(scored)
            self._viewed = self.model.score

    def _evaluate(self) -> None:
        prepared, study = self._prepared, self.study
        self.evaluation = evaluate(prepared, study, self.place, lenient=True) if prepared and study else None
        self.reword()
        self.complete()


def prepared_or_obstacle(cache: Cache, basis: Basis, progress: Progress) -> Prepared | Problem:
    try:
        return prepared_in(cache, basis, progress)
    except Problem as obstacle:
        return obstacle
