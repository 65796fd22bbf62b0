"""The Prevalence page: what the model would do among the clinic's own patients."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.analyses.prevalence.section import prevalence_figure, prevalence_sentences, thousand_figure
from medeval_gui.present.words.measures import lacking_text
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.threshold import decision_text
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, fine_print, hint, label
from medeval_gui.ui.widgets.layout import Card, Title, column, holding, row
from medeval_gui.ui.widgets.number_field import NumberField

_USUAL = (0.01, 0.05, 0.2)


class PrevalencePage(QWidget):
    def __init__(self, workspace: Workspace, _files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        question = say("Prevalence among your own patients")
        self.prevalence = NumberField(question, say, self._state, say("such as 3%"))
        self.offers = [button(level_text(each), partial(self._state, each)) for each in _USUAL]
        self.case_control = QCheckBox(say("This is a case-control study: its prevalence was set by design"))
        self.case_control.clicked.connect(lambda chosen: workspace.change_question(case_control=chosen))
        self.values, self._rule = label(size=15, bold=True, wrap=True), hint()
        self.curves, self.people, self._at = FigureView(), FigureView(), fine_print()
        self.curves.setAccessibleName(say("Predictive values at each prevalence"))
        self.people.setAccessibleName(say("Of 1,000 patients"))
        entry = row(label(question, size=14, bold=True), self.prevalence, *self.offers, None, spacing=10)
        left = Card(Title(self.curves.accessibleName()), self.curves)
        right = Card(row(Title(self.people.accessibleName()), 8, self._at), self.people)
        self._figures = holding(row(left, right, spacing=8))
        top = Card(entry, self.case_control, self.values, self._rule)
        self.setLayout(column(top, (self._figures, 100), None, spacing=8))
        self.setFocusProxy(self.prevalence)
        workspace.navigation.changed.connect(self._refresh)
        workspace.result_changed.connect(self._refresh)

    def _state(self, prevalence: float | None) -> None:
        self._workspace.change_finding(prevalence=prevalence)

    def _refresh(self, _result: ModelResult | None = None) -> None:
        workspace, say, result = self._workspace, self._workspace.say, self._workspace.result
        if workspace.navigation.page is not Page.PREVALENCE or result is None or result.context.agreement:
            return
        stated, counts = result.context.prevalence, result.totals
        self.prevalence.show_text("" if stated is None else level_text(stated))
        for offer in self.offers:
            offer.setVisible(stated is None)
        self.case_control.setChecked(result.context.case_control)
        own = level_text(round(counts.diseased / counts.total, 4))
        invitation = say("Enter a prevalence. Until then the pictures use this sample's, {prevalence}.", prevalence=own)
        invitation = lacking_text(result.scored, say) if counts.missing_class else invitation
        self.values.setText("\n".join(prevalence_sentences(result, say)) or invitation)
        assumption = say("This assumes that sensitivity and specificity are the same in those patients as in these.")
        self._rule.setText(say.sentences(decision_text(result, say), assumption))
        shown = level_text(stated) if stated else own
        self._at.set_text(say("Expected at a prevalence of {prevalence}, rounded to whole people.", prevalence=shown))
        self._figures.setVisible(not counts.missing_class)
        if not counts.missing_class:
            self.curves.show_figure(prevalence_figure(result, say))
            self.people.show_figure(thousand_figure(result, say))
