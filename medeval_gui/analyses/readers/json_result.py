"""A reader study's result as the values of its JSON. docs/command-line.md describes them; they are a promise."""

from dataclasses import asdict, replace

import numpy as np

from medeval_gui.analyses.readers.differences import Difference
from medeval_gui.analyses.readers.groups import reader_groups
from medeval_gui.analyses.readers.influence import influences
from medeval_gui.analyses.readers.notices import provisos
from medeval_gui.analyses.readers.plan import Planned
from medeval_gui.analyses.readers.ranked import Arm
from medeval_gui.analyses.readers.result import Comparison, ReaderResult
from medeval_gui.analyses.readers.timing import timing
from medeval_gui.present.json_values import Json, estimate_json, estimates_json, finite, verdict_json
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.estimate import Estimate

_OPPOSITE = {Outcome.ABOVE: Outcome.BELOW, Outcome.BELOW: Outcome.ABOVE}


def results_json(result: ReaderResult) -> Json:
    reads, design = result.ranked.reads, result.ranked.design
    ill = int(np.count_nonzero(reads.diseased))
    order = {arm: place for place, arm in enumerate(result.arms)}
    pairs = sorted(result.comparisons, key=lambda each: sorted((order[each.first], order[each.second])))
    return {
        "design": {
            "readers": len(reads.readers),
            "cases": len(reads.diseased),
            "diseased": ill,
            "healthy": len(reads.diseased) - ill,
            "patients": None if reads.patient is None else int(reads.patient.max()) + 1,
            "reads": design.reads,
            "missing_reads": design.missing,
            "sets_of_cases": design.blocks,
        },
        "arms": [_arm(result, arm) for arm in result.arms],
        "comparisons": [
            _comparison(result, each, turned=result.comparator is None and order[each.first] > order[each.second])
            for each in pairs
        ],
        "influence": _influence(result),
        "groups": _groups(result),
        "reading_time": _times(result),
    }


def plan_json(found: Planned) -> Json:
    names = {"first": _name(found.comparison.first), "second": _name(found.comparison.second), "measure": found.measure}
    wanted = {"difference": found.plan.difference, "power": found.plan.power}
    return names | wanted | {"pilot": asdict(found.pilot), "sizes": list(map(asdict, found.sizes))}


def _name(arm: Arm) -> str:
    return arm.name or "readers"


def _metrics(estimates: dict[str, Estimate]) -> Json:
    return {key: estimate_json(each) | ({"se": each.se} if each.se else {}) for key, each in estimates.items()}


def _arm(result: ReaderResult, arm: Arm) -> Json:
    names, counts = () if arm.is_model else result.ranked.reads.readers, arm.is_read.sum(axis=1).tolist()
    readers = {
        name: {"reads": counts[at], "metrics": _metrics(result.of_reader(arm, at))}
        for at, name in enumerate(names)
        if counts[at]
    }
    point = result.point_of(arm)
    threshold = {"threshold": point.threshold.value, "rule": arm.rule.value, "exploratory": point.exploratory}
    return {
        "name": _name(arm),
        "standalone": arm.is_model,
        **threshold,
        "metrics": _metrics(result.means(arm)),
        "readers": readers,
    }


def _comparison(result: ReaderResult, comparison: Comparison, *, turned: bool) -> Json:
    """Return it in the arms' order unless a comparator was named, so that no guess at their names changes a sign."""
    sides = [_name(comparison.first), _name(comparison.second)]
    found: Json = dict(zip(("first", "second"), sides[::-1] if turned else sides, strict=True))
    for key, difference in comparison.differences.items():
        basis = provisos(result, comparison, key, difference)
        found[key] = _difference(difference, basis, turned=turned)
        if within := difference.within_margin:
            claim = {"margin": -within.bound, "arm": sides[0], "shown": within.outcome is Outcome.ABOVE}
            found[key]["non_inferiority"] = claim | {"verdict": verdict_json(within, basis)}
    return found


def _difference(difference: Difference, basis: list[str], *, turned: bool = False) -> Json:
    estimate, verdict, gap = difference.estimate, difference.verdict, difference.gap
    if turned:
        value, upper, lower = (None if x is None else 0.0 - x for x in (estimate.value, estimate.lower, estimate.upper))
        estimate = replace(estimate, value=value, lower=lower, upper=upper)
        verdict = replace(verdict, outcome=_OPPOSITE.get(verdict.outcome, verdict.outcome))
    return estimate_json(estimate) | {
        "se": estimate.se,
        "df": None if difference.p is None else finite(gap.mean.df),
        "p": difference.p,
        "p_adjusted": difference.p_adjusted,
        "means": gap.sides[::-1] if turned else gap.sides,
        "readers": gap.fewest_readers,
        "verdict": verdict_json(verdict, basis),
    }


def _influence(result: ReaderResult) -> list[Json]:
    return [
        {"aided": _name(each.aided), "unaided": _name(each.unaided)}
        | {
            name: {
                "reads": own.reads,
                "cases": own.cases,
                "better": int(own.better.sum()),
                "worse": int(own.worse.sum()),
            }
            | estimates_json({"unaided": own.unaided, "aided": own.aided})
            | {"difference": _difference(own.difference, [])}
            for name, own in each.parts.items()
        }
        for each in influences(result)
    ]


def _groups(result: ReaderResult) -> Json | None:
    if (found := reader_groups(result)) is None:
        return None
    names, pair = np.array(result.ranked.reads.readers), found.comparison
    groups = [
        {
            "name": group.name,
            "readers": names[group.readers].tolist(),
            "arms": {_name(arm): _metrics(result.means(arm, group.readers)) for arm in result.ranked.arms},
            "difference": _metrics(dict(group.gains)),
        }
        for group in found.groups
    ]
    gaps = [
        {"first": a.name, "second": b.name, "measure": key, **_difference(own, provisos(result, pair, key, own))}
        for a, b, key, own in found.gaps
    ]
    return {"first": pair and _name(pair.first), "second": pair and _name(pair.second), "groups": groups, "gaps": gaps}


def _times(result: ReaderResult) -> Json | None:
    if (found := timing(result)) is None:
        return None
    return {
        "arms": {
            _name(each.arm): {
                "reads": each.reads,
                "untimed": each.untimed,
                "median": each.median,
                "geometric_mean": estimate_json(each.typical),
            }
            for each in found.arms
        },
        "ratios": [
            {"first": _name(each.first), "second": _name(each.second)}
            | estimate_json(each.ratio)
            | {"p": each.of_logarithms.p, "verdict": verdict_json(each.of_logarithms.verdict, [])}
            for each in found.ratios
        ],
    }
