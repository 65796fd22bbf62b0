"""Giving a text score its meaning: an order of grades, or positive and negative calls."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.study.prespecification import with_score
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.grades import plus_grade
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.scores import MOST_LEVELS, Score
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, known_class
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.value_lists import ValueList, ValueSorter, with_values
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, label
from medeval_gui.ui.widgets.layout import row, stack

Levels = tuple[tuple[str, ...], ...]
_POSITIVE, _NEGATIVE, _NO_RESULT = range(3)
_USUAL_GRADES = "none 無 low 低 mild 輕 輕度 medium intermediate moderate 中 中度 high 高 severe 重 重度"
_PLACES: dict[object, int] = {
    HEALTHY: 0,
    **{word: at for at, word in enumerate(_USUAL_GRADES.split(), 2)},
    DISEASED: 99,
}
"""Where a value starts: words such as "normal" at their own end, and those that say nothing after the first."""
_BEFORE_PLUSES = 50


def rank_score(parent: QWidget, workspace: Workspace, *, as_calls: bool) -> None:
    def take(score: Score) -> None:
        if model := workspace.model:
            changed = with_score(model, score)
            workspace.change_model(score=changed.score, threshold=changed.threshold, rule=changed.rule)

    if model := workspace.model:
        ask = partial(rank_values, parent, workspace, model.score, take, as_calls=as_calls)
        with_values(parent, workspace, model.score.column, ask)


def rank_values(
    parent: QWidget,
    work: AnyWork,
    score: Score,
    take: Callable[[Score], None],
    values: Sequence[Category],
    *,
    as_calls: bool,
    title: str = "",
) -> None:
    """Ask what these values mean, and call `take` with the score that has those levels."""
    present = [value for value in values if not is_missing(value.key)]
    ranked = (text for level in score.levels for text in level)  # new data may lack some
    keys = {value.key for value in present}
    present += (Category(category_key(text), text, 0) for text in ranked if category_key(text) not in keys)

    def with_levels(levels: Levels) -> None:
        no_result = tuple(value.label for value in present if not any(value.label in level for level in levels))
        take(replace(score, levels=levels, no_result=no_result, text_is_missing=False))

    if len(present) > MOST_LEVELS:
        work.refused.emit(Problem("score_many_values", column=score.column, count=len(present)))
    else:
        (_ask_calls if as_calls else _ask_order)(
            parent, title or work.say("Model's score"), work.say, score, present, with_levels
        )


def _ask_order(
    parent: QWidget, title: str, say: Wording, score: Score, values: Sequence[Category], take: Callable[[Levels], None]
) -> None:
    ranks = {category_key(text): rank for rank, level in enumerate(score.levels) for text in level}
    question = say("Put the values in order: the least suspicious at the top, the most suspicious at the bottom.")
    order = ValueList(question, say)
    order.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)

    def place(value: Category) -> tuple[float, str]:
        """Return its rank as it was, or as its words suggest. Grade 10 comes after grade 9."""
        padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), value.key)
        suggested: float = _PLACES.get(value.key, _PLACES.get(known_class(value.key), 1))
        if (pluses := plus_grade(value.key)) is not None:
            suggested = _BEFORE_PLUSES + pluses if pluses else _PLACES[HEALTHY]
        return ranks.get(value.key, len(ranks) + suggested), padded

    order.offer(sorted(values, key=place), {value.key for value in values if value.label not in score.no_result})
    order.setCurrentRow(0)
    up, down = partial(order.move_current, -1), partial(order.move_current, 1)
    moves = row(button(say("Move up"), up), button(say("Move down"), down), None)
    hint = label(say("Drag a value or use the buttons. Untick one that means no result."), colours.MUTED, wrap=True)
    content = stack(label(question, bold=True, wrap=True), order, moves, hint)

    def accept() -> None:
        take(tuple(zip(order.ticked())))

    _, ok = open_form(parent, title, content, (520, 460), accept)
    order.itemChanged.connect(lambda: ok.setEnabled(len(order.ticked()) > 1))
    ok.setEnabled(len(order.ticked()) > 1)


def _ask_calls(
    parent: QWidget, title: str, say: Wording, score: Score, values: Sequence[Category], take: Callable[[Levels], None]
) -> None:
    sides = zip((_NEGATIVE, _POSITIVE), score.levels, strict=True) if len(score.levels) == 2 else ()
    now = {category_key(text): side for side, level in sides for text in level}
    now |= dict.fromkeys(map(category_key, score.no_result), _NO_RESULT)
    start = {value: now.get(value.key, known_class(value.key)) for value in values}
    sorter = ValueSorter(start, [say("Positive"), say("Negative"), say("No result")], say)
    intro = label(say("What does each value of {column} mean?", column=say.quote(score.column)), bold=True, wrap=True)
    hint = label(say("Assign every value, with at least one positive and one negative."), colours.MUTED, wrap=True)

    def accept() -> None:
        take((sorter.labels_in(_NEGATIVE), sorter.labels_in(_POSITIVE)))

    def is_complete() -> bool:
        return bool(sorter.labels_in(_POSITIVE) and sorter.labels_in(_NEGATIVE) and not sorter.labels_in(-1))

    sorter.ask(parent, title, stack(intro, sorter, hint), accept, is_complete)
