"""How far a threshold can be trusted, and the cases that it could not call."""

from medeval_gui.present.words.measures import estimate_line, name_at_target, name_in_sentence
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.verdicts import beyond_sample_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import ModelResult
from medeval_gui.stats.threshold_search import Search

_PAIR = ("sensitivity", "specificity")


def search_sentences(model: ModelResult, say: Wording) -> list[str]:
    """Return how much a found threshold varies, once that is computed, and what to expect of it."""
    if model.search is None:
        return expectation_sentences(model, say)
    low, high = (exact_text(_as_printed(value, model), model.scored.names) for value in model.search.thresholds)
    spread = say(
        "Found again in each of {count} resamples, the threshold lay between {low} and {high} in {level} of them.",
        count=model.search.resamples,
        low=low,
        high=high,
        level=level_text(model.intervals.level),
    )
    return [spread, *expectation_sentences(model, say)]


def expectation_sentences(model: ModelResult, say: Wording) -> list[str]:
    """Return what allows for the search: the other measure at a required value, or the mean of both out of bag."""
    if target := model.target:
        shown = estimate_line(target.measure, target.estimate, model.intervals.level, say)
        name = name_at_target(target, say)
        lacking = beyond_sample_text(target.held, target.required, target.needed, say) if target.needed else ""
        return [
            say.sentences(say("{name}, allowing for the search: {reading}.", name=name, reading=shown.reading), lacking)
        ]
    if (expected := out_of_bag_mean(model)) is None:
        return []
    first, second = (name_in_sentence(key, say) for key in _PAIR)
    apparent = sum(model.measures[key].bounded()[0] for key in _PAIR) / 2
    return [
        say(
            "The mean of {first} and {second} is {apparent} here; in new patients, expect about {expected} (out of "
            "bag).",
            first=first,
            second=second,
            apparent=say.style.proportion(apparent),
            expected=say.style.proportion(expected),
        )
    ]


def out_of_bag_mean(model: ModelResult) -> float | None:
    """Return the mean of sensitivity and specificity out of bag, where that is nearer the truth than the sample's own.

    Either by itself describes the rule and not this threshold, and so does their mean under the other rules.
    """
    if not (model.search and model.aim and model.aim.search in (Search.YOUDEN, Search.CLOSEST)):
        return None
    found, cleared = model.search.out_of_bag
    return None if found is None or cleared is None else (found + cleared) / 2


def _as_printed(threshold: float, model: ModelResult) -> float:
    scored = model.scored
    return (
        model.printed_threshold
        if scored.ranking.cut(threshold, scored.rule) == model.cut
        else scored.printed(threshold)
    )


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
