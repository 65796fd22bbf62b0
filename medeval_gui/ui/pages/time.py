"""The page that follows the measures over months, quarters or years."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from medeval_gui.analyses.time.section import time_section
from medeval_gui.present.blocks import Paragraph, notice_box
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.sentences import ORDER_NAMES, PERIOD_NAMES
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.further import timeline
from medeval_gui.tables.roles.dates import Dates
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import SectionPage, Stages
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.panels.threshold_controls import ThresholdSlider
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Title, arrange, captioned, column, holding, label


class TimePage(SectionPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Page.TIME)
        say = workspace.say
        self.dates = Choice(self._choose_column, narrow=True)
        self.period = Choice(lambda period: self._change(period=period), say("Period"), narrow=True)
        self.order = Choice(lambda order: self._change(order=order), say("Order of the date"), narrow=True)
        self.order.setPlaceholderText(say("Order of the date"))
        self.included = SectionBox(workspace, Section.TIME, say("Include in the report"))
        self.threshold = ThresholdSlider(workspace)
        arrange(self.side.body, Title(say("Over time")), *captioned(say("Date column"), self.dates), self.period)
        arrange(self.side.body, self.order, self.included, 12, self.threshold, None)
        self.setFocusProxy(self.dates)

    def show_controls(self, evaluation: Evaluation) -> None:
        say, dates, cohort = self.workspace.say, evaluation.choices.dates, evaluation.cohort
        taken = {cohort.classes.column, *(each.column for each in cohort.scores)}
        columns = [(name, name) for name in evaluation.table.columns if name not in taken]
        self.dates.offer([(say("(none)"), None), *columns], dates and evaluation.table.find(dates.column))
        self.period.offer([(say(name), each) for each, name in PERIOD_NAMES.items()], dates and dates.period)
        self.order.offer([(say(name), each) for each, name in ORDER_NAMES.items()], dates and dates.order)
        self.order.setVisible(bool(dates and dates.order))
        for control in (self.period, self.included):
            control.setVisible(dates is not None)
        self.threshold.show_result(evaluation.models[self.workspace.shown])

    def stages(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        return partial(_stages, evaluation, self.workspace.shown, self.workspace.say)

    def show_problem(self, problem: Problem) -> None:
        super().show_problem(problem)
        if problem.code == "date_order_unclear":  # as new data can leave it
            self.order.show()

    def _choose_column(self, name: str | None) -> None:
        if name is None:
            self.workspace.choose(dates=None)
        else:
            self._try(Dates(name, self.period.value() or Dates.period))

    def _change(self, **changes: Any) -> None:
        if dates := self.workspace.choices.dates:
            self._try(replace(dates, **changes))

    def _try(self, dates: Dates) -> None:
        """Dates that cannot be used get a question or a message, and change nothing."""
        workspace = self.workspace

        def refuse(problem: Problem) -> None:
            workspace.announce()
            if problem.code == "date_order_unclear":
                self._ask_order(dates, problem)
            else:
                workspace.refused.emit(problem)

        if evaluation := workspace.evaluation:
            work = partial(timeline, evaluation, workspace.shown, dates)
            workspace.jobs.start(self, "values", work, lambda _: workspace.choose(dates=dates), refuse)

    def _ask_order(self, dates: Dates, problem: Problem) -> None:
        say = self.workspace.say
        order = Choice(lambda _: ok.setEnabled(True), say("Order of the date"))
        order.setPlaceholderText(say("Order of the date"))
        order.offer([(say(ORDER_NAMES[each]), each) for each in problem.details["orders"]], None)
        content = holding(column(label(problem_text(problem, say), wrap=True), order, None))
        _, ok = open_form(
            self, say("Dates"), content, (460, 130), lambda: self._try(replace(dates, order=order.value()))
        )
        ok.setEnabled(False)


def _stages(evaluation: Evaluation, index: int, say: Wording, progress: Progress) -> Stages:
    if dates := evaluation.choices.dates:
        periods = timeline(evaluation, index, dates, progress)
        notices = [each for each in evaluation.notices if each.details.get("variant") == "period"]
        yield lambda: [*time_section(evaluation.models[index], periods, say), *notice_box(notices, say)]
    else:
        yield lambda: [Paragraph(say("Choose a date column, to see whether the model holds up from period to period."))]
