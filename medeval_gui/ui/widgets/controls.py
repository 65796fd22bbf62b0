"""Small widgets that every panel uses. Each shows its text as typed, never as markup."""

import html
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QMimeData, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QGuiApplication,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from medeval_gui.names import Name, differences
from medeval_gui.present.figures import colours
from medeval_gui.ui.widgets.layout import LEFT
from medeval_gui.ui.widgets.theme import colour, font
from medeval_gui.ui.widgets.undo_keys import UndoKeys

_LEGIBLE = 48
"""The least width at which the start of a text says anything."""


def label(
    text: str = "",
    ink: str = colours.INK,
    size: int = 13,
    *,
    bold: bool = False,
    wrap: bool = False,
    kind: type[QLabel] = QLabel,
) -> QLabel:
    made = kind()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(font(size, bold=bold))
    made.setWordWrap(wrap)
    palette = made.palette()
    palette.setColor(QPalette.ColorRole.WindowText, colour(ink))
    made.setPalette(palette)
    return made


def captioned(caption: str, control: QWidget) -> list[QWidget]:
    """Return the control with a label above it, which is also its name for screen readers."""
    control.setAccessibleName(caption)
    return [fine_print(caption), control]


def as_caption(text: str) -> str:
    """Return the text for a button or menu, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


def as_tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


class _Button(QPushButton):
    def __init__(self, text: str, act: Callable[[], object] | None) -> None:
        super().__init__(text)
        self._act = act
        self.clicked.connect(self._press)  # Qt would hold a lambda, and so a button that is never placed, for ever

    def _press(self) -> None:
        if self._act:
            self._act()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Have Enter press it when it has the focus, as on Windows, though it is never a dialog's default."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def button(text: str, clicked: Callable[[], object] | None, kind: str = "") -> QPushButton:
    made = _Button(as_caption(text), clicked)
    made.setProperty("kind", kind)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if kind == "link":
        made.setCursor(Qt.CursorShape.PointingHandCursor)
        made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    return made


def set_kind(control: QPushButton, kind: str) -> None:
    """Give a button that is already on screen another look."""
    if control.property("kind") != kind:
        control.setProperty("kind", kind)
        control.setStyleSheet(" ")  # has Qt match the rules anew, and measure the button by them
        control.setStyleSheet("")


def field(name: str, text: str = "", hint: str = "", width: int | None = None) -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint)
    made.setAccessibleName(name)
    made.setAcceptDrops(False)  # a dropped file belongs to the window
    UndoKeys(made)
    if width:
        made.setFixedWidth(width)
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


def _elided(text: str, among: Iterable[str], widget: QWidget, width: int) -> str:
    """Return what fits of the text: its start, unless that is also the start of another."""
    metrics = widget.fontMetrics()
    start = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
    alike = [other for other in among if other != text and other.startswith(start[:-1])] if start != text else []
    return differences(text, alike, width, metrics.horizontalAdvance) if alike else start


class Choice(QComboBox):
    """A drop-down list of Python values that reports only what the user picks."""

    def __init__(
        self, chosen: Callable[[Any], object], name: str = "", prompt: str = "", *, narrow: bool = False
    ) -> None:
        super().__init__(placeholderText=prompt)
        self._values: list[Any] = []
        self._narrow = narrow
        self.setAccessibleName(name)
        self.setMaxVisibleItems(18)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        policy = QComboBox.SizeAdjustPolicy
        self.setSizeAdjustPolicy(policy.AdjustToMinimumContentsLengthWithIcon if narrow else policy.AdjustToContents)
        self._chosen = chosen
        self.activated.connect(self._report)  # Qt would hold a lambda, and so a list that is never placed, for ever

    def _report(self, index: int) -> None:
        self._chosen(self._values[index])

    def offer(self, options: Iterable[tuple[str, Any]], current: object) -> None:
        listed = list(options)
        texts, self._values = [text for text, _ in listed], [value for _, value in listed]
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(self._values.index(current) if current in self._values else -1)
        self.setToolTip(as_tooltip(self.currentText() if self._narrow else self.accessibleName()))

    def offer_names(self, names: Iterable[str], current: str | None, none: str = "") -> None:
        """Offer texts that stand for themselves, after any that stands for `None`."""
        self.offer([*([(none, None)] if none else []), *((name, name) for name in names)], current)

    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.currentIndex() < 0 or not self._narrow:
            super().paintEvent(event)
            return
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        texts = map(self.itemText, range(self.count()))
        option.currentText = _elided(self.currentText(), texts, self, self.width() - 40)
        painter = QStylePainter(self)
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With nothing chosen yet, open the list, lest a key pick its first item unseen."""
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
        self, text: str = "", ink: str = colours.INK, size: int = 13, align: Qt.AlignmentFlag = LEFT, bold: bool = False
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
            if shown == self._text or self.width() >= _LEGIBLE:
                painter.drawText(self.rect(), self._align, shown)


def copy_for_pasting(text: str, html_text: str) -> None:
    """Put both forms on the clipboard: Word takes the second, and a plain editor the first."""
    content = QMimeData()
    content.setText(text)
    content.setHtml(html_text)
    QGuiApplication.clipboard().setMimeData(content)


def hint(text: str = "") -> QLabel:
    return label(text, colours.MUTED, 12, wrap=True)


def fine_print(text: str = "", align: Qt.AlignmentFlag = LEFT) -> Line:
    return Line(text, colours.MUTED, 12, align)


def sign_button(sign: str, name: str, clicked: Callable[[], object], kind: str = "square") -> QPushButton:
    """Return a button that shows only a sign, and has its name in a tooltip and for screen readers."""
    made = button(sign, clicked, kind)
    made.setAccessibleName(name)
    made.setToolTip(as_tooltip(name))
    return made
