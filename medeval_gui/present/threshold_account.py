"""How far a threshold can be trusted, the goals at it, and the cases that it could not call."""

from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.present.measures import NAMES, estimate_line, line, number_text
from medeval_gui.present.numbers import exact_text, level_text
from medeval_gui.present.wording import Wording

_PAIR = ("sensitivity", "specificity")


def search_sentences(model: ModelResult, say: Wording) -> list[str]:
    """For a threshold that a rule found."""
    search, sentences = model.search, list[str]()
    if search is None:
        return sentences
    low, high = (exact_text(value, model.scored.names) for value in search.thresholds)
    sentences.append(
        say(
            "Found again in each of {count} resamples, the threshold lay between {low} and {high} in {level} of them.",
            count=search.resamples,
            low=low,
            high=high,
            level=level_text(model.intervals.level),
        )
    )
    expected = [
        say(
            "{measure} {value} (here {apparent})",
            measure=say(NAMES[key]),
            value=number_text(key, value, say),
            apparent=line(key, model, say).value,
        )
        for key, value in zip(_PAIR, search.out_of_bag, strict=True)
        if value is not None
    ]
    if expected:
        sentences.append(say("To expect in new patients (out of bag): {measures}.", measures=say.join(expected)))
    if model.at_target:
        shown = estimate_line(*model.at_target, model.intervals.level, say)
        sentences.append(
            say("Allowing for the search: {measure} {reading}.", measure=shown.name, reading=shown.reading)
        )
    return sentences


def goal_sentences(result: Result, say: Wording) -> list[str]:
    sentences = []
    for verdict in result.verdicts:
        goal = verdict.goal
        shown = estimate_line(goal.measure, verdict.estimate, result.intervals.level, say)
        outcome = say("met") if verdict.met else say("not met")
        if verdict.met and goal.measure != "auc" and isinstance(result, ModelResult) and result.exploratory:
            outcome = say("met, but at an exploratory threshold")
        if verdict.estimate.note == "pending":
            outcome = say("not yet judged")
        name = shown.name
        if goal.measure in result.at_prevalence:
            name = say(
                "{measure} at a prevalence of {prevalence}",
                measure=name,
                prevalence=level_text(result.context.prevalence or 0),
            )
        minimum = level_text(goal.minimum) if say.style.percent and goal.measure != "auc" else exact_text(goal.minimum)
        lower = (
            "—"
            if verdict.estimate.lower is None
            else _told_apart(goal.measure, verdict.estimate.lower, goal.minimum, say)
        )
        sentences.append(
            say(
                "{measure} ≥ {minimum}: {outcome} (lower limit {lower}).",
                measure=name,
                minimum=minimum,
                outcome=outcome,
                lower=lower,
            )
        )
    return sentences


def meeting_sentence(model: ModelResult, say: Wording) -> str:
    if model.meeting_goals is None:
        return ""
    if not model.meeting_goals:
        return say("No threshold meets all goals in these data.")
    scored = model.scored
    spans = (
        " – ".join(dict.fromkeys(exact_text(scored.ranking.threshold(cut, scored.rule), scored.names) for cut in ends))
        for ends in model.meeting_goals
    )
    return say("Thresholds that meet all goals in these data, shaded green: {ranges}.", ranges=say.join(spans, 4))


def unscored_sentences(model: ModelResult, say: Wording) -> list[str]:
    if not model.extremes:
        return []
    ill, well = model.scored.unscored
    sentences = [
        say("Cases without a usable score: {diseased} diseased and {healthy} healthy.", diseased=ill, healthy=well)
    ]
    for case, opening in (("worst", say("If all were called wrongly")), ("best", say("If all were called rightly"))):
        lines = (estimate_line(key, model.extremes[case][key], model.intervals.level, say) for key in _PAIR)
        sentences.append(
            say("{name}: {value}", name=opening, value=say.join(f"{each.name} {each.reading}" for each in lines))
        )
    return sentences


def _told_apart(key: str, lower: float, minimum: float, say: Wording) -> str:
    """0.7996 must not print as 0.80 beside a goal of 0.8 that it misses."""
    styles = (say.with_digits(digits) for digits in range(say.style.digits, 12))
    apart = (each for each in styles if number_text(key, lower, each) != number_text(key, minimum, each))
    return number_text(key, lower, next(apart, say))
