"""The Compare page: several scores, each with its threshold, and their differences."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis, ComparisonSettings
from medeval_gui.analyses.comparison.matching import match, reachable
from medeval_gui.analyses.comparison.pairs import Comparison
from medeval_gui.analyses.comparison.section import comparison_section
from medeval_gui.present.blocks import Block
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording, fitted, later
from medeval_gui.problems import Problem, Progress
from medeval_gui.report.answer import Grounds, answer
from medeval_gui.results.result import ModelResult
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.likely_jobs import shape_of, with_rivals
from medeval_gui.study.question import MOST_MODELS
from medeval_gui.tables.cells.numbers import typed_number
from medeval_gui.tables.roles.proposal import as_score_or_call
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.section_page import Invitation, SectionPage, Stages
from medeval_gui.ui.panels.comparator import ComparatorChoice
from medeval_gui.ui.panels.compared_score import ComparedScore
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, as_caption, button, captioned, field, hint
from medeval_gui.ui.widgets.fold import Fold
from medeval_gui.ui.widgets.layout import Title, arrange, row, stack
from medeval_gui.ui.widgets.number_field import NumberField

_MATCHED = Search.SENSITIVITY, Search.SPECIFICITY
_FOUND_AGAIN = later(
    "A threshold that is found in these data would move in another sample, which hides differences in sensitivity "
    "and specificity. Type each product's own threshold."
)
_TO_DECLARE = later("A vendor's own threshold was fixed beforehand: tick that. Any other counts as exploratory.")


class ComparePage(SectionPage):
    ANALYSIS = ComparisonAnalysis

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace, files, Page.COMPARE)
        say = workspace.say
        self.rows = [ComparedScore(workspace, index) for index in range(MOST_MODELS)]
        self._add = partial(workspace.choose_score, adding=True)
        self.add = Choice(self._add, say("Add a score"), "+ " + say("Add a score"), narrow=True)
        self.measure = Choice(self._propose_target, say("Set all to the same"), narrow=True)
        self.measure.offer([(measure_name(each, say), each) for each in _MATCHED], _MATCHED[0])
        self.target = field(say("The rule's value"), "0.9", width=62)
        self.target.returnPressed.connect(self._match)
        self.match = button(say("Set"), self._match)
        self.match.setFixedWidth(self.match.fontMetrics().horizontalAdvance(self.match.text()) + 30)
        self._reader: ModelResult | None = None
        self.offer, self._offered_aim = button("", self._match_as_offered, "link"), Aim()
        name = say("Non-inferiority margin")
        self.margin = NumberField(name, say, self._set_margin, say("such as 0.05"))
        same = hint(say("Each gets the best threshold that reaches this value. Yes-or-no calls stay as they are."))
        worse = hint(say("Optional: how much worse the first of a pair may be. Decide it before seeing the results."))
        self.matching = Fold(say("Set all to the same"), row(self.measure, self.target, self.match), same, self.offer)
        self.more = Fold(name, row(self.margin, None), worse)
        self.comparator = ComparatorChoice(workspace)
        compared = captioned(self.comparator.accessibleName(), self.comparator)
        self.go_on = button(
            say("Goals and the answer") + " →", partial(workspace.navigation.show_page, Page.ANSWER), "primary"
        )
        self._several = stack(*compared, 4, self.go_on, 4, self.matching, self.more, spacing=4)
        self._advice = hint()
        arrange(self.side.body, Title(say("Scores to compare")), *self.rows, self._advice, self.add, 4)
        arrange(self.side.body, self._several, None)
        self.setFocusProxy(self.add)

    def show_controls(self, evaluation: Evaluation) -> None:
        margin, models = ComparisonAnalysis(evaluation).margin, evaluation.models
        for index, each in enumerate(self.rows):
            each.setVisible(index < len(models))
            if index < len(models):
                each.show_result(models[index], len(models))
        likely = self.offering(evaluation, as_score_or_call, self._add)
        self.add.offer_names(dict.fromkeys((*likely, *self.free_columns(evaluation))), None)
        is_matched = any(model.aim and model.aim.search in _MATCHED for model in models)
        self._advice.setText(self.workspace.say(_FOUND_AGAIN if any(model.aim for model in models) else _TO_DECLARE))
        self._advice.setVisible(len(models) > 1 and any(model.exploratory for model in models) and not is_matched)
        self.matching.open_if(is_matched)
        self.more.open_if(bool(margin))
        self.add.setEnabled(len(models) < MOST_MODELS)
        self.comparator.show_models(models)
        self._several.setVisible(len(models) > 1)
        self.margin.show_text(exact_text(margin) if margin else "")
        reader = next((model for model in models if model.scored.is_call), None)
        changed = (reader and reader.counts) != (self._reader and self._reader.counts)
        self._reader = reader
        if changed:
            self._propose_target(self.measure.value())
        self._show_offer(models)

    def invitation(self, evaluation: Evaluation) -> Invitation | None:
        if len(evaluation.models) > 1:
            return None
        say = self.workspace.say
        text = say("Add another product's score, or a radiologist's call, to compare it on the same cases.")
        offers = self.offering(evaluation, as_score_or_call, self._add)
        pairs = shape_of(evaluation.study).pairs
        if len(pairs) > 1:  # the scores and truths of other findings are no rivals
            others = (columns for truth, columns in pairs.items() if evaluation.cohort.scores[0].column not in columns)
            taken = {*(name for columns in others for name in columns), *(truth.column for truth in pairs)}
            offers = {name: add for name, add in offers.items() if name not in taken}
        if 1 < len(offers) < MOST_MODELS:
            models = with_rivals(evaluation.finding, [name for name in self.workspace.columns if name in offers])
            offers |= {say("All of these"): partial(self.workspace.change_finding, models=models)}
        return Invitation(text, offers)

    @staticmethod
    def stages(analysis: ComparisonAnalysis, say: Wording, progress: Progress) -> Stages:
        evaluation = analysis.evaluation

        def section(pairs: Sequence[Comparison] | None) -> list[Block]:
            opening = answer(evaluation, Grounds(pairs or (), [[] for _ in evaluation.models]), say, in_brief=True)
            return opening.blocks + comparison_section(evaluation, pairs, analysis.margin, say)

        yield partial(section, None)
        yield partial(section, analysis.compute(progress))

    def _set_margin(self, margin: float | None) -> None:
        self.workspace.change_analysis(ComparisonSettings(margin))

    def _show_offer(self, models: Sequence[ModelResult]) -> None:
        """Where a match failed, offer to match the others to the model that could not follow."""
        matches = ((pair, match(pair, (pair[0].aim, pair[1].aim))) for pair in itertools.combinations(models, 2))
        pair, failed = next(((pair, found) for pair, found in matches if found and found.own_point), ((), None))
        self.offer.setVisible(failed is not None)
        if failed and failed.own_point:
            place, value = failed.own_point
            self._offered_aim = Aim(Search(failed.held), value)
            name = fitted(pair[place].scored.name, 16)
            self.offer.setText(as_caption(self.workspace.say("Match to the point of {model}", model=name)))

    def _match_as_offered(self) -> None:
        self.measure.setCurrentIndex(int(self._offered_aim.search is Search.SPECIFICITY))
        self.target.setText(exact_text(self._offered_aim.value))
        self._match()

    def _propose_target(self, search: Search) -> None:
        """Fill in a reader's own value, which is the natural one to match."""
        if self._reader and (value := self._reader.measures[search.value].value):
            self.target.setText(exact_text(reachable(value)))

    def _match(self) -> None:
        workspace = self.workspace
        try:
            aim = Aim(self.measure.value(), typed_number(self.target.text()))
        except Problem as problem:
            workspace.refused.emit(problem)
            return
        if workspace.evaluation:
            pairs = zip(workspace.finding.models, workspace.evaluation.models, strict=True)
            models = (each if now.scored.is_call else replace(each, threshold=aim) for each, now in pairs)
            workspace.change_finding(models=tuple(models))
