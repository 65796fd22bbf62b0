"""The minimums that the user asks of the model, and whether they are met."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from medeval_gui.analysis.context import GOAL_MEASURES, Goal
from medeval_gui.analysis.result import ModelResult
from medeval_gui.present import colours
from medeval_gui.present.measures import NAMES
from medeval_gui.present.numbers import exact_text
from medeval_gui.present.threshold_account import goal_sentences, meeting_sentence
from medeval_gui.ui.controls import RIGHT, Card, Title, arrange, label
from medeval_gui.ui.number_field import NumberField
from medeval_gui.ui.workspace import Workspace


class GoalsPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        grid, self.fields = QGridLayout(), {}
        measures = [key for key in GOAL_MEASURES if not (say.agreement and key in ("ppv", "npv"))]
        for index, key in enumerate(measures):
            name = say(NAMES[key]) + " ≥"
            self.fields[key] = NumberField(name, say, partial(self._set, key))
            self.fields[key].setFixedWidth(62)
            grid.addWidget(label(name), index // 2, index % 2 * 2, RIGHT)
            grid.addWidget(self.fields[key], index // 2, index % 2 * 2 + 1)
        grid.setColumnStretch(4, 1)
        grid.setHorizontalSpacing(10)
        self.verdicts = label(wrap=True)
        hint = label(
            say("Your own minimums, such as 0.8. Each is judged on the lower limit of its interval."),
            colours.MUTED,
            12,
            wrap=True,
        )
        arrange(self.body, Title(say("Goals")), hint, grid, 4, self.verdicts, None)

    def show_result(self, result: ModelResult) -> None:
        say, minimums = self._workspace.say, {goal.measure: goal.minimum for goal in result.context.goals}
        for key, field in self.fields.items():
            field.show_text(exact_text(minimums[key]) if key in minimums else "")
        marked = (
            ("✓ " if verdict.met else "× ") + text
            for verdict, text in zip(result.verdicts, goal_sentences(result, say), strict=True)
        )
        self.verdicts.setText("\n".join([*marked, meeting_sentence(result, say)]).strip())

    def _set(self, key: str, minimum: float | None) -> None:
        goals = [goal for goal in self._workspace.choices.context.goals if goal.measure != key]
        goals += [] if minimum is None else [Goal(key, minimum)]
        self._workspace.change_context(goals=tuple(sorted(goals, key=lambda goal: GOAL_MEASURES.index(goal.measure))))
