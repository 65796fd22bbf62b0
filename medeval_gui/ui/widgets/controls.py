"""Small widgets that every panel uses. Each shows its text as typed, never as markup."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeyEvent, QPainter, QPaintEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from medeval_gui.names import Name, differences
from medeval_gui.present.figures import colours
from medeval_gui.ui.widgets.theme import colour, font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def label(text: str = "", ink: str = colours.INK, size: int = 13, *, bold: bool = False, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(font(size, bold=bold))
    made.setWordWrap(wrap)
    palette = made.palette()
    palette.setColor(QPalette.ColorRole.WindowText, colour(ink))
    made.setPalette(palette)
    return made


def captioned(caption: str, control: QWidget) -> list[QWidget]:
    """A control and the label above it, which is also its name for screen readers."""
    control.setAccessibleName(caption)
    return [Line(caption, colours.MUTED, 12), control]


def as_caption(text: str) -> str:
    """For buttons and menus, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


def as_tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses it when it has the focus, as on Windows, though it is never a dialog's default."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, clicked: Callable[[], object] | None, kind: str = "") -> QPushButton:
    made = _Button(as_caption(text))
    made.setProperty("kind", kind)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if kind == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
        made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def field(name: str, text: str = "", hint: str = "") -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint)
    made.setAccessibleName(name)
    made.setAcceptDrops(False)  # a dropped file belongs to the window
    return made


def text_box(name: str, text: str = "") -> QPlainTextEdit:
    made = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    made.setAccessibleName(name)
    return made


def add_choices(
    menu: QMenu, options: Iterable[tuple[str, Any]], current: object, chosen: Callable[[Any], object]
) -> None:
    group = QActionGroup(menu)
    for text, value in options:
        action = QAction(as_caption(text), group, checkable=True, checked=value == current)
        action.triggered.connect(lambda _checked=False, value=value: chosen(value))
        menu.addAction(action)


def arrange(layout: QBoxLayout, *parts: QWidget | QLayout | int | None) -> QBoxLayout:
    """A number is that much space, and `None` is all the space that is left."""
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | int | None, spacing: int = 6) -> QBoxLayout:
    layout = QHBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return arrange(layout, *parts)


def column(*parts: QWidget | QLayout | int | None, spacing: int = 6) -> QBoxLayout:
    layout = QVBoxLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    return arrange(layout, *parts)


def holding(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def on_paper(widget: QWidget) -> None:
    """It paints a card's white itself, so that nothing behind it is painted on every frame of a drag."""
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


def scrolling(content: QWidget) -> QScrollArea:
    """On a screen too small for the content, it scrolls and is never clipped."""
    area = QScrollArea()
    content.setObjectName("content")
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def _elided(text: str, among: Iterable[str], widget: QWidget, width: int) -> str:
    """Return what fits of the text: its start, unless that is also the start of another."""
    metrics = widget.fontMetrics()
    start = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    alike = [other for other in among if other != text and other.startswith(start[:-1])] if start != text else []
    return differences(text, alike, width, metrics.horizontalAdvance) if alike else start


class Choice(QComboBox):
    """A drop-down list of Python values that reports only what the user picks."""

    def __init__(self, chosen: Callable[[Any], object], name: str = "", *, narrow: bool = False) -> None:
        super().__init__()
        self._values: list[Any] = []
        self._narrow = narrow
        self.setAccessibleName(name)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        policy = QComboBox.SizeAdjustPolicy
        self.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if narrow else policy.AdjustToContents)
        self.activated.connect(lambda index: chosen(self._values[index]))

    def offer(self, options: Iterable[tuple[str, Any]], current: object) -> None:
        listed = list(options)
        texts, self._values = [text for text, _ in listed], [value for _, value in listed]
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(self._values.index(current) if current in self._values else -1)
        self.setToolTip(as_tooltip(self.currentText() if self._narrow else self.accessibleName()))

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.currentIndex() < 0 or not self._narrow:
            super().paintEvent(event)
            return
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = _elided(
            self.currentText(), map(self.itemText, range(self.count())), self, self.width() - 40
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With nothing chosen yet, a key opens the list and does not pick its first item unseen."""
        if self.currentIndex() < 0 and (event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) or event.text().isalnum()):
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past must not change a choice


class Line(QWidget):
    """One line of text that never moves its neighbours. What does not fit is in its tooltip."""

    def __init__(
        self,
        text: str = "",
        ink: str = colours.INK,
        size: int = 13,
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        super().__init__()
        self._text, self._ink, self._align = "", ink, align
        self.setFont(font(size, bold=bold))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.set_text(text)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.setToolTip(as_tooltip(text))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colour(self._ink))
            shown = _elided(self._text, self._text.among if isinstance(self._text, Name) else (), self, self.width())
            painter.drawText(self.rect(), self._align, shown)


class Card(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.fill, self.edge = colours.PAPER, colours.RULE
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(12, 8, 12, 8)
        self.body.setSpacing(4)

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


def hint(text: str) -> QLabel:
    return label(text, colours.MUTED, 12, wrap=True)


def square_button(sign: str, name: str, clicked: Callable[[], object]) -> QPushButton:
    made = button(sign, clicked, "square")
    made.setAccessibleName(name)
    made.setToolTip(as_tooltip(name))
    return made
