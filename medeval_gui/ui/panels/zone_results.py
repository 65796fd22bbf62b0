"""The sentences and the table of the zones. As rich text, laying them out would take several frames of a drag."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from medeval_gui.analyses.zones.section import zone_results
from medeval_gui.present.blocks import Bullets, Note, NoticeBox, TextTable
from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.zones import ZONES, Zones
from medeval_gui.ui.widgets.controls import Line
from medeval_gui.ui.widgets.layout import LEFT, RIGHT, TOP, column, on_paper, scrolling, stack
from medeval_gui.ui.widgets.theme import colour, font

_SHARES_OF_WIDTH = (9, 15, 8, 8, 19, 21, 19)
_TABLE_WIDTH = 720
"""In less room the table scrolls, so that no number is cut."""
_MOST_SENTENCES = 7
_WRAPPED = (Qt.AlignmentFlag.AlignLeft | TOP).value | Qt.TextFlag.TextWordWrap.value


class ZoneResults(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._sentences = [_Passage(colours.INK) for _ in range(_MOST_SENTENCES)]
        self._note, self._notices = _Passage(colours.MUTED, 12), _Passage(colours.INK, fill=colours.NOTICE)
        self._cells, grid = list[list[Line]](), QGridLayout()
        for down in range(1 + len(ZONES)):
            ink, size = (colours.INK, 13) if down else (colours.MUTED, 12)
            self._cells.append([Line("", ink, size, RIGHT if at > 1 else LEFT) for at in range(len(_SHARES_OF_WIDTH))])
            for across, share in enumerate(_SHARES_OF_WIDTH):
                grid.addWidget(self._cells[down][across], down, across)
                grid.setColumnStretch(across, share)
        table = stack(grid)
        table.setMinimumWidth(_TABLE_WIDTH)
        self._table = scrolling(table)
        self._table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._table_height = table.sizeHint().height()
        self.setLayout(column(*self._sentences, 4, self._table, 4, self._note, self._notices, spacing=4))
        on_paper(table)
        on_paper(self)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        bar = self._table.horizontalScrollBar().sizeHint().height() if self.width() < _TABLE_WIDTH else 0
        self._table.setFixedHeight(self._table_height + bar)

    def show_zones(self, found: Zones, say: Wording) -> None:
        notices: list[str] = []
        for block in zone_results(found, say):
            match block:
                case Bullets(items):
                    for place, passage in enumerate(self._sentences):
                        passage.set_text(items[place] if place < len(items) else "")
                case TextTable(head, rows):
                    for cells, texts in zip(self._cells, (head, *rows), strict=True):
                        for cell, text in zip(cells, texts, strict=True):
                            cell.set_text(text)
                case Note(text):
                    self._note.set_text(text)
                case NoticeBox():
                    notices += (text for text, _ in block.items)
        self._notices.set_text("\n".join(notices))


class _Passage(QWidget):
    """Wrapped text, which moves its neighbours only when it gains or loses a line."""

    def __init__(self, ink: str, size: int = 13, fill: str = colours.PAPER) -> None:
        super().__init__()
        self._ink, self._fill, self._margin = ink, fill, 0 if fill == colours.PAPER else 5
        self.setFont(font(size))
        self.hide()

    def set_text(self, text: str) -> None:
        if text != self.accessibleName():
            self.setAccessibleName(text)
            self.setVisible(bool(text))
            self._fit()
            self.update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(self._fill))
            painter.setPen(colour(self._ink))
            painter.drawText(self._room(), _WRAPPED, self.accessibleName())

    def _room(self) -> QRect:
        return self.rect().adjusted(self._margin, self._margin, -self._margin, 0)

    def _fit(self) -> None:
        needed = self.fontMetrics().boundingRect(self._room(), _WRAPPED, self.accessibleName())
        self.setFixedHeight(needed.height() + 2 * self._margin)
