"""Sorting each value of the truth column into diseased, healthy or left out."""

from PySide6.QtWidgets import QButtonGroup, QDialogButtonBox, QGridLayout, QRadioButton, QWidget

from medeval_gui.present import colours
from medeval_gui.present.wording import Wording
from medeval_gui.tables.categories import Category
from medeval_gui.tables.truth import Truth, known_class
from medeval_gui.ui.controls import RIGHT, Line, button, column, holding, label, row, scrolling
from medeval_gui.ui.dialogs import open_dialog
from medeval_gui.ui.workspace import Workspace

_DISEASED, _HEALTHY, _LEFT_OUT = range(3)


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
                option.setAccessibleName(say("{name}: {value}", name=value.label, value=name))
                group.addButton(option, index)
                grid.addWidget(option, place, 2 + index)
        self.setLayout(column(scrolling(holding(column(grid, None)))))

    def labels_in(self, index: int) -> tuple[str, ...]:
        """-1 gives the values that are not sorted yet."""
        return tuple(value.label for value, group in self.groups.items() if group.checkedId() == index)

    def sort_rest_into(self, index: int) -> None:
        for group in self.groups.values():
            if group.checkedId() < 0:
                group.button(index).setChecked(True)


def sort_truth_values(parent: QWidget, workspace: Workspace) -> None:
    say, values = workspace.say, dict[Category, int | None]()
    if workspace.evaluation:
        classes = workspace.evaluation.cohort.classes
        name = classes.column
        for index, side in enumerate((classes.positive, classes.negative, classes.other)):
            values |= dict.fromkeys(side, index)
    elif workspace.question:
        name = workspace.question.details["column"]
        values = {value: known_class(value.key) for value in workspace.question.details["values"]}
    else:
        return
    sorter = ValueSorter(values, [say("Diseased"), say("Healthy"), say("Left out")], say)
    hint = label(ink=colours.MUTED, wrap=True)
    shortcuts = [
        button(say("The rest are healthy"), lambda: sorter.sort_rest_into(_HEALTHY), "link"),
        button(say("Leave the rest out"), lambda: sorter.sort_rest_into(_LEFT_OUT), "link"),
    ]
    intro = label(say("What does each value of {column} mean?", column=say.quote(name)), bold=True, wrap=True)
    content = holding(column(intro, sorter, row(*shortcuts, None), hint, spacing=8))
    buttons = QDialogButtonBox.StandardButton
    dialog, box = open_dialog(
        parent, say("Reference standard"), content, buttons.Ok | buttons.Cancel, (620, min(190 + 30 * len(values), 560))
    )

    def check() -> None:
        unsorted = bool(sorter.labels_in(-1))
        lopsided = bool(sorter.labels_in(_LEFT_OUT)) and not (
            sorter.labels_in(_DISEASED) and sorter.labels_in(_HEALTHY)
        )
        needed = say("At least one value must be diseased, and one healthy.") if lopsided else ""
        hint.setText(say("Assign every value to go on.") if unsorted else needed)
        box.button(buttons.Ok).setEnabled(not unsorted and not lopsided)
        for shortcut in shortcuts:
            shortcut.setEnabled(unsorted)

    for group in sorter.groups.values():
        group.idToggled.connect(check)
    check()
    dialog.accepted.connect(
        lambda: workspace.choose_truth(Truth(name, sorter.labels_in(_DISEASED), sorter.labels_in(_HEALTHY)))
    )
