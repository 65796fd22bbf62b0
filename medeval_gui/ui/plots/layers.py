"""Paints the layers of a figure, which are in its axes' units, into a rectangle of pixels."""

import math
from collections.abc import Sequence
from typing import assert_never

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygonF

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Boxes, Dots, Label, Layer, Line, Points, Polygon
from medeval_gui.stats.ranking import Floats
from medeval_gui.ui.widgets.layout import CENTRE
from medeval_gui.ui.widgets.theme import colour, quick_font

LABEL_HEIGHT = 16
_FEW_POINTS = 3
"""Up to here, plain arithmetic is quicker than numpy."""
_MANY_DOTS = 20
"""From here, copies of one picture are quicker than circles."""
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "center": 0.5, "right": 1}
_SMOOTH, _NO_PEN = QPainter.RenderHint.Antialiasing, Qt.PenStyle.NoPen


class Plane:
    def __init__(self, area: QRectF, x: Axis, y: Axis) -> None:
        self._left, self._top, self._bottom = area.left(), area.top(), area.bottom()
        self._width, self._height, self._x, self._y = area.width(), area.height(), x, y

    def pixel(self, x: float, y: float) -> QPointF:
        across, down = self._x, self._y
        right, up = (x - across.low) / (across.high - across.low), (y - down.low) / (down.high - down.low)
        return QPointF(self._left + min(max(right, -1), 2) * self._width, self._bottom - up * self._height)

    def units(self, pixel: QPointF) -> tuple[float, float]:
        x, y = self._x, self._y
        right, up = (pixel.x() - self._left) / self._width, (self._bottom - pixel.y()) / self._height
        return x.low + right * (x.high - x.low), y.low + up * (y.high - y.low)

    def paint(self, painter: QPainter, layers: Sequence[Layer]) -> None:
        for layer in layers:
            painter.setRenderHint(_SMOOTH, not isinstance(layer, Boxes))
            match layer:
                case Line():
                    style = Qt.PenStyle.DashLine if layer.dashed else Qt.PenStyle.SolidLine
                    painter.setPen(QPen(colour(layer.colour), layer.width, style))
                    painter.drawPolyline(self._points(layer.x, layer.y))
                case Polygon():
                    _fill_with(painter, layer.colour)
                    painter.drawPolygon(self._points(layer.x, layer.y))
                case Boxes():
                    _fill_with(painter, layer.colour)
                    painter.drawRects(self._rectangles(layer))
                case Dots():
                    self._paint_dots(painter, layer)
                case Label():
                    self._paint_label(painter, layer)
                case _:
                    assert_never(layer)

    def _across(self, x: Points) -> Floats:
        share = (np.asarray(x, np.float64) - self._x.low) / (self._x.high - self._x.low)
        pixels: Floats = self._left + share.clip(-1, 2) * self._width  # zoomed in, a dot can be too far for Qt
        return pixels

    def _down(self, y: Points) -> Floats:
        share = (np.asarray(y, np.float64) - self._y.low) / (self._y.high - self._y.low)
        pixels: Floats = self._bottom - share * self._height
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

    def _paint_dots(self, painter: QPainter, dots: Dots) -> None:
        if len(dots.x) < _MANY_DOTS:
            _draw_dots(painter, dots, self._points(dots.x, dots.y).toList())
            return
        ratio, middle = painter.device().devicePixelRatioF(), dots.size / 2 + 1
        stamp = QPixmap(*[math.ceil(2 * middle * ratio)] * 2)
        stamp.setDevicePixelRatio(ratio)
        stamp.fill(Qt.GlobalColor.transparent)
        with QPainter(stamp) as on_stamp:
            on_stamp.setRenderHint(_SMOOTH)
            _draw_dots(on_stamp, dots, [QPointF(middle, middle)])
        for corner in self._points(dots.x, dots.y).translated(-middle, -middle).toList():
            painter.drawPixmap(corner, stamp)

    def _paint_label(self, painter: QPainter, layer: Label) -> None:
        painter.setFont(quick_font(12 if self._width > 430 else 11, bold=layer.bold))
        parts = (layer.text, layer.key) if layer.align == "right" else (layer.key, layer.text)
        text = " ".join(filter(None, parts))
        width, at = painter.fontMetrics().horizontalAdvance(text) + 6, self.pixel(layer.x, layer.y)
        top = min(max(at.y() - LABEL_HEIGHT / 2, self._top), self._bottom - LABEL_HEIGHT)
        rect = QRectF(at.x() - width * _SHARE_LEFT_OF_ANCHOR[layer.align], top, width, LABEL_HEIGHT)
        _fill_with(painter, colours.PAPER)
        painter.drawRoundedRect(rect, 3, 3)
        painter.setPen(colour(layer.colour))
        painter.drawText(rect, CENTRE, text)


def _draw_dots(painter: QPainter, dots: Dots, centres: Sequence[QPointF]) -> None:
    painter.setBrush(colour(dots.colour))
    painter.setPen(colour(dots.outline))
    for centre in centres:
        painter.drawEllipse(centre, dots.size / 2 - 0.5, dots.size / 2 - 0.5)


def _fill_with(painter: QPainter, ink: str) -> None:
    painter.setPen(_NO_PEN)
    painter.setBrush(colour(ink))
