"""A list in which a click anywhere on a line ticks it."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    def __init__(self, name: str, *, whole_line: bool = True) -> None:
        """Without `whole_line`, a click beside the box only selects the line, as where lines are put in order."""
        super().__init__()
        self.setAccessibleName(name)
        self._when_pressed: Qt.CheckState | None = None
        if whole_line:
            self.itemPressed.connect(self._pressed)
            self.itemClicked.connect(self._clicked)

    def list_lines(self, lines: Iterable[tuple[str, str, bool]]) -> None:
        """Show these, each with its text, the value that it stands for, and whether it is ticked."""
        self.clear()
        for text, value, is_ticked in lines:
            item = QListWidgetItem(text)
            item.setData(Qt.ItemDataRole.UserRole, value)
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
            self.addItem(item)

    def ticked(self) -> tuple[str, ...]:
        ticked = (item for item in map(self.item, range(self.count())) if item.checkState() == Qt.CheckState.Checked)
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in ticked)

    def _pressed(self, item: QListWidgetItem) -> None:
        self._when_pressed = item.checkState()

    def _clicked(self, item: QListWidgetItem) -> None:
        if item.checkState() == self._when_pressed:  # the box itself was not hit
            was_ticked = self._when_pressed == Qt.CheckState.Checked
            item.setCheckState(Qt.CheckState.Unchecked if was_ticked else Qt.CheckState.Checked)
        self._when_pressed = None
