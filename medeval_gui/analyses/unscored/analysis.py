"""What the cases without a score could do to sensitivity and specificity, in every output."""

from collections.abc import Iterable, Sequence
from typing import Self

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, TextTable
from medeval_gui.present.json_values import Json, estimates_json
from medeval_gui.present.words.measures import brief, estimate_line, measure_name
from medeval_gui.present.words.method_texts import CLOSING_METHODS
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import cases_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.results.result import ModelResult

_CASES = {"worst": later("If all were called wrongly"), "best": later("If all were called rightly")}


class UnscoredAnalysis(Analysis):
    IS_ON_FIRST_PAGE = True

    def section(self, say: Wording) -> list[Block]:
        """Return it for a study of one finding. A report of several lists them together."""
        sentences = [] if self.evaluation.question.has_several else unscored_sentences(self.model, say)
        return [Heading(say("Cases without a score")), Bullets(sentences)] if sentences else []

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        models = [each.model for each in of_each if each.model.extremes]
        if not models or of_each[0].evaluation.question.has_several:
            return []
        keys, rows = list(models[0].extremes["worst"]), list[list[str]]()
        for model in models:
            rows.append([model_name(model, say, 30), " / ".join(map(cases_text, model.scored.unscored))])
            rows[-1] += (brief(key, model.extremes[case][key], model, say) for key in keys for case in _CASES)
        head = [say("Model"), f"{say('Diseased')} / {say('Healthy')}"]
        head += (say.commas(measure_name(key, say), name) for key in keys for name in (say("at worst"), say("at best")))
        return [
            Heading(say("Cases without a score")),
            TextTable(head, rows, "LRrrrr"),
            Note(say(CLOSING_METHODS["extremes"].sentence)),
        ]

    def first_page_methods(self) -> Iterable[str]:
        return ["extremes"] if self.model.extremes else []

    def json(self) -> Json:
        diseased, healthy = self.model.scored.unscored
        cases = {case: estimates_json(estimates) for case, estimates in self.model.extremes.items()}
        return {"unscored": {"diseased": diseased, "healthy": healthy, **cases}} if cases else {}


def unscored_sentences(model: ModelResult, say: Wording) -> list[str]:
    if not model.extremes:
        return []
    counts = dict(zip(("diseased", "healthy"), map(cases_text, model.scored.unscored), strict=True))
    sentences = [say("Cases without a usable score: {diseased} diseased and {healthy} healthy.", **counts)]
    if model.is_weighted:
        text = later("Their classes are estimated from the few that were reviewed: rely on these intervals.")
        sentences = [say.sentences(*sentences, say(text))]
    for case, opening in _CASES.items():
        lines = (estimate_line(*each, model.intervals.level, say) for each in model.extremes[case].items())
        sentences.append(say.named(say(opening), say.join(f"{each.name} {each.reading}" for each in lines)))
    return sentences
