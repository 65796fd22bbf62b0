"""What follows from the comparison of two models, worded from its verdicts."""

from collections.abc import Iterator, Mapping, Sequence

from medeval_gui.analyses.comparison.matching import TOLERANCE, Match
from medeval_gui.analyses.comparison.pairs import Comparison
from medeval_gui.present.words.measures import difference_text, estimate_line, name_in_sentence, name_within_sentence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.verdicts import (
    beyond_sample_text,
    margin_sentences,
    measures_that,
    qualification_text,
    withheld_gap_text,
)
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.results.result import ModelResult
from medeval_gui.results.target import OTHER_MEASURE
from medeval_gui.results.verdict import Doubt, Outcome, Verdict

MAY_BE_A_TRADE = later(
    "A lead in sensitivity or specificity alone may come from the thresholds, not from a better model."
)


def pair_sentences(among: Sequence[ModelResult], pair: Comparison, margin: float | None, say: Wording) -> str:
    models = among[pair.first], among[pair.second]
    names = {"first": model_name(models[0], say), "second": model_name(models[1], say)}
    if not pair.shared:
        return say("{first} and {second} have no case in common, so they cannot be compared.", **names)
    usable = {key: found for key, found in pair.printed.items() if not found.caveat}
    higher = {key: found.higher() for key, found in usable.items()}
    within = {key: found.non_inferior(margin) for key, found in usable.items() if margin and found.takes_a_margin}
    claimed = {key: shown for key, found in usable.items() if (shown := found.shown_verdicts(margin))}
    return say.sentences(
        say("{first} against {second}:", **names),
        *(_match_sentences(pair.match, models, say, was_asked=not pair.retyped) if pair.match else ()),
        *_higher_sentences(pair, higher, models, margin, say),
        *(
            margin_sentences(within, margin, names["first"], names["second"], models[0].intervals.level, say)
            if margin
            else ()
        ),
        *_qualifications(claimed, models, say),
        *(
            (say(MAY_BE_A_TRADE), say("To tell, compare them at one sensitivity."))
            if pair.may_be_a_trade(among)
            else ()
        ),
    )


def non_inferiority_text(verdict: Verdict, models: Sequence[ModelResult], key: str, say: Wording) -> str:
    """Return the verdict as a cell of a table."""
    if verdict.outcome is Outcome.ABOVE:
        return (
            say("shown, with a proviso")
            if any(model.qualifications(key, verdict) for model in models)
            else say("shown")
        )
    return say("cannot tell") if verdict.outcome is Outcome.WITHHELD else say("not shown")


def _match_sentences(found: Match, models: Sequence[ModelResult], say: Wording, *, was_asked: bool) -> Iterator[str]:
    values = {"measure": name_in_sentence(found.held, say), "required": exact_text(found.required)}
    values |= dict(zip(("one", "other"), map(say.style.proportion, found.reached), strict=True))
    if found.on_shared_cases:
        yield say("Only the cases that both have scored count here.")
    if found.succeeded:
        if was_asked:
            yield say("They were matched on a {measure} of at least {required}, and reach {one} and {other}.", **values)
        else:
            yield say("These thresholds happen to match them in {measure}, at {one} and {other}.", **values)
        if abs(found.reached[0] - found.reached[1]) > TOLERANCE:
            yield say("The surplus costs no {measure}.", measure=name_in_sentence(OTHER_MEASURE[found.held], say))
        if found.needed:
            yield say("The sample is too small to compare them there.")
            yield beyond_sample_text(found.held, found.required, found.needed, say)
        return
    yield say(
        "They could not be matched on a {measure} of {required}: they reach {one} and {other}, so nothing follows "
        "from the differences at these thresholds.",
        **values,
    )
    if found.own_point:
        place, value = found.own_point
        values |= {"model": model_name(models[place], say), "required": exact_text(value)}
        yield say("To compare them at the nearest point of {model}, require a {measure} of {required}.", **values)


def _higher_sentences(
    pair: Comparison, verdicts: Mapping[str, Verdict], models: Sequence[ModelResult], margin: float | None, say: Wording
) -> Iterator[str]:
    for key, verdict in verdicts.items():
        name = name_within_sentence(key, models[0].context.prevalence, say)
        if verdict.is_shown:
            estimate = pair.differences[key].estimate(margin)
            better = model_name(models[verdict.outcome is Outcome.BELOW], say)
            by = estimate_line(key, estimate, models[0].intervals.level, say, difference_text).value.lstrip("−")
            yield say("{model} has the higher {measure}, by {by}.", model=better, measure=name, by=by)
        elif verdict.doubt is Doubt.MULTIPLICITY:
            yield say("The gap in {measure} could be chance, given how many pairs are compared.", measure=name)
        elif verdict.doubt in (Doubt.TOO_FEW_CASES, Doubt.EXACT_TEST):
            yield withheld_gap_text(key, verdict, say)
    if unshown := measures_that(verdicts, lambda each: each.outcome is Outcome.OPEN, say):
        yield say("No difference was shown in {measures}.", measures=unshown)
    if untested := measures_that(verdicts, lambda each: each.doubt in (Doubt.NO_INTERVAL, Doubt.UNREVIEWED), say):
        yield say("These data allow no test of {measures}.", measures=untested)


def _qualifications(
    claimed: Mapping[str, Sequence[Verdict]], models: Sequence[ModelResult], say: Wording
) -> Iterator[str]:
    """Yield what the claims about these measures rest on, once for those that rest on the same."""
    alike: dict[str, list[str]] = {}
    for key, gaps in claimed.items():
        if basis := qualification_text((code for model in models for code in model.qualifications(key, *gaps)), say):
            alike.setdefault(basis, []).append(name_in_sentence(key, say))
    for basis, names in alike.items():
        yield say("For {measures}, this was found {basis}.", measures=say.all_of(names), basis=basis)
