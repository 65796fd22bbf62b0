"""All tables of a result with their numbers unrounded, for a workbook."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import astuple

from medeval_gui.analyses.calibration.fit import Calibration
from medeval_gui.analyses.calibration.section import DECISION_THRESHOLDS
from medeval_gui.analyses.comparison.sentences import non_inferiority_text
from medeval_gui.analyses.subgroups.groups import group_results
from medeval_gui.analyses.threshold import section as threshold_table
from medeval_gui.analyses.threshold.sentences import out_of_bag_mean
from medeval_gui.present.words.goals import goal_name, goal_outcome
from medeval_gui.present.words.measures import CELL_NAMES, measure_name, name_at_target
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.sentences import REASONS, RULE_SIGNS, origin_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.cohort import describe
from medeval_gui.report.record import interval_facts, study_facts
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study import further
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview, Subject

Cell = str | float | None
Row = dict[str, Cell]
"""By heading."""
Entries = Iterator[tuple[str, Row]]
"""Each row with the name of its sheet."""
_MOST_THRESHOLDS = 5_000


def sheets(subject: Subject, say: Wording) -> dict[str, list[list[Cell]]]:
    """By name, each with its headings as the first row."""
    say = say.about(subject.context if isinstance(subject, Result) else subject.choices.context)
    found: dict[str, list[Row]] = {}
    for name, row in _result(subject, {}, say) if isinstance(subject, Result) else _findings(subject, say):
        found.setdefault(name, []).append(row)
    heads = {name: list(dict.fromkeys(key for row in rows for key in row)) for name, rows in found.items()}
    return {
        name: [list(head), *([row.get(key) for key in head] for row in found[name])] for name, head in heads.items()
    }


def _findings(overview: Overview, say: Wording) -> Entries:
    for evaluation in overview.findings:
        whose: Row = {say("Finding"): evaluation.name} if overview.choices.has_several else {}
        yield from ((name, whose | row) for name, row in _evaluation(evaluation, say))
    for name, value in (*study_facts(overview, say), *interval_facts(overview, say)):
        yield (
            say("Choices"),
            {say("Subject"): name, say("Value"): value if isinstance(value, str) else "; ".join(value)},
        )


def _evaluation(evaluation: Evaluation, say: Wording) -> Entries:
    choices = evaluation.choices
    for index, model in enumerate(evaluation.models):
        whose: Row = {say("Model"): model.scored.name}
        yield from _result(model, whose, say)
        yield from _thresholds(model, whose, say)
        yield from _subgroups(evaluation, index, whose, say)
        yield from _change_and_time(evaluation, index, whose, say)
        found = further.calibration(evaluation, index) if choices.wants(Section.CALIBRATION) else None
        if isinstance(found, Calibration):
            yield from _calibration(model, found, whose, say)
        if choices.wants(Section.PRECISION_RECALL):
            areas = further.areas(evaluation, index)
            yield from ((say("Precision-recall curve"), whose | row) for row in _estimates(areas, model, say))
    yield from _comparisons(evaluation, say)
    yield from _cohort(evaluation, say)
    for part in evaluation.cohort.exclusions:
        cases: Row = {say("Cases"): part.cases} if choices.count else {}
        yield say("Rows left out"), {say("Reason"): say(REASONS[part.reason]), say("Rows"): part.count, **cases}
    for notice, name in (*((each, None) for each in evaluation.notices), *further.further_notices(evaluation)):
        yield say("Notices"), {say("Model"): name, say("Notices"): notice_text(notice, say)}


def _result(result: Result, whose: Row, say: Wording) -> Entries:
    variants = {"": result.measures}
    if stated := result.context.prevalence:
        variants[say("at a prevalence of {prevalence}", prevalence=level_text(stated))] = result.at_prevalence
    matrix = whose | _counts(result, say)
    if isinstance(result, ModelResult):
        scored, value = result.scored, result.printed_threshold
        matrix |= {say("No result"): sum(scored.unscored), say("Called positive"): RULE_SIGNS[scored.rule]}
        matrix |= {say("Threshold"): scored.names.get(value, value), say("Where"): origin_text(result, say)}
        if (expected := out_of_bag_mean(result)) is not None:
            matrix[say("Mean of the two measures, out of bag")] = expected
        if target := result.target:
            variants[name_at_target(target, say)] = {target.measure: target.estimate}
        variants[say("If all were called wrongly")] = result.extremes.get("worst", {})
        variants[say("If all were called rightly")] = result.extremes.get("best", {})
    for variant, estimates in variants.items():
        yield from (
            (say("Result"), whose | row | {say("Condition"): variant}) for row in _estimates(estimates, result, say)
        )
    yield say("Confusion matrix"), matrix
    for verdict in result.verdicts:
        (row,) = _estimates({verdict.goal.measure: verdict.estimate}, result, say)
        row |= {say("Measure"): goal_name(result, verdict.measure, say), say("Goal"): verdict.bound}
        yield say("Goals"), whose | row | {say("Result"): goal_outcome(result, verdict, say)}
    yield from ((say("Notices"), whose | {say("Notices"): notice_text(notice, say)}) for notice in result.notices)


def _estimates(estimates: Mapping[str, Estimate], result: Result, say: Wording) -> Iterator[Row]:
    level = level_text(result.intervals.level)
    for key, found in estimates.items():
        value, lower, upper = ("∞" if x == math.inf else x for x in (found.value, found.lower, found.upper))
        row: Row = {say("Measure"): measure_name(key, say), say("Estimate"): value}
        row |= {say("Lower {level} limit", level=level): lower, say("Upper {level} limit", level=level): upper}
        row |= dict(zip((say("Numerator"), say("Denominator")), found.fraction or (), strict=False))
        yield row | {say("Method"): f"{found.method} ({found.note})" if found.note else found.method}


def _counts(result: Result, say: Wording) -> Row:
    return dict(zip(map(say, CELL_NAMES.values()), astuple(result.counts), strict=True))


def _thresholds(model: ModelResult, whose: Row, say: Wording) -> Entries:
    """A score with more values than this has them at even steps along its ROC curve."""
    scored, head = model.scored, threshold_table.headings(model, say)[1:]
    for cut in threshold_table.spread_cuts(model, _MOST_THRESHOLDS):
        value, texts = scored.printed_at(cut), threshold_table.row_texts(model, cut, say, rounded=False)
        row: Row = {say("Called positive"): RULE_SIGNS[scored.rule], say("Threshold"): scored.names.get(value, value)}
        numbers = {name: float(text) if text else None for name, text in zip(head, texts[1:], strict=True)}
        yield say("Thresholds"), whose | row | numbers


def _subgroups(evaluation: Evaluation, index: int, whose: Row, say: Wording) -> Entries:
    model = evaluation.models[index]
    for grouping in evaluation.choices.groups:
        groups = further.subgroups(evaluation, index, grouping)
        which = whose | {say("Column"): groups.column}
        for label, result in zip(groups.labels, group_results(groups, model), strict=True):
            named = which | {say("Subgroup"): label or say("(missing)")} | _counts(result, say)
            yield from ((say("Subgroups"), named | row) for row in _estimates(result.measures, result, say))
        for key, test in further.subgroup_tests(evaluation, index, grouping).items():
            row: Row = {say("Measure"): measure_name(key, say), "p": test.p, say("Method"): test.method}
            left_out = say.join(groups.labels[each] or say("(missing)") for each in test.left_out)
            yield say("Tests of subgroups"), which | row | {say("Left out"): left_out}


def _change_and_time(evaluation: Evaluation, index: int, whose: Row, say: Wording) -> Entries:
    model = evaluation.models[index]
    if changed := evaluation.changes[index]:
        sides = {
            say("Then"): changed.then.measures,
            say("Now"): changed.now.measures,
            say("Difference"): changed.differences,
        }
        for side, estimates in sides.items():
            rows = _estimates({key: estimates[key] for key in changed.differences}, model, say)
            yield from ((say("Now and then"), whose | {say("Condition"): side} | row) for row in rows)
    if dates := evaluation.choices.dates:
        groups = further.timeline(evaluation, index, dates).groups
        stated = model.context.prevalence
        condition = say("at a prevalence of {prevalence}", prevalence=level_text(stated)) if stated else ""
        for label, result in zip(groups.labels, group_results(groups, model), strict=True):
            named = whose | {say("Period"): label} | _counts(result, say)
            for estimates, variant in ((result.measures, ""), (result.at_prevalence, condition)):
                rows = _estimates(estimates, result, say)
                yield from ((say("Over time"), named | row | {say("Condition"): variant}) for row in rows)


def _calibration(model: ModelResult, found: Calibration, whose: Row, say: Wording) -> Entries:
    yield from ((say("Calibration"), whose | row) for row in _estimates(found.measures_at(model), model, say))
    for predicted, share in found.points:
        (row,) = _estimates({"prevalence": share}, model, say)
        yield say("Calibration groups"), whose | {say("Predicted probability"): predicted} | row
    if model.context.lacks_prevalence:
        return
    head = (say("Risk at which one would act"), say("Net benefit"), say("Treat all"))
    curves = found.decision_curve(model, DECISION_THRESHOLDS)
    for values in zip(DECISION_THRESHOLDS, *curves, strict=True):
        yield say("Decision curve"), whose | dict(zip(head, map(float, values), strict=True))


def _comparisons(evaluation: Evaluation, say: Wording) -> Entries:
    models, margin = evaluation.models, evaluation.choices.margin
    for pair in further.comparisons(evaluation):
        which: Row = {
            say("First model"): models[pair.first].scored.name,
            say("Second model"): models[pair.second].scored.name,
        }
        for key, found in pair.differences.items():
            (row,) = _estimates({key: found.estimate(margin)}, models[0], say)
            row |= {
                "p": None if found.caveat else found.p,
                say("Adjusted p"): None if found.caveat else found.p_adjusted,
            }
            if margin:
                compared = models[pair.first], models[pair.second]
                row[say("Non-inferior")] = non_inferiority_text(found.non_inferior(margin), compared, key, say)
            row[say("No conclusion, because")] = found.caveat or found.higher().doubt
            yield say("Comparison of models"), which | {say("Cases"): pair.shared} | row


def _cohort(evaluation: Evaluation, say: Wording) -> Entries:
    described = describe(evaluation)
    lines: list[list[Cell]] = [[say("Cases"), None, *described.cases]]
    lines += [[say("Patients"), None, *described.patients]] if described.patients else []
    for each in described.characteristics:
        for at, name in enumerate(
            (say("Lower quartile"), say("Median"), say("Upper quartile")) if each.quartiles else ()
        ):
            values = (each.names.get(found[at], found[at]) if found else None for found in each.quartiles or ())
            lines.append([each.name, name, *values])
        lines += ([each.name, label or say("(missing)"), *counts] for label, counts in each.counts.items())
    head = (say("Subject"), say("Value"), say("All cases"), say("Diseased"), say("Healthy"))
    yield from ((say("The cohort"), dict(zip(head, cells, strict=True))) for cells in lines)
