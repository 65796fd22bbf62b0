"""The frame of a window that can stay open beside the work, with a list of its contents on the left."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QWidget

from medeval_gui.ui.widgets.controls import button
from medeval_gui.ui.widgets.layout import stack


class SideWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.contents, self.closer = QListWidget(), button("", self.close)
        self.contents.setFixedWidth(215)
        self.contents.setSpacing(3)
        self.contents.setWordWrap(True)
        self.side = stack(self.contents, self.closer)
        self.setContentsMargins(8, 8, 8, 8)
        self.resize(QSize(1180, 690).boundedTo(parent.screen().availableSize() - QSize(20, 44)))
        QShortcut(QKeySequence(QKeySequence.StandardKey.Cancel), self).activated.connect(self.close)
