"""A list of cases on screen."""

from PySide6.QtCore import Qt

from medeval_gui.present.figures import colours
from medeval_gui.present.words.cases import column_texts, headings
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.cases import GROUPS, OUTCOME, CaseGroup, Cases
from medeval_gui.ui.widgets.long_table import Index, LongRows, LongTable
from medeval_gui.ui.widgets.overrides import reporting_faults
from medeval_gui.ui.widgets.theme import colour

_FILLS = {**colours.CELL_FILL, CaseGroup.LEFT_OUT: colours.NOTICE}


class CaseTable(LongTable):
    def __init__(self, say: Wording) -> None:
        self._say, self._rows = say, _Rows(say)
        super().__init__(say("Data"), self._rows, 24)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)  # long names differ at their ends
        self.horizontalHeader().setResizeContentsPrecision(0)  # the rows in view

    @property
    def cases(self) -> Cases | None:
        return self._rows.cases

    def show_cases(self, cases: Cases | None) -> None:
        self._rows.reshape([], 0)
        self._rows.cases = cases
        if cases:
            self._rows.reshape(headings(cases, self._say), len(cases.rows))
        self.setColumnHidden(OUTCOME, cases is None or not cases.has_outcomes)
        if cases:
            sample, metrics = cases.rows[:: len(cases.rows) // 20 + 1], self.fontMetrics()
            for index, heading in enumerate(self._rows.headings[:60]):
                widest = max(map(metrics.horizontalAdvance, [heading, *column_texts(cases, index, sample, self._say)]))
                self.setColumnWidth(index, min(widest + 38, 380))


class _Rows(LongRows):
    cases: Cases | None = None

    @reporting_faults
    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        cases, at = self.cases, index.row()
        if cases and role == Qt.ItemDataRole.DisplayRole:
            return column_texts(cases, index.column(), cases.rows[at : at + 1], self.say)[0]
        if cases and cases.groups is not None and index.column() == OUTCOME:
            group = GROUPS[cases.groups[cases.rows[at]]]
            if role == Qt.ItemDataRole.BackgroundRole:
                return colour(_FILLS[group])
            if role == Qt.ItemDataRole.ForegroundRole:
                return colour(colours.CELL_INK.get(group, colours.INK))
        return None
