"""The file, and which of its columns and values mean what."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialogButtonBox

from medeval_gui.present import colours
from medeval_gui.present.sentences import REASONS, RULE_SIGNS, rows_text
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.examples import is_invented
from medeval_gui.tables.categories import Category
from medeval_gui.tables.cohort import Score
from medeval_gui.tables.truth import Truth
from medeval_gui.ui.controls import Card, Choice, Line, Title, arrange, button, captioned, column, holding, label, row
from medeval_gui.ui.dialogs import open_dialog
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.truth_dialog import sort_truth_values
from medeval_gui.ui.workspace import Workspace


class DataPanel(Card):
    def __init__(self, workspace: Workspace, open_file: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._file, self._size = Line(bold=True), Line(ink=colours.MUTED, size=12)
        self.invented = label(say("Invented example data, not real patients"), "#8a5a00", 12, wrap=True)
        source = Card()
        source.fill = colours.SHADE
        source.body.setContentsMargins(9, 6, 7, 6)
        source.body.setSpacing(0)
        arrange(source.body, self._file, self._size, self.invented)
        self.sheet = Choice(self._choose_sheet, narrow=True)
        self._sheet_part = holding(column(4, *captioned(say("Sheet"), self.sheet), spacing=2))
        self.truth = Choice(self._choose_truth, narrow=True)
        self.diseased, self.healthy = Line(), Line()
        self._counts = (label(), label())
        self.swap = button(say("Swap"), self._swap, "link")
        self._classes = holding(
            column(
                row(label("●", colours.DISEASED, 11), self.diseased, self._counts[0]),
                row(label("●", colours.HEALTHY, 11), self.healthy, self._counts[1]),
                row(self.swap, button(say("Assign values…"), lambda: sort_truth_values(self, workspace), "link"), None),
                spacing=3,
            )
        )
        self.score = Choice(self._choose_score, narrow=True)
        self.rule = Choice(workspace.choose_rule, narrow=True)
        for choice in (self.truth, self.score):
            choice.setPlaceholderText(say("Choose a column"))
        self.rows = label(wrap=True)
        self.reasons = label(ink=colours.MUTED, size=12, wrap=True)
        self.body.setSpacing(3)
        arrange(
            self.body,
            row(Title(say("Data")), None, button(say("Open another…"), open_file, "link")),
            source,
            self._sheet_part,
            6,
            *captioned(say("Reference standard (the truth)"), self.truth),
            self._classes,
            6,
            *captioned(say("Model's score"), self.score),
            6,
            *captioned(say("Called positive where"), self.rule),
            8,
            None,
            self.rows,
            self.reasons,
            button(say("View the data…"), self._preview, "link"),
        )
        workspace.data_changed.connect(self._show_data)

    def _show_data(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        table, truth, model, evaluation = (
            workspace.table,
            workspace.choices.truth,
            workspace.model,
            workspace.evaluation,
        )
        if table is None:
            return
        self._file.set_text(table.source.name)
        rows = say.plural("{count} row", "{count} rows", len(table))
        self._size.set_text(rows + " · " + say.plural("{count} column", "{count} columns", len(table.columns)))
        self.invented.setVisible(is_invented(table.source))
        self._sheet_part.setVisible(len(table.source.sheets) > 1)
        self.sheet.offer([(name, name) for name in table.source.sheets], table.source.sheet)
        columns = [(name, name) for name in table.columns]
        self.truth.offer(columns, truth.column if truth else None)
        self.score.offer(columns, model.score.column if model else None)
        rules = [(say("score {sign} threshold", sign=sign), rule) for rule, sign in RULE_SIGNS.items()]
        self.rule.offer(rules, model.rule if model else Rule.GE)
        self.rule.setEnabled(model is not None)
        self._classes.setVisible(evaluation is not None)
        self.rows.setText(rows_text(evaluation.cohort, say) if evaluation else "")
        exclusions = evaluation.cohort.exclusions if evaluation else ()
        self.reasons.setText(
            "\n".join(
                say("{reason}: {count}", reason=say(REASONS[part.reason]), count=part.count) for part in exclusions
            )
        )
        self.reasons.setVisible(bool(exclusions))
        if evaluation:
            classes, counts = evaluation.cohort.classes, evaluation.models[0].counts

            def listed(values: tuple[Category, ...]) -> str:
                return say.join(value.label for value in values) or say("(none)")

            self.diseased.set_text(say("Diseased = {values}", values=listed(classes.positive)))
            self.healthy.set_text(say("Healthy = {values}", values=listed(classes.negative)))
            for shown, count in zip(self._counts, (counts.diseased, counts.healthy), strict=True):
                shown.setText(say.plural("{count} case", "{count} cases", count))

    def _choose_sheet(self, sheet: str) -> None:
        workspace = self._workspace
        if workspace.path and workspace.table and sheet != workspace.table.source.sheet:
            workspace.open(workspace.path, sheet)
            self._show_data()  # the list names the sheet on screen until the other has been read

    def _choose_truth(self, name: str) -> None:
        truth = self._workspace.choices.truth
        if truth is None or truth.column != name:
            self._workspace.choose_truth(Truth(name))

    def _choose_score(self, name: str) -> None:
        model = self._workspace.model
        if model is None or model.score.column != name:
            self._workspace.choose_score(Score(name))

    def _swap(self) -> None:
        if evaluation := self._workspace.evaluation:
            classes = evaluation.cohort.classes
            positive, negative = (tuple(value.label for value in side) for side in (classes.negative, classes.positive))
            self._workspace.choose_truth(Truth(classes.column, positive, negative))

    def _preview(self) -> None:
        preview = Preview(self._workspace)
        preview.show_data()
        open_dialog(self, self._workspace.say("Data"), preview, QDialogButtonBox.StandardButton.Close, (900, 520))
