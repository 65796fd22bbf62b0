"""A table of any length. It asks for the cells in view only, so its length costs nothing."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from medeval_gui.present.words.wording import Wording
from medeval_gui.ui.widgets.layout import LEFT
from medeval_gui.ui.widgets.overrides import reporting_faults

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class LongTable(QTableView):
    def __init__(self, name: str, rows: "LongRows", row_height: int) -> None:
        super().__init__()
        rows.setParent(self)
        self.setModel(rows)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height)


class LongRows(QAbstractTableModel):
    """A subclass gives the cells, in `data`."""

    def __init__(self, say: Wording) -> None:
        super().__init__()
        self.say, self.headings, self._length = say, list[str](), 0

    def reshape(self, headings: list[str], length: int) -> None:
        self.beginResetModel()
        self.headings, self._length = headings, length
        self.endResetModel()

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return self._length

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.headings)

    @reporting_faults
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section] if wanted and section < len(self.headings) else None
