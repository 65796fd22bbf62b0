"""What kind of study this is, which the data cannot tell."""

from dataclasses import replace

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from medeval_gui.tables.roles.counts import Count
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, captioned, hint
from medeval_gui.ui.widgets.layout import column, stack


def describe_design(parent: QWidget, workspace: Workspace) -> None:
    say, question = workspace.say, workspace.question
    case_control = QCheckBox(say("This is a case-control study: its prevalence was set by design"))
    agreement = QCheckBox(say("The truth column is another test, not a reference standard"))
    case_control.setChecked(question.case_control)
    agreement.setChecked(question.agreement)
    seed = QSpinBox(maximum=2**31 - 1)
    seed.setValue(question.intervals.seed)
    count = Choice(lambda _: None, narrow=True)
    counting = workspace.recipe.count
    count.offer_names(workspace.columns, counting.column if counting else None, say("(one each)"))
    effect = say(
        "The results are then percent agreement. Predictive values, their goals and the prevalence are dropped."
    )

    def accept() -> None:
        intervals = replace(question.intervals, seed=seed.value())
        design = {"case_control": case_control.isChecked(), "agreement": agreement.isChecked()}
        changed = structs.replace(question, intervals=intervals, **design).with_findings(question.findings)
        counted = None if count.value() is None else Count(count.value())
        workspace.change_study(question=changed, recipe=replace(workspace.recipe, count=counted))

    answers = column(case_control, 6, agreement, hint(effect))
    fields = column(*captioned(say("Cases in each row"), count), 6, *captioned(say("Seed of all resampling"), seed))
    open_form(parent, say("Study design"), stack(answers, 6, fields, None), (520, 300), accept)
