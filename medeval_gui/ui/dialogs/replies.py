"""What stacking or a step asks, with its answers as buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton

from medeval_gui.present.words.step_problems import answer_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.study.replies import Replies
from medeval_gui.ui.dialogs.frames import Choices
from medeval_gui.ui.widgets.controls import button
from medeval_gui.ui.widgets.layout import Slot, column, holding, row

_MOST_OTHER_NAMES = 3


def answers_to(problem: Problem, replies: Replies, say: Wording, again: Callable[[Replies], object]) -> Choices:
    """Return each answer's words, with what gives it. There are none where the problem is no question."""
    details, answers = problem.details, list[tuple[str, Replies]]()
    if problem.code == "file_twice":
        answers.append((say("Leave the copy out"), replies.without_copy(details["copy"])))
    elif problem.code == "file_fits_nothing":
        answers.append((say("Go on without it"), replies.without_copy(details["copy"])))
    elif problem.code == "steps_read_elsewhere":
        answers.append((say("Read it from there"), replace(replies, may_read_elsewhere=True)))
    elif problem.code == "column_not_in_every_file":
        for other in details["instead"][:_MOST_OTHER_NAMES]:
            text = say("It is called {column} there", column=say.quote(other, 30))
            answers.append((text, replies.with_same_columns(other, details["column"])))
        answers.append((say("Leave it empty there"), replies.with_lacking(details["column"])))
    elif problem.answers and problem.step and problem.code != "cells_disagree":  # that one is of an earlier step
        key, values = problem.answers
        answers += ((answer_text(key, value, say), replies.answering(problem.step, key, value)) for value in values)
    elif problem.code == "cells_disagree":
        answers.append((answer_text("conflicts", "leave-out", say), replies.with_conflicts_left_out()))
    return [(text, partial(again, given)) for text, given in answers]


class AnswerButtons(Slot):
    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []

    def offer(self, choices: Choices) -> None:
        self.buttons = [button(text, act) for text, act in choices]
        rows = (row(*self.buttons[start : start + 3], None) for start in range(0, len(choices), 3))
        self.fill([holding(column(*rows))] if choices else [])
