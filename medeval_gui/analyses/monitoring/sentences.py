"""The answer for a committee, and what each signal says."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from medeval_gui.analyses.monitoring.accuracy import Accuracy
from medeval_gui.analyses.monitoring.calls import AWAITED, TICKS_IN_A_DAY
from medeval_gui.analyses.monitoring.causes import MOSTLY, PARTLY, Shift
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.model import ModelEra, ModelWatch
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


def headline(watch: Watch, say: Wording) -> str:
    """Return the state of the whole study in a sentence or two."""
    if not watch.periods:
        return say("There are no cases yet. Add the files of the model in use.")
    if signals := watch.open_signals:
        count = say.plural(
            "{count} signal is open, and asks for a review.",
            "{count} signals are open, and ask for a review.",
            len(signals),
        )
        if any(each.measure.needs_truth for each in signals):
            return count
        return say.sentences(count, say("Scores alone cannot show whether a model has become less accurate."))
    era, last = watch.eras[-1], watch.periods[-1].label
    if not era.has_limits:
        return say("Cannot tell yet whether anything has changed: the baseline is too short for limits.")
    if era.stop == len(era.periods):
        return say(
            "All periods so far belong to the baseline, which ends on {date}. Later ones will be judged.",
            date=str(era.baseline.last),
        )
    if unjudged := [model for model in watch.models if not has_limits(model)]:
        names = say.join((watched_name(model, say) for model in unjudged), 4)
        return say(
            "No signal is open up to {period}, but the baseline has too few scores to judge {models}.",
            period=last,
            models=names,
        )
    if unscored := [model for model in watch.models if not model.counts[:AWAITED, -1].any()]:
        names = say.join((watched_name(model, say) for model in unscored), 4)
        return say("No signal is open, but {period} has no scores of {models} yet.", period=last, models=names)
    answered = sum(each.goes_on for each in watch.signals if each.era is era)
    return say.sentences(
        say("No signal is open up to {period}.", period=last),
        say("Signals that were dealt with, and still show in the latest period: {count}.", count=answered)
        if answered
        else "",
        _reach_of_truth(watch, say),
    )


def has_limits(model: ModelWatch) -> bool:
    chart = model.eras[-1].chart(Measure.POSITIVE)
    return bool(chart and chart.reference)


def model_state(index: int, watch: Watch, say: Wording) -> str:
    """Return that model's state in a few words."""
    model = watch.models[index]
    if own := [signal for signal in watch.open_signals if signal.model == index]:
        return say(
            "Review: {measures}", measures=say.join(dict.fromkeys(chart_name(each.measure, say) for each in own))
        )
    era = model.eras[-1].era
    if not has_limits(model):
        return say("No limits yet")
    if era.stop == len(era.periods):
        return say("In its baseline")
    return say("No open signal") if model.counts[:AWAITED, -1].any() else say("Awaits its scores")


def _reach_of_truth(watch: Watch, say: Wording) -> str:
    """Return how far the sensitivity of every model has been checked."""
    era, reached = watch.eras[-1], []
    for model in watch.models:
        own = model.eras[-1].accuracy.get(Measure.SENSITIVITY)
        is_judged = own and own.usable and own.usable[-1] >= own.judged.stop and (own.chart.reference or own.goal)
        reached.append(own.usable[-1] if own and is_judged else None)
    if not (known := [place for place in reached if place is not None]):
        return say("Sensitivity has not been checked against truth since the baseline, and may have changed unseen.")
    if len(known) < len(reached):
        return say(
            "Sensitivity has been checked against truth for only {count} of {models} models.",
            count=len(known),
            models=len(reached),
        )
    is_behind = min(known) < len(era.periods) - 1
    return (
        say("Sensitivity has been checked against truth only up to {period}.", period=era.periods[min(known)].label)
        if is_behind
        else ""
    )


def signal_title(signal: Signal, watch: Watch, say: Wording) -> str:
    measure, when = signal.measure, say("in {periods}", periods=periods_text(signal.periods))
    if signal.goes_on and signal.periods[-1] is watch.periods[-1] and signal.against != GOAL:
        when = say("since {period}", period=signal.periods[0].label)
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
    if signal.model is None or len(watch.models) == 1:
        return title
    return say.named(watched_name(watch.models[signal.model], say), title)


def signal_sentences(signal: Signal, watch: Watch, say: Wording) -> list[str]:
    """Return how large it is, where it lies, what explains it, what it rests on, and what has become of it."""
    said = _size(signal, watch, say), _place(signal, say), _mix(signal, say), *_provisos(signal, watch, say)
    return list(filter(None, (*said, *_course(signal, watch, say))))


def model_era(signal: Signal, watch: Watch) -> ModelEra:
    assert signal.model is not None
    return watch.models[signal.model].eras[watch.eras.index(signal.era)]


def _accuracy(signal: Signal, watch: Watch) -> Accuracy:
    return model_era(signal, watch).accuracy[signal.measure]


def _shift(shift: Shift, signal: Signal, say: Wording) -> dict[str, str]:
    def text(share: float) -> str:
        if signal.measure is Measure.CASES:
            return f"{share * TICKS_IN_A_DAY * 365.25 / signal.era.span.in_a_year:,.0f}"
        return say.style.proportion(share) if signal.measure.needs_truth else percent(share)

    return {"now": text(shift.now), "before": text(shift.before)}


def _size(signal: Signal, watch: Watch, say: Wording) -> str:
    measure, parts = signal.measure, {**_shift(signal.shift, signal, say), "periods": periods_text(signal.periods)}
    if measure.needs_truth:
        accuracy = _accuracy(signal, watch)
        parts["now"] = pooled_text(accuracy, signal.pooled, say)
        if signal.against == GOAL:
            parts["before"] = minimum_text(Goal(measure, signal.shift.before), say)
            return say("It was {now}, and the goal is {before}.", **parts)
        if accuracy.baseline and not accuracy.baseline.periods:
            return say("It was {now} in {periods}, and {before} in the validated study.", **parts)
    elif measure is Measure.CASES:
        return say("In {periods} cases came at a rate of {now} a period, and in the baseline at {before}.", **parts)
    elif measure is Measure.SCORES and signal.model is not None:
        cut = score_text(float(model_era(signal, watch).scores.cuts[signal.series]), watch.models[signal.model])
        return say(
            "The share of scores above {score} was {now} in {periods}, and {before} in the baseline.",
            score=cut,
            **parts,
        )
    elif signal.column:
        value = value_name(signal.column, signal.value or "", say)
        return say("The share of {value} was {now} in {periods}, and {before} in the baseline.", value=value, **parts)
    elif signal.is_local:
        return say(
            "Over all cases their share stayed within the limits: {now} in {periods}, and {before} in the baseline.",
            **parts,
        )
    else:
        return say("Their share was {now} in {periods}, and {before} in the baseline.", **parts)
    return say("It was {now} in {periods}, and {before} in the baseline.", **parts)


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
        return say("The case mix in {columns} does not explain it.", columns=_all_columns(signal, say))
    parts = {
        "column": _columns([effect.column], say),
        "expected": _shift(Shift(0, effect.expected), signal, say)["now"],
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
        if Basis.ASSUMED in (signal.pooled.basis, baseline and baseline.basis):
            yield say("This rests on cases that happened to get a truth, and a drawn sample may not confirm it.")
        assert signal.model is not None
        if baseline and signal.era is watch.eras[0] and watch.models[signal.model].model.is_optimistic:
            yield say("The threshold was chosen on the baseline's cases, which explains a small fall.")
        if signal.measure is Measure.PPV:
            yield say("PPV also falls where the disease becomes rarer.")
    if any(each.is_provisional for each in signal.periods):
        yield say("Files for these periods are still to come, and may change this.")


def events_sentence(signal: Signal, watch: Watch, say: Wording) -> str:
    """Return what was noted near its start, if anything."""
    near = [each for each in watch.question.events if signal.first - _NEAR <= each.when <= signal.raised.last]
    events = say.clauses(say.bracketed(shorten(each.text, 80), str(each.when)) for each in near[-2:])
    return say("Noted at about that time: {events}.", events=events) if near else ""


def _course(signal: Signal, watch: Watch, say: Wording) -> Iterator[str]:
    if not signal.goes_on:
        yield say("No later period has raised it.")
    yield events_sentence(signal, watch, say)
    if answer := signal.answer:
        yield say("Dealt with on {date}: {text}", date=str(answer.when), text=answer.text)
    elif signal.ended_by:
        yield say("Closed by the new baseline from {date}.", date=str(signal.ended_by.first))
