"""Saying which values of the truth column, or which of the findings that it lists, mean diseased."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.study.question import Finding, Model
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.findings import all_findings, likely_separator
from medeval_gui.tables.roles.proposal import score_named_for
from medeval_gui.tables.roles.samples import sampled
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import MOST_VALUES, Truth, known_class
from medeval_gui.tables.roles.value_order import in_listing_order
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.dialogs.value_lists import ValueList, ValueSorter, with_values
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, field, label
from medeval_gui.ui.widgets.layout import row, stack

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
    known = (truth.known or ()) if truth.separator is None else ()
    if truth.separator is None:
        for side, texts in ((_LEFT_OUT, known), (_DISEASED, truth.positive), (_HEALTHY, truth.negative)):
            now |= dict.fromkeys(map(category_key, texts), side)
    shown = [value for value in values if value.key in now or not is_missing(value.key)][:MOST_VALUES]
    absent = (Category(category_key(text), text, 0) for text in known)
    shown += [each for each in absent if all(each.key != value.key for value in shown)]
    shown = in_listing_order(shown)
    everywhere = QCheckBox(say("The same in the other findings' columns, where these values have no meaning yet"))
    everywhere.setChecked(True)
    names = [say("Diseased"), say("Healthy"), say("Left out")]
    sorter = ValueSorter({value: now.get(value.key, known_class(value.key)) for value in shown}, names, say)
    hint = label(ink=colours.MUTED, wrap=True)
    shortcuts = [
        button(say("The rest are healthy"), lambda: sorter.sort_rest_into(_HEALTHY), "link"),
        button(say("The rest are diseased"), lambda: sorter.sort_rest_into(_DISEASED), "link"),
        button(say("Leave the rest out"), lambda: sorter.sort_rest_into(_LEFT_OUT), "link"),
    ]

    def as_lists() -> None:
        dialog.reject()
        _ask_finding(parent, workspace, truth, values)

    def check() -> bool:
        unsorted, ill, well, rest = (bool(sorter.labels_in(side)) for side in (-1, _DISEASED, _HEALTHY, _LEFT_OUT))
        needed = say("At least one value must be diseased, and one healthy.") if rest and not (ill and well) else ""
        hint.setText(say("Assign every value to go on.") if unsorted else needed)
        for shortcut in shortcuts:
            shortcut.setEnabled(unsorted)
        return not (unsorted or needed)

    def accept() -> None:
        ill, well, rest = map(sorter.labels_in, (_DISEASED, _HEALTHY, _LEFT_OUT))
        known = None if truth.known is None else (*ill, *well, *rest)

        samples = sampled(workspace.table) if workspace.table and everywhere.isChecked() else {}
        assigned = {category_key(text) for text in (*ill, *well, *rest)}

        def likewise(finding: Finding) -> Finding:
            other = finding.truth
            if other is None or other.separator or other.column == truth.column or other.column not in samples:
                return finding
            keys = map(category_key, samples[other.column])
            if other == Truth(other.column) and all(key in assigned or is_missing(key) for key in keys):
                other = Truth(other.column, known=())
            return finding if other.known is None else replace(finding, truth=other.placing(ill, well, rest))

        own = replace(workspace.finding, truth=Truth(truth.column, ill, well, known=known))
        workspace.ask(workspace.question.with_each(likewise).with_finding(workspace.place, own))

    intro = label(say("What does each value of {column} mean?", column=say.quote(truth.column)), bold=True, wrap=True)
    links = row(*shortcuts, None, button(say("The cells list several findings…"), as_lists, "link"))
    content = stack(intro, sorter, links, everywhere, hint, spacing=8)
    everywhere.setVisible(workspace.question.has_several)
    dialog = sorter.ask(parent, say("Reference standard"), content, accept, check)


def _ask_finding(parent: QWidget, workspace: Workspace, truth: Truth, values: Sequence[Category]) -> None:
    say = workspace.say
    question = say("Tick the finding to evaluate. A case that does not list it counts as healthy.")
    separator = field(say("Separator of findings"), truth.separator or likely_separator(values) or "|", width=50)
    findings = ValueList(question, say)
    empty = QCheckBox(say("An empty cell means no finding (otherwise its row is left out)"))
    empty.setChecked("" in truth.negative)

    def offer() -> None:
        listed = all_findings(values, separator.text())[:MOST_VALUES]
        wanted = {category_key(text): text for text in truth.positive}
        absent = wanted.keys() - {each.key for each in listed} if truth.known else set()
        findings.offer([*(Category(key, wanted[key], 0) for key in absent), *listed], wanted)
        ok.setEnabled(bool(findings.ticked()))

    def accept() -> None:
        chosen = Truth(truth.column, findings.ticked(), ("",) if empty.isChecked() else (), separator=separator.text())
        if truth.known is not None:
            listed = (each.label for each in all_findings(values, separator.text()))
            chosen = replace(chosen, known=tuple(dict.fromkeys((*truth.known, *chosen.positive, *listed))))
        table, models = workspace.table, workspace.finding.models
        # With a score for each finding, the one for another finding would give a wrong answer.
        is_another = not chosen.extends(truth) and chosen.positive != truth.positive
        named = score_named_for(table, chosen) if table and is_another and len(models) < 2 else None
        if named and named not in (model.score.column for model in models):
            models = (Model(Score(named)),)
        workspace.change_finding(truth=chosen, models=models)

    parted_by = row(label(separator.accessibleName()), separator, None)
    content = stack(label(question, bold=True, wrap=True), findings, parted_by, empty)
    _, ok = open_form(parent, say("Reference standard"), content, (520, 520), accept)
    empty.setVisible(any(not value.key for value in values))
    findings.itemChanged.connect(lambda: ok.setEnabled(bool(findings.ticked())))
    separator.textEdited.connect(offer)
    offer()
