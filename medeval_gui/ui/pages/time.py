"""The page that follows the measures over months, quarters or years."""

from dataclasses import replace
from functools import partial
from typing import Any

from medeval_gui.analyses.time.analysis import PERIOD_NAMES, TimeAnalysis, TimeSettings
from medeval_gui.analyses.time.periods import PERIOD_VARIES, timeline
from medeval_gui.present.blocks import notice_box
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.step_problems import ORDER_NAMES
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.dates import Dates, as_dates
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage, Stages
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, captioned, label
from medeval_gui.ui.widgets.layout import stack


class TimePage(SectionPage):
    ANALYSIS = TimeAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.TIME)
        say = workspace.say
        self.dates = Choice(self._choose_column, narrow=True)
        self.period = Choice(lambda period: self._change(period=period), say("Period"), narrow=True)
        order = say("Order of the date")
        self.order = Choice(lambda chosen: self._change(order=chosen), order, order, narrow=True)
        column_choice = captioned(say("Date column"), self.dates)
        monitoring = self.invitation_to_monitor()
        self.fill_side(say("Over time"), *column_choice, self.period, self.order, self.included, 12, monitoring)
        self.setFocusProxy(self.dates)

    @property
    def _dates(self) -> Dates | None:
        return self.workspace.question.settings(TimeSettings).dates

    def show_controls(self, evaluation: Evaluation) -> None:
        say, dates = self.workspace.say, self._dates
        current = evaluation.table.find(dates.column) if dates else None
        self.dates.offer_names(self.free_columns(evaluation), current, say("(none)"))
        self.period.offer([(say(name), each) for each, name in PERIOD_NAMES.items()], dates and dates.period)
        self.order.offer([(say(name), each) for each, name in ORDER_NAMES.items()], dates and dates.order)
        self.order.setVisible(bool(dates and dates.order))
        for control in (self.period, self.included):
            control.setVisible(dates is not None)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        if self._dates:
            return None
        text = self.workspace.say("Choose a date column, to see whether the model holds up from period to period.")
        return Invitation(text, self.offering(evaluation, as_dates, self._choose_column))

    @staticmethod
    def stages(analysis: TimeAnalysis, say: Wording, progress: Progress) -> Stages:
        analysis.compute(progress)
        yield lambda: [*analysis.section(say), *notice_box(PERIOD_VARIES.among(analysis.evaluation.notices), say)]

    def show_problem(self, problem: Problem) -> None:
        super().show_problem(problem)
        if problem.code == "date_order_unclear":  # as new data can leave it
            self.order.show()

    def _choose_column(self, name: str | None) -> None:
        if name is None:
            self.workspace.change_analysis(TimeSettings())
        else:
            self._try(Dates(name, self.period.value() or Dates.period))

    def _change(self, **changes: Any) -> None:
        if dates := self._dates:
            self._try(replace(dates, **changes))

    def _try(self, dates: Dates) -> None:
        """Use these dates. Those that cannot be used get a question or a message, and change nothing."""
        workspace = self.workspace

        def refuse(problem: Problem) -> None:
            workspace.announce()
            if problem.code == "date_order_unclear":
                self._ask_order(dates, problem)
            else:
                workspace.refused.emit(problem)

        if evaluation := workspace.evaluation:
            work = partial(timeline, evaluation.prepared, workspace.shown, dates)
            workspace.jobs.start(self, "values", work, lambda _: workspace.change_analysis(TimeSettings(dates)), refuse)

    def _ask_order(self, dates: Dates, problem: Problem) -> None:
        say = self.workspace.say
        order = Choice(lambda _: ok.setEnabled(True), say("Order of the date"), say("Order of the date"))
        order.offer([(say(ORDER_NAMES[each]), each) for each in problem.details["orders"]], None)
        content = stack(label(problem_text(problem, say), wrap=True), order, None)
        heading, size = say("Dates"), (460, 130)
        _, ok = open_form(self, heading, content, size, lambda: self._try(replace(dates, order=order.value())))
        ok.setEnabled(False)
