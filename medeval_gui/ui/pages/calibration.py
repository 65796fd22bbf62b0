"""The Calibration page: the scores as probabilities, the decision curve, precision and recall, and a partial AUC."""

from collections.abc import Callable
from functools import partial

from medeval_gui.analyses.areas.section import areas_section
from medeval_gui.analyses.calibration.section import calibration_section
from medeval_gui.present.blocks import Block, Heading, Paragraph
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.partial_auc import FOCUSES, PartialAucRange
from medeval_gui.study import further
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import SectionPage, Stages
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.panels.threshold_controls import ThresholdSlider
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Title, arrange, hint, holding, label, row
from medeval_gui.ui.widgets.number_field import NumberField


class CalibrationPage(SectionPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, Page.CALIBRATION)
        say = workspace.say
        self.calibration = SectionBox(workspace, Section.CALIBRATION, say("Include in the report"))
        self.curves = SectionBox(workspace, Section.PRECISION_RECALL, say("Include in the report"))
        self.threshold = ThresholdSlider(workspace)
        self.focus = Choice(self._choose_focus, say("Partial AUC"), narrow=True)
        self.low = NumberField(say("Lower limit"), say, partial(self._set_limit, 0))
        self.high = NumberField(say("Upper limit"), say, partial(self._set_limit, 1))
        self._limits = holding(row(self.low, label("–"), self.high, None, spacing=4))
        meaning = say("This matters only where a score is meant as the probability of disease, and many are not.")
        arrange(self.side.body, Title(say("Calibration")), hint(meaning), self.calibration, 8, self.threshold, 12)
        arrange(self.side.body, Title(say("Precision-recall curve")), self.curves, 6)
        arrange(self.side.body, hint(say("Partial AUC, over a range of")), self.focus, self._limits, None)
        self.setFocusProxy(self.calibration)

    def show_controls(self, evaluation: Evaluation) -> None:
        say, part = self.workspace.say, evaluation.choices.part
        self.threshold.show_result(evaluation.models[self.workspace.shown])
        self.focus.offer(
            [(say("(none)"), None), *((measure_name(each, say), each) for each in FOCUSES)], part and part.focus
        )
        self._limits.setVisible(part is not None)
        if part:
            self.low.show_text(exact_text(part.low))
            self.high.show_text(exact_text(part.high))

    def stages(self, evaluation: Evaluation) -> Callable[[Progress], Stages]:
        return partial(_stages, evaluation, self.workspace.shown, self.workspace.say)

    def _choose_focus(self, focus: str | None) -> None:
        choices = self.workspace.choices
        if focus is None:
            self.workspace.choose(part=None)
        else:
            limits = (choices.part.low, choices.part.high) if choices.part else (0.8, 1.0)
            self.workspace.choose(
                part=PartialAucRange(focus, *limits), omitted=choices.omitted - {Section.PRECISION_RECALL}
            )

    def _set_limit(self, end: int, value: float | None) -> None:
        if part := self.workspace.choices.part:
            limits = [part.low, part.high]
            limits[end] = float(end) if value is None else value
            self.workspace.choose(part=PartialAucRange(part.focus, *limits))


def _stages(evaluation: Evaluation, index: int, say: Wording, progress: Progress) -> Stages:
    model, part = evaluation.models[index], evaluation.choices.part
    found = further.calibration(evaluation, index, progress)

    def calibration() -> list[Block]:
        if isinstance(found, Problem):
            return [Heading(say("Calibration")), Paragraph(problem_text(found, say))]
        return calibration_section(model, found, say)

    yield lambda: calibration() + areas_section(model, part, None, say)
    areas = further.areas(evaluation, index, progress)
    yield lambda: calibration() + areas_section(model, part, areas, say)
