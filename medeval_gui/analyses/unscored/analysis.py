"""What the cases without a score could do to sensitivity and specificity, in every output."""

from collections.abc import Iterable

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.present.blocks import Block, Bullets, Heading
from medeval_gui.present.json_values import Json, estimates_json
from medeval_gui.present.words.measures import estimate_line
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import ModelResult


class UnscoredAnalysis(Analysis):
    IS_ON_FIRST_PAGE = True

    def section(self, say: Wording) -> list[Block]:
        """Return it for a study of one finding. A report of several lists them together."""
        sentences = [] if self.evaluation.question.has_several else unscored_sentences(self.model, say)
        return [Heading(say("Cases without a score")), Bullets(sentences)] if sentences else []

    def first_page_methods(self) -> Iterable[str]:
        return ["extremes"] if self.model.extremes else []

    def json(self) -> Json:
        diseased, healthy = self.model.scored.unscored
        cases = {case: estimates_json(estimates) for case, estimates in self.model.extremes.items()}
        return {"unscored": {"diseased": diseased, "healthy": healthy, **cases}} if cases else {}


def unscored_sentences(model: ModelResult, say: Wording) -> list[str]:
    if not model.extremes:
        return []
    counts = dict(zip(("diseased", "healthy"), model.scored.unscored, strict=True))
    sentences = [say("Cases without a usable score: {diseased} diseased and {healthy} healthy.", **counts)]
    for case, opening in (("worst", say("If all were called wrongly")), ("best", say("If all were called rightly"))):
        lines = (estimate_line(*each, model.intervals.level, say) for each in model.extremes[case].items())
        sentences.append(say.named(opening, say.join(f"{each.name} {each.reading}" for each in lines)))
    return sentences
