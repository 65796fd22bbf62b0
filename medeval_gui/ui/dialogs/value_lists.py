"""A column's values with their counts, to be ticked or assigned to classes."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QButtonGroup, QDialog, QGridLayout, QRadioButton, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress
from medeval_gui.tables.cells.categories import Category, categories
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.widgets.controls import Line, label
from medeval_gui.ui.widgets.layout import RIGHT, column, scrolling, stack
from medeval_gui.ui.widgets.tick_list import TickList


class ValueList(TickList):
    def __init__(self, name: str, say: Wording, *, whole_line: bool = False) -> None:
        super().__init__(name, whole_line=whole_line)
        self._say = say

    def offer(self, values: Sequence[Category], ticked: Collection[str]) -> None:
        """List the values, with a tick for those whose key is in `ticked`."""
        empty = self._say("(empty)")
        self.list_lines(
            (f"{each.label or empty}   ({each.count:,})", each.label, each.key in ticked) for each in values
        )

    def move_current(self, steps: int) -> None:
        at = self.currentRow()
        if at >= 0 and 0 <= at + steps < self.count():
            self.insertItem(at + steps, self.takeItem(at))
            self.setCurrentRow(at + steps)


class ValueSorter(QWidget):
    """Each value with its count and one choice among the classes. A value may start unsorted."""

    def __init__(self, values: dict[Category, int | None], classes: list[str], say: Wording) -> None:
        super().__init__()
        self.groups: dict[Category, QButtonGroup] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(0, 1)
        for place, (value, sorted_into) in enumerate(values.items()):
            grid.addWidget(Line(value.label), place, 0)
            grid.addWidget(label(f"{value.count:,}", colours.MUTED), place, 1, RIGHT)
            group = self.groups[value] = QButtonGroup(self)
            for index, name in enumerate(classes):
                option = QRadioButton(name)
                option.setChecked(index == sorted_into)
                option.setAccessibleName(say.named(value.label, name))
                group.addButton(option, index)
                grid.addWidget(option, place, 2 + index)
        self.setLayout(column(scrolling(stack(grid, None))))

    def ask(
        self, parent: QWidget, heading: str, content: QWidget, accept: Callable[[], None], check: Callable[[], bool]
    ) -> QDialog:
        """Return a dialog around it, which is now open. It can be accepted while `check` holds."""
        dialog, ok = open_form(parent, heading, content, (640, min(190 + 30 * len(self.groups), 560)), accept)
        for group in self.groups.values():
            group.idToggled.connect(lambda: ok.setEnabled(check()))
        ok.setEnabled(check())
        return dialog

    def labels_in(self, index: int) -> tuple[str, ...]:
        """Return the values in that class or, with -1, those that are not sorted yet."""
        return tuple(value.label for value, group in self.groups.items() if group.checkedId() == index)

    def sort_rest_into(self, index: int) -> None:
        for group in self.groups.values():
            if group.checkedId() < 0:
                group.button(index).setChecked(True)


def with_values(owner: QObject, workspace: AnyTableWork, name: str, then: Callable[[Sequence[Category]], None]) -> None:
    """Call `then` with the values of a whole column, the commonest first."""
    if table := workspace.table:

        def values(_progress: Progress) -> list[Category]:
            return sorted(categories(table.labelled(name)).values, key=lambda value: -value.count)

        workspace.compute(owner, "values", values, then)
