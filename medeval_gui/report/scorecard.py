"""One row for each model, with all that a committee weighs."""

from collections.abc import Iterator, Sequence

from medeval_gui.analyses.comparison.analysis import ComparisonSettings
from medeval_gui.analyses.comparison.pairs import COMPARED, Comparison
from medeval_gui.analyses.subgroups.weakest import Weakness
from medeval_gui.analyses.zones.sentences import zones_in_brief
from medeval_gui.present.blocks import Block, Card, Note, Scorecard
from medeval_gui.present.words.cohort import no_result_text
from medeval_gui.present.words.goals import goal_name, goal_sentence, minimum_text
from medeval_gui.present.words.measures import (
    brackets_note,
    brief,
    estimate_line,
    measure_name,
    name_in_sentence,
    name_within_sentence,
    telling_texts,
)
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import level_text, share_text
from medeval_gui.present.words.sampling import UNDECIDED_CASES
from medeval_gui.present.words.threshold import origin_text, provenances, rule_text
from medeval_gui.present.words.verdicts import NOT_EQUAL
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.report.rivals import differences_text, has_own_remark
from medeval_gui.report.weak_points import weakness_text
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Outcome
from medeval_gui.results.zones import Zones
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study.evaluation import Evaluation

_UNMET: Later[dict[Outcome, tuple[str, str]]] = {
    Outcome.BELOW: ("Not met", "falls short"),
    Outcome.OPEN: ("Not proven", "more cases would tell"),
    Outcome.PENDING: ("Cannot tell", "not yet judged"),
    Outcome.WITHHELD: ("Cannot tell", "see below"),
}
"""The first of these that any goal has stands for all."""
_MAIN = ("sensitivity", "specificity")


def scorecard(
    evaluation: Evaluation,
    pairs: Sequence[Comparison],
    weak: Sequence[Sequence[Weakness]] | None,
    say: Wording,
    *,
    with_zones: bool,
) -> list[Block]:
    """Return the table and its note. `weak` holds each model's weak points; without it, the table is in brief."""
    models, has_goals = evaluation.models, bool(evaluation.finding.goals)
    errors = next(filter(None, (each.expected_errors for each in models)), {})
    head = [say("Model"), *([say("Goals")] if has_goals else [])]
    head += [*(measure_name(key, say) for key in (*_MAIN, *errors)), say("No result")]
    cards = []
    for index, model in enumerate(models):
        estimates = {**model.measures, **model.expected_errors}
        cells = [(model_name(model, say), rule_text(model, say) + (" *" if model.exploratory else ""))]
        cells += [_goals_cell(model, say)] if has_goals else []
        cells += (_estimate_cell(key, estimates.get(key), model, say) for key in (*_MAIN, *errors))
        remarks = list(_reasons(model, say) if weak is None else _remarks(evaluation, index, pairs, weak[index], say))
        if with_zones and (zones := evaluation.zones(index)):
            remarks.append(_zones_remark(zones, say))
        cards.append(Card([*cells, _no_result_cell(model)], [(name, text) for name, text in remarks if text]))
    has_open = any(pair.differences[key].higher().outcome is Outcome.OPEN for pair in pairs for key in COMPARED)
    footnote = say(NOT_EQUAL) if has_open else ""
    notes = say.sentences(*_notes(evaluation, has_errors=bool(errors), with_zones=with_zones, say=say), footnote)
    return [Scorecard(head, cards, say("The results at a glance")), Note(notes)]


def _estimate_cell(key: str, estimate: Estimate | None, model: ModelResult, say: Wording) -> tuple[str, str]:
    if estimate is None or estimate.value is None:
        return "—", ""
    shown = estimate_line(key, estimate, model.intervals.level, say)
    return shown.value, shown.brief.removeprefix(shown.value).strip()


def _goals_cell(model: ModelResult, say: Wording) -> tuple[str, str]:
    for outcome, (word, why) in _UNMET.items():
        if any(each.outcome is outcome for each in model.verdicts):
            return say(word), say(why)
    provisos = [code for each in model.verdicts for code in model.qualifications(each.measure)]
    return say("All met") + " *" * ("exploratory_threshold" in provisos), say("with a proviso") if provisos else ""


def _no_result_cell(model: ModelResult) -> tuple[str, str]:
    count, _, share = no_result_text(model).partition(" ")
    return count, share


def _reasons(model: ModelResult, say: Wording) -> Iterator[tuple[str, str]]:
    """Yield the one remark of a table in brief: why goals cannot be judged, to which their cell refers."""
    withheld = (each for each in model.verdicts if each.outcome is Outcome.WITHHELD)
    yield say("Goals"), say.sentences(*(goal_sentence(model, each, say) for each in withheld))


def _remarks(
    evaluation: Evaluation, index: int, pairs: Sequence[Comparison], weak: Sequence[Weakness], say: Wording
) -> Iterator[tuple[str, str]]:
    model = evaluation.models[index]
    yield say("Goals"), say.sentences(*(_unmet(model, each, say) for each in model.verdicts if not each.met))
    if len(evaluation.models) == 1 and (stated := evaluation.finding.prevalence):  # the matrix below has the sample's
        converted = (
            f"{measure_name(key, say)} {brief(key, each, model, say)}" for key, each in model.at_prevalence.items()
        )
        yield say("At a prevalence of {prevalence}", prevalence=level_text(stated)), say.clauses(converted)
    if any("unscored_cases" in model.qualifications(key) for key in _MAIN):
        worst = model.extremes.get("worst", {}).items()
        yield (
            say("If every missing result were wrong"),
            say.clauses(f"{name_in_sentence(key, say)} {brief(key, each, model, say)}" for key, each in worst),
        )
    watched = dict.fromkeys((*_MAIN, *(each.measure for each in model.verdicts)))
    if any("undecided_cases" in model.qualifications(key) for key in watched):
        bounds = (
            (name_within_sentence(key, model.context.prevalence, say), model.worst_if_decided(key)) for key in watched
        )
        lowest = (f"{name} {say.style.proportion(value)}" for name, value in bounds if value is not None)
        yield say(UNDECIDED_CASES["worst"]), say.clauses(lowest)
    margin = evaluation.question.settings(ComparisonSettings).margin
    for pair in (pair for pair in pairs if pair.first == index and has_own_remark(pair, pairs)):
        name = say("Against {model}", model=model_name(evaluation.models[pair.second], say, 24))
        yield name, differences_text(pair, evaluation.models, margin, say)
    yield say("Weakest subgroup (exploratory)"), say.clauses(weakness_text(each, model, say) for each in weak)


def _zones_remark(found: Zones, say: Wording) -> tuple[str, str]:
    is_exploratory = any(bound.exploratory for bound in found.bounds.values())
    return say("Two thresholds") + (" *" if is_exploratory else ""), zones_in_brief(found, say)


def _unmet(model: ModelResult, verdict: GoalVerdict, say: Wording) -> str:
    if verdict.outcome not in (Outcome.OPEN, Outcome.BELOW):
        return goal_sentence(model, verdict, say)
    _, lower, upper = telling_texts(verdict.measure, verdict.estimate, say)
    text = later("{measure} ≥ {minimum} was not proven: it could be as low as {lower}.")
    if verdict.outcome is Outcome.BELOW:
        text = later("{measure} ≥ {minimum} is not reached: the upper limit is {upper}.")
    name = goal_name(model, verdict.measure, say)
    return say(text, measure=name, minimum=minimum_text(verdict.goal, say), lower=lower, upper=upper)


def _notes(evaluation: Evaluation, *, has_errors: bool, with_zones: bool, say: Wording) -> Iterator[str]:
    models = evaluation.models
    if not models[0].context.agreement:
        yield say(
            "Sensitivity is the share of the diseased who are found, and specificity that of the healthy who are "
            "cleared."
        )
    yield brackets_note(models[0].intervals.level, say)
    if evaluation.finding.goals:
        yield say("A goal is met where the lower limit reaches it.")
    if has_errors:
        is_of_rows = any(model.scored.clusters for model in models)
        units = say("rows") if is_of_rows else say("patients")
        if stated := evaluation.finding.prevalence:
            text = later(
                "Misses and false alarms are per 1,000 {units} with a result, at a prevalence of {prevalence}."
            )
            yield say(text, units=units, prevalence=level_text(stated))
        else:
            text = later(
                "Misses and false alarms are per 1,000 {units} with a result, at the prevalence in these data "
                "({prevalence}), taken as exact; that of the hospital was not stated."
            )
            shares = (share_text(each.totals.diseased / each.totals.total) for each in models if each.expected_errors)
            yield say(text, units=units, prevalence=say.join(dict.fromkeys(shares)))
    elif models[0].context.lacks_prevalence and not models[0].context.agreement:
        yield say("Misses and false alarms per 1,000 need the prevalence among your own patients.")
    fixed = (each for each in models if each.threshold.origin.is_prespecified and not each.is_call)
    yield from provenances(fixed, say, named=len(models) > 1)
    zones = filter(None, map(evaluation.zones, range(len(models)))) if with_zones else ()
    thresholds = (*models, *(bound for found in zones for bound in found.bounds.values()))
    if origins := dict.fromkeys(origin_text(each, say) for each in thresholds if each.exploratory):
        yield say("* Not fixed beforehand: {origins}.", origins=shorten(say.clauses(origins), 160))
