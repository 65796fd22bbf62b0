"""The files of the study and its filters, in the data panel."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.cohort import HIDDEN_ROWS_NAMES, filter_text, join_text
from medeval_gui.report.record import encoding_name
from medeval_gui.study.examples import is_invented
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.table import Table
from medeval_gui.ui.dialogs.filter import FilterDialog
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, as_tooltip, button, captioned, fine_print, label, sign_button
from medeval_gui.ui.widgets.layout import Card, arrange, column, holding, row, stack


class Sources(Card):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files, say = workspace, files, workspace.say
        self.fill = colours.SHADE
        self._file, self._size = Line(bold=True), fine_print()
        self.remark = label(ink="#8a5a00", size=12, wrap=True)
        self.sheet = Choice(self._choose_sheet, narrow=True)
        self._sheet_part = stack(2, *captioned(say("Sheet"), self.sheet), spacing=1)
        self._joins = _Slot()
        self.hidden_rows = Choice(lambda how: workspace.change_recipe(hidden_rows=how), say("Hidden rows"), narrow=True)
        self._hidden_part = holding(row(label(say("Hidden rows"), colours.MUTED, 12), self.hidden_rows))
        self.body.setContentsMargins(9, 6, 7, 6)
        self.body.setSpacing(0)
        arrange(self.body, self._file, self._size, self._sheet_part, self._joins, self._hidden_part, self.remark)
        workspace.data_changed.connect(self._show_data)

    def _show_data(self) -> None:
        table, say = self._workspace.table, self._workspace.say
        if table is None:
            return
        source, added = table.source, {name for joined in table.joins for name in joined.columns}
        self._file.set_text(source.name)
        size = [say.plural("{count} row", "{count} rows", len(table))]
        size.append(say.plural("{count} column", "{count} columns", len(table.columns.keys() - added)))
        # An encoding is named where it could have been mistaken for another.
        guessed = [encoding_name(source.encoding)] if source.encoding and not source.encoding.startswith("utf") else []
        self._size.set_text(say.join(size + guessed))
        note = say("Only the saved columns: the original file is not here, or has changed.") if table.partial else ""
        self.remark.setText(say("Invented example data, not real patients") if is_invented(source) else note)
        self.remark.setVisible(bool(self.remark.text()))
        self._sheet_part.setVisible(len(source.sheets) > 1 and table.can_be_read_again)
        self.sheet.offer_names(source.sheets, source.sheet)
        answer = self._workspace.recipe.hidden_rows
        self._hidden_part.setVisible(table.hidden is not None and answer is not None)
        self.hidden_rows.offer([(say(name), how) for how, name in HIDDEN_ROWS_NAMES.items()], answer)
        parts: list[QWidget] = []
        for joined in table.joins:
            heading = row(Line(f"+ {joined.source.name}", bold=True))
            if joined is table.joins[-1] and table.before_join:
                go_back = partial(self._go_back_to, table.before_join)
                heading.addWidget(sign_button("×", say("Remove this file"), go_back, "link"))
            tally = say("{matched} matched, {unmatched} not", matched=joined.matched, unmatched=joined.unmatched)
            matched = fine_print(tally)
            matched.setToolTip(as_tooltip(join_text(joined, say)))
            parts += [holding(heading), matched]
        if (study := self._workspace.study) and study.earlier:
            parts.append(fine_print(say("After {study}", study=study.earlier[0].name)))
        self._joins.fill(parts)

    def _go_back_to(self, table: Table) -> None:
        self._workspace.change_table(lambda _: table, self._workspace.refused.emit)

    def _choose_sheet(self, sheet: str) -> None:
        table = self._workspace.table
        if table and sheet != table.source.sheet:
            self._files.read_again(replace(table.source, sheet=sheet, header_row=None))
            self._show_data()  # the list names the sheet on screen until the other has been read


class _Slot(QWidget):
    """Holds widgets that are made anew for each study."""

    def __init__(self) -> None:
        super().__init__()
        self._parts, self._layout = list[QWidget](), column(spacing=0)
        self.setLayout(self._layout)

    def fill(self, parts: list[QWidget]) -> None:
        for old in self._parts:
            old.hide()
            old.deleteLater()
        self._parts = parts
        arrange(self._layout, *parts)


class Filters(_Slot):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        workspace.data_changed.connect(self._show_data)

    def _show_data(self) -> None:
        say, parts = self._workspace.say, []
        for kept in self._workspace.recipe.filters:
            edit = button(say("Edit"), partial(FilterDialog, self, self._workspace, kept.column), "link")
            remove = sign_button("×", say("Remove this filter"), partial(self._remove, kept), "link")
            parts.append(holding(row(Line(filter_text(kept, say, 20), size=12), edit, remove, spacing=0)))
        self.fill(parts)

    def _remove(self, kept: Filter) -> None:
        self._workspace.change_recipe(filters=tuple(each for each in self._workspace.recipe.filters if each != kept))
