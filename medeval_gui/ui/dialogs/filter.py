"""Keeping only the rows with some values of a column, or within a range."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from PySide6.QtWidgets import QRadioButton, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Rule
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.numbers import readings
from medeval_gui.tables.cells.percentages import largest_percentage, typed_among_bare_numbers, typed_percentage
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.truth import MOST_VALUES
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.value_lists import ValueList, with_values
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.widgets.controls import Choice, captioned, field, label
from medeval_gui.ui.widgets.layout import column, holding, row

_FEW_VALUES = 12


class FilterDialog(QWidget):
    """A column has at most one filter, so choosing one that has it edits that."""

    def __init__(self, parent: QWidget, workspace: AnyTableWork, name: str | None = None) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.column = Choice(self._choose_column, prompt=say("Choose a column"), narrow=True)
        self.column.offer_names(workspace.columns, name)
        self.by_values, self.by_range = QRadioButton(say("Keep these values")), QRadioButton(say("Keep this range"))
        self.by_values.setChecked(True)
        self.values = ValueList(say("Keep these values"), say, whole_line=True)
        ends = say("Lower limit"), say("Upper limit")
        self.limits = [(Choice(self._check, text), field(text, hint=say("no limit"))) for text in ends]
        self._range = holding(row(*(part for limit in self.limits for part in (*limit, 10))))
        self._hint = label(ink=colours.MUTED, wrap=True)
        parts = (self.by_values, self.values, self.by_range, self._range, self._hint)
        self.setLayout(column(*captioned(say("Column"), self.column), 4, *parts))
        dialog, self._ok = open_form(parent, say("Filter rows"), self, (460, 480), self._accept)
        dialog.finished.connect(lambda: workspace.jobs.cancel("values"))
        typing = (edit.textChanged for _, edit in self.limits)
        for changed in (self.by_values.toggled, self.values.itemChanged, *typing):
            changed.connect(self._check)
        self._choose_column(name)

    def _choose_column(self, name: str | None) -> None:
        filters, table = self._workspace.recipe.filters, self._workspace.table
        cells = table.measured(name) if table and name and name in table.columns else as_cells([""])
        self._cells, self._in_percent = cells, largest_percentage(cells) is not None
        self._present = next((each for each in filters if each.column == name), Filter(name or ""))
        for (sign, edit), rules in zip(self.limits, ((Rule.GE, Rule.GT), (Rule.LE, Rule.LT)), strict=True):
            rule, bound = next((each for each in self._present.bounds if each[0] in rules), (rules[0], None))
            sign.offer([(RULE_SIGNS[each], each) for each in rules], rule)
            edit.setText("" if bound is None else self._limit_text(bound))
        self.values.clear()
        self._check()
        if name is not None:
            with_values(self, self._workspace, name, self._offer)

    def _limit_text(self, bound: float) -> str:
        return f"{Decimal(exact_text(bound)).scaleb(2):f}%" if self._in_percent else exact_text(bound)

    def _offer(self, values: Sequence[Category]) -> None:
        numeric = 2 * sum(bool(readings(value.label)) for value in values[:50]) > len(values[:50])
        self.values.offer(values[:MOST_VALUES], set(map(category_key, self._present.values)))
        self.by_range.setEnabled(numeric)
        as_range = numeric and not self._present.values and (self._present.bounds or len(values) > _FEW_VALUES)
        (self.by_range if as_range else self.by_values).setChecked(True)
        self._check()

    def _filter(self) -> Filter:
        if self.by_values.isChecked():
            return Filter(self._present.column, self.values.ticked())
        typed = [(sign.value(), edit.text()) for sign, edit in self.limits if edit.text().strip()]
        number = typed_percentage if self._in_percent else partial(typed_among_bare_numbers, cells=self._cells)
        return Filter(self._present.column, (), tuple((rule, number(text)) for rule, text in typed))

    def _check(self, _changed: object = None) -> None:
        self.values.setEnabled(self.by_values.isChecked())
        self._range.setEnabled(self.by_range.isChecked())
        try:
            kept, hint = self._filter(), ""
        except Problem as problem:
            kept, hint = Filter(""), problem_text(problem, self._workspace.say)
        self._hint.setText(hint)
        self._ok.setEnabled(bool(kept.column and (kept.values or kept.bounds)))

    def _accept(self) -> None:
        others = (each for each in self._workspace.recipe.filters if each.column != self._present.column)
        self._workspace.change_recipe(filters=(*others, self._filter()))
