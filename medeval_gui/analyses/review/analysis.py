"""How the reviewed cases were drawn and settled, in every output."""

from collections.abc import Iterable

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.review.plan_section import stratum_name
from medeval_gui.analyses.review.section import answer_names, review_blocks, review_json, reviewers_agreement
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.json_values import Json
from medeval_gui.present.rater_agreement import agreement_rows
from medeval_gui.present.sheet_rows import Row, SheetRows
from medeval_gui.present.words.method_texts import Method
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.raters import RATER_METHODS, rater_methods
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.review.blinding import is_named_like_a_score
from medeval_gui.study.review.notices import ABOUT_BLINDING
from medeval_gui.study.review.review import Review
from medeval_gui.study.study import Study

_METHODS = {
    "review_draw": Method(
        "The cases to review were drawn by the program, at random and without replacement within each stratum, and "
        "given to the reviewers in shuffled order."
    ),
    "review_settling": Method(
        'Where reviewers differed, also by one answering "cannot tell", the case went to an adjudicator, who was given '
        "their answers."
    ),
}


class ReviewAnalysis(Analysis):
    NAME = "review"
    TITLE = later("The review")
    METHODS = _METHODS | RATER_METHODS
    IS_OF_ALL_MODELS = True

    @classmethod
    def applies(cls, study: Study) -> bool:
        return study.recipe.review is not None

    @property
    def _review(self) -> Review | None:
        """The study's, if it gives this finding's truth."""
        return self.evaluation.prepared.basis.review

    def section(self, say: Wording) -> list[Block]:
        if (review := self._review) is None:
            return []
        study, has_weights = self.evaluation.study, self.evaluation.cohort.strata is not None
        is_told = has_weights and study.report.prints("sampling") and study.recipe.sampling == review.design.sampling
        blinding = self._blinding(review, say)
        return review_blocks(review, reviewers_agreement(study), say, blinding, with_strata=not is_told)

    def _blinding(self, review: Review, say: Wording) -> str:
        """Return what the shown columns were found to tell of the models."""
        biases = (notice for model in self.evaluation.models for notice in model.scored.selection)
        found = [each for each in (*biases, *self.evaluation.notices) if each.code in ABOUT_BLINDING]
        if found or any(map(is_named_like_a_score, review.seen)):
            return say.sentences(*(notice_text(each, say) for each in found))
        return say("None of this is the score or the stratum, or was found to give the model's result away.")

    def first_page_methods(self) -> Iterable[str]:
        return ["review_draw", *(["review_settling"] if self._review.disputed else [])] if self._review else []

    def section_methods(self) -> Iterable[str]:
        agreement = self._review and reviewers_agreement(self.evaluation.study)
        return rater_methods(agreement) if agreement else ()

    def facts(self, say: Wording) -> Iterable[Fact]:
        review = self.evaluation.study.recipe.review
        return [(say("Sample code"), review.mark), (say("Seed of the draw"), str(review.design.seed))] if review else []

    def json(self) -> Json:
        return {"review": review_json(self._review, reviewers_agreement(self.evaluation.study))} if self._review else {}

    def sheet_rows(self, say: Wording) -> SheetRows:
        for number, strata in enumerate(self._review.rounds if self._review else (), 1):
            for each in strata:
                named: Row = {say("Round"): number, say("Stratum"): stratum_name(each.label, say)}
                yield say("The draw"), {**named, say("Cases"): each.size, say("Drawn"): each.drawn}
        if self._review and (agreement := reviewers_agreement(self.evaluation.study)):
            for row in agreement_rows(agreement, answer_names(say), say):
                yield say("Reviewers' agreement"), row
