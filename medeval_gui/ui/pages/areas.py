"""The page of the precision-recall curve and the partial AUC."""

from functools import partial

from medeval_gui.analyses.areas.analysis import AreaAnalysis, AreaSettings
from medeval_gui.analyses.areas.section import areas_section
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress
from medeval_gui.stats.partial_auc import FOCUSES, PartialAucRange
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.roles.proposal import as_graded_score
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage, Stages
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, hint, label
from medeval_gui.ui.widgets.layout import holding, row
from medeval_gui.ui.widgets.number_field import NumberField


class AreasPage(SectionPage):
    ANALYSIS = AreaAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.AREAS)
        say = workspace.say
        self.focus = Choice(self._choose_focus, say("Partial AUC"), narrow=True)
        self.low = NumberField(say("Lower limit"), say, partial(self._set_limit, 0))
        self.high = NumberField(say("Upper limit"), say, partial(self._set_limit, 1))
        self._limits = holding(row(self.low, label("–"), self.high, None, spacing=4))
        over = hint(say("Partial AUC, over a range of"))
        self.fill_side(say("Precision-recall curve"), self.included, 12, over, self.focus, self._limits)
        self.setFocusProxy(self.included)

    @property
    def _settings(self) -> AreaSettings:
        return self.workspace.question.settings(AreaSettings)

    def show_controls(self, evaluation: Evaluation) -> None:
        say, part = self.workspace.say, self._settings.partial
        focuses = ((measure_name(each, say), each) for each in FOCUSES)
        self.focus.offer([(say("(none)"), None), *focuses], part and part.focus)
        self._limits.setVisible(part is not None)
        if part:
            self.low.show_text(exact_text(part.low))
            self.high.show_text(exact_text(part.high))

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        workspace, say = self.workspace, self.workspace.say
        if evaluation.models[workspace.shown].is_call:
            offers = self.fitting_scores(evaluation, lambda model: not model.is_call, as_graded_score)
            text = say("A yes-or-no call has no precision-recall curve and no partial AUC.")
            return Invitation(say.sentences(text, say("Choose a score with more than two values.")), offers)
        if evaluation.question.agreement and not self._settings.partial:
            offers = {f"{measure_name(each, say)} 0.8 – 1": partial(self._choose_focus, each) for each in FOCUSES}
            return Invitation(say("Partial AUC, over a range of"), offers)
        return None

    @staticmethod
    def stages(analysis: AreaAnalysis, say: Wording, progress: Progress) -> Stages:
        yield partial(areas_section, analysis.model, analysis.part, None, say)
        yield from SectionPage.stages(analysis, say, progress)

    def _choose_focus(self, focus: str | None) -> None:
        part = self._settings.partial
        limits = (part.low, part.high) if part else (0.8, 1.0)
        chosen = PartialAucRange(focus, *limits) if focus else None
        self.workspace.change_analysis(AreaSettings(self._settings.wanted or chosen is not None, chosen))

    def _set_limit(self, end: int, value: float | None) -> None:
        if part := self._settings.partial:
            limits = [part.low, part.high]
            limits[end] = float(end) if value is None else value
            self.workspace.change_analysis(AreaSettings(self._settings.wanted, PartialAucRange(part.focus, *limits)))
