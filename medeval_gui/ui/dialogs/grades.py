"""Putting the raters' values in order, and saying which of them mean no rating."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QWidget

from medeval_gui.problems import Problem, Progress
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.ratings import MOST_CATEGORIES, Raters, own_order, values_given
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
    rated = known.keys() - set(map(category_key, raters.unrated))
    order = raters.order or [key for key in own_order(list(rated)) if key in known]
    placed = {key: known.get(key, Category(key, text, 0)) for text in order if (key := category_key(text))}
    values = [*placed.values(), *(each for each in in_listing_order(found) if each.key not in placed)]
    question = say("Put the grades in order, from one end of the scale to the other.")
    listed, are_names = ValueList(question, say), QCheckBox(say("These are only names, which have no order"))
    listed.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
    listed.offer(values, {each.key for each in values} - set(map(category_key, raters.unrated)))
    listed.setCurrentRow(0)
    are_names.setChecked(bool(raters.unrated) and not order)  # as it was left
    key_of = {each.label: each.key for each in values}

    def ticked_keys() -> list[str]:
        return [key_of[text] for text in listed.ticked()]

    def move(steps: int) -> None:
        listed.move_current(steps)
        are_names.setChecked(False)

    def show_choices() -> None:
        ok.setEnabled(bool(listed.ticked()))
        are_names.setVisible(len(ticked_keys()) > 2 and not own_order(ticked_keys()))

    def accept() -> None:
        grades, keys = listed.ticked(), ticked_keys()
        unrated = tuple(each.label for each in values if each.label not in grades)
        is_own = keys == [key for key in own_order(keys) if key in keys]  # which keeps a step that no rater used
        needs_none = is_own or len(keys) < 3 or (are_names.isChecked() and not are_names.isHidden())
        take(Raters(raters.columns, () if needs_none else grades, unrated))

    listed.model().rowsMoved.connect(lambda: are_names.setChecked(False))
    moves = row(button(say("Move up"), partial(move, -1)), button(say("Move down"), partial(move, 1)), None)
    advice = hint(say("Drag a value or use the buttons. Untick one that means no rating."))
    content = stack(label(question, bold=True, wrap=True), listed, moves, advice, are_names)
    _, ok = open_form(parent, say("Order of the grades"), content, (520, 460), accept)
    listed.itemChanged.connect(show_choices)
    show_choices()
