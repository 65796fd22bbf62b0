"""The Evaluate page: the data on the left, and either the four live views or a question on the right."""

from collections.abc import Iterator

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from medeval_gui.ui.panels.data import DataPanel
from medeval_gui.ui.panels.distribution import DistributionPanel
from medeval_gui.ui.panels.intervals import IntervalPanel
from medeval_gui.ui.panels.matrix import MatrixPanel
from medeval_gui.ui.panels.notices import NoticeBar
from medeval_gui.ui.panels.question import QuestionPanel
from medeval_gui.ui.panels.roc import RocPanel
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.layout import row, scrolling, stack

_GAP = 8


class EvaluatePage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace = workspace
        self.building = self._build(workspace, files)
        """Each step adds a panel, and the page can be shown after the last. In one go it would stall the window."""

    def _build(self, workspace: Workspace, files: Files) -> Iterator[bool]:
        self.data = DataPanel(workspace, files)
        yield self._adopted(self.data)
        self.distribution = DistributionPanel(workspace)
        yield self._adopted(self.distribution)
        self.roc, self.matrix = RocPanel(workspace), MatrixPanel(workspace)
        yield self._adopted(self.roc, self.matrix)
        self.intervals = IntervalPanel(workspace)
        yield self._adopted(self.intervals)
        self.notices, self.question = NoticeBar(workspace), QuestionPanel(workspace, files)
        yield self._adopted(self.notices, self.question)
        top = row((self.distribution, 66), (self.roc, 34), spacing=_GAP)
        bottom = row((self.matrix, 39), (self.intervals, 61), spacing=_GAP)
        self._results = stack(scrolling(stack((top, 54), (bottom, 46), spacing=_GAP)), self.notices, spacing=_GAP)
        self._side = scrolling(stack(self.data))
        self.setLayout(row(self._side, self._results, self.question, spacing=_GAP))
        workspace.data_changed.connect(self._show_data)

    def _adopted(self, *panels: QWidget) -> bool:
        """Return true, once they belong to the page and Qt has looked up their fonts and styles."""
        for panel in panels:
            panel.setParent(self)
            panel.sizeHint()
        return True

    def take_focus(self) -> None:
        """Put it where the next step is: on none of a question's several answers, lest that look recommended."""
        choices = self.data.columns.score if self._workspace.finding.truth else self.data.columns.truth
        first, second, *_ = self.question.answers
        answer = self.question.text if second.isVisibleTo(self) else first
        next(part for part in (self.distribution.plot, answer, choices) if part.isVisibleTo(self)).setFocus()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self.layout():
            self._side.setFixedWidth(236 if self.width() > 1050 else 212)

    def _show_data(self) -> None:
        has_result = self._workspace.evaluation is not None
        shown, hidden = (self._results, self.question) if has_result else (self.question, self._results)
        had_focus = hidden.isAncestorOf(self.window().focusWidget() or self)
        hidden.hide()  # first, or the window would grow to hold both for a moment
        shown.show()
        if had_focus and (has_result or self._workspace.obstacle):
            self.take_focus()
        elif had_focus:
            self.question.text.setFocus()  # kept here while the work is under way, so that it returns
