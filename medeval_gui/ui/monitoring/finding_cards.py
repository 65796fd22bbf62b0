"""What belongs to one finding of a monitoring study: its columns, and its goals."""

from collections.abc import Callable, Iterable
from functools import partial

from medeval_gui.analyses.monitoring.charts import WITH_TRUTH
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.context import with_goal
from medeval_gui.study.monitoring.editing import with_goals
from medeval_gui.study.monitoring.log import EMPTY, Kind
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.ui.monitoring.truths import ask_for_truth
from medeval_gui.ui.monitoring.watching import Watching
from medeval_gui.ui.panels.goals import GoalFields
from medeval_gui.ui.panels.roles import CASE_ID, CASE_MIX, COLUMNS, DATE, PATIENT, SCORE, TRUTH
from medeval_gui.ui.widgets.controls import Choice, Line, button, fine_print, hint
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row


class _FindingCard(Card):
    """Under its title, the choice of the finding where there are several."""

    def __init__(self, watching: Watching, title: str) -> None:
        self._watching = watching
        self.finding = Choice(watching.show_finding, watching.say("The finding on screen"), narrow=True)
        super().__init__(row(Title(title), (self.finding, 1)))

    def refresh(self) -> None:
        assert self._watching.study
        findings = self._watching.study.question.findings
        self.finding.offer([(each.name, place) for place, each in enumerate(findings)], self._watching.place)
        self.finding.setVisible(len(findings) > 1)


class ColumnsCard(_FindingCard):
    def __init__(self, watching: Watching, start_again: Callable[[], object]) -> None:
        say = watching.say
        super().__init__(watching, say(COLUMNS))
        self.names = {role: Line() for role in (TRUTH, SCORE, DATE, CASE_ID, PATIENT, CASE_MIX)}
        self.name_truth = button("", partial(ask_for_truth, self, watching), "link")
        lines = {role: row((fine_print(say(role)), 2), (name, 3)) for role, name in self.names.items()}
        self.again = button(say("Start again with other columns…"), start_again, "link")
        fixed = hint(say("A study keeps only these columns. Others need a new study, from the files."))
        arrange(self.body, *lines.values(), self.name_truth, fixed, self.again)

    def refresh(self) -> None:
        super().refresh()
        study, say, place = self._watching.study, self._watching.say, self._watching.place
        assert study
        question, finding = study.question, study.question.findings[place]
        columns: dict[str, Iterable[str]] = {
            TRUTH: [_truth_text(finding.truth, say)] if finding.truth else [],
            SCORE: (model.score.column for model in finding.models),
            DATE: [question.date_column],
            CASE_ID: question.id_columns,
            PATIENT: [study.recipe.patients.column] if study.recipe.patients else [],
            CASE_MIX: (grouping.column for grouping in question.groups),
        }
        for role, names in columns.items():
            self.names[role].set_text(say.join(names) or say("(none)"))
        self.name_truth.setText(
            say("Correct the truth column's name…") if finding.truth else say("Name a truth column…")
        )
        self.name_truth.setVisible(not (study.log.array((Kind.TRUTH, str(place))) > EMPTY).any())


class GoalsCard(_FindingCard):
    def __init__(self, watching: Watching) -> None:
        say = watching.say
        super().__init__(watching, say("Goals"))
        self.goals = GoalFields(say, self._set_goal, 1, [each.value for each in WITH_TRUTH])
        meaning = say("Your goals, such as 0.8. A signal is raised where a measure is shown to lie below its goal.")
        arrange(self.body, hint(meaning), self.goals)

    def refresh(self) -> None:
        super().refresh()
        assert self._watching.study
        self.goals.show_goals(self._watching.study.question.findings[self._watching.place].goals)

    def _set_goal(self, key: str, minimum: float | None) -> None:
        if study := self._watching.study:
            place = self._watching.place
            self._watching.take(with_goals(study, place, with_goal(study.question.findings[place].goals, key, minimum)))


def _truth_text(truth: Truth, say: Wording) -> str:
    diseased = say("Diseased = {values}", values=say.join(truth.positive, 3))
    return say.bracketed(truth.column, diseased) if truth.positive else truth.column
