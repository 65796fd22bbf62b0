"""Rows, columns and cards, in which controls are arranged."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.ui.widgets.theme import colour, font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP = Qt.AlignmentFlag.AlignTop
CENTRE = Qt.AlignmentFlag.AlignCenter
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A number is that much space, `None` all the space that is left, and a pair has its share of the spare room."""


def arrange(layout: QBoxLayout, *parts: Part) -> QBoxLayout:
    for part, share in (each if isinstance(each, tuple) else (each, 0) for each in parts):
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        else:
            layout.addWidget(part, share)
    return layout


def row(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def _filled(layout: QBoxLayout, parts: Iterable[Part], spacing: int) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return arrange(layout, *parts)


def holding(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def stack(*parts: Part, spacing: int = 6) -> QWidget:
    """Return one widget with the parts in a column."""
    return holding(column(*parts, spacing=spacing))


def on_paper(widget: QWidget) -> None:
    """Have it paint a card's white itself, so that nothing behind it is painted on every frame of a drag."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


def scrolling(content: QWidget, width: int | None = None) -> QScrollArea:
    """Return an area in which the content scrolls, and is never clipped, on a screen too small for it."""
    area = QScrollArea(widgetResizable=True)
    content.setObjectName("content")
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if width:
        area.setFixedWidth(width)
    return area


def discard(widget: QWidget) -> None:
    """Take it away. Qt deletes it only later, and meanwhile it must not act on a study that it was not built for."""
    widget.hide()
    parts = (widget, *widget.findChildren(QObject))
    listeners = list(filter(_knows_of_a_study, parts))
    for sender in filter(_knows_of_a_study, _senders_around(widget)):
        for listener in listeners:
            sender.disconnect(listener)
    for timer in widget.findChildren(QTimer):
        timer.stop()
    widget.deleteLater()


def _knows_of_a_study(part: QObject) -> bool:
    module = type(part).__module__
    return module.startswith("medeval_gui") and not module.startswith(f"{__package__}.")


def _senders_around(widget: QWidget) -> Iterator[QObject]:
    """Yield what its ancestors own beside widgets and layouts, such as the desk, each kind of work and the jobs."""
    if parent := widget.parentWidget():
        for child in parent.children():
            if not isinstance(child, QWidget | QLayout):
                yield from (child, *child.findChildren(QObject))
        yield from _senders_around(parent)


class Card(QWidget):
    def __init__(self, *parts: Part) -> None:
        super().__init__()
        self.fill, self.edge = colours.PAPER, colours.RULE
        self.body = column(*parts, spacing=4)
        self.body.setContentsMargins(12, 8, 12, 8)
        self.setLayout(self.body)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.rect().adjusted(3, 3, -3, -3).contains(event.rect()):  # every frame of a drag
                painter.fillRect(event.rect(), colour(self.fill))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour(self.edge))
            painter.setBrush(colour(self.fill))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)


class Title(QWidget):
    """A card's heading. Where room is short it gives way to the controls beside it, and is never cut in half."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName(text)
        self.setFont(font(14, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self.accessibleName()) + 2, 27)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            with QPainter(self) as painter:
                painter.drawText(self.rect(), LEFT, self.accessibleName())


class Slot(QWidget):
    """Holds widgets that are made anew as their subject changes."""

    def __init__(self, spacing: int = 0) -> None:
        super().__init__()
        self._parts, self._layout = list[QWidget](), column(spacing=spacing)
        self.setLayout(self._layout)

    def fill(self, parts: list[QWidget]) -> None:
        for old in self._parts:
            discard(old)
        self._parts = parts
        arrange(self._layout, *parts)
