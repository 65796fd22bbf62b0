"""The score distribution, with the threshold's handle and every way to move it."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import FOR_LABELS, Distribution
from medeval_gui.present.figures.figure import Figure
from medeval_gui.present.words.threshold import rule_text
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.dragging import DraggablePlot
from medeval_gui.ui.plots.figure_view import BOTTOM_AXIS
from medeval_gui.ui.plots.layers import LABEL_HEIGHT
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.widgets.layout import CENTRE, LEFT, RIGHT, row
from medeval_gui.ui.widgets.overrides import reporting_faults
from medeval_gui.ui.widgets.theme import colour, quick_font

_STRIP = 26
_ARROW = 22
_GRAB = 6
_LEAST_HEIGHT = 60
_CLOSEST_ZOOM = 1e-6


class DistributionPlot(DraggablePlot):
    ROOM_ABOVE = _STRIP

    def __init__(self, workspace: AnyTableWork) -> None:
        super().__init__(workspace, workspace.say("Score distribution. The arrow keys move the threshold."), (360, 152))
        self._distribution: Distribution | None = None
        self._result: ModelResult | None = None
        self._grip: float | None = None
        """While the threshold is held: from the pointer to the line, in pixels."""
        self._pressed: QPointF | None = None
        """Where it was taken hold of, until the pointer moves."""
        self._panned_from: float | None = None
        self._for_labels = FOR_LABELS
        """The share of the plot's height that is kept free above the bars, and below them."""
        workspace.data_changed.connect(self._lay_out)
        workspace.view_changed.connect(self._lay_out)
        workspace.result_changed.connect(self._show_result)

    @property
    def in_use(self) -> ModelResult | None:
        """The result at the threshold that the mouse and the keys move."""
        return self._workspace.result_at(self.bound)

    def add_tools(self, *buttons: QWidget) -> None:
        """Put them in the free corner beside the axis' name, where they take no height from the plot."""
        tools = row(None, *buttons, spacing=3)
        tools.setAlignment(Qt.AlignmentFlag.AlignBottom)
        for each in buttons:
            each.setFixedHeight(21)
            each.setStyleSheet("QPushButton { padding-top: 0; padding-bottom: 0; font-size: 12px; }")
        self.setLayout(tools)

    def handle_rect(self) -> QRectF:
        return QRectF() if self._result is None else self.handle_of(self.bound)

    def result_at(self, bound: str) -> ModelResult:
        """Return the result that is drawn for that bound of the zones or, for an empty name, for the threshold."""
        assert self._result
        return self._result

    def handle_of(self, bound: str) -> QRectF:
        width = self.handle_width(bound)
        left = min(max(self.handle_start(bound, width), 0), self.width() - width)
        return QRectF(left, self.area.top() - _STRIP + 1, width, _STRIP - 1)

    def handle_width(self, bound: str) -> float:
        return float(min(_width_of(self.handle_text(bound)) + 2 * _ARROW + 6, self.width()))

    def is_near(self, bound: str, at: QPointF) -> bool:
        """Return whether the pointer can take hold of that threshold there."""
        return self.handle_of(bound).contains(at) or abs(at.x() - self.line_x(bound)) <= _GRAB

    def handle_text(self, bound: str) -> str:
        return rule_text(self.result_at(bound), self._workspace.say)

    def handle_start(self, bound: str, width: float) -> float:
        return self.line_x(bound) - width / 2

    def line_x(self, bound: str) -> float:
        assert self._distribution
        return self.pixel(self._distribution.threshold_position(self.result_at(bound)), 0).x()

    def drawn(self, distribution: Distribution, result: ModelResult) -> Figure:
        return distribution.figure(result)

    def zoom(self, factor: float, centre: float | None = None) -> None:
        """Zoom in by a factor above 1, or out: about the threshold, unless another centre is given."""
        if self._distribution and self._result:
            x, axis = self._distribution.x, self._distribution.axis
            centre = self._distribution.threshold_position(self._result) if centre is None else centre
            least = max((axis.high - axis.low) * _CLOSEST_ZOOM, abs(centre) * 1e-11)
            span = max((x.high - x.low) / factor, least)
            self._look_at(centre - (centre - x.low) / (x.high - x.low) * span, span)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            needed = (
                math.ceil(100 * (LABEL_HEIGHT + 1) / max(self.height() - _STRIP - BOTTOM_AXIS, _LEAST_HEIGHT)) / 100
            )
            before, self._for_labels = self._for_labels, max(needed, FOR_LABELS)
            if self._distribution and self._for_labels != before:
                self._lay_out()

    @reporting_faults
    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if event.button() != Qt.MouseButton.LeftButton:
            self._panned_from = at.x()
        elif self._result and self._can_grab(at):
            self._grip, self._pressed = self.line_x(self.bound) - at.x(), at
        elif self._result:
            self._grip = 0.0
            self._drag_to(at.x())

    mouseDoubleClickEvent = mousePressEvent

    @reporting_faults
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if not event.buttons():  # a dialog may have taken the release
            self._grip = self._pressed = self._panned_from = None
        if self._grip is not None:
            if self._pressed is None or abs(at.x() - self._pressed.x()) >= 2:
                self._pressed = None
                self._drag_to(at.x() + self._grip)
        elif self._panned_from is not None and self._distribution:
            x = self._distribution.x
            self._look_at(x.low + (self._panned_from - at.x()) / self.area.width() * (x.high - x.low), x.high - x.low)
            self._panned_from = at.x()
        else:
            cursors = Qt.CursorShape
            self.viewport().setCursor(cursors.SizeHorCursor if self._can_grab(at) else cursors.ArrowCursor)

    @reporting_faults
    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        handle, pressed = self.handle_rect(), self._pressed
        self._grip = self._pressed = self._panned_from = None
        self._workspace.history.end_drag()
        if pressed is not None and handle.contains(pressed):  # a click on one of its arrows
            on_left, on_right = pressed.x() < handle.left() + _ARROW, pressed.x() > handle.right() - _ARROW
            self._workspace.step_threshold(on_right - on_left, self.bound)

    @reporting_faults
    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and self._result:
            self.zoom(1.4 ** (event.angleDelta().y() / 120), self.units(event.position())[0])
        else:
            event.ignore()

    @reporting_faults
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "=", "-", "0"):
            self.zoom({"-": 0.5, "0": 1e-9}.get(event.text(), 2))
        else:
            super().keyPressEvent(event)

    def _can_grab(self, at: QPointF) -> bool:
        return self._result is not None and self.is_near(self.bound, at)

    def _drag_to(self, pixel: float) -> None:
        if self._distribution and self._result:
            x = self._distribution.x
            position = min(max(self.units(QPointF(pixel, 0))[0], x.low), x.high)
            per_pixel = (x.high - x.low) / self.area.width()
            threshold = self._distribution.axis.threshold_at(position, per_pixel, self._result.scored.rule)
            self._workspace.move_threshold(threshold, self.bound, dragging=True)

    def _look_at(self, low: float, span: float) -> None:
        if self._distribution:
            axis = self._distribution.axis
            low = min(max(low, axis.low), axis.high - span)
            self._workspace.change_view(zoom=(low, low + span) if span < (axis.high - axis.low) * 0.999 else None)

    def _lay_out(self) -> None:
        workspace = self._workspace
        self._distribution, self._result = None, self.in_use
        if workspace.result and workspace.view:
            self._distribution = Distribution(workspace.result.scored, workspace.view, workspace.say, self._for_labels)
            self._show_result()

    def _show_result(self, _main: object = None) -> None:
        if self._distribution is None or (result := self.in_use) is None:
            self._result = None
            return
        moved = self._result is not None and self._result.threshold != result.threshold
        self._result = result
        self.show_figure(self.drawn(self._distribution, result))
        self.viewport().update(0, 0, self.width(), _STRIP)
        x, at = self._distribution.x, self._distribution.axis.line_position(result.threshold.value, result.scored.rule)
        zoomed = self._workspace.view and self._workspace.view.zoom
        if moved and zoomed and self._grip is None and not x.low <= at <= x.high:  # follow keys and typing
            self._look_at(at - (x.high - x.low) / 2, x.high - x.low)

    def paint_handle(self, painter: QPainter, bound: str, ink: str = colours.INK) -> QRectF:
        """Paint it, and return where."""
        handle = self.handle_of(bound)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(ink))
        painter.drawRoundedRect(handle, 8, 8)
        painter.drawRect(QRectF(self.line_x(bound) - 1, handle.center().y(), 2, handle.height() / 2))
        painter.setBrush(colour(colours.PAPER))
        middle = handle.center().y()
        for tip, base in ((handle.left() + 8, handle.left() + 15), (handle.right() - 8, handle.right() - 15)):
            painter.drawPolygon([QPointF(tip, middle), QPointF(base, middle - 4.5), QPointF(base, middle + 4.5)])
        painter.setFont(quick_font())
        painter.setPen(colour(colours.PAPER))
        painter.drawText(handle, CENTRE, self.handle_text(bound))
        return handle

    def paint_above(self, painter: QPainter) -> None:
        if self._result is None:
            return
        handle, say = self.paint_handle(painter, self.bound), self._workspace.say
        painter.setFont(quick_font(12))
        painter.setPen(colour(colours.MUTED))
        sides = [say("called negative"), say("called positive")]
        sides = sides if self._result.scored.rule.high_is_positive else sides[::-1]
        left = QRectF(0, handle.top(), handle.left() - 8, handle.height())
        right = QRectF(handle.right() + 8, handle.top(), self.width() - handle.right() - 8, handle.height())
        for text, room, align in zip(sides, (left, right), (RIGHT, LEFT), strict=True):
            if painter.fontMetrics().horizontalAdvance(text) <= room.width():
                painter.drawText(room, align, text)


@lru_cache(maxsize=8)
def _width_of(text: str) -> int:
    return QFontMetrics(quick_font()).horizontalAdvance(text)
