"""The confusion matrix of any size on screen. The mouse or the arrow keys point at a cell, and list its cases."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.classes.listing import Part, Which
from medeval_gui.analyses.classes.matrix import Pointed, cell_fill, made_of, margin_text
from medeval_gui.analyses.classes.words import class_names
from medeval_gui.names import abbreviation
from medeval_gui.present.figures import colours
from medeval_gui.results.classes import ClassMeasures
from medeval_gui.ui.classes.work import ClassWork
from medeval_gui.ui.widgets.layout import CENTRE, RIGHT
from medeval_gui.ui.widgets.theme import colour, font

Spot = tuple[int, int]
"""A row and a column. The one after the last class is the edge with the measures."""
_HEAD, _FOOT, _LEAST_ROW, _SMALLEST_FONT = 38, 26, 18, 10
_WIDEST_NAME, _WIDEST_CELL, _HIGHEST_CELL = 150, 150, 96
_STEPS: dict[int, Spot] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class MatrixView(QWidget):
    spot_changed = Signal(object)

    def __init__(self, work: ClassWork) -> None:
        super().__init__()
        self._work, self._say = work, work.say
        self.found: ClassMeasures | None = None
        self.texts: list[list[str]] = []
        """Of the cells, with the sensitivities as the last column and the PPVs as the last row."""
        self.spot: Spot | None = None
        self.pointed: Pointed | None = None
        self._names: list[str] = []
        self._fills: list[list[str]] = []
        self._left, self._right, self._longest = 0, 0, ""
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(work.say("Confusion matrix"))
        work.pointed_at.connect(self._light)

    def refresh(self) -> None:
        analysis, say = self._work.analysis, self._say
        self.found, self.spot, self.pointed = analysis.models[self._work.shown] if analysis else None, None, None
        if analysis is None or (found := self.found) is None:
            return
        self._names, places = class_names(analysis, say), range(len(found.sizes))
        self._fills = [
            [cell_fill(found, at, call, ordered=analysis.scale.is_ordered) for call in places] for at in places
        ]
        self.texts = [
            [*(self._text(found, at, call) for call in places), margin_text(found, "sensitivity", at, say)]
            for at in places
        ]
        self.texts.append([*(margin_text(found, "ppv", call, say) for call in places), ""])
        metrics, least = QFontMetrics(font(12, bold=True)), QFontMetrics(font(_SMALLEST_FONT, bold=True))
        self._left = min(max(map(metrics.horizontalAdvance, (*self._names, say("True class")))), _WIDEST_NAME) + 30
        self._right = metrics.horizontalAdvance(say("Sensitivity")) + 8
        self._longest = max((text for row in self.texts for text in row[:-1]), key=least.horizontalAdvance)
        width = self._left + self._right + len(places) * (least.horizontalAdvance(self._longest) + 3)
        self.setMinimumSize(QSize(width, _HEAD + _FOOT + _LEAST_ROW * len(places)))
        self.update()

    def rect_of(self, row: int, column: int) -> QRectF:
        count = len(self._names)
        width = min((self.width() - self._left - self._right) / count, _WIDEST_CELL)
        height = min((self.height() - _HEAD - _FOOT) / count, _HIGHEST_CELL)
        size = self._right if column == count else width, _FOOT if row == count else height
        return QRectF(self._left + width * column, _HEAD + height * row, *size)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.found is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_names(painter)
            self._paint_cells(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._spot_at(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._point(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._list(self._spot_at(event.position()))

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._point((0, 0))

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            row, column = np.add(self.spot, step).clip(0, len(self._names)).tolist() if self.spot else (0, 0)
            self._point((row, column) if min(row, column) < len(self._names) else self.spot)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._list(self.spot)
        else:
            event.ignore()

    def _text(self, found: ClassMeasures, truth: int, call: int) -> str:
        count = int(found.matrix[truth, call])
        if not (self._work.as_shares and count):
            return f"{count:,}" if count or len(found.sizes) <= 10 else ""
        share = count / int(found.sizes[truth])
        return "<1%" if share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{int(100 * share + 0.5)}%"

    def _spot_at(self, position: QPointF) -> Spot | None:
        if self.found is None:
            return None
        first, count = self.rect_of(0, 0), len(self._names)
        steps = (position.y() - first.top()) // first.height(), (position.x() - first.left()) // first.width()
        row, column = (min(int(each), count) for each in steps)
        return (row, column) if 0 <= min(row, column) < count and self.rect_of(row, column).contains(position) else None

    def _point(self, spot: Spot | None) -> None:
        if spot == self.spot or self.found is None:
            return
        self.spot, count = spot, len(self._names)
        self.setCursor(Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor)
        row, column = spot or (0, 0)
        self._work.pointed_at.emit(
            Pointed("sensitivity", row) if column == count else Pointed("ppv", column) if row == count else None
        )
        self.spot_changed.emit(spot)

    def _list(self, spot: Spot | None) -> None:
        if spot:
            truth, call = (None if each == len(self._names) else each for each in spot)
            self._work.list_cases(Part(Which.ALL, truth, call))

    def _light(self, pointed: Pointed | None) -> None:
        self.pointed = pointed
        self.update()

    def _paint_names(self, painter: QPainter) -> None:
        say, count, first = self._say, len(self._names), self.rect_of(0, 0)
        end, room = self.rect_of(count, count), first.width() - 4
        painter.setFont(font(12))
        painter.setPen(colour(colours.MUTED))
        painter.drawText(QRectF(first.left(), 0, end.left() - first.left(), 17), CENTRE, say("The model's call"))
        painter.drawText(QRectF(0, 17, self._left - 8, 20), RIGHT, say("True class"))
        painter.drawText(QRectF(end.left(), 17, self._right, 20), CENTRE, say("Sensitivity"))
        painter.drawText(QRectF(0, end.top(), self._left - 8, _FOOT), RIGHT, say("PPV"))
        painter.setFont(font(12, bold=True))
        measure = painter.fontMetrics().horizontalAdvance
        are_numbered = room < 56 and any(measure(name) > room for name in self._names)
        for place, name in enumerate(self._names):
            rect, number = self.rect_of(place, place), f"  {place + 1}" if are_numbered else ""
            painter.setPen(colour(colours.ACCENT if self.spot and self.spot[0] == place else colours.INK))
            shown = abbreviation(name, self._left - 30, measure) + number
            painter.drawText(QRectF(0, rect.top(), self._left - 8, rect.height()), RIGHT, shown)
            painter.setPen(colour(colours.ACCENT if self.spot and self.spot[1] == place else colours.INK))
            painter.drawText(
                QRectF(rect.left(), 17, rect.width(), 20), CENTRE, number.strip() or abbreviation(name, room, measure)
            )

    def _paint_cells(self, painter: QPainter) -> None:
        count, first, pointed = len(self._names), self.rect_of(0, 0), self.pointed
        counted, among = (
            made_of(pointed, count) if pointed else (np.zeros((count, count), bool), np.ones((count, count), bool))
        )
        sizes = range(min(20, int(0.62 * first.height())), _SMALLEST_FONT, -1)
        fitting = (
            each
            for each in sizes
            if QFontMetrics(font(each, bold=True)).horizontalAdvance(self._longest) < first.width() - 4
        )
        size, gap = next(fitting, _SMALLEST_FONT), 1.5 if count <= 10 else 0.75
        for row, texts in enumerate(self.texts):
            for column, text in enumerate(texts):
                rect, is_a_cell = self.rect_of(row, column).adjusted(gap, gap, -gap, -gap), max(row, column) < count
                is_lit = counted[row, column] if is_a_cell else self._is_part_of_the_measure(row, column)
                painter.setOpacity(0.25 if is_a_cell and not among[row, column] else 1)
                is_outlined = (is_a_cell and is_lit) or (row, column) == self.spot
                painter.setPen(QPen(colour(colours.INK), 2) if is_outlined else QPen(Qt.PenStyle.NoPen))
                edge = colours.ACCENT_PALE if is_lit else colours.PAPER
                painter.setBrush(colour(self._fills[row][column] if is_a_cell else edge))
                painter.drawRoundedRect(rect, 3, 3)
                painter.setPen(colour(colours.MUTED if text == "0" else colours.INK))
                painter.setFont(font(size if is_a_cell else min(size, 13), bold=row == column or not is_a_cell))
                painter.drawText(rect, CENTRE, text)

    def _is_part_of_the_measure(self, row: int, column: int) -> bool:
        """Return whether this sensitivity or PPV is the measure that is pointed at, or is averaged in it."""
        key, is_sensitivity = self.pointed.key if self.pointed else "", row < column
        is_averaged = row != column and (key == "macro_f1" or (key == "macro_sensitivity" and is_sensitivity))
        return is_averaged or self.pointed == (
            Pointed("sensitivity", row) if is_sensitivity else Pointed("ppv", column)
        )
