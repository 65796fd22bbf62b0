"""Agreement between raters within a study of accuracy: its options, and its part of every output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from medeval_gui.analyses.agreement.section import (
    panel_facts,
    panel_json,
    panel_name,
    panel_notices,
    panel_rows,
    panel_section,
)
from medeval_gui.analyses.analysis import Analysis
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Fact, Heading, Paragraph
from medeval_gui.present.json_values import Json
from medeval_gui.present.sheet_rows import SheetRows
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.raters import RATER_METHODS, rater_methods
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, no_progress
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.raters import RaterPanel, RaterSettings, RaterStudy, panels_of, rater_study
from medeval_gui.study.study import Study
from medeval_gui.tables.steps.lineage import lineage_of


@dataclass(frozen=True)
class RaterOptions:
    rater: Sequence[str] = option("COLUMN", "a rater's ratings; give two or more, to measure their agreement")
    order: Sequence[str] = option(
        "VALUE", "the raters' grades from one end to the other, for weighted kappa", needs="rater"
    )
    unrated: Sequence[str] = option("VALUE", "a value that means no rating, as an empty cell does", needs="rater")

    def asked_of(self, study: Study) -> Study:
        """Return the study with these raters, if any are given."""
        if not self.rater:
            return study
        if len(self.rater) < 2:
            raise Problem("agreement_needs_two")
        settings = RaterSettings(tuple(map(study.table.find, self.rater)), tuple(self.order), tuple(self.unrated))
        return study.asking(study.question.with_settings(settings))

    def settings(self, overview: Overview) -> RaterSettings:
        study = self.asked_of(overview.study)
        if self.rater:  # which refuses ratings that cannot be used
            rater_study(study, panels_of(study)[0], overview.findings[0].prepared.cache)
        return study.question.settings(RaterSettings)


class AgreementAnalysis(Analysis):
    """A consensus's readers stand with the finding whose truth they made, and any other raters with the first."""

    NAME, TITLE = "raters", later("Agreement between raters")
    SETTINGS, OPTIONS, METHODS = RaterSettings, RaterOptions, RATER_METHODS
    IS_OF_ALL_MODELS = True

    @classmethod
    def applies(cls, study: Study) -> bool:
        return bool(panels_of(study))

    @classmethod
    def shared_notices(cls, evaluation: Evaluation) -> Iterable[Notice]:
        return [notice for each in cls(evaluation).compute() for notice in panel_notices(each.compared)]

    def compute(self, progress: Progress = no_progress) -> list[RaterStudy]:
        return [each for _, each in self._outcomes(progress) if isinstance(each, RaterStudy)]

    def obstacle(self) -> Problem | None:
        return next((each for _, each in self._outcomes() if isinstance(each, Problem)), None)

    def section(self, say: Wording) -> list[Block]:
        blocks: list[Block] = []
        for panel, outcome in self._outcomes():
            if isinstance(outcome, Problem):
                blocks += [Heading(panel_name(panel, say)), Paragraph(problem_text(outcome, say))]
            else:
                blocks += panel_section(outcome, say)
        return blocks

    def section_methods(self) -> Iterator[str]:
        for each in self.compute():
            yield from rater_methods(each.compared.agreement)

    def facts(self, say: Wording) -> Iterator[Fact]:
        """Yield the chosen raters. The steps name the readers of a consensus."""
        chosen = set(self.evaluation.question.settings(RaterSettings).raters)
        for compared in (each.compared for each in self.compute()):
            yield from panel_facts(compared, say) if set(compared.panel.raters.columns) == chosen else ()

    def json(self) -> Json:
        return {"rater_agreement": [panel_json(each.compared) for each in self.compute()]}

    def sheet_rows(self, say: Wording) -> SheetRows:
        for each in self.compute():
            yield from panel_rows(each.compared, say)

    def _outcomes(self, progress: Progress = no_progress) -> Iterator[tuple[RaterPanel, RaterStudy | Problem]]:
        """Yield each of the finding's panels, with its agreement or the reason why it has none."""
        study = self.evaluation.study
        for panel in (panel for panel in panels_of(study) if _finding_of(panel, study) == self.evaluation.place):
            try:
                yield panel, rater_study(study, panel, self.evaluation.prepared.cache, progress)
            except Problem as obstacle:
                yield panel, _without_cells(obstacle)


def _finding_of(panel: RaterPanel, study: Study) -> int:
    """Return the place of the first finding whose truth was made of these ratings, or else 0."""
    table = study.table
    lineage, rater = lineage_of(table.steps, table.outcomes), panel.raters.columns[0]
    truths = ((place, each.truth) for place, each in enumerate(study.question.findings))
    return next((place for place, truth in truths if truth and lineage.are_related(table.find(truth.column), rater)), 0)


def _without_cells(obstacle: Problem) -> Problem:
    """Return it fit for a report, which must not quote a stray cell."""
    return Problem("order_incomplete") if obstacle.code == "rating_not_in_order" else obstacle
