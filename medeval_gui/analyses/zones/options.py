"""`--rule-out` and `--rule-in`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from medeval_gui.options import flag, for_each_score, one_of, option
from medeval_gui.problems import Problem
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.results.zones import BOUND_SEARCHES, BOUNDS, ZoneBounds, evaluate_zones, zones_obstacle
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.evaluation import Evaluation, typed_threshold
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import Finding
from medeval_gui.tables.cells.numbers import DecimalMark, typed_number


@dataclass(frozen=True)
class ZoneOptions:
    decimal: DecimalMark | None
    prespecified: str | None
    rule_out: Sequence[str] = option(
        "T", "negative at T is ruled out; or sensitivity=P or specificity=P; once, or once per score", needs="rule_in"
    )
    rule_in: Sequence[str] = option("T", "positive at T is ruled in; given like --rule-out", needs="rule_out")

    def finding(self, evaluation: Evaluation, overview: Overview) -> Finding:
        """Return the finding with zones for each model that can have them. A yes-or-no call cannot."""
        if not self.rule_out:
            return evaluation.finding
        obstacles = [zones_obstacle(each.scored, each.context) for each in overview.models]
        if all(obstacles):
            raise next(filter(None, obstacles))
        before, models = sum(len(each.models) for each in overview.findings[: evaluation.place]), []
        for index, (model, result) in enumerate(zip(evaluation.finding.models, evaluation.models, strict=True)):
            texts = [self._text(name, before + index, obstacles) for name in BOUNDS]
            if all(texts) and not obstacles[before + index]:
                bounds = ZoneBounds(*(self._bound(*each, result.scored) for each in zip(BOUNDS, texts, strict=True)))
                if result.scored.discrimination:  # a finding with one class does not hold back the others
                    evaluate_zones(result.scored, bounds, result.intervals, result.context)  # which checks them
                model = replace(model, zones=bounds)
            elif any(texts) and not obstacles[before + index]:
                given, lacking = map(flag, BOUNDS if texts[0] else reversed(BOUNDS))
                raise Problem("option_needed", first=given, second=lacking)
            models.append(model)
        return replace(evaluation.finding, models=tuple(models))

    def _text(self, name: str, place: int, obstacles: Sequence[Problem | None]) -> str:
        """Return what is given for that score. A list may pass over the scores that can have no zones."""
        given, able = getattr(self, name), [at for at, obstacle in enumerate(obstacles) if not obstacle]
        if len(given) == len(able):
            return str(given[able.index(place)]).strip() if place in able else ""
        return (for_each_score(given, len(obstacles), flag(name))[place] or "").strip()

    def _bound(self, name: str, text: str, scored: Scored) -> Threshold | Aim:
        measure, equals, value = text.partition("=")
        if equals and measure.strip().isalpha():
            return Aim(Search(one_of(BOUND_SEARCHES, measure.strip().lower(), flag(name))), typed_number(value))
        origin = Origin.DECLARED if self.prespecified else Origin.GIVEN
        return Threshold(typed_threshold(text, scored, self.decimal).value, origin, self.prespecified or "")
