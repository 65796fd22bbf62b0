"""How far a threshold that was found can be trusted."""

from medeval_gui.present.words.measures import estimate_line, name_at_target, name_in_sentence
from medeval_gui.present.words.models import threshold_names
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.verdicts import beyond_sample_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.results.result import ModelResult

_PAIR = ("sensitivity", "specificity")


def search_sentences(model: ModelResult, say: Wording) -> list[str]:
    """Return how much a found threshold varies, once that is computed, and what to expect of it."""
    if model.search is None:
        return expectation_sentences(model, say)
    names = threshold_names(model.scored, say)
    low, high = (exact_text(_as_printed(value, model), names) for value in model.search.thresholds)
    values = {"count": model.search.resamples, "low": low, "high": high, "level": level_text(model.intervals.level)}
    text = later(
        "Found again in each of {count} resamples, the threshold lay between {low} and {high} in {level} of them."
    )
    spread = say(text, **values)
    return [spread, *expectation_sentences(model, say)]


def expectation_sentences(model: ModelResult, say: Wording) -> list[str]:
    """Return what allows for the search: the other measure at a required value, or the mean of both out of bag."""
    if target := model.target:
        shown = estimate_line(target.measure, target.estimate, model.intervals.level, say)
        name = name_at_target(target, say)
        lacking = beyond_sample_text(target.held, target.required, target.needed, say) if target.needed else ""
        searched = say("{name}, allowing for the search: {reading}.", name=name, reading=shown.reading)
        return [say.sentences(searched, lacking)]
    if (expected := model.out_of_bag_mean) is None:
        return []
    first, second = (name_in_sentence(key, say) for key in _PAIR)
    apparent = sum(model.measures[key].bounded()[0] for key in _PAIR) / 2
    means = {"apparent": say.style.proportion(apparent), "expected": say.style.proportion(expected)}
    text = later(
        "The mean of {first} and {second} is {apparent} here; in new patients, expect about {expected} (out of bag)."
    )
    return [say(text, first=first, second=second, **means)]


def _as_printed(threshold: float, model: ModelResult) -> float:
    scored = model.scored
    is_in_use = scored.ranking.cut(threshold, scored.rule) == model.cut
    return model.printed_threshold if is_in_use else scored.printed(threshold)
