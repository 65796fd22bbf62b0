"""A list of cases on screen. It asks for the cells in view only, so its length costs nothing."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from medeval_gui.present.figures import colours
from medeval_gui.present.words.cases import column_texts, headings
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.cases import GROUPS, OUTCOME, CaseGroup, Cases
from medeval_gui.ui.widgets.controls import LEFT
from medeval_gui.ui.widgets.overrides import reporting_faults
from medeval_gui.ui.widgets.theme import colour

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_FILLS = {**colours.CELL_FILL, CaseGroup.LEFT_OUT: colours.NOTICE}


class CaseTable(QTableView):
    def __init__(self, say: Wording) -> None:
        super().__init__()
        self._say = say
        self._rows = _Rows(say, self)
        self.setModel(self._rows)
        self.setAccessibleName(say("Data"))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)  # long names differ at their ends
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setResizeContentsPrecision(0)  # the rows in view

    @property
    def cases(self) -> Cases | None:
        return self._rows.cases

    def show_cases(self, cases: Cases | None) -> None:
        self._rows.replace(cases)
        self.setColumnHidden(OUTCOME, cases is None or cases.groups is None)
        if cases:
            sample, metrics = cases.rows[:: len(cases.rows) // 20 + 1], self.fontMetrics()
            for index, heading in enumerate(headings(cases, self._say)[:60]):
                widest = max(map(metrics.horizontalAdvance, [heading, *column_texts(cases, index, sample, self._say)]))
                self.setColumnWidth(index, min(widest + 38, 380))


class _Rows(QAbstractTableModel):
    def __init__(self, say: Wording, parent: QObject) -> None:
        super().__init__(parent)
        self._say = say
        self.cases: Cases | None = None
        self._headings: list[str] = []

    def replace(self, cases: Cases | None) -> None:
        self.beginResetModel()
        self.cases, self._headings = cases, headings(cases, self._say) if cases else []
        self.endResetModel()

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self.cases.rows) if self.cases else 0

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self._headings)

    @reporting_faults
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if wanted and section < len(self._headings) else None

    @reporting_faults
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        cases, at = self.cases, index.row()
        if cases and role == Qt.ItemDataRole.DisplayRole:
            return column_texts(cases, index.column(), cases.rows[at : at + 1], self._say)[0]
        if cases and cases.groups is not None and index.column() == OUTCOME:
            group = GROUPS[cases.groups[cases.rows[at]]]
            if role == Qt.ItemDataRole.BackgroundRole:
                return colour(_FILLS[group])
            if role == Qt.ItemDataRole.ForegroundRole:
                return colour(colours.CELL_INK.get(group, colours.INK))
        return None
