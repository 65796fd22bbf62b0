"""The words that the user adds: a model's name and unit, and the report's title and author."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QLineEdit, QWidget

from medeval_gui.study.choices import Details
from medeval_gui.tables.spelling import tidy
from medeval_gui.ui.controls import captioned, column, holding
from medeval_gui.ui.dialogs import open_form
from medeval_gui.ui.workspace import Workspace


def name_model(parent: QWidget, workspace: Workspace) -> None:
    say = workspace.say
    if model := workspace.model:
        fields = {
            say("Name to show for {column}", column=say.quote(model.score.column, 40)): model.name,
            say("Unit, such as ng/mL"): model.unit,
        }
        _ask(parent, say("Name and unit"), fields, lambda name, unit: workspace.change_model(name=name, unit=unit))


def describe_report(parent: QWidget, workspace: Workspace) -> None:
    say, now = workspace.say, workspace.choices.details
    fields = {say("Title"): now.title, say("Author"): now.author, say("Institution"): now.institution}
    _ask(parent, say("Report details"), fields, lambda *texts: workspace.choose(details=Details(*texts)))


def _ask(parent: QWidget, heading: str, fields: Mapping[str, str], take: Callable[..., None]) -> None:
    edits = {caption: QLineEdit(text) for caption, text in fields.items()}
    content = holding(column(*(part for caption, edit in edits.items() for part in captioned(caption, edit)), None))
    open_form(parent, heading, content, (460, 100), lambda: take(*(tidy(edit.text()) for edit in edits.values())))
