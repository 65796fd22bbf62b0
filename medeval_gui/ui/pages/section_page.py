"""A page with its controls on the left, and on the right a section that may take a while to compute."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from medeval_gui.present.blocks import Block, Paragraph
from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Cancelled, Problem, Progress
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Card, arrange, button, column, holding, label, row, scrolling

Stages = Iterator[Callable[[], list[Block]]]
"""Ever more complete forms of a section. The work between them holds no widget, so it can run on any thread."""
_PATIENCE = 0.03


class SectionPage(QWidget):
    def __init__(self, workspace: Workspace, page: Page) -> None:
        super().__init__()
        self.workspace, self._page, self._lane, say = workspace, page, page.name, workspace.say
        self.side, self.view, card = Card(), BlockView(), Card()
        self.waiting = label(say("Calculating…"), colours.MUTED)
        self.calculate = button(say("Calculate"), self.refresh, "link")
        self._complete = True
        self._computing: object = None
        arrange(card.body, self.view, self.waiting, self.calculate, None)
        side, section = (scrolling(holding(column(part))) for part in (self.side, card))
        side.setFixedWidth(292)
        section.setFocusPolicy(self.calculate.focusPolicy())  # the arrow keys then scroll it
        section.setAccessibleName(say(page.value))
        self.setLayout(row(side, section, spacing=8))
        workspace.page_changed.connect(self.refresh)
        workspace.result_changed.connect(self.refresh)
        workspace.jobs.changed.connect(self._show_waiting)

    def show_controls(self, evaluation: Evaluation) -> None:
        raise NotImplementedError

    def stages(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        raise NotImplementedError

    def refresh(self, _result: object = None) -> None:
        """Shows what is ready or can be had within a frame, and leaves the rest to a job."""
        workspace, evaluation = self.workspace, self.workspace.evaluation
        if workspace.page is not self._page or evaluation is None:
            workspace.jobs.cancel(self._lane)
            return
        self.show_controls(evaluation)
        stages, task = self.stages(evaluation), (evaluation.prepared, workspace.choices, workspace.shown)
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
            self._complete = False
        except Problem as problem:
            self.show_problem(problem)
            return
        self.view.show_blocks(latest())
        if self._complete:
            workspace.jobs.cancel(self._lane)
        elif task != self._computing or self._lane not in workspace.jobs.current:
            self._computing = task
            workspace.jobs.start(
                self, self._lane, lambda progress: list(stages(progress)), self.refresh, self.show_problem
            )
        self._show_waiting()

    def show_problem(self, problem: Problem) -> None:
        self._complete = True
        self.workspace.jobs.cancel(self._lane)
        self.view.show_blocks([Paragraph(problem_text(problem, self.workspace.say))])
        self._show_waiting()

    def _show_waiting(self) -> None:
        running = self._lane in self.workspace.jobs.current
        self.waiting.setVisible(running)
        self.calculate.setVisible(not (running or self._complete))
