"""One table's files and steps, as sentences with the rows in and out of each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.steps import STEP_NAMES, StepLine, line_numbers, line_sentence, step_lines, step_number
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.study.cases import Cases, step_cases
from medeval_gui.study.table_changes import Spot, at_the_end, closing, evaluating, removing, table_of
from medeval_gui.tables.offers.offer import Target
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.editing import Place, first_open_step, stage_at
from medeval_gui.tables.table import Table
from medeval_gui.ui.dialogs.stack import StackDialog
from medeval_gui.ui.panels.consensus import ReadersAgreement
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, as_caption, button, hint, label, sign_button
from medeval_gui.ui.widgets.layout import TOP, Card, Part, arrange, column, row

Show = Callable[[str, Cases], None]
"""Puts a table on screen, under a heading."""
_INDENT = 22
_MENU = (
    ("one_row", "spread", "gather", "merge_rows", "unfold"),
    ("keep", "drop", "replace"),
    ("consensus", "cut", "age", "difference", "confidence", "add_up"),
)


class TableCard(Card):
    def __init__(self, workspace: Workspace, files: Files, index: int, show: Show) -> None:
        super().__init__()
        self._workspace, self._files, self._index, self._show, say = workspace, files, index, show, workspace.say
        self._table, change = workspace.tables[index], files.preparing.change
        role = say("Not used yet") if index else say("The table that is evaluated")
        heading = row(Line(self._table.name, size=14, bold=True), label(role, colours.MUTED, 12))
        self.add = self._adding("+ " + say("Add a step"), at_the_end(workspace.tables, Target(index)))
        actions: list[Part] = [self.add]
        if index:
            self.join = button(say("Join…"), partial(self._join, self._table), "link")
            self.evaluate = button(say("Evaluate this table instead"), partial(change, evaluating(self._table)), "link")
            self.shut = sign_button("×", say("Close this table"), partial(change, closing([self._table])), "link")
            heading.addWidget(self.shut)
            actions = [] if self._table.partial else [self.add, self.join, self.evaluate]
        self.rows = [
            self._row(line) for line in sorted(step_lines(self._table.steps, self._table.ledger), key=_joins_first)
        ]
        arrange(self.body, heading, *self.rows, row(*actions, None, spacing=12))

    def _join(self, other: Table) -> None:
        self._files.preparing.join(at_the_end(self._workspace.tables, Target()), other)

    def _row(self, line: StepLine) -> "StepRow":
        workspace, say, preparing = self._workspace, self._workspace.say, self._files.preparing
        shown = StepRow(line, say)
        if isinstance(line.step, Consensus) and not self._index:
            shown.add_remark(ReadersAgreement(workspace, line.place))
        first = first_open_step(self._table)
        if self._table.partial and (not line.place or line.place[0] < first):
            return shown  # only its result was saved
        target = Target(self._index, line.place[: line.depth])
        shown.add_link("view", button(say("View"), partial(self._view, target, line), "link"))
        if line.step is None:
            shown.add_link(
                "edit", button(say("Files…"), partial(StackDialog, self, workspace, target, preparing.change), "link")
            )
            if line.depth:
                shown.add_link(
                    "add",
                    self._adding(
                        "+ " + say("Step"), at_the_end(workspace.tables, target), say("Add a step to this table")
                    ),
                )
            return shown
        number = line.place[-1]
        shown.add_link("edit", button(say("Edit"), partial(preparing.edit_step, target, number), "link"))
        shown.add_link("add", self._adding("+", Spot(target, number), say("Add a step before this one")))
        remove = partial(preparing.change, removing(target, number))
        shown.add_link("remove", sign_button("×", say("Remove this step"), remove, "link"))
        return shown

    def _view(self, target: Target, line: StepLine) -> None:
        table, say = table_of(self._workspace.tables, target), self._workspace.say
        stage = stage_at(table, line.place[-1] + 1 if line.step else 0)
        heading = say("{name} as it was read", name=table.name)
        if line.step:
            heading = say("{name} after step {number}", name=table.name, number=step_number(line.place))
        self._show(heading, step_cases(stage, line.step, line.outcome))

    def _adding(self, text: str, spot: Spot, name: str = "") -> QPushButton:
        """Return a button with the menu of steps, which puts the chosen one there."""
        made = sign_button(text, name, lambda: None, "link") if name else button(text, None)
        menu = QMenu(self)  # the button may never be placed, and Qt would then hold the card through its menu
        menu.aboutToShow.connect(partial(self._fill, menu, spot))
        made.setMenu(menu)
        return made

    def _fill(self, menu: QMenu, spot: Spot) -> None:
        say, preparing, tables = self._workspace.say, self._files.preparing, self._workspace.tables
        menu.clear()
        for group in _MENU:
            for kind in group:
                menu.addAction(as_caption(say(STEP_NAMES[kind])) + "…", partial(preparing.add_step, kind, spot))
            menu.addSeparator()
        for other in [each for each in tables[self._index + 1 :] if not each.partial][:10]:
            text = say("Add the columns of {file}", file=shorten(other.name, 50))
            menu.addAction(as_caption(text) + "…", partial(preparing.join, spot, other))
        menu.addAction(as_caption(say(STEP_NAMES["join"])) + "…", self._files.add)


def _joins_first(line: StepLine) -> tuple[Place, bool]:
    """Return what puts a joined table's files and steps under their join."""
    return line.place, line.step is None


class StepRow(QWidget):
    def __init__(self, line: StepLine, say: Wording) -> None:
        super().__init__()
        self.sentence, self.numbers = label(line_sentence(line, say), wrap=True), hint(line_numbers(line, say))
        self.links: dict[str, QPushButton] = {}
        number = label(step_number(line.place) if line.step else "", colours.MUTED, bold=True)
        number.setFixedWidth(_INDENT + 4 * line.depth)
        self._texts = column(self.sentence, self.numbers, spacing=0)
        self._layout = row(_INDENT * line.depth, number, (self._texts, 1), spacing=2)
        self._layout.setAlignment(number, TOP)
        self._layout.setContentsMargins(0, 2, 0, 2)
        self.setLayout(self._layout)

    def add_remark(self, remark: QWidget) -> None:
        self._texts.addWidget(remark)

    def add_link(self, name: str, link: QPushButton) -> None:
        self.links[name] = link
        self._layout.addWidget(link, alignment=TOP)
