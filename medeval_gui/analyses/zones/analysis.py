"""Two thresholds, in every output."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.zones.options import ZoneOptions
from medeval_gui.analyses.zones.section import zones_picture, zones_section, zones_side_by_side
from medeval_gui.analyses.zones.sentences import ZONE_NAMES, zone_notices, zone_rule
from medeval_gui.present.blocks import Block, Heading, Note
from medeval_gui.present.json_values import Json, estimate_json, estimates_json
from medeval_gui.present.sheet_rows import Row, SheetRows, estimate_rows
from medeval_gui.present.words.measures import prevalence_condition
from medeval_gui.present.words.method_texts import SOURCES, Method, methods_of_intervals
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.threshold import threshold_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem
from medeval_gui.results.result import ModelResult
from medeval_gui.results.zones import Zones
from medeval_gui.study.study import Study

METHODS = {
    "zones": Method(
        "A zone's likelihood ratio is its share of the diseased over its share of the healthy {source}.",
        SOURCES["simel"],
    ),
    "zones_at_prevalence": Method(
        "At the stated prevalence, a zone's risk follows from its likelihood ratio, and its share has an interval "
        "recovered from those of the two classes {source}.",
        SOURCES["zou"],
    ),
}
_MEASURES = {
    "share": later("Share of all"),
    "risk": later("Risk of disease"),
    "likelihood_ratio": later("Likelihood ratio"),
    "share_of_diseased": later("Share of the diseased"),
    "share_of_healthy": later("Share of the healthy"),
}


class ZoneAnalysis(Analysis):
    NAME, TITLE, METHODS = "zones", later("Two thresholds"), METHODS
    MODEL_OPTIONS = ZoneOptions

    @classmethod
    def applies(cls, study: Study) -> bool:
        return any(model.zones for finding in study.question.findings for model in finding.models)

    @property
    def zones(self) -> Zones | None:
        return self.evaluation.zones(self.index)

    def obstacle(self) -> Problem | None:
        return self.evaluation.why_no_zones(self.index)

    def notices(self) -> Iterable[Notice]:
        return zone_notices(self.zones) if self.zones else ()

    def section(self, say: Wording) -> list[Block]:
        return zones_section(self.zones, self.view, say) if self.zones else self.side_by_side([self], say)

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        found = [each.zones for each in of_each if each.zones]
        blocks: list[Block] = [
            *dict.fromkeys(Note(problem_text(why, say)) for each in of_each if (why := each.obstacle()))
        ]
        blocks += zones_side_by_side(found, say) if found else []
        return [Heading(say("Two thresholds")), *blocks] if blocks else []

    def own_pages(self, say: Wording) -> list[Block]:
        return zones_picture(self.zones, self.view, say) if self.zones else []

    def section_methods(self) -> Iterator[str]:
        if found := self.zones:
            yield "zones"
            yield from ("order_statistics" for bound in found.bounds.values() if bound.target)
            for zone in found.zones.values():
                yield from methods_of_intervals(zone.estimates.values())
                yield from ["zones_at_prevalence"] if zone.at_prevalence else []

    def json(self) -> Json:
        if not (found := self.zones):
            return {}
        entry: Json = {}
        for name, zone in found.zones.items():
            entry[name] = {"diseased": zone.diseased, "healthy": zone.healthy, **estimates_json(zone.estimates)}
            entry[name] |= {"at_prevalence": estimates_json(zone.at_prevalence)} if zone.at_prevalence else {}
            entry[name] |= _bound_json(found.bounds[name]) if name in found.bounds else {}
        return {"zones": entry}

    def sheet_rows(self, say: Wording) -> SheetRows:
        if not (found := self.zones):
            return
        converted = prevalence_condition(self.model.context.prevalence, say)
        for name, zone in found.zones.items():
            which: Row = {say("Zone"): say(ZONE_NAMES[name]), say("Scores"): zone_rule(name, found, say)}
            which |= {say("Diseased"): zone.diseased, say("Healthy"): zone.healthy}
            for condition, estimates in (("", zone.estimates), (converted, zone.at_prevalence)):
                for key, estimate in estimates.items():
                    (row,) = estimate_rows({"prevalence": estimate}, self.model, say)
                    yield (
                        say("Two thresholds"),
                        which | row | {say("Measure"): say(_MEASURES[key]), say("Condition"): condition},
                    )


def _bound_json(bound: ModelResult) -> Json:
    entry: Json = {"threshold": bound.threshold.value, "threshold_text": threshold_text(bound)}
    entry |= {"threshold_origin": bound.threshold.origin.value, "exploratory": bound.exploratory}
    entry["choose"] = bound.aim and {"rule": bound.aim.search.value, "value": bound.aim.value}
    return entry | ({"at_target": {bound.target.measure: estimate_json(bound.target.estimate)}} if bound.target else {})
