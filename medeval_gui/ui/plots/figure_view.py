"""Draws a `Figure`: pyqtgraph lays out the axes, and two items paint the layers between them."""

import html
import math
from collections.abc import Callable, Sequence
from typing import assert_never

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QFontMetrics, QPainter, QPen, QPolygonF, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Boxes, Dots, Figure, Label, Layer, Line, Points, Polygon
from medeval_gui.stats.ranking import Floats
from medeval_gui.ui.widgets.layout import CENTRE
from medeval_gui.ui.widgets.overrides import reporting_faults
from medeval_gui.ui.widgets.theme import colour, font, quick_font

_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache
BOTTOM_AXIS = 42
_FEW_POINTS = 3
"""Up to here, plain arithmetic is quicker than numpy."""


class Canvas(QGraphicsItem):
    """A rectangle of the scene that a function paints."""

    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw, self._rect = draw, QRectF()

    def place(self, rect: QRectF) -> None:
        self.prepareGeometryChange()
        self._rect = rect
        self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    @reporting_faults
    def paint(self, painter: QPainter, _option: QStyleOptionGraphicsItem, _widget: QWidget | None = None) -> None:
        painter.setClipRect(self._rect, Qt.ClipOperation.IntersectClip)
        self._draw(painter)


class FigureView(pg.PlotWidget):  # type: ignore[misc]
    ROOM_ABOVE = 4

    def __init__(self) -> None:
        super().__init__(background=colours.PAPER, enableMenu=False)
        self.figure: Figure | None = None
        self.area: QRectF = QRectF(0, 0, 1, 1)
        self.left_axis = 48
        plot = self.getPlotItem()
        plot.hideButtons()
        plot.setMouseEnabled(False, False)
        plot.disableAutoRange()
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.RULE)
            axis.setTextPen(colours.MUTED)
            axis.setStyle(tickFont=font(11), tickLength=3, hideOverlappingLabels=False)
            axis.label.setFont(font(12))
            axis.setCacheMode(_CACHED)
            axis.label.setCacheMode(_CACHED)
            axis.geometryChanged.connect(self._forget_axes)
        plot.getAxis("bottom").setHeight(BOTTOM_AXIS)
        self._still = Canvas(lambda painter: self._paint(painter, self.figure.still if self.figure else ()))
        self._moving = Canvas(lambda painter: self._paint(painter, self.figure.moving if self.figure else ()))
        self._still.setCacheMode(_CACHED)
        self._ring = Canvas(self._paint_focus)
        self._ring.hide()
        for canvas in (self._still, self._moving, self._ring):
            self.scene().addItem(canvas)
        plot.getViewBox().geometryChanged.connect(self.place_canvases)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAcceptDrops(False)  # a dropped file belongs to the window
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # the scene paints its own background

    def show_figure(self, figure: Figure) -> None:
        before, self.figure = self.figure, figure
        new_axes = before is None or (before.x, before.y) != (figure.x, figure.y)
        if new_axes:
            self._set_axes(figure.x, figure.y)
            self._set_margins()
        if new_axes or (before and before.still is not figure.still):
            self._still.setVisible(bool(figure.still))
            self._still.update()
        self._moving.update()
        self.setAccessibleDescription(figure.description)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event is not None:  # pyqtgraph also calls this while it is being built
            self._set_margins()
        super().resizeEvent(event)

    def _set_margins(self) -> None:
        if self.figure and self.figure.is_square:
            width, height = self.width() - self.left_axis - 10, self.height() - BOTTOM_AXIS - 4
            across, down = max(width - height, 0) / 2, max(height - width, 0) / 2
            self.getPlotItem().layout.setContentsMargins(across, 4 + down, 10 + across, down)
        else:
            self.getPlotItem().layout.setContentsMargins(0, self.ROOM_ABOVE, 16, 0)

    def _forget_axes(self) -> None:
        """Drop their cached pictures, of which Qt otherwise keeps the part that it drew at an earlier size."""
        for side in ("left", "bottom"):
            axis = self.getPlotItem().getAxis(side)
            axis.setCacheMode(QGraphicsItem.CacheMode.NoCache)
            axis.setCacheMode(_CACHED)

    def place_canvases(self) -> None:
        box = self.getPlotItem().getViewBox()
        self.area = box.mapRectToScene(box.rect())
        for canvas in (self._still, self._moving, self._ring):
            canvas.place(self.area)
        if self.figure:
            self._set_ticks()

    def pixel(self, x: float, y: float) -> QPointF:
        (across, down), area = self._axes(), self.area
        right, up = (x - across.low) / (across.high - across.low), (y - down.low) / (down.high - down.low)
        return QPointF(area.left() + min(max(right, -1), 2) * area.width(), area.bottom() - up * area.height())

    def units(self, pixel: QPointF) -> tuple[float, float]:
        (x, y), area = self._axes(), self.area
        right, up = (pixel.x() - area.left()) / area.width(), (area.bottom() - pixel.y()) / area.height()
        return x.low + right * (x.high - x.low), y.low + up * (y.high - y.low)

    def sizeHint(self) -> QSize:
        return QSize(self.minimumSize())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the page scrolls

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._ring.setVisible(event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason))

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._ring.hide()

    def _axes(self) -> tuple[Axis, Axis]:
        assert self.figure is not None
        return self.figure.x, self.figure.y

    def _set_axes(self, x: Axis, y: Axis) -> None:
        plot = self.getPlotItem()
        widest = max((QFontMetrics(font(11)).horizontalAdvance(text) for _, text in y.ticks), default=0)
        self.left_axis = widest + (32 if y.label else 12)
        plot.getAxis("left").setWidth(self.left_axis)
        for side, axis in (("bottom", x), ("left", y)):
            plot.getAxis(side).setLabel(html.escape(axis.label), color=colours.MUTED)
            plot.showAxis(side, bool(axis.label or axis.ticks))
        plot.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        self._set_ticks()

    def _set_ticks(self) -> None:
        """Label the axes. A low plot keeps only every second or third of its vertical ticks, counted from zero."""
        for side, axis in zip(("bottom", "left"), self._axes(), strict=True):
            ticks = [((at - axis.low) / (axis.high - axis.low), text) for at, text in axis.ticks]
            if side == "left" and len(ticks) > 1:
                every = math.ceil(15 / max((ticks[1][0] - ticks[0][0]) * self.area.height(), 1))
                ticks = ticks[sum(at < 0 for at, _ in axis.ticks) % every :: every]
            self.getPlotItem().getAxis(side).setTicks([ticks])

    def _across(self, x: Points) -> Floats:
        axis, area = self._axes()[0], self.area
        share = (np.asarray(x, np.float64) - axis.low) / (axis.high - axis.low)
        pixels: Floats = area.left() + share.clip(-1, 2) * area.width()  # zoomed in, a dot can be too far for Qt
        return pixels

    def _down(self, y: Points) -> Floats:
        axis, area = self._axes()[1], self.area
        share = (np.asarray(y, np.float64) - axis.low) / (axis.high - axis.low)
        pixels: Floats = area.bottom() - share * area.height()
        return pixels

    def _points(self, x: Points, y: Points) -> QPolygonF:
        if len(x) <= _FEW_POINTS:
            return QPolygonF(list(map(self.pixel, x, y)))
        points: QPolygonF = pg.functions.arrayToQPolygonF(self._across(x), self._down(y))
        return points

    def _rectangles(self, boxes: Boxes) -> list[QRectF]:
        if len(boxes.left) <= _FEW_POINTS:
            return list(map(QRectF, map(self.pixel, boxes.left, boxes.top), map(self.pixel, boxes.right, boxes.bottom)))
        left, right = self._across(np.array([boxes.left, boxes.right]))
        top, bottom = self._down(np.array([boxes.top, boxes.bottom]))
        return list(map(QRectF, left.tolist(), top.tolist(), (right - left).tolist(), (bottom - top).tolist()))

    def _paint_focus(self, painter: QPainter) -> None:
        painter.setPen(QPen(colour(colours.ACCENT), 3))
        painter.drawRect(self.area)

    def _paint(self, painter: QPainter, layers: Sequence[Layer]) -> None:
        for layer in layers:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not isinstance(layer, Boxes))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(colours.PAPER if isinstance(layer, Label) else layer.colour))
            match layer:
                case Line():
                    style = Qt.PenStyle.DashLine if layer.dashed else Qt.PenStyle.SolidLine
                    painter.setPen(QPen(colour(layer.colour), layer.width, style))
                    painter.drawPolyline(self._points(layer.x, layer.y))
                case Polygon():
                    painter.drawPolygon(self._points(layer.x, layer.y))
                case Boxes():
                    painter.drawRects(self._rectangles(layer))
                case Dots():
                    painter.setPen(colour(layer.outline))
                    for point in self._points(layer.x, layer.y).toList():
                        painter.drawEllipse(point, layer.size / 2 - 0.5, layer.size / 2 - 0.5)
                case Label():
                    self._paint_label(painter, layer)
                case _:
                    assert_never(layer)

    def _paint_label(self, painter: QPainter, layer: Label) -> None:
        painter.setFont(quick_font(12 if self.area.width() > 430 else 11, bold=layer.bold))
        parts = (layer.text, layer.key) if layer.align == "right" else (layer.key, layer.text)
        text = " ".join(filter(None, parts))
        width, at = painter.fontMetrics().horizontalAdvance(text) + 6, self.pixel(layer.x, layer.y)
        rect = QRectF(at.x() - width * {"left": 0, "center": 0.5, "right": 1}[layer.align], at.y() - 8, width, 16)
        rect.moveTop(min(max(rect.top(), self.area.top()), self.area.bottom() - 16))
        painter.drawRoundedRect(rect, 3, 3)
        painter.setPen(colour(layer.colour))
        painter.drawText(rect, CENTRE, text)
