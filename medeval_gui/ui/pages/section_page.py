"""A page with its controls on the left, and on the right a section that may take a while to compute."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.names import each_named
from medeval_gui.present.blocks import Block, Paragraph
from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording, fitted
from medeval_gui.problems import Cancelled, Problem, Progress
from medeval_gui.results.result import ModelResult
from medeval_gui.study.cases import Listing
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.likely_jobs import offered_columns
from medeval_gui.study.question import MOST_MODELS
from medeval_gui.tables.roles.dates import looks_like_dates
from medeval_gui.tables.roles.proposal import Merit
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.panels.threshold_controls import ThresholdSlider
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import as_caption, button, hint, label
from medeval_gui.ui.widgets.layout import Card, Part, Title, arrange, row, scrolling, stack

Stages = Iterator[Callable[[], list[Block]]]
"""Ever more complete forms of a section. The work between them holds no widget, so it can run on any thread."""
_PATIENCE = 0.03
Offers = dict[str, Callable[[], object]]
"""What each button does, by its text."""
_MOST_OFFERS = 8


class Invitation(NamedTuple):
    """What a page shows while it has nothing else: what it is for, and the likely choices as buttons."""

    text: str
    offers: Offers


class SectionPage(QWidget):
    ANALYSIS: ClassVar[type[Analysis]]
    threshold: ThresholdSlider | None = None

    def __init__(self, workspace: Workspace, files: Files, page: Page) -> None:
        super().__init__()
        self._files = files
        self.workspace, self._page, self._lane, say = workspace, page, page.name, workspace.say
        self.side, self.view, card = Card(), BlockView(), Card()
        self.waiting = label(say("Calculating…"), colours.MUTED)
        self.calculate = button(say("Calculate"), self.refresh, "link")
        self._complete = True
        self._computing: object = None
        self._computed: tuple[Evaluation, Callable[[], list[Block]]] | None = None
        self._offered: list[Callable[[], object]] = []
        self.offers = [button("", partial(self._take_offer, place)) for place in range(_MOST_OFFERS)]
        offers = (row(*self.offers[start : start + 4], None, spacing=8) for start in (0, 4))
        self._offers = stack(8, *offers, spacing=8)
        arrange(card.body, self.view, self._offers, self.waiting, self.calculate, None)
        side, section = scrolling(stack(self.side), 292), scrolling(stack(card))
        section.setFocusPolicy(self.calculate.focusPolicy())  # the arrow keys then scroll it
        section.setAccessibleName(say(page.title))
        self.setLayout(row(side, section, spacing=8))
        workspace.navigation.changed.connect(self.refresh)
        workspace.result_changed.connect(self.refresh)
        workspace.jobs.changed.connect(self._show_waiting)
        self.view.cases_wanted.connect(self._list_cases)

    def show_controls(self, evaluation: Evaluation) -> None:
        """Show the study's choices in the controls on the left."""

    @staticmethod
    def stages(analysis: Any, say: Wording, progress: Progress) -> Stages:
        analysis.compute(progress)
        yield partial(analysis.section, say)

    def work(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        return partial(self.stages, self.ANALYSIS(evaluation, self.workspace.shown), self.workspace.say)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        """Return what to offer in place of the section, while nothing is chosen that gives one."""
        return None

    def offering(self, evaluation: Evaluation, merit: Merit, choose: Callable[[str], object]) -> Offers:
        """Return an offer of each column that has this merit, no role yet, and no part in the truth.

        To be shown to reviewers is no role, and dates are offered though they also filter or stratify.
        """
        table, truth = evaluation.table, evaluation.cohort.classes.column
        lineage = lineage_of(table.steps, table.outcomes)
        roles = replace(evaluation.study.recipe, review=None).columns()
        roles = [name for name in roles if not looks_like_dates(name, table.columns[table.find(name)])]
        roles += evaluation.question.columns()
        taken = {*roles, *(name for name in table.columns if lineage.are_related(name, truth))}
        return {name: partial(choose, name) for name in offered_columns(table, merit, taken)}

    def fitting_scores(self, evaluation: Evaluation, fits: Callable[[ModelResult], object], merit: Merit) -> Offers:
        """Return an offer to show each of the finding's models that fits, and to add each column that might."""
        models, show = list(enumerate(evaluation.models)), self.workspace.show_model
        offers: Offers = {model.scored.name: partial(show, index) for index, model in models if fits(model)}
        likely = self.offering(evaluation, merit, self.add_score) if len(models) < MOST_MODELS else {}
        return offers | {f"+ {name}": add for name, add in likely.items()}

    def add_score(self, column: str) -> None:
        self.workspace.choose_score(column, adding=True)
        self.workspace.choose_score(column)  # which now turns to it

    @cached_property
    def included(self) -> SectionBox:
        return SectionBox(self.workspace, self.ANALYSIS.NAME, self.workspace.say("Include in the report"))

    def fill_side(self, title: str, *parts: Part) -> None:
        """Put these controls on the left, and below them the threshold."""
        self.threshold = ThresholdSlider(self.workspace)
        arrange(self.side.body, Title(title), *parts, 12, self.threshold, None)

    def invitation_to_monitor(self) -> QWidget:
        """Return the way to a monitoring study, for a page that looks at time."""
        say = self.workspace.say
        meaning = hint(say("Is the model in use? Add each month's files to one study, and be told of a change."))
        self.monitor = button(say("Start monitoring…"), self._files.start_monitoring, "link")
        return stack(meaning, self.monitor, spacing=2)

    def refresh(self, _result: object = None) -> None:
        """Show what is ready or can be had within a frame, and leave the rest to a job."""
        workspace, evaluation = self.workspace, self.workspace.evaluation
        if workspace.navigation.page is not self._page or evaluation is None:
            workspace.jobs.cancel(self._lane)
            return
        self.show_controls(evaluation)
        if self.threshold:
            self.threshold.show_result(evaluation.models[workspace.shown])
        if invitation := self.invitation(evaluation):
            self._show_only(*invitation)
            return
        self._offers.hide()
        stages, task = self.work(evaluation), (evaluation.prepared, evaluation.question, workspace.shown)
        computed, self._computed = self._computed, None
        deadline = time.perf_counter() + (0 if workspace.is_large else _PATIENCE)

        def impatient(_share: float) -> None:
            if time.perf_counter() >= deadline:
                raise Cancelled

        latest: Callable[[], list[Block]] = list
        self._complete = True
        try:
            for stage in stages(impatient):
                latest = stage
        except Cancelled:
            if computed and computed[0] is evaluation:  # more than the cache holds
                latest = computed[1]
            else:
                self._complete = False
        except Problem as problem:
            self.show_problem(problem)
            return
        self.view.show_blocks(latest())
        if self._complete:
            workspace.jobs.cancel(self._lane)
        elif task != self._computing or self._lane not in workspace.jobs.current:
            self._computing = task
            done = partial(self._take_stages, evaluation)
            workspace.jobs.start(self, self._lane, lambda progress: list(stages(progress)), done, self.show_problem)
        self._show_waiting()

    def free_columns(self, evaluation: Evaluation) -> list[str]:
        """Return those that are neither the truth nor a score."""
        taken = {evaluation.cohort.classes.column, *(score.column for score in evaluation.cohort.scores)}
        return [name for name in evaluation.table.columns if name not in taken]

    def show_problem(self, problem: Problem) -> None:
        self._show_only(problem_text(problem, self.workspace.say), None)

    def _show_only(self, text: str, offers: Offers | None) -> None:
        say, blocks = self.workspace.say, [Paragraph(text)]
        if offers is not None and not offers:
            blocks.append(Paragraph(say("No column of this table looks like one. It may be in another file.")))
            offers = {say("Add files…"): self._files.add}
        names, self._offered = each_named(offers or ()), list((offers or {}).values())
        for place, offer in enumerate(self.offers):
            offer.setText(as_caption(fitted(names[place], 28)) if place < len(names) else "")
            offer.setVisible(place < len(names))
        self._offers.setVisible(bool(names))
        self._complete = True
        self.workspace.jobs.cancel(self._lane)
        self.view.show_blocks(blocks)
        self._show_waiting()

    def _list_cases(self, listing: Listing) -> None:
        self.workspace.show_model(listing.model)
        self.workspace.navigation.show_page(Page.CASES, listing)

    def _take_offer(self, place: int) -> None:
        self.setFocus()  # the button is about to go
        self._offered[place]()

    def _take_stages(self, evaluation: Evaluation, stages: list[Callable[[], list[Block]]]) -> None:
        self._computed = evaluation, stages[-1]
        self.refresh()

    def _show_waiting(self) -> None:
        running = self._lane in self.workspace.jobs.current
        self.waiting.setVisible(running)
        self.calculate.setVisible(not (running or self._complete))
