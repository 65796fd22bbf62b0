"""The search for a threshold, and the table of all thresholds, in every output."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Self

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.threshold.section import spread_cuts, threshold_headings, threshold_row, threshold_section
from medeval_gui.present.blocks import Block
from medeval_gui.present.json_values import Json, estimate_json
from medeval_gui.present.sheet_rows import Row, SheetRows
from medeval_gui.present.words.method_texts import SOURCES, Method
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.threshold_search import Search

METHODS = {
    "search": Method(
        "The threshold was found again in each stratified resample, to show its spread {source}.",
        SOURCES["efron"],
        resamples=True,
    ),
    "out_of_bag": Method(
        "The out-of-bag value is the mean over the cases that each resample left out {source}.",
        SOURCES["efron"],
        resamples=True,
    ),
    "order_statistics": Method(
        "At a required sensitivity or specificity, the other measure's interval joins Wilson's limits {source} over "
        "the thresholds at which an exact binomial test does not reject the required value.",
        SOURCES["wilson"],
    ),
    "weighted_search": Method(
        "The weights and the threshold were found again in each resample of the reviewed cases, to show its spread "
        "{source}; resamples cannot show misses that the sample lacks.",
        SOURCES["efron"],
        resamples=True,
    ),
    "weighted_target": Method(
        "At a required sensitivity or specificity, the other measure's interval joins its own limits with its range "
        "over the thresholds whose interval holds the required value."
    ),
    "youden": Method(
        "The threshold maximises sensitivity + specificity in these data, with ties going to the higher sensitivity "
        "{source}.",
        "Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32–35.",
    ),
}
_MOST_THRESHOLDS = 5_000
"""A score with more values than this has them at even steps along its ROC curve."""


class ThresholdAnalysis(Analysis):
    NAME, TITLE, METHODS = "threshold", later("All thresholds"), METHODS
    IS_ON_FIRST_PAGE = True

    def section(self, say: Wording) -> list[Block]:
        return threshold_section(self.model, self.view.scale, say)

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        """Return nothing where each model has a page of its own, which its thresholds then follow."""
        has_own_pages = of_each[0].evaluation.study.report.prints("models")
        return [] if has_own_pages else [block for each in of_each for block in each.section(say)]

    def own_pages(self, say: Wording) -> list[Block]:
        return self.section(say)

    def section_methods(self) -> Iterable[str]:
        return ["weighted_search" if self.model.is_weighted else "search"] if self.model.search else []

    def first_page_methods(self) -> Iterator[str]:
        if self.model.aim and self.model.aim.search is Search.YOUDEN:
            yield "youden"
        if self.model.out_of_bag_mean is not None:
            yield "out_of_bag"
        if self.model.target:
            yield "weighted_target" if self.model.is_weighted else "order_statistics"

    def json(self) -> Json:
        model, entry = self.model, dict[str, Any]()
        if search := model.search:
            lower, upper = search.thresholds
            entry["threshold_spread"] = {"lower": lower, "upper": upper, "resamples": search.resamples}
            entry["out_of_bag"] = {}
            for name, value in zip(("sensitivity", "specificity"), search.out_of_bag, strict=True):
                note = "too_few_cases" if value is None else "no_interval"
                entry["out_of_bag"][name] = estimate_json(Estimate(value, None, None, "out_of_bag", note))
        if target := model.target:
            entry["at_target"] = {target.measure: estimate_json(target.estimate)}
        if model.meeting_goals is not None:
            at = partial(model.scored.ranking.threshold, rule=model.scored.rule)
            entry["thresholds_meeting_goals"] = [list(map(at, ends)) for ends in model.meeting_goals]
        return entry

    def sheet_rows(self, say: Wording) -> SheetRows:
        scored, head = self.model.scored, threshold_headings(self.model, say)[1:]
        for cut in spread_cuts(self.model, _MOST_THRESHOLDS):
            value, texts = scored.printed_at(cut), threshold_row(self.model, cut, say, rounded=False)
            row: Row = {say("Called positive"): RULE_SIGNS[scored.rule]}
            row[say("Threshold")] = scored.names.get(value, value)
            numbers = {name: float(text) if text else None for name, text in zip(head, texts[1:], strict=True)}
            yield say("Thresholds"), row | numbers
