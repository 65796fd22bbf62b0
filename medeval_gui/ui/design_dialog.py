"""What kind of study this is, which the data cannot tell."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from medeval_gui.present import colours
from medeval_gui.ui.controls import captioned, column, holding, label
from medeval_gui.ui.dialogs import open_form
from medeval_gui.ui.workspace import Workspace


def describe_design(parent: QWidget, workspace: Workspace) -> None:
    say, choices = workspace.say, workspace.choices
    case_control = QCheckBox(say("This is a case-control study: its prevalence was set by design"))
    agreement = QCheckBox(say("The truth column is another test, not a reference standard"))
    case_control.setChecked(choices.context.case_control)
    agreement.setChecked(choices.context.agreement)
    seed = QSpinBox(maximum=2**31 - 1)
    seed.setValue(choices.intervals.seed)
    effect = say(
        "The results are then percent agreement. Predictive values, their goals and the prevalence are dropped."
    )

    def accept() -> None:
        context = replace(choices.context, case_control=case_control.isChecked(), agreement=False)
        if agreement.isChecked():
            goals = tuple(goal for goal in context.goals if goal.measure not in ("ppv", "npv"))
            context = replace(context, agreement=True, prevalence=None, goals=goals)
        workspace.choose(context=context, intervals=replace(choices.intervals, seed=seed.value()))

    parts: tuple[QWidget | int, ...] = (
        case_control,
        6,
        agreement,
        label(effect, colours.MUTED, 12, wrap=True),
        6,
        *captioned(say("Seed of all resampling"), seed),
    )
    open_form(parent, say("Study design"), holding(column(*parts, None)), (520, 120), accept)
