"""The table of all thresholds. Choosing a row moves the threshold there."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt

from medeval_gui.analyses.threshold.section import threshold_headings, threshold_row
from medeval_gui.present.figures import colours
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.long_table import Index, LongRows, LongTable
from medeval_gui.ui.widgets.overrides import reporting_faults
from medeval_gui.ui.widgets.theme import colour


class ThresholdRows(LongTable):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._rows = workspace, _Rows(workspace.say)
        super().__init__(workspace.say("All thresholds"), self._rows, 23)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.horizontalHeader().setStretchLastSection(True)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def show_result(self, result: ModelResult) -> None:
        rows, headings = self._rows, threshold_headings(result, self._workspace.say)
        before, rows.result, rows.cut = rows.result, result, result.cut
        if before is None or before.scored is not result.scored or headings != rows.headings:
            rows.reshape(headings, len(result.scored.ranking.values) + 1)
            for index, width in enumerate(map(self.fontMetrics().horizontalAdvance, headings)):
                self.setColumnWidth(index, max(width + 12, 58 if index else 116))  # Qt would measure every row
        if not self.hasFocus():
            self.setCurrentIndex(rows.index(rows.cut, 0))
            self.scrollTo(self.currentIndex(), self.ScrollHint.PositionAtCenter)
        self.viewport().update()

    def _choose(self, index: QModelIndex) -> None:
        if (result := self._rows.result) and index.row() != self._rows.cut:
            self._workspace.move_threshold(result.scored.ranking.threshold(index.row(), result.scored.rule))


class _Rows(LongRows):
    result: ModelResult | None = None
    cut = 0
    _last: tuple[object, int, Sequence[str]] = (None, 0, ())

    @reporting_faults
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole and self.result:
            if self._last[:2] != (self.result.scored, index.row()):  # a row's cells are asked for one after another
                self._last = (self.result.scored, index.row(), threshold_row(self.result, index.row(), self.say))
            return self._last[2][index.column()]
        if role == Qt.ItemDataRole.BackgroundRole and index.row() == self.cut:
            return colour(colours.BAND)
        return None
