"""Putting the raters' values in order, and saying which of them mean no rating."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QWidget

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.ratings import MOST_CATEGORIES, Raters, values_given
from medeval_gui.tables.roles.value_order import in_listing_order
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.value_lists import ValueList
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, hint, label
from medeval_gui.ui.widgets.layout import row, stack


def order_grades(parent: QWidget, workspace: Workspace, raters: Raters, take: Callable[[Raters], None]) -> None:
    """Open the dialog, once the values are counted."""
    if table := workspace.table:

        def values(_progress: Progress) -> list[Category]:
            found, _ = values_given(table, raters.columns, np.arange(table.case_rows))
            return [each for each in found if not is_missing(each.key)]

        workspace.compute(parent, "values", values, partial(_ask, parent, workspace, raters, take))


def _ask(
    parent: QWidget, workspace: Workspace, raters: Raters, take: Callable[[Raters], None], found: Sequence[Category]
) -> None:
    if len(found) > MOST_CATEGORIES:
        workspace.refused.emit(Problem("ratings_many_values", count=len(found)))
        return
    say, known = workspace.say, {each.key: each for each in found}
    placed = {key: known.get(key, Category(key, text, 0)) for text in raters.order if (key := category_key(text))}
    values = [*placed.values(), *(each for each in in_listing_order(found) if each.key not in placed)]
    question = say("Put the grades in order, from one end of the scale to the other.")
    listed, are_grades = ValueList(question, say), QCheckBox(say("These are grades, in this order"))
    listed.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
    listed.offer(values, {each.key for each in values} - set(map(category_key, raters.unrated)))
    listed.setCurrentRow(0)
    are_grades.setChecked(bool(raters.order))

    def move(steps: int) -> None:
        listed.move_current(steps)
        are_grades.setChecked(True)

    def accept() -> None:
        rated = listed.ticked()
        unrated = tuple(each.label for each in values if each.label not in rated)
        take(Raters(raters.columns, rated if are_grades.isChecked() else (), unrated))

    listed.model().rowsMoved.connect(lambda: are_grades.setChecked(True))
    moves = row(button(say("Move up"), partial(move, -1)), button(say("Move down"), partial(move, 1)), None)
    advice = hint(say("Drag a value or use the buttons. Untick one that means no rating."))
    content = stack(label(question, bold=True, wrap=True), listed, moves, advice, are_grades)
    _, ok = open_form(parent, say("Order of the grades"), content, (520, 460), accept)
    listed.itemChanged.connect(lambda: ok.setEnabled(bool(listed.ticked())))
