"""The first page of a reader study: its roles, and either who read what or the question that stands in the way."""

from dataclasses import replace
from functools import partial
from typing import Any

from medeval_gui.analyses.readers.figures import design_picture
from medeval_gui.analyses.readers.notices import design_notices
from medeval_gui.analyses.readers.sentences import design_sentences
from medeval_gui.present.blocks import Paragraph, notice_box
from medeval_gui.problems import Problem
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.roles.truth_guess import is_a_denial
from medeval_gui.tables.roles.value_order import is_subgrade
from medeval_gui.ui.dialogs.frames import Choices, WayOut
from medeval_gui.ui.panels.question import about_the_rows
from medeval_gui.ui.readers import dialogs
from medeval_gui.ui.readers.roles_panel import RolesPanel
from medeval_gui.ui.readers.work import ReaderWork
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.roles_tab import RolesTab
from medeval_gui.ui.widgets.layout import Card, Title, row, scrolling, stack

_OF_THE_TRUTH = ("truth_unknown_pair", "truth_third_value", "truth_is_measured", "truth_lists_findings")


class DesignPage(RolesTab):
    def __init__(self, work: ReaderWork, files: Files) -> None:
        super().__init__(work)
        self._readers, self._files, say = work, files, work.say
        self.roles = RolesPanel(work, files)
        title = row(Title(say("Who read what")), None, self.go_on)
        card = Card(title, self.question, self._answers, self.view, 4, (self.table, 1))
        self.setLayout(row(scrolling(stack(self.roles), 390), self.scrolled(stack(card)), spacing=8))
        self.setFocusProxy(self.roles.truth)
        work.result_changed.connect(self._take_result)  # its notices depend on the threshold, which undo can move

    def fill(self) -> None:
        work, say, analysis = self._readers, self.say, self._readers.analysis
        self.roles.refresh()
        self.show_question()
        self.view.show_blocks(
            [
                Paragraph(design_sentences(analysis, say)),
                design_picture(analysis, say),
                *notice_box(design_notices(analysis), say),
            ]
            if analysis
            else []
        )
        self.show_table(work.table)

    def choices(self, obstacle: Problem) -> Choices:
        work, say, roles = self._readers, self.say, self._readers.question.roles
        name = obstacle.details.get("column")
        ranking: Choices = [
            (say("Put the values in order…"), partial(dialogs.rank_ratings, self, work, as_calls=False)),
            (say("Positive or negative…"), partial(dialogs.rank_ratings, self, work, as_calls=True)),
        ]
        without_model: Choices = [
            (say("Go without the model"), partial(work.change_roles, model=None, model_reader=None))
        ]
        ranking = without_model if name == roles.model else ranking

        def reading(text: str, **changes: Any) -> Choices:
            return [(text, partial(work.change_roles, scale=replace(roles.scale, **changes)))]

        match obstacle.code:
            case "truth_not_chosen":
                return [
                    (WayOut(say("It is in another file…")), partial(self._files.readers.prepare, asks_for_a_file=True))
                ]
            case "truth_unknown_pair" if len(obstacle.details["values"]) == 2:
                return [
                    (
                        say("{value} means diseased", value=say.quote(each.label, 30)),
                        partial(work.change_roles, truth=Truth(str(name), (each.label,))),
                    )
                    for each in sorted(obstacle.details["values"], key=lambda value: is_a_denial(value.label))
                ]
            case code if code in _OF_THE_TRUTH or (
                code == "value_not_found" and roles.truth and name == roles.truth.column
            ):
                return [(say("Assign values…"), partial(dialogs.assign_truth, self, work))]
            case "ratings_not_chosen":
                return [(say("Choose the columns…"), partial(dialogs.choose_ratings, self, work))]
            case "score_has_text":
                leaving_out = reading(say("Leave these reads out"), text_is_missing=True)
                are_grades = any(is_subgrade(each.key) for each in obstacle.details["values"])
                return ranking if are_grades and name != roles.model else leaving_out + ranking
            case "score_is_text" | "score_value_unplaced" | "value_not_found" | "ratings_mixed":
                return ranking
            case "decimal_mark_unclear":
                point = reading(say("A point, as in 1,234.5"), decimal_mark=DecimalMark.POINT)
                return point + reading(say("A comma, as in 1.234,5"), decimal_mark=DecimalMark.COMMA)
            case "case_two_truths":
                return [(say("Leave such cases out"), partial(work.change_roles, leaves_conflicts_out=True))]
            case "read_twice":
                return [(say("Leave these reads out"), partial(work.change_roles, leaves_conflicts_out=True))]
            case "arm_unnamed":
                return [(say("Readers, arms and groups…"), partial(dialogs.name_readers, self, work))]
            case "arm_unknown":
                return [(say("Compare all pairs"), partial(work.ask, comparator=None, unaided=None))]
            case "model_not_alone":
                return [(say("Do not compare it alone"), partial(work.ask, stands_alone=False))]
            case "model_varies":
                return without_model
            case "count_needs_cases":
                return [(say("Take each row as one case"), partial(work.change_recipe, count=None))]
            case "cancelled":
                return [(say("Calculate"), work.prepare_again)]
        return about_the_rows(work, obstacle)
