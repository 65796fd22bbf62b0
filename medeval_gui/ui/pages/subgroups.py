"""The Subgroups page: the model within the values of some columns, following the threshold."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis, SubgroupSettings, with_bands
from medeval_gui.analyses.subgroups.groups import GROUP_VARIES
from medeval_gui.analyses.subgroups.section import Tests, subgroup_section
from medeval_gui.present.blocks import Block, notice_box
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.groups import Grouping, as_subgroups, holds_numbers, typed_edges
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage, Stages
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, hint, sign_button
from medeval_gui.ui.widgets.layout import column, holding, row
from medeval_gui.ui.widgets.number_field import TypedField


class SubgroupsPage(SectionPage):
    ANALYSIS = SubgroupAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.SUBGROUPS)
        say = workspace.say
        self.rows: list[_GroupingRow] = []
        self._rows = column(spacing=8)
        self.add = Choice(self._add, say("Add a column"), "+ " + say("Add a column"), narrow=True)
        self.fill_side(say("Subgroups by"), self._rows, 4, self.add)
        self.setFocusProxy(self.add)

    def show_controls(self, evaluation: Evaluation) -> None:
        groups = _groupings(self.workspace)
        for index in range(len(self.rows), len(groups)):
            self.rows.append(_GroupingRow(self.workspace, index))
            self._rows.addWidget(self.rows[-1])
        for index, each in enumerate(self.rows):
            each.setVisible(index < len(groups))
            if index < len(groups):
                each.show_grouping(groups[index])
        taken = {grouping.column for grouping in groups}
        self.add.offer_names((name for name in self.free_columns(evaluation) if name not in taken), None)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        if _groupings(self.workspace):
            return None
        say = self.workspace.say
        text = say("Add a column such as site, sex or age, to see whether the model does as well in each group.")
        return Invitation(text, self.offering(evaluation, as_subgroups, self._add))

    def _add(self, column: str) -> None:
        _try(self.workspace, None, Grouping(column))

    @staticmethod
    def stages(analysis: SubgroupAnalysis, say: Wording, progress: Progress) -> Stages:
        splits, evaluation = analysis.splits(progress), analysis.evaluation
        notices = notice_box([*GROUP_VARIES.among(evaluation.notices), *analysis.shared_notices(evaluation)], say)

        def section(tests: Sequence[Tests] | None) -> list[Block]:
            heading, *rest = subgroup_section(analysis.model, splits, tests, say)
            return [heading, *notices, *rest]

        yield partial(section, None)
        yield partial(section, analysis.compute(progress))


class _GroupingRow(QWidget):
    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__()
        self._workspace, self._index, say = workspace, index, workspace.say
        self.name = Line(bold=True)
        self.remove = sign_button("×", say("Remove this column"), self._remove)
        self.edges = TypedField(say("Bands begin at"), say, self._take_edges, say("such as 40, 60"), 150)
        self._bands = holding(row(hint(say("Bands begin at")), self.edges))
        self.setLayout(column(row(self.name, self.remove), self._bands, spacing=2))

    def show_grouping(self, grouping: Grouping) -> None:
        self.name.set_text(grouping.column)
        self.edges.show_text(", ".join(map(exact_text, grouping.edges or ())))
        table = self._workspace.table
        self._bands.setVisible(bool(grouping.edges or (table and holds_numbers(table, grouping.column))))

    def _take_edges(self, text: str) -> None:
        if table := self._workspace.table:
            grouping = _groupings(self._workspace)[self._index]
            _try(self._workspace, self._index, replace(grouping, edges=typed_edges(text, table, grouping.column)))

    def _remove(self) -> None:
        groups = _groupings(self._workspace)
        self._workspace.change_analysis(SubgroupSettings(groups[: self._index] + groups[self._index + 1 :]))


def _groupings(workspace: Workspace) -> tuple[Grouping, ...]:
    return workspace.question.settings(SubgroupSettings).groupings


def _try(workspace: Workspace, index: int | None, grouping: Grouping) -> None:
    """Put it in that place or at the end, with the bands proposed for it. One that cannot be made changes nothing."""

    def take(banded: Grouping) -> None:
        groups = list(_groupings(workspace))
        place = len(groups) if index is None else index
        groups[place : place + 1] = [banded]
        workspace.change_analysis(SubgroupSettings(tuple(groups)))

    def refuse(problem: Problem) -> None:
        workspace.refused.emit(problem)
        workspace.announce()

    if evaluation := workspace.evaluation:
        workspace.jobs.start(workspace, "values", partial(with_bands, evaluation.prepared, grouping), take, refuse)
