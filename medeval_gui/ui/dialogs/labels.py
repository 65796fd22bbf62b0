"""What the report calls each column and value, in each language."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from medeval_gui.present.words.wording import LANGUAGES, fitted
from medeval_gui.report.labelled import named_in_report
from medeval_gui.study.report_settings import ReportLabel
from medeval_gui.tables.cells.spelling import tidy
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import field, hint, label
from medeval_gui.ui.widgets.layout import scrolling, stack


def label_columns(parent: QWidget, workspace: Workspace) -> None:
    if workspace.evaluation:
        overview = workspace.overview()
        workspace.jobs.start(
            parent,
            "labels",
            lambda progress: named_in_report(overview(progress)),
            lambda found: ask_for_labels(parent, workspace, found),
            workspace.refused.emit,
        )


def ask_for_labels(parent: QWidget, workspace: AnyWork, named: Mapping[str, Sequence[str]]) -> None:
    """Ask about these columns and their values."""
    subjects = [(column, value) for column, values in named.items() for value in (None, *values)]
    say, grid, edits = workspace.say, QGridLayout(), dict[ReportLabel, QLineEdit]()
    given = {each.subject: each.text for each in (workspace.study.report.labels if workspace.study else ())}
    for across, name in enumerate((say("In the file"), *LANGUAGES.values())):
        grid.addWidget(label(name, bold=True), 0, across)
    for down, (column, value) in enumerate(subjects, start=1):
        plain = column if value is None else value
        caption = label(fitted(plain, 36), bold=value is None)
        caption.setIndent(0 if value is None else 16)
        grid.addWidget(caption, down, 0)
        for across, (language, name) in enumerate(LANGUAGES.items(), start=1):
            blank = ReportLabel(language, column, value, "")
            edits[blank] = field(say.named(plain, name), given.get(blank.subject, ""))
            grid.addWidget(edits[blank], down, across)

    def take() -> None:
        if study := workspace.study:
            typed = (replace(blank, text=tidy(edit.text())) for blank, edit in edits.items())
            workspace.change_report(study.report.labelling(typed))

    purpose = hint(
        say("The report uses these in place of the file's own names and values. Empty ones stay as they are.")
    )
    open_form(parent, say("Labels"), stack(purpose, scrolling(stack(grid, None))), (720, 520), take)
