"""Saying which values of the truth column, or which of the findings that it lists, mean diseased."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.study.question import Finding, Model
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.findings import all_findings, likely_separator
from medeval_gui.tables.roles.proposal import sampled, score_named_for
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import MOST_VALUES, Truth, known_class
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.value_lists import ValueList, ValueSorter, with_values
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, column, field, holding, label, row

_DISEASED, _HEALTHY, _LEFT_OUT = range(3)


def assign_truth(parent: QWidget, workspace: Workspace, *, as_lists: bool | None = None) -> None:
    if truth := workspace.finding.truth:
        lists = truth.separator is not None if as_lists is None else as_lists
        ask = _ask_finding if lists else _ask_classes
        with_values(parent, workspace, truth.column, lambda values: ask(parent, workspace, truth, values))


def _ask_classes(parent: QWidget, workspace: Workspace, truth: Truth, values: Sequence[Category]) -> None:
    say, classes = workspace.say, workspace.evaluation.cohort.classes if workspace.evaluation else None
    now: dict[str, int] = {}
    if classes and classes.separator is None:
        sides = (classes.positive, classes.negative, classes.other)
        now = {value.key: index for index, side in enumerate(sides) for value in side}
    now |= dict.fromkeys(map(category_key, truth.known or ()) if truth.separator is None else (), _LEFT_OUT)
    now |= {
        category_key(text): index
        for index, side in enumerate((truth.positive, truth.negative))
        for text in side
        if truth.separator is None
    }
    shown = [value for value in values if value.key in now or not is_missing(value.key)][:MOST_VALUES]
    absent = (Category(category_key(text), text, 0) for text in (truth.known or () if truth.separator is None else ()))
    shown += [each for each in absent if all(each.key != value.key for value in shown)]
    everywhere = QCheckBox(say("The same in the other findings' columns, where these values have no meaning yet"))
    everywhere.setChecked(True)
    names = [say("Diseased"), say("Healthy"), say("Left out")]
    sorter = ValueSorter({value: now.get(value.key, known_class(value.key)) for value in shown}, names, say)
    hint = label(ink=colours.MUTED, wrap=True)
    shortcuts = [
        button(say("The rest are healthy"), lambda: sorter.sort_rest_into(_HEALTHY), "link"),
        button(say("Leave the rest out"), lambda: sorter.sort_rest_into(_LEFT_OUT), "link"),
    ]

    def as_lists() -> None:
        dialog.reject()
        _ask_finding(parent, workspace, truth, values)

    def check() -> None:
        unsorted = bool(sorter.labels_in(-1))
        lopsided = bool(sorter.labels_in(_LEFT_OUT)) and not (
            sorter.labels_in(_DISEASED) and sorter.labels_in(_HEALTHY)
        )
        needed = say("At least one value must be diseased, and one healthy.") if lopsided else ""
        hint.setText(say("Assign every value to go on.") if unsorted else needed)
        ok.setEnabled(not unsorted and not lopsided)
        for shortcut in shortcuts:
            shortcut.setEnabled(unsorted)

    def accept() -> None:
        ill, well, rest = map(sorter.labels_in, (_DISEASED, _HEALTHY, _LEFT_OUT))
        known = None if truth.known is None else (*ill, *well, *rest)

        samples = sampled(workspace.table) if workspace.table and everywhere.isChecked() else {}
        assigned = {category_key(text) for text in (*ill, *well, *rest)}

        def likewise(finding: Finding) -> Finding:
            other = finding.truth
            if other is None or other.separator or other.column == truth.column or other.column not in samples:
                return finding
            if other == Truth(other.column) and all(
                key in assigned or is_missing(key) for key in map(category_key, samples[other.column])
            ):
                other = Truth(other.column, known=())
            return finding if other.known is None else replace(finding, truth=other.placing(ill, well, rest))

        own = replace(workspace.finding, truth=Truth(truth.column, ill, well, known=known))
        workspace.ask(workspace.question.with_each(likewise).with_finding(workspace.place, own))

    intro = label(say("What does each value of {column} mean?", column=say.quote(truth.column)), bold=True, wrap=True)
    links = row(*shortcuts, None, button(say("The cells list several findings…"), as_lists, "link"))
    content = holding(column(intro, sorter, links, everywhere, hint, spacing=8))
    everywhere.setVisible(workspace.question.has_several)
    dialog, ok = open_form(parent, say("Reference standard"), content, (640, min(190 + 30 * len(shown), 560)), accept)
    for group in sorter.groups.values():
        group.idToggled.connect(check)
    check()


def _ask_finding(parent: QWidget, workspace: Workspace, truth: Truth, values: Sequence[Category]) -> None:
    say = workspace.say
    question = say("Tick the finding to evaluate. A case that does not list it counts as healthy.")
    separator = field(say("Separator of findings"), truth.separator or likely_separator(values) or "|")
    separator.setFixedWidth(50)
    findings = ValueList(question, say)
    empty = QCheckBox(say("An empty cell means no finding (otherwise its row is left out)"))
    empty.setChecked("" in truth.negative)

    def offer() -> None:
        listed, wanted = (
            all_findings(values, separator.text())[:MOST_VALUES],
            {category_key(text): text for text in truth.positive},
        )
        absent = wanted.keys() - {each.key for each in listed} if truth.known else set()
        findings.offer([*(Category(key, wanted[key], 0) for key in absent), *listed], wanted)
        ok.setEnabled(bool(findings.ticked()))

    def accept() -> None:
        chosen = Truth(truth.column, findings.ticked(), ("",) if empty.isChecked() else (), separator=separator.text())
        if truth.known is not None:
            chosen = replace(
                chosen,
                known=tuple(
                    dict.fromkeys(
                        (
                            *truth.known,
                            *chosen.positive,
                            *(each.label for each in all_findings(values, separator.text())),
                        )
                    )
                ),
            )
        table, models = workspace.table, workspace.finding.models
        # With a score for each finding, the one for another finding would give a wrong answer.
        named = (
            score_named_for(table, chosen)
            if table and not chosen.extends(truth) and chosen.positive != truth.positive and len(models) < 2
            else None
        )
        if named and named not in (model.score.column for model in models):
            models = (Model(Score(named)),)
        workspace.change_finding(truth=chosen, models=models)

    parts = column(
        label(question, bold=True, wrap=True), findings, row(label(separator.accessibleName()), separator, None), empty
    )
    _, ok = open_form(parent, say("Reference standard"), holding(parts), (520, 520), accept)
    empty.setVisible(any(not value.key for value in values))
    findings.itemChanged.connect(lambda: ok.setEnabled(bool(findings.ticked())))
    separator.textEdited.connect(offer)
    offer()
