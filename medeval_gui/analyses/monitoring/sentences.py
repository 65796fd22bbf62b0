"""What a signal says."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from medeval_gui.analyses.monitoring.accuracy import Accuracy
from medeval_gui.analyses.monitoring.calls import TICKS_IN_A_DAY
from medeval_gui.analyses.monitoring.causes import MOSTLY, PARTLY, Shift
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.model import ModelEra
from medeval_gui.analyses.monitoring.signals import GOAL, Signal
from medeval_gui.analyses.monitoring.truth import Basis
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import (
    chart_name,
    percent,
    periods_text,
    pooled_text,
    score_text,
    value_name,
    watched_name,
)
from medeval_gui.present.words.goals import minimum_text
from medeval_gui.present.words.measures import name_in_sentence
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.results.context import Goal

_TITLES: Later[dict[tuple[Measure, bool], str]] = {
    (Measure.CASES, True): "More cases {when}",
    (Measure.CASES, False): "Fewer cases {when}",
    (Measure.POSITIVE, True): "More positive calls {when}",
    (Measure.POSITIVE, False): "Fewer positive calls {when}",
    (Measure.NO_RESULT, True): "More cases without a result {when}",
}
_NEAR = timedelta(31)


def signal_title(signal: Signal, watch: Watch, say: Wording) -> str:
    measure, when = (
        signal.measure,
        say("in {periods}", periods=periods_text([signal.origin.periods[0], *signal.periods])),
    )
    if signal.goes_on and signal.against != GOAL and signal.answer is None and signal.ended_by is None:
        when = say("since {period}", period=signal.origin.periods[0].label)
    if signal.against == GOAL:
        title = say("{measure} below its goal {when}", measure=chart_name(measure, say), when=when)
    elif measure.needs_truth:
        title = say("Lower {measure} {when}", measure=name_in_sentence(measure, say), when=when)
    elif measure is Measure.SCORES:
        title = say("Shifted scores {when}", when=when)
    elif signal.column:
        title = say("A changed case mix in {column} {when}", column=_columns([signal.column], say), when=when)
    else:
        title = say(_TITLES[measure, signal.rose or measure is Measure.NO_RESULT], when=when)
    if signal.place and signal.is_local:
        title = say.bracketed(title, value_name(signal.place.column, signal.place.values[0], say))
    if signal.model is None or len(watch.models) == 1:
        return title
    return say.named(watched_name(watch.models[signal.model], say), title)


def signal_sentences(signal: Signal, watch: Watch, say: Wording) -> list[str]:
    """Return how large it is, where it lies, what explains it, what it rests on, and what has become of it."""
    where, after = _place(signal, say), ""
    if signal.afterwards is not None:
        after = say("In the periods after that it was {now}.", now=_share_text(signal.afterwards, signal, say))
    said = (
        _size(signal, watch, say),
        *((where, after) if signal.is_local else (after, where)),
        _other_places(signal, say),
        _mix(signal, say),
        *_provisos(signal, watch, say),
        events_sentence(signal, watch, say),
        *_answer(signal, say),
    )
    return list(filter(None, said))


def model_era(signal: Signal, watch: Watch) -> ModelEra:
    assert signal.model is not None
    return watch.models[signal.model].eras[signal.era.place]


def _accuracy(signal: Signal, watch: Watch) -> Accuracy:
    return model_era(signal, watch).accuracy[signal.measure]


def _share_text(share: float, signal: Signal, say: Wording) -> str:
    if signal.measure is Measure.CASES:
        return f"{share * TICKS_IN_A_DAY * 365.25 / signal.era.span.in_a_year:,.0f}"
    return say.style.proportion(share) if signal.measure.needs_truth else percent(share)


def _shift(shift: Shift, signal: Signal, say: Wording) -> dict[str, str]:
    return {"now": _share_text(shift.now, signal, say), "before": _share_text(shift.before, signal, say)}


def _size(signal: Signal, watch: Watch, say: Wording) -> str:
    measure, parts = signal.measure, {**_shift(signal.shift, signal, say), "periods": periods_text(signal.periods)}
    if measure.needs_truth:
        accuracy = _accuracy(signal, watch)
        parts["now"] = pooled_text(accuracy, signal.pooled, say)
        if signal.against == GOAL:
            parts["before"] = minimum_text(Goal(measure, signal.shift.before), say)
            if signal.continues:  # its title then has the earlier periods too
                return say("It was {now} in {periods}, and the goal is {before}.", **parts)
            return say("It was {now}, and the goal is {before}.", **parts)
        if accuracy.baseline and not accuracy.baseline.periods:
            return say("It was {now} in {periods}, and {before} in the validated study.", **parts)
    if signal.is_local:
        return say("Over all cases it was {now} in {periods}, and {before} in the baseline.", **parts)
    if measure is Measure.CASES:
        return say("In {periods} cases came at a rate of {now} a period, and in the baseline at {before}.", **parts)
    if measure is Measure.SCORES and signal.model is not None:
        cut = score_text(float(model_era(signal, watch).scores.cuts[signal.series]), watch.models[signal.model])
        return say(
            "The share of scores above {score} (a baseline quartile) was {now} in {periods}, and {before} in the "
            "baseline.",
            score=cut,
            **parts,
        )
    if signal.column:
        value = value_name(signal.column, signal.value or "", say)
        return say("The share of {value} was {now} in {periods}, and {before} in the baseline.", value=value, **parts)
    if measure.needs_truth:
        return say("It was {now} in {periods}, and {before} in the baseline.", **parts)
    return say("Their share was {now} in {periods}, and {before} in the baseline.", **parts)


def _place(signal: Signal, say: Wording) -> str:
    if not (place := signal.place):
        is_asked = signal.effects and signal.effects[0].explained < MOSTLY
        return say("Within {columns}, no value stands out.", columns=_all_columns(signal, say)) if is_asked else ""
    where = say.join((value_name(place.column, value, say) for value in place.values), 3)
    parts = {"where": where, **_shift(place.inside, signal, say)}
    if signal.is_local:
        return say("In {where} it went from {before} to {now}.", **parts)
    if place.is_new:
        own = say("It lies mainly in {where}, which the baseline hardly had: {now}.", **parts)
    else:
        own = say("It lies mainly in {where}: from {before} to {now}.", **parts)
    if not place.elsewhere:
        return own
    others = _shift(place.elsewhere, signal, say)
    if others["before"] == others["now"]:
        return say.sentences(own, say("Elsewhere it stayed at {now}.", now=others["now"]))
    return say.sentences(own, say("Elsewhere it went from {before} to {now}.", **others))


def _other_places(signal: Signal, say: Wording) -> str:
    names = [value_name(each.column, value, say) for each in signal.other_places for value in each.values]
    return say("It fits {where} about as well.", where=say.join(names, 3)) if names else ""


def _mix(signal: Signal, say: Wording) -> str:
    if not signal.effects:
        return ""
    effect = signal.effects[0]
    if signal.place and signal.place.is_new and effect.explained < MOSTLY:
        return say("Whether its patients or the model are the cause cannot be told from these data.")
    if effect.explained < MOSTLY and (unseen := [each.column for each in signal.effects if each.unseen > 0.5]):
        unknown = later("Most cases have a value of {columns} that the baseline lacks, so the case mix may explain it.")
        return say(unknown, columns=_columns(unseen, say))
    if effect.explained < PARTLY:
        return say("Changed shares of {columns} (the case mix) do not explain it.", columns=_all_columns(signal, say))
    parts = {
        "column": _columns([effect.column], say),
        "expected": _share_text(effect.expected, signal, say),
    }
    if effect.explained < MOSTLY:
        return say("The case mix in {column} explains a part of it: that alone would give {expected}.", **parts)
    return say("The case mix in {column} explains most or all of it: that alone would give {expected}.", **parts)


def _all_columns(signal: Signal, say: Wording) -> str:
    return _columns(sorted(each.column for each in signal.effects), say)


def _columns(columns: Sequence[str], say: Wording) -> str:
    return say.all_of(say.set_apart(shorten(column, 30)) for column in columns)


def _provisos(signal: Signal, watch: Watch, say: Wording) -> Iterator[str]:
    if signal.pooled:
        baseline = None if signal.against == GOAL else _accuracy(signal, watch).baseline
        if signal.by_sample:
            drawn = pooled_text(_accuracy(signal, watch), signal.by_sample, say)
            yield say("This rests on cases that happened to get a truth. The drawn sample gives {now}.", now=drawn)
        elif signal.pooled.basis is Basis.ASSUMED:
            yield say("This rests on cases that happened to get a truth, and a drawn sample may not confirm it.")
        elif baseline and baseline.basis is Basis.ASSUMED:
            yield say("The baseline's value rests on cases that happened to get a truth, and not on a drawn sample.")
        assert signal.model is not None
        if baseline and not signal.era.place and watch.models[signal.model].model.is_optimistic:
            yield say("The threshold was chosen on the baseline's cases, which explains a small fall.")
        if signal.measure is Measure.PPV:
            yield say("PPV also falls where the disease becomes rarer.")
    if signal.foreshadowed:
        yield say("It may have begun within the baseline, in {period}.", period=signal.foreshadowed.label)
    if any(each.is_provisional for each in signal.periods):
        yield say("Files for these periods are still to come, and may change this.")


def events_sentence(signal: Signal, watch: Watch, say: Wording) -> str:
    """Return what was noted near its start, if anything."""
    origin = signal.origin
    near = [each for each in watch.question.events if origin.first - _NEAR <= each.when <= origin.raised.last]
    events = say.clauses(say.bracketed(shorten(each.text, 80), str(each.when)) for each in near[-2:])
    return say("Noted at about that time: {events}.", events=events) if near else ""


def _answer(signal: Signal, say: Wording) -> Iterator[str]:
    if signal.continues and (tried := signal.continues.answer):
        done = say.bracketed(shorten(tried.text, 80), str(tried.when))
        if signal.periods[-1].first > tried.when:
            yield say("It has gone on in spite of what was done: {done}.", done=done)
        else:
            yield say(
                "Its earlier periods were dealt with, and no whole period has followed that yet: {done}.", done=done
            )
    if answer := signal.answer:
        yield say("Dealt with on {date}: {text}", date=str(answer.when), text=answer.text)
        now, seen = (_share_text(each or 0, signal, say) for each in (signal.own_shift.now, answer.seen))
        if signal.has_grown:
            yield say("(It then stood at {seen}. Later files have made it worse, so it is open again.)", seen=seen)
        elif answer.seen is not None and seen != now:
            yield say("(It then stood at {seen}.)", seen=seen)
    elif signal.ended_by:
        yield say("Closed by the new baseline from {date}.", date=str(signal.ended_by.first))
