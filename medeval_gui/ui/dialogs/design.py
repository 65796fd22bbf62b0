"""What kind of study this is, which the data cannot tell."""

from dataclasses import replace

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from medeval_gui.present.words.conduct import QUESTIONS, answers_to
from medeval_gui.results.conduct import Conduct
from medeval_gui.tables.roles.counts import Count
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, captioned, hint, label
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
    asked = {name: Choice(lambda _: None, say(text)) for name, text in QUESTIONS.items()}
    conduct = QGridLayout()
    conduct.setColumnStretch(0, 1)
    for place, (name, choice) in enumerate(asked.items()):
        options = [(say("(not stated)"), None), *((say(text), answer) for answer, text in answers_to(name).items())]
        choice.offer(options, getattr(question.conduct, name))
        conduct.addWidget(label(say(QUESTIONS[name]), wrap=True), place, 0)
        conduct.addWidget(choice, place, 1)

    def go_to_sampling() -> None:
        dialog.accept()
        describe_sampling(parent, workspace)

    def accept() -> None:
        intervals = replace(question.intervals, seed=seed.value())
        design = {"case_control": case_control.isChecked(), "agreement": agreement.isChecked()}
        answered = Conduct(**{name: choice.value() for name, choice in asked.items()})
        changed = structs.replace(question, intervals=intervals, conduct=answered, **design).with_findings(
            question.findings
        )
        counted = None if count.value() is None else Count(count.value())
        workspace.change_study(question=changed, recipe=replace(workspace.recipe, count=counted))

    answers = column(case_control, 6, agreement, hint(effect))
    fields = column(*captioned(say("Cases in each row"), count), 6, *captioned(say("Seed of all resampling"), seed))
    is_corrected = workspace.recipe.sampling is not None
    link = (
        say("The results are corrected for a sample: see how…")
        if is_corrected
        else say("Only a sample has a truth: correct for it…")
    )
    sampling = button(link, go_to_sampling, "link")
    optional = hint(say("Optional. An answer that flatters the model is put beside every verdict, and on page one."))
    unseen = column(label(say("What the data cannot show"), bold=True), optional, conduct)
    content = stack(answers, sampling, 6, unseen, 6, fields, None)
    dialog, _ = open_form(parent, say("Study design"), content, (720, 520), accept)


def describe_sampling(parent: QWidget, workspace: Workspace) -> None:
    from medeval_gui.ui.dialogs.sampling import SamplingDialog

    if workspace.recipe.review:  # its strata are those of the draw, and not a matter of choice
        workspace.navigation.show_page(Page.REVIEW)
    else:
        SamplingDialog(parent, workspace)
