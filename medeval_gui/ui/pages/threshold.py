"""The Threshold page: find one by a rule, see how far to trust it, set goals, and see all the others."""

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.threshold.section import sample_note
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.goals import GoalsPanel
from medeval_gui.ui.panels.search import SearchPanel
from medeval_gui.ui.panels.threshold_rows import ThresholdRows
from medeval_gui.ui.plots.threshold_plot import ThresholdPlot
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, fine_print
from medeval_gui.ui.widgets.layout import RIGHT, Card, Title, column, row, scrolling, stack


class ThresholdPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.search, self.goals = SearchPanel(workspace), GoalsPanel(workspace)
        self.plot, self.table = ThresholdPlot(workspace), ThresholdRows(workspace)
        self._note = fine_print(align=RIGHT)
        curves = Card(row(Title(say("The measures at every threshold")), self._note), self.plot)
        export = button(say("Export this table…"), files.exports.thresholds, "link")
        listed = Card(row(Title(say("All thresholds")), None, export), self.table)
        side = scrolling(stack(self.search, self.goals, spacing=8))
        side.setMinimumWidth(372)
        self.setLayout(row((side, 36), (column((curves, 1), (listed, 1), spacing=8), 64), spacing=8))
        self.setFocusProxy(self.plot)
        workspace.navigation.changed.connect(self._refresh)
        workspace.result_changed.connect(self._refresh)

    def _refresh(self, _result: ModelResult | None = None) -> None:
        """Show the result only while on screen, so that a drag on the Evaluate page does not pay for it."""
        if self._workspace.navigation.page is Page.THRESHOLD and (result := self._workspace.result):
            self._note.set_text(sample_note(result, self._workspace.say))
            for part in (self.search, self.goals, self.plot, self.table):
                part.show_result(result)
