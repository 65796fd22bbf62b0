"""The pages of a study of several classes that show a section of its report."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QPushButton, QWidget

from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.section import (
    change_blocks,
    class_blocks,
    comparison_blocks,
    decision_blocks,
    serious_notices,
    subgroup_blocks,
)
from medeval_gui.names import each_named
from medeval_gui.present.blocks import Block, Paragraph
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import shorten
from medeval_gui.problems import Progress
from medeval_gui.study.likely_jobs import offered_columns
from medeval_gui.tables.roles.groups import Grouping, as_subgroups, group_rows, holds_numbers, typed_edges
from medeval_gui.ui.classes.model_choice import ModelChoice
from medeval_gui.ui.classes.work import ClassTab, ClassWork
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import SectionTab
from medeval_gui.ui.widgets.controls import Choice, button, hint, label, sign_button
from medeval_gui.ui.widgets.layout import Part, Slot, holding, row
from medeval_gui.ui.widgets.number_field import TypedField


class _SectionPage(SectionTab):
    def __init__(self, work: ClassWork, tab: ClassTab, *controls: Part) -> None:
        super().__init__(work, tab, *controls)
        self._classes = work

    def blocks(self, analysis: ClassResult) -> list[Block]:
        raise NotImplementedError

    def fill(self) -> None:
        analysis = self._classes.analysis
        self.view.show_blocks([*serious_notices(analysis, self.say), *self.blocks(analysis)] if analysis else [])


class EachClassPage(_SectionPage):
    def __init__(self, work: ClassWork) -> None:
        self.model = ModelChoice(work)
        super().__init__(work, ClassTab.EACH_CLASS, self.model)

    def blocks(self, analysis: ClassResult) -> list[Block]:
        self.model.refresh()
        return [*class_blocks(analysis, self._classes.shown, self.say), *decision_blocks(analysis, self.say)]


class ComparePage(_SectionPage):
    def __init__(self, work: ClassWork, files: Files) -> None:
        say = work.say
        self.add = button(say("Add a model to compare"), partial(work.navigation.show_tab, ClassTab.ROLES), "link")
        self.apply = button(say("Apply to new data") + "…", files.classes.apply, "link")
        super().__init__(work, ClassTab.COMPARE, row(self.add, self.apply, None, spacing=16))

    def blocks(self, analysis: ClassResult) -> list[Block]:
        say = self.say
        found = [*change_blocks(analysis, say, with_verdict=True), *comparison_blocks(analysis, say, with_verdict=True)]
        return found or [
            Paragraph(say("Compare this model with another on the same cases, or with itself on new data."))
        ]


class SubgroupsPage(_SectionPage):
    def __init__(self, work: ClassWork) -> None:
        say = work.say
        self.add, self._chosen = (
            Choice(self._add, say("Add a column"), "+ " + say("Add a column"), narrow=True),
            Slot(2),
        )
        self.add.setFixedWidth(220)
        self.offers, self._offers = list[QPushButton](), Slot()
        super().__init__(work, ClassTab.SUBGROUPS, self._chosen, row(self.add, self._offers, None))

    def blocks(self, analysis: ClassResult) -> list[Block]:
        work, say = self._classes, self.say
        taken = {*work.roles.columns(), *(each.column for each in work.question.groups)}
        self.add.offer_names((name for name in work.columns if name not in taken), None)
        with_a_role = {*taken, *work.recipe.columns()}
        likely = [] if work.question.groups else offered_columns(analysis.study.table, as_subgroups, with_a_role)
        self.offers = [button(shorten(name, 20), partial(self._add, str(name))) for name in each_named(likely[:4])]
        self._offers.fill([holding(row(*self.offers))])
        self._chosen.fill([self._row(each) for each in work.question.groups])
        invitation = say("Add a column such as site, sex or age, to see whether the model does as well in each group.")
        return subgroup_blocks(analysis, say) or [Paragraph(invitation)]

    def _row(self, grouping: Grouping) -> QWidget:
        work, say, table = self._classes, self.say, self._classes.table
        assert table
        others = tuple(each for each in work.question.groups if each != grouping)
        remove = sign_button("×", say("Remove this column"), partial(work.ask, groups=others))
        parts: list[Part] = [remove, label(shorten(grouping.column, 40), bold=True)]

        def take_edges(text: str) -> None:
            self._put(replace(grouping, edges=typed_edges(text, table, grouping.column)))

        if grouping.edges or holds_numbers(table, grouping.column):
            edges = TypedField(say("Bands begin at"), say, take_edges, say("such as 40, 60"), 150)
            edges.show_text(", ".join(map(exact_text, grouping.edges or ())))
            parts += [12, hint(say("Bands begin at")), edges]
        return holding(row(*parts, None))

    def _add(self, column: str) -> None:
        self.add.setCurrentIndex(-1)
        self.setFocus()  # an offer's button is about to go
        self._put(Grouping(column))

    def _put(self, grouping: Grouping) -> None:
        """Put it in, with the bands that are proposed for it. One that cannot be made changes nothing."""
        work, analysis = self._classes, self._classes.analysis
        if analysis is None:
            return

        def banded(_progress: Progress) -> Grouping:
            rows = np.flatnonzero(analysis.cases.reasons == 0)
            return replace(grouping, edges=group_rows(analysis.study.table, grouping, rows, rows).edges)

        def take(found: Grouping) -> None:
            work.ask(groups=tuple({each.column: each for each in (*work.question.groups, found)}.values()))

        work.compute(self, "values", banded, take)
