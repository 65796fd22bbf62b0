"""New data against the earlier study, in every output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain
from typing import Self

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.change.differences import Change, change_of
from medeval_gui.analyses.change.section import change_section, changes_section, distributions
from medeval_gui.present.blocks import Block
from medeval_gui.present.json_values import Json, estimates_json, metrics_json, verdict_json
from medeval_gui.present.sheet_rows import SheetRows, estimate_rows
from medeval_gui.present.words.method_texts import SOURCES, Method, methods_of_intervals
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Progress, no_progress
from medeval_gui.study.study import Study

METHODS = {
    "change": Method(
        "Differences from the earlier study have intervals recovered from those of the two samples {source}, with "
        "Wilson's in place of Wald's and the logit interval in place of a resampled one. A fall in sensitivity, "
        "specificity or the AUC must also hold when their number, and any choice of the threshold on the earlier "
        "data, are allowed for.",
        SOURCES["zou"],
    ),
    "returning": Method("The correlation of the two samples was estimated from the patients who are in both."),
}


class ChangeAnalysis(Analysis):
    NAME, TITLE, METHODS = "change", later("Now and then"), METHODS

    @classmethod
    def applies(cls, study: Study) -> bool:
        return bool(study.earlier)

    def compute(self, progress: Progress = no_progress) -> Change | None:
        return change_of(self.evaluation, self.index)

    def notices(self) -> Iterable[Notice]:
        return changed.notices if (changed := self.compute()) else ()

    def section(self, say: Wording) -> list[Block]:
        return change_section(self.evaluation, changed, say) if (changed := self.compute()) else []

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        changes = [changed for each in of_each if (changed := each.compute())]
        return changes_section(of_each[0].evaluation, changes, say) if changes else []

    def own_pages(self, say: Wording) -> list[Block]:
        return [distributions(changed, say)] if (changed := self.compute()) else []

    def section_methods(self) -> Iterator[str]:
        if changed := self.compute():
            earlier = changed.then.measures
            yield from methods_of_intervals(earlier[key] for key in changed.verdicts if self.model.shows(key))
            if any(difference.lower is not None for difference in changed.differences.values()):
                yield from _methods_of_differences(changed)

    def first_page_methods(self) -> Iterable[str]:
        return _methods_of_differences(changed) if (changed := self.compute()) and changed.fallen else ()

    def json(self) -> Json:
        if not (changed := self.compute()):
            return {}
        then = changed.then
        entry = {
            "study": self.evaluation.study.earlier[0].name,
            "then": {"threshold": then.threshold.value, "counts": asdict(then.counts), "metrics": metrics_json(then)},
            "differences": estimates_json(changed.differences),
            "verdicts": {
                key: verdict_json(each, chain(*changed.provisos(key))) for key, each in changed.verdicts.items()
            },
        }
        return {"change": entry}

    def sheet_rows(self, say: Wording) -> SheetRows:
        if changed := self.compute():
            sides = {say("Then"): changed.then.measures, say("Now"): changed.now.measures}
            for side, estimates in (sides | {say("Difference"): changed.differences}).items():
                for row in estimate_rows({key: estimates[key] for key in changed.differences}, self.model, say):
                    yield say("Now and then"), {say("Condition"): side, **row}


def _methods_of_differences(changed: Change) -> list[str]:
    return ["change", "cautious", *(["returning"] if changed.allows_for_returning else [])]
