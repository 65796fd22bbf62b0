"""Which findings a study has: the pairs proposed by name, to be confirmed in one step, and any others."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import shorten
from medeval_gui.problems import Problem
from medeval_gui.study.question import MOST_FINDINGS, MOST_MODELS
from medeval_gui.study.study import with_pairs
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.roles.pairs import Pairs, Proposal, propose_pairs
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.ui.dialogs.frames import open_form
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, hint, label
from medeval_gui.ui.widgets.layout import column, row, scrolling, stack


def choose_findings(parent: QWidget, workspace: Workspace) -> None:
    if table := workspace.table:
        truth, confirm = workspace.finding.truth, partial(FindingsDialog, parent, workspace)
        workspace.compute(parent, "values", lambda _: propose_pairs(table, truth), confirm)


class FindingsDialog(QWidget):
    def __init__(self, parent: QWidget, workspace: Workspace, proposal: Proposal) -> None:
        super().__init__()
        self._workspace, say, question = workspace, workspace.say, workspace.question
        self.rows: list[tuple[QCheckBox, Choice, Choice]] = []
        has_result = question.has_several or workspace.evaluation
        now = {each.truth: each.models for each in question.findings if each.truth and has_result}
        # What is already set for a truth stays, so it stands in for the bare one.
        offered = {_key(each): each for each in (*proposal.labels, *map(Truth, workspace.columns))}
        twins = [each for each in now if sum(_key(each) == _key(other) for other in now) > 1]
        offered |= {_key(each): each for each in now}
        self._truths = list(dict.fromkeys((*twins, *offered.values())))
        chosen = [(truth, model.score.column) for truth, models in now.items() for model in models]
        pairs_by_name = ((truth, name) for truth, names in proposal.pairs.items() for name in names)
        proposed = [(offered.get(_key(truth), truth), name) for truth, name in pairs_by_name]
        if not question.has_several and any(truth in now for truth, _ in proposed):
            chosen = [(truth, name) for truth, name in chosen if all(name != other for _, other in proposed)]
        self._grid = QGridLayout()
        for place, text in enumerate((say("Finding"), say("Model's score")), start=1):
            self._grid.addWidget(label(text, colours.MUTED, 12), 0, place)
            self._grid.setColumnStretch(place, 1)
        self._grid.setVerticalSpacing(3)
        self.status = hint()
        self._area = scrolling(stack(self._grid, None))
        intro = say("These were paired by their names. Check them, and untick any that you do not want.")
        intro = intro if proposed else say("Add a row for each finding, with its truth and its score.")
        more = button("+ " + say("Add a finding"), self._add_empty, "link")
        self.setLayout(column(label(intro, bold=True, wrap=True), self._area, row(more, self.status, spacing=16)))
        pairs = list(dict.fromkeys((*chosen, *proposed)))[:MOST_FINDINGS]
        _, self.ok = open_form(parent, say("Findings"), self, (680, min(200 + 31 * len(pairs), 640)), self._accept)
        for pair in pairs:
            self._add(*pair, ticked=pair in chosen or not question.has_several)
        self._check()

    def _add(self, truth: Truth | None, score: str | None, *, ticked: bool) -> None:
        say, tick = self._workspace.say, QCheckBox()
        tick.setChecked(ticked)
        tick.setAccessibleName(say("Include"))
        tick.toggled.connect(self._check)
        names = say("Finding"), say("Model's score")
        truths, scores = (Choice(self._check, name, say("Choose a column"), narrow=True) for name in names)
        truths.offer([(_text(each), each) for each in self._truths], truth)
        scores.offer_names(self._workspace.columns, score)
        self.rows.append((tick, truths, scores))
        for place, control in enumerate(self.rows[-1]):
            self._grid.addWidget(control, len(self.rows), place)

    def _add_empty(self) -> None:
        bar = self._area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _low, high: bar.setValue(high), Qt.ConnectionType.SingleShotConnection)
        self._add(None, None, ticked=True)
        self.rows[-1][1].setFocus()

    def _pairs(self) -> Pairs:
        pairs: Pairs = {}
        for tick, truths, scores in self.rows:
            truth, score = truths.value(), scores.value()
            if tick.isChecked() and truth and score and score not in pairs.get(truth, ()):
                pairs[truth] = (*pairs.get(truth, ()), score)
        return pairs

    def _check(self, _changed: object = None) -> None:
        say, pairs = self._workspace.say, self._pairs()
        obstacle = ""
        if any(tick.isChecked() and bool(truths.value()) != bool(scores.value()) for tick, truths, scores in self.rows):
            obstacle = say("Each ticked row needs both a finding and a score.")
        elif len(pairs) > MOST_FINDINGS:
            obstacle = problem_text(Problem("too_many_findings", limit=MOST_FINDINGS), say)
        elif any(len(each) > MOST_MODELS for each in pairs.values()):
            obstacle = problem_text(Problem("too_many_models", limit=MOST_MODELS), say)
        self.status.setText(obstacle or say("Findings chosen: {count}", count=len(pairs)))
        self.ok.setEnabled(bool(pairs) and not obstacle)

    def _accept(self) -> None:
        if self._workspace.study:
            study = with_pairs(self._workspace.study, self._pairs())
            page = Page.FINDINGS if study.question.has_several else Page.EVALUATE
            self._workspace.change_study(question=study.question, report=study.report, page=page)


def _key(truth: Truth) -> tuple[str, ...]:
    """Return the same for one label, or for one column, however its values were assigned."""
    return truth.column, *(map(category_key, truth.positive[:1]) if truth.separator else ())


def _text(truth: Truth) -> str:
    labels = shorten(" + ".join(truth.positive), 60)
    named = f"{truth.column} = {labels}" if labels else truth.column
    return f"{labels}  ({truth.column})" if truth.separator else named
