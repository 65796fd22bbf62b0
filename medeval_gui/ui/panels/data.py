"""The left of the Evaluate page: the files, their columns, the rows that are used, and the job that they fit."""

from collections.abc import Callable
from functools import partial

from medeval_gui.present.figures import colours
from medeval_gui.present.words.cohort import (
    REASONS,
    exclusion_size,
    fullest_model,
    rows_text,
)
from medeval_gui.present.words.offers import offer_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.cases import CaseGroup, Listing
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.likely_jobs import shape_of, unused_scores, with_rivals
from medeval_gui.tables.cohort import Cohort
from medeval_gui.ui.dialogs.design import describe_sampling
from medeval_gui.ui.dialogs.findings import choose_findings
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.columns import ColumnChoices
from medeval_gui.ui.panels.question import offers_all_classes
from medeval_gui.ui.panels.sources import Sources
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, hint, label
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row


class DataPanel(Card):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._preparing, say = workspace, files.preparing, workspace.say
        self.sources, self.columns = Sources(workspace, files), ColumnChoices(workspace)
        self.add = button("+ " + say("Add files…"), files.add, "link")
        self.apply = button(say("Apply to new data…"), files.apply, "link")
        self.findings = button("", lambda: choose_findings(self, workspace), "link")
        self._job: Callable[[], object] = list
        self.suggested, self._shape = button("", lambda: self._job(), "link"), hint()
        self._suggestion = Card(self._shape, self.suggested)
        self._suggestion.fill = self._suggestion.edge = colours.ACCENT_PALE
        self._suggestion.body.setContentsMargins(9, 3, 4, 1)
        self._suggestion.body.setSpacing(0)
        self.sampling = button(say("Sampling…"), partial(describe_sampling, self, workspace), "link")
        self.rows, self.reasons = label(wrap=True), hint()
        self.listed = button("", self._list_rows, "link")
        self.body.setSpacing(3)
        heading = row(Title(say("Data")), None, button(say("Open another…"), files.choose, "link"))
        arrange(self.body, heading, self.sources, self.add, self.apply, self.findings, self._suggestion, 2)
        arrange(
            self.body, self.columns, None, self.rows, row(self.listed, None, self.sampling, spacing=0), self.reasons
        )
        workspace.data_changed.connect(self._show_data)
        workspace.saved.connect(self._show_data)
        files.preparing.offers_changed.connect(self._suggest_a_job)

    def _show_data(self) -> None:
        workspace, say, evaluation = self._workspace, self._workspace.say, self._workspace.evaluation
        self.columns.refresh()
        self.sampling.setVisible(workspace.recipe.sampling is not None)  # as the count, it is first chosen elsewhere
        self.apply.setVisible(bool(evaluation and workspace.study_path))
        self._show_findings()
        self._suggest_a_job()
        exclusions = evaluation.cohort.exclusions if evaluation else ()
        self.reasons.setText(_reasons_text(evaluation.cohort, say) if evaluation else "")
        self.reasons.setVisible(bool(exclusions))
        self.listed.setText(say("Rows left out…") if exclusions else say("View the data"))
        self.rows.setText(_rows_text(evaluation, say) if evaluation else "")
        self.rows.setVisible(evaluation is not None)

    def _show_findings(self) -> None:
        question, say = self._workspace.question, self._workspace.say
        self.findings.setText(say("{count} findings", count=len(question.findings)) + "…")
        self.findings.setVisible(question.has_several)

    def _suggest_a_job(self) -> None:
        """Point to a step that is offered, or else to the job that the table's shape fits while it has one score."""
        workspace, say, study = self._workspace, self._workspace.say, self._workspace.study
        self._suggestion.hide()
        if workspace.result and (offers := self._preparing.offers):
            self._shape.setText(offer_text(offers[0], workspace.tables, say).question)
            self.suggested.setText(say("See the Data page"))
            self._job = partial(workspace.navigation.show_page, Page.DATA)
            self._suggestion.show()
            return
        if study is None or study.question.has_several or len(workspace.finding.models) > 1 or workspace.desk.errand:
            return
        others = unused_scores(study)
        if len(shape_of(study).pairs) > 1 and not offers_all_classes(workspace.obstacle):  # with a score for each
            self._shape.setText(say("This table has scores for several findings."))
            self.suggested.setText(say("Evaluate several findings") + "…")
            self._job = partial(choose_findings, self, workspace)
        elif others and workspace.result:
            self._shape.setText(say("This table has several scores."))
            self.suggested.setText(say("Compare them") + " →")
            self._job = partial(self._compare, others)
        else:
            return
        self._suggestion.show()

    def _compare(self, columns: list[str]) -> None:
        self._workspace.change_finding(models=with_rivals(self._workspace.finding, columns), page=Page.COMPARE)

    def _list_rows(self) -> None:
        evaluation = self._workspace.evaluation
        group = CaseGroup.LEFT_OUT if evaluation and evaluation.cohort.left_out else CaseGroup.ALL
        self._workspace.navigation.show_page(Page.CASES, Listing(group))


def _rows_text(evaluation: Evaluation, say: Wording) -> str:
    clusters = fullest_model(evaluation).scored.clusters
    patients = [say.plural("{count} patient", "{count} patients", clusters.patients)] if clusters else []
    return "\n".join([*patients, rows_text(evaluation.cohort, say)])


def _reasons_text(cohort: Cohort, say: Wording) -> str:
    sizes = ((say(REASONS[part.reason]), exclusion_size(part, cohort, say)) for part in cohort.exclusions)
    return "\n".join(say.named(*size) for size in sizes)
