"""The measures over all classes, each of which lights up its cells of the matrix when it is pointed at."""

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QEnterEvent, QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from medeval_gui.analyses.classes.listing import Part, Which
from medeval_gui.analyses.classes.matrix import Pointed
from medeval_gui.analyses.classes.sentences import largest_class_sentence
from medeval_gui.analyses.classes.words import MEANINGS, OVER_ALL, brief, key_name
from medeval_gui.present.figures import colours
from medeval_gui.ui.classes.work import ClassWork
from medeval_gui.ui.widgets.controls import as_tooltip, hint
from medeval_gui.ui.widgets.layout import LEFT, RIGHT, column
from medeval_gui.ui.widgets.theme import colour, font

_LISTS = {"over_grading": Which.TOO_HIGH, "under_grading": Which.TOO_LOW}


class MeasureRows(QWidget):
    def __init__(self, work: ClassWork) -> None:
        super().__init__()
        self._work, self.rows = work, {key: MeasureRow(work, key) for key in OVER_ALL}
        self.largest = hint()
        self.largest.setIndent(6)
        self.setLayout(column(*self.rows.values(), self.largest, spacing=0))

    def refresh(self) -> None:
        work, say, analysis = self._work, self._work.say, self._work.analysis
        measures = analysis.models[work.shown].measures if analysis else {}
        for key, row in self.rows.items():
            row.setVisible(key in measures)
            if analysis and key in measures:
                row.show_measure(key_name(analysis, key, say), brief(key, measures[key], say))
        self.largest.setText(largest_class_sentence(analysis, work.shown, say) if analysis else "")


class MeasureRow(QAbstractButton):
    def __init__(self, work: ClassWork, key: str) -> None:
        super().__init__()
        self._work, self._key, self._is_lit, say = work, key, False, work.say
        self.name = self.reading = ""
        self.setFixedHeight(23)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(as_tooltip(say.sentences(say(MEANINGS[key]), say("Click to list the errors."))))
        self.setAccessibleDescription(say(MEANINGS[key]))
        self.clicked.connect(lambda: work.list_cases(Part(_LISTS.get(key, Which.ERRORS))))

    def show_measure(self, name: str, reading: str) -> None:
        self.name, self.reading = name, reading
        self.setAccessibleName(f"{name} {reading}")
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_lit:
                painter.setPen(colour(colours.ACCENT if self.hasFocus() else colours.ACCENT_PALE))
                painter.setBrush(colour(colours.ACCENT_PALE))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            room, is_played_down = QRect(6, 0, self.width() - 12, self.height()), self._key == "accuracy"
            painter.setPen(colour(colours.MUTED if is_played_down else colours.INK))
            painter.setFont(font(13))
            painter.drawText(room, LEFT, self.name)
            painter.drawText(room, RIGHT, self.reading)

    def enterEvent(self, _event: QEnterEvent) -> None:
        self._light(is_lit=True)

    def leaveEvent(self, _event: QEvent) -> None:
        self._light(is_lit=False)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._light(is_lit=True)

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._light(is_lit=False)

    def _light(self, *, is_lit: bool) -> None:
        self._is_lit = is_lit
        self._work.pointed_at.emit(Pointed(self._key) if is_lit else None)
        self.update()
