"""The Threshold page: find one by a rule, see how far to trust it, set goals, and see all the others."""

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.threshold.section import sample_note
from medeval_gui.present.figures import colours
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.goals import GoalsPanel
from medeval_gui.ui.panels.search import SearchPanel
from medeval_gui.ui.panels.threshold_rows import ThresholdRows
from medeval_gui.ui.plots.threshold_plot import ThresholdPlot
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import RIGHT, Card, Line, Title, arrange, button, column, holding, row, scrolling


class ThresholdPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.search, self.goals = SearchPanel(workspace), GoalsPanel(workspace)
        self.plot, self.table = ThresholdPlot(workspace), ThresholdRows(workspace)
        curves, listed = Card(), Card()
        self._note = Line(ink=colours.MUTED, size=12, align=RIGHT)
        arrange(curves.body, row(Title(say("The measures at every threshold")), self._note), self.plot)
        export = button(say("Export this table…"), files.exports.thresholds, "link")
        arrange(listed.body, row(Title(say("All thresholds")), None, export), self.table)
        views = column(spacing=8)
        views.addWidget(curves, 1)
        views.addWidget(listed, 1)
        side = scrolling(holding(column(self.search, self.goals, spacing=8)))
        side.setMinimumWidth(372)
        layout = row(spacing=8)
        layout.addWidget(side, 36)
        layout.addLayout(views, 64)
        self.setLayout(layout)
        self.setFocusProxy(self.plot)
        workspace.page_changed.connect(self._refresh)
        workspace.result_changed.connect(self._refresh)

    def _refresh(self, _result: ModelResult | None = None) -> None:
        """Only while it is on screen, so that a drag on the Evaluate page does not pay for it."""
        if self._workspace.page is Page.THRESHOLD and (result := self._workspace.result):
            self._note.set_text(sample_note(result, self._workspace.say))
            for part in (self.search, self.goals, self.plot, self.table):
                part.show_result(result)
