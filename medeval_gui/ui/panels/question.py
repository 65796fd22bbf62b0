"""What stands in place of the results while the choices give none: the cause, its answers, and the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from medeval_gui.present.problems import problem_text
from medeval_gui.problems import Problem
from medeval_gui.tables.numbers import DecimalMark
from medeval_gui.tables.truth import Truth
from medeval_gui.ui.controls import Card, arrange, as_caption, button, label, row
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.truth_dialog import sort_truth_values
from medeval_gui.ui.workspace import Workspace


class QuestionPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.text = label(size=15, wrap=True)
        self._actions: list[Callable[[], None]] = []
        self.answers = [button("", partial(self._answer, index), "primary") for index in range(2)]
        self._preview = Preview(workspace)
        self.body.setContentsMargins(18, 16, 18, 14)
        arrange(self.body, self.text, 4, row(*self.answers, None, spacing=10), 8, self._preview)
        self.body.setStretchFactor(self._preview, 1)
        workspace.data_changed.connect(self._show_data)

    def _answer(self, index: int) -> None:
        self._actions[index]()

    def _show_data(self) -> None:
        workspace, question = self._workspace, self._workspace.question
        if workspace.evaluation:
            return
        self.text.setText(problem_text(question, workspace.say) if question else workspace.say("Calculating…"))
        answers = self._answers(question) if question else []
        self._actions = [action for _, action in answers]
        for index, control in enumerate(self.answers):
            control.setVisible(index < len(answers))
            control.setText(as_caption(answers[index][0]) if index < len(answers) else "")
        self._preview.show_data()

    def _answers(self, question: Problem) -> list[tuple[str, Callable[[], None]]]:
        workspace, say, model = self._workspace, self._workspace.say, self._workspace.model
        match question.code:
            case "truth_unknown_pair":
                name, values = question.details["column"], [value.label for value in question.details["values"]]
                answers: list[tuple[str, Truth]] = [
                    (say("{value} means diseased", value=say.quote(value, 30)), Truth(name, (value,)))
                    for value in values
                ]
                if len(values) == 1:
                    answers.append(
                        (say("{value} means healthy", value=say.quote(values[0], 30)), Truth(name, (), (values[0],)))
                    )
                return [(text, partial(workspace.choose_truth, truth)) for text, truth in answers]
            case "truth_third_value" | "truth_value_not_found":
                return [(say("Assign values…"), partial(sort_truth_values, self, workspace))]
            case "score_has_text" if model:
                return [
                    (
                        say("Leave these rows out"),
                        partial(workspace.choose_score, replace(model.score, text_is_missing=True)),
                    )
                ]
            case "decimal_mark_unclear" if model:
                marks = {
                    DecimalMark.POINT: say("A point, as in 1,234.5"),
                    DecimalMark.COMMA: say("A comma, as in 1.234,5"),
                }
                return [
                    (text, partial(workspace.choose_score, replace(model.score, decimal_mark=mark)))
                    for mark, text in marks.items()
                ]
            case "cancelled":
                return [(say("Calculate"), workspace.retry)]
        return []
