"""The table of all thresholds. Choosing a row moves the threshold there."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from medeval_gui.analyses.threshold.section import threshold_headings, threshold_row
from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import LEFT
from medeval_gui.ui.widgets.overrides import reporting_faults
from medeval_gui.ui.widgets.theme import colour

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class ThresholdRows(QTableView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._rows = workspace, _Rows(workspace.say, self)
        self.setModel(self._rows)
        self.setAccessibleName(workspace.say("All thresholds"))
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(23)
        self.horizontalHeader().setStretchLastSection(True)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def show_result(self, result: ModelResult) -> None:
        rows = self._rows
        anew = rows.result is None or rows.result.scored is not result.scored
        if anew:
            rows.beginResetModel()
        rows.result, rows.cut = result, result.scored.ranking.cut(result.threshold.value, result.scored.rule)
        if anew:
            rows.endResetModel()
            for index, heading in enumerate(
                threshold_headings(result, self._workspace.say)
            ):  # Qt would measure every row
                self.setColumnWidth(
                    index, max(self.fontMetrics().horizontalAdvance(heading) + 12, 58 if index else 116)
                )
        if not self.hasFocus():
            self.setCurrentIndex(rows.index(rows.cut, 0))
            self.scrollTo(self.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
        self.viewport().update()

    def _choose(self, index: QModelIndex) -> None:
        if (result := self._rows.result) and index.row() != self._rows.cut:
            self._workspace.move_threshold(result.scored.ranking.threshold(index.row(), result.scored.rule))


class _Rows(QAbstractTableModel):
    def __init__(self, say: Wording, parent: QObject) -> None:
        super().__init__(parent)
        self._say = say
        self.result: ModelResult | None = None
        self.cut = 0
        self._last: tuple[object, int, list[str]] = (None, 0, [])

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self.result.scored.ranking.values) + 1 if self.result else 0

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(threshold_headings(self.result, self._say)) if self.result else 0

    @reporting_faults
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return threshold_headings(self.result, self._say)[section] if wanted and self.result else None

    @reporting_faults
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role == Qt.ItemDataRole.DisplayRole and self.result:
            if self._last[:2] != (self.result.scored, index.row()):  # a row's cells are asked for one after another
                self._last = (self.result.scored, index.row(), threshold_row(self.result, index.row(), self._say))
            return self._last[2][index.column()]
        if role == Qt.ItemDataRole.BackgroundRole and index.row() == self.cut:
            return colour(colours.BAND)
        return None
