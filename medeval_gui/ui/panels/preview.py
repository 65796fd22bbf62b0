"""The table as it was read, with each row's number in the file and why it was left out."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView, QWidget

from medeval_gui.present import colours
from medeval_gui.present.record import reading_facts
from medeval_gui.present.sentences import REASONS
from medeval_gui.present.wording import Wording
from medeval_gui.tables.cohort import Cohort, Reason
from medeval_gui.tables.table import Table
from medeval_gui.ui.controls import Line, column, row
from medeval_gui.ui.overrides import reporting_faults
from medeval_gui.ui.theme import colour
from medeval_gui.ui.workspace import Workspace

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class Preview(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._facts = Line(ink=colours.MUTED, size=12)
        self.only_left_out = QCheckBox(workspace.say("Only the rows left out"))
        self.only_left_out.toggled.connect(self.show_data)
        self.view = QTableView()
        self.view.setAccessibleName(workspace.say("Data"))
        self.view.setTabKeyNavigation(False)
        self.view.setWordWrap(False)
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.view.verticalHeader().setDefaultSectionSize(24)
        self.view.horizontalHeader().setResizeContentsPrecision(30)
        self.view.horizontalHeader().setMaximumSectionSize(320)
        self.setLayout(column(row(self._facts, self.only_left_out), self.view))

    def show_data(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        if workspace.table is None:
            return
        cohort = workspace.evaluation.cohort if workspace.evaluation else None
        cohort = cohort if cohort and cohort.left_out else None
        self.only_left_out.setVisible(cohort is not None)
        facts = reading_facts(workspace.table.source, say)
        self._facts.set_text(" · ".join(say("{name}: {value}", name=name, value=value) for name, value in facts))
        old = self.view.model()
        self.view.setModel(_Rows(workspace.table, cohort, self.only_left_out.isChecked(), say, self))
        if old:
            old.deleteLater()
        for index in range(min(len(workspace.table.columns) + 1, 40)):
            self.view.resizeColumnToContents(index)


class _Rows(QAbstractTableModel):
    def __init__(self, table: Table, cohort: Cohort | None, only_left_out: bool, say: Wording, parent: QObject) -> None:
        super().__init__(parent)
        self._table, self._cohort, self._say = table, cohort, say
        self._rows = np.flatnonzero(cohort.reasons) if cohort and only_left_out else np.arange(len(table))
        self._columns: list[str | None] = [*([None] if cohort else []), *table.columns]

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self._rows)

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self._columns)

    @reporting_faults
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self._table.row_numbers[self._rows[section]])
        return self._columns[section] or self._say("Left out")

    @reporting_faults
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        at, name = self._rows[index.row()], self._columns[index.column()]
        reason = int(self._cohort.reasons[at]) if self._cohort else 0
        if role == Qt.ItemDataRole.BackgroundRole and reason:
            return colour("#fdf5df")
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if name is None:
            return self._say(REASONS[Reason(reason)]) if reason else ""
        return str(self._table.columns[name][at])
