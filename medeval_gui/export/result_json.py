"""The result as strict JSON. docs/command-line.md describes it; its names are a promise."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from medeval_gui import __version__
from medeval_gui.analyses.calibration.fit import Calibration, obstacle
from medeval_gui.analyses.comparison.pairs import Comparison
from medeval_gui.analyses.planning.size import Answer
from medeval_gui.analyses.subgroups.groups import group_results, is_small
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.sentences import threshold_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.verdict import Doubt, Outcome, Verdict
from medeval_gui.stats.bootstrap import BAND_RATES
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study import further
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Subject
from medeval_gui.study.stored_choices import filter_to_json
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.table import HiddenRows, Joined

Json = dict[str, Any]


def result_document(subject: Subject, say: Wording) -> Json:
    shared = subject if isinstance(subject, Result) else subject.choices
    intervals, context = shared.intervals, shared.context
    say = say.about(context)
    choices: Json = {"level": intervals.level, "ci": intervals.proportions.value}
    choices |= {"case_control": context.case_control, "agreement": context.agreement}
    document: Json = {"schema": 1, "version": __version__, "choices": choices}
    if isinstance(subject, Result):
        choices["prevalence"] = context.prevalence
        return document | {
            "models": [_model(subject)],
            "notices": _notices([(each, None) for each in subject.notices], say),
        }
    table = subject.findings[0].table
    choices |= _choices(subject.findings[0])
    document["source"] = {
        "file": table.source.name,
        "sha256": table.source.sha256,
        "header_row": table.source.header_row,
        "hidden_rows": table.source.hidden_rows,
    }
    document["joins"] = [_join(joined) for joined in table.joins]
    findings = [_finding(each, say) for each in subject.findings]
    if not (subject.choices.by_finding or subject.choices.has_several):
        return document | findings[0] | {"choices": choices | findings[0]["choices"]}
    named: list[Json] = [{"name": each.name} | found for each, found in zip(subject.findings, findings, strict=True)]
    notices = [notice | {"finding": found["name"]} for found in named for notice in found.pop("notices")]
    return document | {"findings": named, "notices": notices}


def _finding(evaluation: Evaluation, say: Wording) -> Json:
    cohort, models = evaluation.cohort, evaluation.models
    notices: list[tuple[Notice, str | None]] = [(each, model.scored.name) for model in models for each in model.notices]
    notices += [*((notice, None) for notice in evaluation.notices), *further.further_notices(evaluation)]
    found: Json = {
        "choices": _finding_choices(evaluation),
        "rows": _rows(cohort),
        "models": [_model(model) | _further(evaluation, index) for index, model in enumerate(models)],
        "comparisons": [_comparison(evaluation, pair) for pair in further.comparisons(evaluation)],
        "notices": _notices(notices, say),
    }
    if overlaps := evaluation.prepared.overlaps:
        found["earlier"] = [
            {
                "study": name,
                "shared": each.shared,
                "column": each.column,
                "same_data": each.same_data,
                "share": each.share,
            }
            for name, each in overlaps.items()
        ]
    for model in models if evaluation.choices.wants(Section.CALIBRATION) else ():
        if problem := obstacle(model):
            found["notices"].append(
                {"code": problem.code, "message": problem_text(problem, say), "model": model.scored.name}
            )
    return found


def _rows(cohort: Cohort) -> Json:
    """Return the tally of rows and, where a column counts them, the same tally of cases."""

    def tally(used: int, excluded: list[int]) -> Json:
        parts = zip(cohort.exclusions, excluded, strict=True)
        reasons = [{"reason": part.reason.name.lower(), "count": count} for part, count in parts]
        return {"read": used + sum(excluded), "used": used, "excluded": reasons}

    rows = tally(cohort.used, [part.count for part in cohort.exclusions])
    if cohort.counts is not None:
        rows["cases"] = tally(cohort.cases_used, [part.cases for part in cohort.exclusions])
    return rows


def _notices(notices: Sequence[tuple[Notice, str | None]], say: Wording) -> list[Json]:
    return [
        {"code": notice.code, "message": notice_text(notice, say), "model": model}
        for notice, model in sorted(notices, key=lambda pair: pair[0].severity)
    ]


def plan_document(found: Answer) -> Json:
    plan, intervals = found.plan, found.plan.intervals
    method = (intervals.auc if plan.measure == "auc" else intervals.proportions).value
    choices = {name: value for name, value in vars(plan).items() if name != "intervals"} | {"level": intervals.level}
    return {
        "schema": 1,
        "version": __version__,
        "choices": choices | ({"power": None} if plan.goal is None else {}),
        **asdict(found.buderer or found.needed),
        "method": "buderer" if found.buderer else method,
        "interval_in_use": asdict(found.needed) | {"method": method},
    }


def json_bytes(document: Json) -> bytes:
    return (json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2) + "\n").encode()


def _choices(evaluation: Evaluation) -> Json:
    source, patients, dates = evaluation.table.source, evaluation.choices.patients, evaluation.choices.dates
    return {
        "auc_ci": evaluation.choices.intervals.auc.value,
        "seed": evaluation.choices.intervals.seed,
        "patient": patients and patients.column,
        "per_patient": patients and patients.one_row and patients.one_row.value,
        "count": evaluation.choices.count and evaluation.choices.count.column,
        "sheet": source.sheet,
        "encoding": source.encoding,
        "hidden_rows": (evaluation.choices.hidden_rows or HiddenRows.INCLUDE).value,
        "returning": "leave-out" if evaluation.choices.new_patients_only else "include",
        "where": [filter_to_json(kept) for kept in evaluation.choices.filters],
        "groups": [
            {"column": found.column, "edges": list(found.edges)}
            for found in (further.groups(evaluation, grouping) for grouping in evaluation.choices.groups)
        ],
        "non_inferiority": evaluation.choices.margin,
        "partial_auc": evaluation.choices.part and asdict(evaluation.choices.part),
        "date": dates
        and {"column": dates.column, "period": dates.period.value, "order": dates.order and dates.order.value},
    }


def _finding_choices(evaluation: Evaluation) -> Json:
    classes = evaluation.cohort.classes
    sides = {"positive": classes.positive, "negative": classes.negative if classes.separator is None else ()}
    return {
        "truth": classes.column,
        **{name: [value.label for value in classes.quotable(values)] for name, values in sides.items()},
        "rare_values": {name: len(values) - len(classes.quotable(values)) for name, values in sides.items()},
        "label_separator": classes.separator,
        "prevalence": evaluation.choices.context.prevalence,
        "scores": [
            {
                "column": column.column,
                "rule": choice.rule.value,
                "threshold": threshold_text(model),
                "threshold_origin": model.threshold.origin.value,
                "choose": model.aim and {"rule": model.aim.search.value, "value": model.aim.value or None},
                "prespecified": model.threshold.source if model.threshold.origin.is_prespecified else None,
                "decimal": choice.score.decimal_mark and choice.score.decimal_mark.value,
                "text_is_missing": choice.score.text_is_missing,
                "levels": list(column.levels),
                "unit": choice.unit,
            }
            for model, choice, column in zip(
                evaluation.models, evaluation.choices.models, evaluation.cohort.scores, strict=True
            )
        ],
    }


def _join(joined: Joined) -> Json:
    source, join = joined.source, joined.join
    return {
        "table": source.name,
        "sha256": source.sha256,
        "on": None if join.column is None else [join.column, join.other_column],
        "encoding": source.encoding,
        "sheet": source.sheet,
        "header_row": source.header_row,
        "hidden_rows": source.hidden_rows,
        "leading_zeros_ignored": bool(join.ignore_zeros),
        "duplicates_left_out": join.drop_conflicts,
        "matched": joined.matched,
        "unmatched": joined.unmatched,
        "unused": joined.unused,
    }


def _name(result: Result) -> str | None:
    return result.scored.name if isinstance(result, ModelResult) else None


def _model(result: Result) -> Json:
    model: Json = {"name": _name(result) or "counts", "threshold": None, "rule": None, "no_result": 0}
    if isinstance(result, ModelResult):
        scored = result.scored
        model |= {"threshold": result.threshold.value, "rule": scored.rule.value, "no_result": scored.no_result}
        model |= _beyond_the_matrix(result)
    if result.at_prevalence:
        model["at_prevalence"] = {"prevalence": result.context.prevalence, **_estimates(result.at_prevalence)}
    goals = [
        {
            "metric": each.measure,
            "minimum": each.bound,
            "met": each.met,
            "verdict": _verdict(each, [result], each.measure),
        }
        for each in result.verdicts
    ]
    return model | {"counts": asdict(result.counts), "metrics": _metrics(result), "goals": goals}


def _beyond_the_matrix(result: ModelResult) -> Json:
    scored, found = result.scored, dict[str, Any](exploratory=result.exploratory)
    if clusters := scored.clusters:
        found["patients"] = {
            "all": clusters.patients,
            "diseased": clusters.with_diseased,
            "healthy": clusters.with_healthy,
        }
    if search := result.search:
        found["threshold_spread"] = {
            "lower": search.thresholds[0],
            "upper": search.thresholds[1],
            "resamples": search.resamples,
        }
        found["out_of_bag"] = {
            name: _estimate(
                Estimate(value, None, None, "out_of_bag", "too_few_cases" if value is None else "no_interval")
            )
            for name, value in zip(("sensitivity", "specificity"), search.out_of_bag, strict=True)
        }
    if target := result.target:
        found["at_target"] = {target.measure: _estimate(target.estimate)}
    if result.extremes:
        cases = {case: _estimates(each) for case, each in result.extremes.items()}
        found["unscored"] = {"diseased": scored.unscored[0], "healthy": scored.unscored[1], **cases}
    if band := result.band:
        found["roc_band"] = {
            "false_positive_rate": BAND_RATES.tolist(),
            "lower": band.lower.tolist(),
            "upper": band.upper.tolist(),
        }
    if result.meeting_goals is not None:
        found["thresholds_meeting_goals"] = [
            [scored.ranking.threshold(cut, scored.rule) for cut in ends] for ends in result.meeting_goals
        ]
    return found


def _comparison(evaluation: Evaluation, pair: Comparison) -> Json:
    models, margin = [evaluation.models[index] for index in (pair.first, pair.second)], evaluation.choices.margin
    found: Json = {"first": models[0].scored.name, "second": models[1].scored.name, "n": pair.shared}
    for name, each in pair.differences.items():
        higher = each.higher()
        caveat = each.caveat or (higher.doubt if higher.doubt is Doubt.TOO_FEW_CASES else None)
        found[name] = _estimate(each.estimate(margin)) | {"p": each.p, "p_adjusted": each.p_adjusted}
        found[name] |= {"caveat": caveat and caveat.value, "verdict": _verdict(higher, models, name)}
        if margin:
            within = each.non_inferior(margin)
            judged = within.doubt in (None, Doubt.NO_INTERVAL)
            found[name]["non_inferior"] = within.outcome is Outcome.ABOVE if judged else None
            found[name]["margin_verdict"] = _verdict(within, models, name)
    return found


def _verdict(verdict: Verdict, results: Sequence[Result], measure: str) -> Json:
    provisos = [code for result in results for code in result.qualifications(measure)] if verdict.is_shown else []
    return {
        "outcome": verdict.outcome.value,
        "reason": verdict.doubt and verdict.doubt.value,
        "times_as_many_cases": verdict.growth,
        "provisos": list(dict.fromkeys(provisos)),
    }


def _further(evaluation: Evaluation, index: int) -> Json:
    choices, model, found = evaluation.choices, evaluation.models[index], dict[str, Any]()
    for grouping in choices.groups:
        groups = further.subgroups(evaluation, index, grouping)
        found.setdefault("groups", {})[groups.column] = {
            label: _group(each) for label, each in zip(groups.labels, group_results(groups, model), strict=True)
        }
        found.setdefault("group_tests", {})[groups.column] = {
            name: {
                "p": test.p,
                "differs": test.differs,
                "method": test.method,
                "left_out": [groups.labels[each] for each in test.left_out],
            }
            for name, test in further.subgroup_tests(evaluation, index, grouping).items()
        }
    calibration = further.calibration(evaluation, index) if choices.wants(Section.CALIBRATION) else None
    if isinstance(calibration, Calibration):
        points = [{"predicted": at, "observed": _estimate(share)} for at, share in calibration.points]
        found["calibration"] = _estimates(calibration.measures_at(model)) | {"points": points}
    if choices.wants(Section.PRECISION_RECALL):
        found["areas"] = _estimates(further.areas(evaluation, index))
    if changed := evaluation.changes[index]:
        then = {
            "threshold": changed.then.threshold.value,
            "counts": asdict(changed.then.counts),
            "metrics": _metrics(changed.then),
        }
        found["change"] = {
            "study": evaluation.study.earlier[0].name,
            "then": then,
            "differences": _estimates(changed.differences),
            "verdicts": {name: _verdict(each, [], name) for name, each in changed.verdicts.items()},
        }
    if choices.dates:
        timeline = further.timeline(evaluation, index, choices.dates)
        found["over_time"] = {
            "undated": timeline.undated,
            "periods": {
                label: _group(each) | ({"at_prevalence": _estimates(each.at_prevalence)} if each.at_prevalence else {})
                for label, each in zip(timeline.groups.labels, group_results(timeline.groups, model), strict=True)
            },
        }
    return found


def _group(result: ModelResult) -> Json:
    return {"counts": asdict(result.counts), "metrics": _metrics(result), "small": is_small(result.scored)}


def _metrics(result: Result) -> Json:
    metrics = _estimates(result.measures)
    if "auc" in metrics:
        metrics["auc"]["se"] = result.measures["auc"].se
    return metrics


def _estimates(estimates: Mapping[str, Estimate]) -> Json:
    return {name: _estimate(estimate) for name, estimate in estimates.items()}


def _estimate(estimate: Estimate) -> Json:
    numbers = {"value": estimate.value, "lower": estimate.lower, "upper": estimate.upper}
    found: Json = {key: x if x is not None and math.isfinite(x) else None for key, x in numbers.items()}
    return found | {"method": estimate.method} | ({"note": estimate.note} if estimate.note else {})
