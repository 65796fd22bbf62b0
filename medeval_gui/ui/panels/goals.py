"""The minimums that the user asks of the model, and whether they are met."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QGridLayout

from medeval_gui.present.words.goals import goal_sentences, meeting_sentence
from medeval_gui.present.words.measures import NAMES
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.context import GOAL_MEASURES, Goal, with_goal
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Outcome
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import hint, label
from medeval_gui.ui.widgets.layout import RIGHT, Card, Title, arrange
from medeval_gui.ui.widgets.number_field import NumberField

_MARKS = {Outcome.ABOVE: "✓", Outcome.WITHHELD: "?", Outcome.PENDING: "…"}


def _take_goal(take: Callable[[str, float | None], None], key: str, typed: float | None) -> None:
    """Take 80 for 80%, which is all that it can mean. A small number above 1 is more likely a slip.

    The field then shows what was taken. The command line cannot, and refuses it, as it always has.
    """
    take(key, round(typed / 100, 10) if typed and 10 <= typed <= 100 else typed)


class GoalFields(QGridLayout):
    def __init__(
        self,
        say: Wording,
        take: Callable[[str, float | None], None],
        columns: int,
        measures: Iterable[str] = GOAL_MEASURES,
    ) -> None:
        super().__init__()
        self.fields: dict[str, NumberField] = {}
        measures = [key for key in measures if not (say.agreement and key in ("ppv", "npv"))]
        for index, key in enumerate(measures):
            name = say(NAMES[key]) + " ≥"
            self.fields[key] = NumberField(name, say, partial(_take_goal, take, key), width=62)
            self.addWidget(label(name), index // columns, index % columns * 2, RIGHT)
            self.addWidget(self.fields[key], index // columns, index % columns * 2 + 1)
        self.setColumnStretch(2 * columns, 1)
        self.setHorizontalSpacing(10)

    def show_goals(self, goals: Iterable[Goal]) -> None:
        minimums = {goal.measure: goal.minimum for goal in goals}
        for key, field in self.fields.items():
            field.show_text(exact_text(minimums[key]) if key in minimums else "")


class GoalsPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._grid = grid = GoalFields(say, self._set, 2)
        self.fields = grid.fields
        self.verdicts = label(wrap=True)
        meaning = hint(say("Your own minimums, such as 0.8. Each is judged on the lower limit of its interval."))
        arrange(self.body, Title(say("Goals")), meaning, grid, 4, self.verdicts, None)

    def show_result(self, result: ModelResult) -> None:
        say = self._workspace.say
        self._grid.show_goals(result.context.goals)
        sentences = zip(result.verdicts, goal_sentences(result, say), strict=True)
        marked = (f"{_MARKS.get(verdict.outcome, '×')} {text}" for verdict, text in sentences)
        self.verdicts.setText("\n".join([*marked, meeting_sentence(result, say)]).strip())

    def _set(self, key: str, minimum: float | None) -> None:
        self._workspace.change_finding(goals=with_goal(self._workspace.finding.goals, key, minimum))
