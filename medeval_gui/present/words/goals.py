"""The verdict on each goal, and the thresholds that would meet them all."""

from medeval_gui.present.words.measures import estimate_line, name_at_prevalence, name_at_target
from medeval_gui.present.words.models import threshold_names
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.verdicts import beyond_sample_text, doubt_text, qualification_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.context import Goal
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.verdict import Doubt, Outcome

_NO_LIMIT = (Doubt.CALL, Doubt.NEEDS_PREVALENCE, Doubt.NO_THRESHOLD)
"""Here the limit means nothing, and would only tempt the reader to a verdict."""


def goal_sentences(result: Result, say: Wording) -> list[str]:
    return [goal_sentence(result, verdict, say) for verdict in result.verdicts]


def goal_outcome(result: Result, verdict: GoalVerdict, say: Wording) -> str:
    """Return "met", "not met" or the like, with what a met goal rests on."""
    if verdict.met:
        basis = qualification_text(result.qualifications(verdict.measure), say)
        return say("met, but {basis}", basis=basis) if basis else say("met")
    words = {
        Outcome.PENDING: say("not yet judged"),
        Outcome.WITHHELD: say("cannot tell"),
        Outcome.OPEN: say("not proven"),
    }
    return words.get(verdict.outcome, say("not met"))


def goal_name(result: Result, measure: str, say: Wording) -> str:
    """Return the name of what a goal for this measure is judged on."""
    if isinstance(result, ModelResult) and result.target and result.target.measure == measure:
        return name_at_target(result.target, say)
    return name_at_prevalence(measure, result.context.prevalence, say)


def minimum_text(goal: Goal, say: Wording) -> str:
    return level_text(goal.minimum) if say.style.percent and goal.measure != "auc" else exact_text(goal.minimum)


def meeting_sentence(model: ModelResult, say: Wording) -> str:
    if model.meeting_goals is None or model.is_call:
        return ""
    if model.target and model.unmet_at_target:
        name = name_at_target(model.target, say)
        return say("No thresholds are shaded, because one goal does not depend on the threshold: {name}.", name=name)
    if not model.meeting_goals:
        return say("No threshold was shown to meet all goals in these data.")
    scored, names = model.scored, threshold_names(model.scored, say)
    ends = ((exact_text(scored.printed_at(cut), names) for cut in cuts) for cuts in model.meeting_goals)
    spans = (" – ".join(dict.fromkeys(texts)) for texts in ends)
    return say("Thresholds that meet all goals in these data, which are shaded: {ranges}.", ranges=say.join(spans, 4))


def goal_sentence(result: Result, verdict: GoalVerdict, say: Wording) -> str:
    measure, target = verdict.measure, result.target if isinstance(result, ModelResult) else None
    parts = {
        "measure": goal_name(result, measure, say),
        "minimum": minimum_text(verdict.goal, say),
        "outcome": goal_outcome(result, verdict, say),
    }
    if verdict.doubt in _NO_LIMIT:
        sentence = say("{measure} ≥ {minimum}: {outcome}.", **parts)
    else:
        lower = estimate_line(measure, verdict.estimate, result.intervals.level, say).lower
        sentence = say("{measure} ≥ {minimum}: {outcome} (lower limit {lower}).", lower=lower, **parts)
    if verdict.doubt is Doubt.TARGET_BEYOND_SAMPLE and target and target.needed:
        return say.sentences(sentence, beyond_sample_text(target.held, target.required, target.needed, say))
    return say.sentences(sentence, doubt_text(verdict, say) if verdict.doubt else "")
