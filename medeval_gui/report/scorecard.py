"""One row for each model, with all that a committee weighs."""

from collections.abc import Iterator, Sequence

from medeval_gui.analyses.comparison.analysis import ComparisonSettings
from medeval_gui.analyses.comparison.pairs import Comparison, Difference
from medeval_gui.analyses.subgroups.weakest import Weakness, weakest
from medeval_gui.analyses.zones.analysis import ZoneAnalysis
from medeval_gui.analyses.zones.sentences import zones_in_brief
from medeval_gui.present.blocks import Block, Card, Note, Scorecard
from medeval_gui.present.words.cohort import group_name
from medeval_gui.present.words.goals import goal_name, goal_sentence, minimum_text
from medeval_gui.present.words.measures import (
    brackets_note,
    brief,
    difference_text,
    estimate_line,
    measure_name,
    name_in_sentence,
    telling_texts,
)
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import exact_text, level_text, share_text
from medeval_gui.present.words.threshold import provenances, rule_text
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split
from medeval_gui.results.verdict import Doubt, Outcome
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study.evaluation import Evaluation

_GOALS_MET: Later[dict[Outcome, str]] = {
    Outcome.BELOW: "Falls short",
    Outcome.OPEN: "Not shown",
    Outcome.PENDING: "Not yet judged",
    Outcome.WITHHELD: "Cannot tell",
    Outcome.ABOVE: "All met",
}
"""The first of these that any goal has stands for all."""
_SIDES: Later[dict[Outcome | Doubt, str]] = {
    Outcome.ABOVE: "higher",
    Outcome.BELOW: "lower",
    Outcome.OPEN: "no difference shown",
    Doubt.MULTIPLICITY: "not shown after adjustment",
}
_MAIN = ("sensitivity", "specificity")


def scorecard(
    evaluation: Evaluation, pairs: Sequence[Comparison], splits: Sequence[Sequence[Split]] | None, say: Wording
) -> list[Block]:
    """Return the table and its note. `splits` holds each model's subgroups; without it, no row has remarks."""
    models = evaluation.models
    has_goals, errors = (
        bool(evaluation.finding.goals),
        next(filter(None, (each.expected_errors for each in models)), {}),
    )
    head = [say("Model"), *([say("Goals")] if has_goals else [])]
    head += [*(measure_name(key, say) for key in (*_MAIN, *errors)), say("No result")]
    cards = []
    for index, model in enumerate(models):
        estimates = {**model.measures, **model.expected_errors}
        cells = [(model_name(model, say), rule_text(model, say) + (" *" if model.exploratory else ""))]
        cells += [_goals_cell(model, say)] if has_goals else []
        cells += (_estimate_cell(key, estimates.get(key), model, say) for key in (*_MAIN, *errors))
        remarks = () if splits is None else _remarks(evaluation, index, pairs, splits[index], say)
        cards.append(Card([*cells, _no_result_cell(model)], [(name, text) for name, text in remarks if text]))
    return [
        Scorecard(head, cards, say("The results at a glance")),
        Note(say.sentences(*_notes(evaluation, has_errors=bool(errors), say=say))),
    ]


def subgroup_name(weakness: Weakness, say: Wording) -> str:
    column = shorten(say.labels.column(weakness.column), 30)
    return f"{column} = {group_name(weakness.column, weakness.label, say)}"


def _estimate_cell(key: str, estimate: Estimate | None, model: ModelResult, say: Wording) -> tuple[str, str]:
    if estimate is None or estimate.value is None:
        return "—", ""
    shown = estimate_line(key, estimate, model.intervals.level, say)
    return shown.value, shown.brief.removeprefix(shown.value).strip()


def _goals_cell(model: ModelResult, say: Wording) -> tuple[str, str]:
    outcomes, met = [each.outcome for each in model.verdicts], sum(each.met for each in model.verdicts)
    under = say("{met} of {count} met", met=met, count=len(outcomes))
    if met == len(outcomes) and any(model.qualifications(each.measure) for each in model.verdicts):
        under = say("with a proviso")
    return say(next(word for outcome, word in _GOALS_MET.items() if outcome in outcomes)), under


def _no_result_cell(model: ModelResult) -> tuple[str, str]:
    lacking = sum(model.scored.unscored)
    return f"{lacking:,}", f"({lacking / (lacking + model.counts.total):.1%})" if lacking else ""


def _remarks(
    evaluation: Evaluation, index: int, pairs: Sequence[Comparison], splits: Sequence[Split], say: Wording
) -> Iterator[tuple[str, str]]:
    model = evaluation.models[index]
    yield say("Goals"), say.sentences(*(_unmet(model, each, say) for each in model.verdicts if not each.met))
    if len(evaluation.models) == 1 and (stated := evaluation.finding.prevalence):  # the matrix below has the sample's
        converted = (
            f"{measure_name(key, say)} {brief(key, each, model, say)}" for key, each in model.at_prevalence.items()
        )
        yield say("At a prevalence of {prevalence}", prevalence=level_text(stated)), say.clauses(converted)
    for pair in (pair for pair in pairs if pair.first == index and (pair.is_with_comparator or len(pairs) == 1)):
        margin = evaluation.question.settings(ComparisonSettings).margin
        texts = (
            _difference(key, found, margin, model, say)
            for key, found in pair.differences.items()
            if key in (*_MAIN, "auc")
        )
        name = say("Against {model}", model=model_name(evaluation.models[pair.second], say, 24))
        yield name, say.clauses(filter(None, texts))
    yield (
        say("Weakest subgroup (exploratory)"),
        say.clauses(_weakness(each, model, say) for each in weakest(model, splits).values()),
    )
    if evaluation.study.report.prints(ZoneAnalysis.NAME) and (found := ZoneAnalysis(evaluation, index).zones):
        is_exploratory = any(bound.exploratory for bound in found.bounds.values())
        yield say("Two thresholds") + (" *" if is_exploratory else ""), zones_in_brief(found, say)


def _unmet(model: ModelResult, verdict: GoalVerdict, say: Wording) -> str:
    if verdict.outcome not in (Outcome.OPEN, Outcome.BELOW):
        return goal_sentence(model, verdict, say)
    _, lower, upper = telling_texts(verdict.measure, verdict.estimate, say)
    text = later("{measure} ≥ {minimum} was not shown: it could be as low as {lower}.")
    if verdict.outcome is Outcome.BELOW:
        text = later("{measure} ≥ {minimum} is not reached: the upper limit is {upper}.")
    name = goal_name(model, verdict.measure, say)
    return say(text, measure=name, minimum=minimum_text(verdict.goal, say), lower=lower, upper=upper)


def _difference(key: str, found: Difference, margin: float | None, model: ModelResult, say: Wording) -> str:
    """Return a difference with its verdict, or nothing where it supports no conclusion at all."""
    if found.caveat or found.tested.estimate.value is None:
        return ""
    shown, verdict = (
        estimate_line(key, found.estimate(margin), model.intervals.level, say, difference_text),
        found.higher(),
    )
    sign = "+" if found.tested.estimate.value > 1e-9 else ""
    words = [say(_SIDES.get(verdict.doubt or verdict.outcome, later("cannot tell")))]
    if margin and verdict.outcome is not Outcome.ABOVE:
        is_within = found.non_inferior(margin).outcome is Outcome.ABOVE
        text = later("non-inferior (margin {margin})") if is_within else later("non-inferiority not shown")
        words.append(say(text, margin=exact_text(margin)))
    return say.commas(f"{name_in_sentence(key, say)} {sign}{shown.brief}", *words)


def _weakness(weakness: Weakness, model: ModelResult, say: Wording) -> str:
    values = {"measure": name_in_sentence(weakness.measure, say), "group": subgroup_name(weakness, say)}
    text = say(
        "{measure} {reading} in {group}", reading=brief(weakness.measure, weakness.estimate, model, say), **values
    )
    return say.commas(text, say("below the goal")) if weakness.is_below_goal else text


def _notes(evaluation: Evaluation, *, has_errors: bool, say: Wording) -> Iterator[str]:
    models = evaluation.models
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
                "({prevalence}); that of the hospital was not stated."
            )
            shares = (share_text(each.counts.diseased / each.counts.total) for each in models)
            yield say(text, units=units, prevalence=say.join(dict.fromkeys(shares)))
    elif models[0].context.lacks_prevalence and not models[0].context.agreement:
        yield say("Misses and false alarms per 1,000 need the prevalence among your own patients.")
    yield from provenances(
        (each for each in models if each.threshold.origin.is_prespecified and not each.is_call),
        say,
        named=len(models) > 1,
    )
    zones = filter(None, (ZoneAnalysis(evaluation, index).zones for index in range(len(models))))
    if any(each.exploratory for each in (*models, *(bound for found in zones for bound in found.bounds.values()))):
        yield say("* Not fixed beforehand.")
