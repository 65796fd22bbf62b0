"""What stands in place of the results while the choices give none: the cause, its answers, and the table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from medeval_gui.names import each_named
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.step_problems import answer_text
from medeval_gui.present.words.steps import STEP_NAMES
from medeval_gui.present.words.wording import shorten
from medeval_gui.problems import Problem
from medeval_gui.study.cases import plain_cases
from medeval_gui.study.new_data import with_values_placed
from medeval_gui.study.question import Model
from medeval_gui.study.raters import panels_of
from medeval_gui.study.table_changes import at_the_end, leaving_conflicts_out
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.offers.offer import Target
from medeval_gui.tables.roles.dates import as_dates
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.proposal import likely_columns, likely_scores, possible_truths
from medeval_gui.tables.roles.ratings import Raters, likely_raters, named_raters
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.roles.truth_guess import is_a_denial
from medeval_gui.tables.table import HiddenRows
from medeval_gui.ui.dialogs.design import describe_sampling
from medeval_gui.ui.dialogs.filter import FilterDialog
from medeval_gui.ui.dialogs.findings import choose_findings
from medeval_gui.ui.dialogs.frames import WayOut, look_of
from medeval_gui.ui.dialogs.reading import TableReadingLine
from medeval_gui.ui.dialogs.score import rank_score
from medeval_gui.ui.dialogs.truth import assign_truth
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.panels.offers import Offers
from medeval_gui.ui.panels.review_cover import ScoreCover
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_caption, button, label, set_kind
from medeval_gui.ui.widgets.layout import Card, arrange, row

Answers = list[tuple[str, Callable[[], object]]]
_LIKELY_SCORES, _LIKELY_TRUTHS = 4, 2


class QuestionPanel(Card):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files = workspace, files
        self.text = label(size=15, wrap=True)
        self._answers: Answers = []
        self.answers = [button("", partial(self._answer, index), "primary") for index in range(6)]
        self._preview = CaseTable(workspace.say)
        self.reading = TableReadingLine(workspace, files.read_again)
        no_truth = workspace.say("There is no truth yet: choose cases to review") + " →"
        self.no_truth = button(no_truth, partial(workspace.navigation.show_page, Page.REVIEW), "link")
        in_use = workspace.say("The model is in use: watch its scores over time, with or without a truth") + " →"
        self.monitor = button(in_use, files.start_monitoring, "link")
        self.body.setContentsMargins(18, 16, 18, 8)
        self.offers = Offers(workspace, files.preparing, 1)
        arrange(
            self.body,
            self.offers,
            self.text,
            4,
            row(*self.answers, None, spacing=10),
            self.no_truth,
            self.monitor,
            8,
            (ScoreCover(workspace, self._preview), 1),
            self.reading,
        )
        workspace.data_changed.connect(self._show_data)

    def _answer(self, index: int) -> None:
        self._answers[index][1]()

    def _show_data(self) -> None:
        workspace, question = self._workspace, self._workspace.obstacle
        if workspace.evaluation or workspace.table is None:
            self._preview.show_cases(None)
            return
        say, asked = workspace.say, workspace.question
        text = problem_text(question, say) if question else say("Calculating…")
        self.text.setText(say.named(asked.names[workspace.place], text) if asked.has_several else text)
        self._answers = self._about_the_table(question) if question else []
        if question and workspace.model:
            self._answers += about_the_score(self, workspace, question, workspace.model)
            others = [index for index in range(len(workspace.finding.models)) if index != workspace.shown]
            if others and question.details.get("column") == workspace.model.score.column:
                self._answers.append((workspace.say("Remove this score"), partial(workspace.reorder_models, others)))
        if question and question.code in ("truth_not_chosen", "score_not_chosen"):
            self._answers += self._about_the_raters()
        doubts_the_truth = question is not None and question.code.startswith("truth_")  # it may be a wrong guess
        self.no_truth.setVisible(doubts_the_truth and not (workspace.recipe.review or asked.has_several))
        could_watch = (
            doubts_the_truth and workspace.model is not None and not (workspace.recipe.review or workspace.desk.errand)
        )
        self.monitor.setVisible(could_watch and bool(likely_columns(workspace.table, as_dates)))
        for index, control in enumerate(self.answers):
            control.setVisible(index < len(self._answers))
            words = self._answers[index][0] if index < len(self._answers) else ""
            control.setText(as_caption(words))
            set_kind(control, look_of(words))
        self._preview.show_cases(plain_cases(workspace.table))

    def _about_the_table(self, question: Problem) -> Answers:
        workspace, say, truth = self._workspace, self._workspace.say, self._workspace.finding.truth

        elsewhere = WayOut(say("It is in another file…")), self._files.add
        assign = say("Assign values…"), partial(assign_truth, self, workspace)
        match question.code:
            case "truth_not_chosen":
                truths = each_named(possible_truths(workspace.tables[0])[:_LIKELY_TRUTHS])
                return [
                    *(
                        (shorten(name, 24), partial(workspace.change_finding, truth=Truth(str(name))))
                        for name in truths
                    ),
                    elsewhere,
                    (WayOut(say(STEP_NAMES["cut"]) + "…"), self._cut),
                ]
            case "score_not_chosen":
                likely = likely_scores(workspace.tables[0], truth.column if truth else None)[:_LIKELY_SCORES]
                return [
                    *((shorten(name, 22), partial(workspace.choose_score, str(name))) for name in each_named(likely)),
                    elsewhere,
                ]
            case "truth_is_measured":
                return [(say(STEP_NAMES["cut"]) + "…", partial(self._cut, column=question.details["column"])), assign]
            case "cells_disagree":
                leave_out = partial(self._files.preparing.change, leaving_conflicts_out())
                return [(answer_text("conflicts", "leave-out", say), leave_out)]
            case "truth_unknown_pair":
                name, values = question.details["column"], [value.label for value in question.details["values"]]
                answers: Answers = []
                for value in each_named(sorted(values, key=is_a_denial)):
                    text = say("{value} means diseased", value=say.quote(value, 30))
                    answers.append((text, partial(workspace.change_finding, truth=Truth(name, (str(value),)))))
                if len(values) == 1:
                    text = say("{value} means healthy", value=say.quote(values[0], 30))
                    answers.append((text, partial(workspace.change_finding, truth=Truth(name, (), (values[0],)))))
                if workspace.question.has_several:
                    answers.append((say("For all findings…"), partial(assign_truth, self, workspace)))
                return answers
            case "truth_lists_findings":
                return [
                    (say("Evaluate several findings") + "…", partial(choose_findings, self, workspace)),
                    (say("Choose one finding…"), partial(assign_truth, self, workspace, as_lists=True)),
                ]
            case "finding_absent":
                new = [value.label for value in question.details["values"]]
                placed = with_values_placed(workspace.question, question.details["column"], (), new, ())
                return [
                    (say("Yes, choose it…"), partial(assign_truth, self, workspace)),
                    (say("No, no case has it"), partial(workspace.ask, placed)),
                ]
            case "filter_value_absent":
                name = question.details["column"]
                others = tuple(each for each in workspace.recipe.filters if each.column != name)
                return [
                    (say("Change the filter…"), partial(FilterDialog, self, workspace, name)),
                    (say("Remove this filter"), partial(workspace.change_recipe, filters=others)),
                ]
            case _ if offers_all_classes(question) and truth and question.details["column"] == truth.column:
                return [assign, (say("Evaluate all classes"), self._files.start_class_study)]
            case "truth_partly_healthy" | "value_not_found" | "truth_new_value" if (
                truth and question.details["column"] == truth.column
            ):
                return [assign]
            case (
                "sampled_by_truth" | "too_many_strata" | "strata_need_edges" | "weight_not_positive" | "weight_missing"
            ):
                return [(say("Sampling and weights…"), partial(describe_sampling, self, workspace))]
            case "review_unanswered":
                return [(say("Go to the review"), partial(workspace.navigation.show_page, Page.REVIEW))]
            case "cancelled":
                return [(say("Calculate"), workspace.prepare_again)]
        return about_the_rows(workspace, question)

    def _about_the_raters(self) -> Answers:
        """Return the way to the raters' page, for a table that names raters or has little else."""
        workspace, table = self._workspace, self._workspace.tables[0]
        text = WayOut(workspace.say("Measure the raters' agreement"))
        if workspace.study and panels_of(workspace.study):
            return [(text, partial(workspace.navigation.show_raters, None))]
        groups = named_raters(table) or [each for each in likely_raters(table) if len(table.columns) - len(each) < 3]
        return [(text, partial(workspace.choose_raters, Raters(groups[0])))] if groups else []

    def _cut(self, **given: object) -> None:
        self._files.preparing.add_step("cut", at_the_end(self._workspace.tables, Target()), **given)


def offers_all_classes(question: Problem | None) -> bool:
    """Return whether a study of classes is among its answers, so that nothing else need offer one."""
    return question is not None and question.code == "truth_third_value"


def about_the_rows(workspace: AnyTableWork, question: Problem) -> Answers:
    say = workspace.say

    def choosing_rows(text: str, **changes: object) -> Answers:
        return [(text, partial(workspace.change_recipe, **changes))]

    with_hidden = choosing_rows(say("Include the hidden rows"), hidden_rows=HiddenRows.INCLUDE)
    uncounted = choosing_rows(say("Take each row as one case"), count=None)
    match question.code:
        case "hidden_rows_unanswered":
            return choosing_rows(say("Leave the hidden rows out"), hidden_rows=HiddenRows.LEAVE_OUT) + with_hidden
        case "all_patients_returning":
            return choosing_rows(say("Include returning patients"), new_patients_only=False)
        case "all_rows_hidden":
            return with_hidden
        case "count_not_whole" | "count_too_large" | "count_empty" | "count_has_role":
            return uncounted
        case "count_with_one_row" if patients := workspace.recipe.patients:
            return choosing_rows(say("Use all rows of a patient"), patients=Patients(patients.column)) + uncounted
        case "sampled_with_one_row" if patients := workspace.recipe.patients:
            return choosing_rows(say("Use all rows of a patient"), patients=Patients(patients.column))
    return []


def about_the_score(parent: QWidget, workspace: Workspace, question: Problem, model: Model) -> Answers:
    say = workspace.say
    ask = partial(rank_score, parent, workspace)
    ranking: Answers = [(say("Put the values in order…"), partial(ask, as_calls=False))]
    ranking.append((say("Positive or negative…"), partial(ask, as_calls=True)))
    match question.code:
        case "score_has_text":
            left_out = replace(model.score, text_is_missing=True)
            leave: Answers = [(say("Leave these rows out"), partial(workspace.change_model, score=left_out))]
            lenient = partial(replace, text_is_missing=True)
            everywhere = workspace.question.with_scores(lambda score: score if score.levels else lenient(score))
            if workspace.question.has_several:
                leave.append((say("Do so for all findings"), partial(workspace.ask, everywhere)))
            grades = all(value.key[:1].isdigit() and len(value.key) < 4 for value in question.details["values"])
            return ranking + leave if grades else leave + ranking
        case "score_is_text" | "score_value_unplaced" | "score_became_text":
            return ranking
        case "value_not_found" if question.details["column"] == model.score.column:
            return ranking
        case "decimal_mark_unclear":
            mark = partial(_set_mark, workspace, question.details["column"])
            point, comma = partial(mark, DecimalMark.POINT), partial(mark, DecimalMark.COMMA)
            return [(say("A point, as in 1,234.5"), point), (say("A comma, as in 1.234,5"), comma)]
    return []


def _set_mark(workspace: Workspace, column: str, mark: DecimalMark) -> None:
    """Use this mark wherever that column is read as numbers."""

    def marked(role: Any) -> Any:
        return replace(role, decimal_mark=mark) if role.column == column else role

    recipe = replace(workspace.recipe, filters=tuple(map(marked, workspace.recipe.filters)))
    workspace.change_study(question=workspace.question.with_scores(marked), recipe=recipe)
