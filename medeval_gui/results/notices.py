"""When a result needs a warning."""

from collections.abc import Iterator, Mapping, Sequence

from medeval_gui.problems import Notice, Severity, severity_of
from medeval_gui.results.context import Context
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.measures import PROPORTIONS, Intervals
from medeval_gui.results.result import Result
from medeval_gui.results.sample import Sample
from medeval_gui.results.scored import Scored
from medeval_gui.results.target import Target
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.results.verdict import Outcome, decide
from medeval_gui.stats.counts import UNKNOWN, Counts
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.mover import youden_index
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Floats

FEW_CASES = 30
FEW_ERRORS = 3
FEW_FOR_WALD = 10
FEW_FOR_AUC = 3
_WIDE_OVERLAP = 0.25
_CODES_FOR_MISSING = frozenset({-9999, -999, -99, -9, -1, 9, 99, 999, 9999, 99999})


def matrix_notices(sample: Sample, intervals: Intervals) -> Iterator[Notice]:
    counts, totals = sample.counts, sample.totals
    sizes = {"diseased": counts.diseased, "healthy": counts.healthy}
    smallest_cell = min(counts.tp, counts.fn, counts.fp, counts.tn)
    if totals.missing_class not in (None, UNKNOWN):  # the strata are named where their labels are known
        yield Notice("one_class_reviewed" if sample.weighted else str(totals.missing_class), Severity.SERIOUS)
    if intervals.proportions is ProportionMethod.WALD and smallest_cell < FEW_FOR_WALD and not sample.weighted:
        yield Notice("wald_unreliable", Severity.SERIOUS)
    if any(0 < size < FEW_CASES for size in sizes.values()):
        yield Notice("few_reviewed" if sample.weighted else "few_cases", Severity.CAUTION, sizes)
    elif not (counts.missing_class or sample.weighted) and min(counts.fn, counts.fp) < FEW_ERRORS:
        measure, errors = ("sensitivity", counts.fn) if counts.fn <= counts.fp else ("specificity", counts.fp)
        yield Notice("few_errors", Severity.NOTE, {"measure": measure, "count": errors})
    larger = max(totals.diseased, totals.healthy)
    if not totals.missing_class and totals.tp + totals.tn <= larger:
        details = {"baseline": larger / totals.total, "all_healthy": larger == totals.healthy}
        yield Notice("accuracy_misleading", Severity.NOTE, details)


def sampling_notices(
    scored: Scored,
    totals: Counts,
    found: Mapping[str, Estimate],
    if_decided: Mapping[str, Mapping[str, float]],
    intervals: Intervals,
) -> Iterator[Notice]:
    """Yield what the few errors of a weighted sample, and its cases without a verdict, leave open."""
    if scored.weighted is None:
        return
    if if_decided:
        ranges = {f"{case}_{name}": value for case, each in if_decided.items() for name, value in each.items()}
        widest = max(if_decided["best"][name] - if_decided["worst"][name] for name in PROPORTIONS[:2])
        severity = severity_of(widest, 0.2)
        yield Notice("undecided_cases", severity, {"count": scored.weighted.undecided, "proportions": ranges})
    if scored.hides_unscored_classes:
        yield Notice("unscored_unreviewed", Severity.CAUTION, {"count": scored.lacking})
    if not totals.missing_class and totals.fn == 0 and found["npv"].value is not None:
        lower = found["sensitivity"].bounded()[1]
        yield Notice("no_miss_reviewed", Severity.CAUTION, {"proportions": {"lower": lower}})
    if intervals != Intervals(intervals.level, seed=intervals.seed):
        yield Notice("weighted_intervals", Severity.NOTE)


def context_notices(context: Context, verdicts: Sequence[GoalVerdict]) -> Iterator[Notice]:
    outcomes = {"measures": Outcome.BELOW, "unproven": Outcome.OPEN, "withheld": Outcome.WITHHELD}
    unmet = {key: [each.measure for each in verdicts if each.outcome is own] for key, own in outcomes.items()}
    if any(unmet.values()):
        yield Notice("goal_not_met", Severity.SERIOUS, {**unmet, "stated": context.prevalence})
    if context.case_control and not context.agreement:
        yield Notice("case_control", Severity.NOTE if context.prevalence else Severity.CAUTION)
    if context.agreement:
        yield Notice("agreement_only", Severity.NOTE)


def target_notices(target: Target | None) -> Iterator[Notice]:
    if target and target.needed:
        details = {"held": target.held, "required": target.required, "needed": target.needed}
        yield Notice("target_beyond_sample", Severity.SERIOUS, details)


def score_notices(
    scored: Scored, threshold: Threshold, extremes: Mapping[str, Mapping[str, Estimate]]
) -> Iterator[Notice]:
    values, clusters = scored.ranking.values, scored.clusters
    yield from scored.selection
    if clusters and any(0 < size < FEW_CASES for size in (clusters.with_diseased, clusters.with_healthy)):
        sizes = {"diseased": clusters.with_diseased, "healthy": clusters.with_healthy}
        yield Notice("few_patients", Severity.CAUTION, sizes)
    if extremes:
        ranges = {f"{case}_{name}": found.value for case, each in extremes.items() for name, found in each.items()}
        if scored.weighted:  # it may hold no diseased case without a score, and its estimate leaves no room for one
            ranges["lowest"] = extremes["worst"]["sensitivity"].bounded()[1]
        yield Notice("unscored_cases", Severity.NOTE, {"count": scored.lacking, "proportions": ranges})
    if len(values) == 1:
        yield Notice("constant_score", Severity.SERIOUS)
    if scored.discrimination:
        area = scored.discrimination.area
        auc, overlap = area.value, min(area.value, 1 - area.value)
        is_slight = 0 < overlap < _WIDE_OVERLAP and min(area.diseased, area.healthy) * overlap < FEW_FOR_AUC
        if is_slight and not (scored.is_call or scored.weighted):
            yield Notice("auc_few_overlaps", Severity.NOTE)
        if auc < 0.5:
            yield Notice("auc_below_half", Severity.SERIOUS)
        if auc in (0, 1) and not scored.weighted:
            yield Notice("perfect_separation", Severity.SERIOUS)
    if not scored.levels and (code := next(iter(codes_for_missing(values)), None)):
        yield Notice("suspicious_score", Severity.SERIOUS, {"value": code})
    for limit, text in scored.limits.items():
        if threshold.value < limit if text.startswith("<") else threshold.value > limit:
            yield Notice("threshold_inside_limit", Severity.CAUTION, {"limit": text})
            break
    is_typed = threshold.origin in (Origin.GIVEN, Origin.DECLARED, Origin.CARRIED, Origin.REUSED) and not scored.levels
    is_one_call = scored.call_threshold is not None and len(values) == 1 and 0 <= threshold.value <= 1
    if is_typed and not is_one_call and not values[0] <= threshold.value <= values[-1]:
        yield Notice("threshold_outside_scores", Severity.SERIOUS, {"low": values[0].item(), "high": values[-1].item()})
    elif len(values) > 2 and not threshold.origin.is_prespecified:  # a yes-or-no call leaves no threshold to choose
        if threshold.origin is Origin.GIVEN:
            yield Notice("threshold_undeclared", Severity.NOTE)
        elif threshold.origin is not Origin.REUSED:  # the shared patients have a notice of their own
            yield Notice("threshold_from_data", Severity.CAUTION)
    if scored.no_result:
        yield Notice("no_result", Severity.CAUTION, {"count": scored.no_result})


def chance_notices(result: Result, auc: Estimate | None) -> Iterator[Notice]:
    """Yield one where a graded score's `auc`, or else the calls, could be chance. Beside a met goal it is serious."""
    meets_a_goal, found = any(each.met for each in result.verdicts), result.measures
    severity = Severity.SERIOUS if meets_a_goal else Severity.CAUTION
    calls = decide(youden_index(found["sensitivity"], found["specificity"]), 0.0, None).outcome
    if (calls if auc is None else decide(auc, 0.5, None).outcome) is Outcome.OPEN:
        yield Notice("like_chance", severity)
    elif meets_a_goal and calls is Outcome.OPEN:
        yield Notice("threshold_like_chance", severity)


def codes_for_missing(values: Floats) -> list[int]:
    """Return, of these distinct values in order, a lone negative one such as -1 and a highest such as 999 far off."""
    codes = []
    if len(values) > 3:
        low, second, before_last, high = (float(values[index]) for index in (0, 1, -2, -1))
        if low in _CODES_FOR_MISSING and low < 0 <= second:
            codes.append(int(low))
        if high in _CODES_FOR_MISSING and high - before_last > before_last - second:
            codes.append(int(high))
    return codes
