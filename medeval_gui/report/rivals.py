"""How a model differs from its comparator or its rivals, for its row of the answer and for one sentence on all."""

from collections.abc import Iterable, Iterator, Sequence

from medeval_gui.analyses.comparison.pairs import COMPARED, Comparison, Difference
from medeval_gui.analyses.comparison.sentences import MAY_BE_A_TRADE
from medeval_gui.present.words.measures import difference_text, estimate_line, name_in_sentence
from medeval_gui.present.words.models import model_name, model_names
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Later, Wording, later
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Doubt, Outcome, Verdict

_SIDES: Later[dict[Outcome | Doubt, str]] = {
    Outcome.ABOVE: "higher",
    Outcome.BELOW: "lower",
    Outcome.OPEN: "no difference shown",
    Doubt.MULTIPLICITY: "not shown after adjustment",
}
_AT_THE_MARGIN: Later[dict[Outcome, str]] = {
    Outcome.ABOVE: "non-inferior (margin {margin})",
    Outcome.BELOW: "more than {margin} worse",
}
_CLAUSES: Later[dict[Outcome, str]] = {
    Outcome.ABOVE: "{models} had a higher {measures} than {others}",
    Outcome.BELOW: "{models} had a lower {measures} than {others}",
}
_MARGIN_CLAUSES: Later[dict[bool, str]] = {
    True: "non-inferiority to {others} in {measures} was shown for {models}",
    False: "non-inferiority to {others} in {measures} was not shown for {models}",
}
_MOST_CLAUSES = 5
_NEARLY_ALL = 0.95
_Claim = tuple[str, int, int, str]
"""The words of a clause, the two models, and the measure."""


def has_own_remark(pair: Comparison, pairs: Sequence[Comparison]) -> bool:
    return pair.is_with_comparator or len(pairs) == 1


def differences_text(pair: Comparison, models: Sequence[ModelResult], margin: float | None, say: Wording) -> str:
    """Return each difference with its verdict, and on how many cases if those are not nearly all."""
    if not pair.shared:
        return say("They have no case in common.")
    usable = {key: each for key in COMPARED if not (each := pair.differences[key]).caveat}
    texts = [
        _difference(key, each, margin, models[0], say)
        for key, each in usable.items()
        if each.tested.estimate.value is not None
    ]
    if usable.keys() - {"auc"} and any(models[at].aim for at in (pair.first, pair.second)):
        texts.append(say("finding a threshold on these data widens the intervals of differences at it"))
    if any(each.caveat in (Doubt.UNMATCHED, Doubt.TARGET_BEYOND_SAMPLE) for each in pair.differences.values()):
        texts.append(say("nothing follows at these thresholds, as the comparison of models explains"))
    if pair.shared >= _NEARLY_ALL * max(models[at].counts.total for at in (pair.first, pair.second)):
        return say.clauses(texts)
    return say.named(say("On the {count} cases that both have scored", count=pair.shared), say.clauses(texts))


def differences_sentence(
    models: Sequence[ModelResult], pairs: Sequence[Comparison], margin: float | None, say: Wording
) -> str:
    claims = list(_claims(pairs, margin))
    if not claims:
        keys = (
            key for key in COMPARED if any(each.differences[key].higher().outcome is Outcome.OPEN for each in pairs)
        )
        if not (measures := say.all_of(name_in_sentence(key, say) for key in keys)):
            return ""
        if pairs[0].is_with_comparator:
            text = later("No difference from {model} was shown in {measures}.")
            return say(text, model=model_name(models[pairs[0].second], say), measures=measures)
        return say("No difference between them was shown in {measures}.", measures=measures)
    clauses = list(_clauses(claims, models, say, with_comparator=pairs[0].is_with_comparator))
    if len(clauses) > _MOST_CLAUSES:
        return say("They differ in several ways, which the comparison of models lists.")
    gaps = {frozenset((each.first, each.second)): each.differences for each in pairs}
    resting = [
        (models[at], key, gaps[frozenset(places)][key].shown_verdicts(margin))
        for text, *places, key in claims
        if text != _MARGIN_CLAUSES[False]
        for at in places
    ]
    sentence = say.sentence(say.clauses([*clauses, *proviso_clauses(resting, say)]))
    # The other clauses begin with a model's name, which stays as it was typed.
    sentence = sentence[0].upper() + sentence[1:] if sentence.startswith("non-inferiority") else sentence
    is_doubtful = any(each.may_be_a_trade(models) for each in pairs)
    return say.sentences(sentence, say(MAY_BE_A_TRADE)) if is_doubtful else sentence


def proviso_clauses(resting: Iterable[tuple[ModelResult, str, Sequence[Verdict]]], say: Wording) -> list[str]:
    """Return what claims about these models, measures and any gaps rest on, but for an exploratory threshold."""
    codes: dict[ModelResult, list[str]] = {}
    for model, key, gaps in resting:
        codes.setdefault(model, []).extend(
            each for each in model.qualifications(key, *gaps) if each != "exploratory_threshold"
        )
    alike: dict[str, list[ModelResult]] = {}
    for model, own in codes.items():
        alike.setdefault(qualification_text(own, say), []).append(model)
    text = later("for {models} this was found only {basis}")
    return [say(text, models=model_names(which, say), basis=basis) for basis, which in alike.items() if basis]


def _difference(key: str, found: Difference, margin: float | None, like: ModelResult, say: Wording) -> str:
    estimate, verdict = found.estimate(margin), found.higher()
    shown = estimate_line(key, estimate, like.intervals.level, say, difference_text).brief
    words = [say(_SIDES.get(verdict.doubt or verdict.outcome, later("cannot tell")))]
    if margin and verdict.outcome is not Outcome.ABOVE:
        text = _AT_THE_MARGIN.get(found.non_inferior(margin).outcome, later("non-inferiority not shown"))
        words.append(say(text, margin=exact_text(margin)))
    return say.commas(f"{name_in_sentence(key, say)} {'+' * ((estimate.value or 0) > 1e-9)}{shown}", *words)


def _claims(pairs: Sequence[Comparison], margin: float | None) -> Iterator[_Claim]:
    """Yield the answer on a margin first, since that was the question."""
    judged = [(pair, key, pair.differences[key]) for key in COMPARED for pair in pairs]
    for pair, key, found in judged:
        if margin and has_own_remark(pair, pairs) and not (found.caveat or found.higher().outcome is Outcome.ABOVE):
            yield _MARGIN_CLAUSES[found.non_inferior(margin).outcome is Outcome.ABOVE], pair.first, pair.second, key
    for pair, key, found in judged:
        if (outcome := found.higher().outcome) is Outcome.BELOW and not pair.is_with_comparator:
            yield _CLAUSES[Outcome.ABOVE], pair.second, pair.first, key
        elif outcome in _CLAUSES:
            yield _CLAUSES[outcome], pair.first, pair.second, key


def _clauses(
    claims: Sequence[_Claim], models: Sequence[ModelResult], say: Wording, *, with_comparator: bool
) -> Iterator[str]:
    """Yield one for all models that stand alike to the comparator or, without one, for all that one model beats."""
    several: dict[tuple[str, int, str], list[int]] = {}
    for text, first, second, key in claims:
        one, other = (second, first) if with_comparator else (first, second)
        several.setdefault((text, one, key), []).append(other)
    alike: dict[tuple[str, int, tuple[int, ...]], list[str]] = {}
    for (text, one, key), others in several.items():
        alike.setdefault((text, one, tuple(others)), []).append(name_in_sentence(key, say))
    for (text, one, places), measures in alike.items():
        names = [model_name(models[one], say), model_names((models[at] for at in places), say)]
        subject, rival = reversed(names) if with_comparator else names
        yield say(text, models=subject, measures=say.all_of(measures), others=rival)
