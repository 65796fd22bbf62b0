"""Naming the column in which later files bring a finding's truth."""

from PySide6.QtWidgets import QWidget

from medeval_gui.study.monitoring.answers import with_truth_named
from medeval_gui.study.monitoring.editing import has_read_truths
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.ui.monitoring.forms import CheckedForm
from medeval_gui.ui.monitoring.watching import Watching
from medeval_gui.ui.widgets.controls import captioned, field, hint


def ask_for_truth(parent: QWidget, watching: Watching) -> None:
    """Ask for that of the finding in view."""
    study, say, name = watching.study, watching.say, field("")
    if study is None:
        return
    finding = watching.place
    name.setText(truth.column if (truth := study.question.findings[finding].truth) else "")

    def changed() -> MonitoringStudy | None:
        return with_truth_named(watching.study or study, finding, name.text()) if name.text().strip() else None

    how = say(
        "Then add the files that have it. Each needs the examinations' ids too. If files that were added before have "
        "it, add them again."
    )
    if truth and has_read_truths(study, finding):
        how = say(
            "Another name applies only to new files. To correct the truths that were read, start again with other "
            "columns."
        )
    parts = [*captioned(say("The column's name in the files"), name), hint(how)]
    CheckedForm(say, parts, changed).ask(parent, say("Name a truth column"), 190, watching.take)
