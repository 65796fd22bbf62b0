"""The state of the whole study and of each model, as a committee is told it."""

from medeval_gui.analyses.monitoring.calls import AWAITED
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.model import ModelWatch
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import (
    chart_name,
    watched_name,
)
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Severity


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
        if any(each.measure.needs_truth for each in signals) or not _reach_of_truth(watch, say):
            return count
        return say.sentences(count, say("Scores alone cannot show whether a model has become less accurate."))
    era, last = watch.eras[-1], watch.periods[-1].label
    anew = say("A new baseline began on {date}.", date=str(era.baseline.first)) if era.place else ""
    validated = ""
    if any(
        own.usable and own.judged is not own.era for model in watch.models for own in model.eras[-1].accuracy.values()
    ):
        validated = say("The measures with truth are held against the validated study, and raise no open signal.")
    if not era.has_limits:
        short = say("Cannot tell yet whether anything has changed: the baseline is too short for limits.")
        return say.sentences(anew, short, validated)
    if era.stop == len(era.periods):
        filling = say(
            "Nothing is held against the baseline yet: it ends on {date}, and no later period has come.",
            date=str(era.baseline.last),
        )
        return say.sentences(anew, filling, validated, _no_all_clear(watch, say))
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
    answered = sum(each.goes_on for each in watch.signals if each.era.place == era.place)
    return say.sentences(
        say("No signal is open up to {period}.", period=last),
        say("Signals that were dealt with, and are not known to have ended: {count}.", count=answered)
        if answered
        else "",
        _reach_of_truth(watch, say),
        _no_all_clear(watch, say),
    )


def _no_all_clear(watch: Watch, say: Wording) -> str:
    is_serious = any(each.severity is Severity.SERIOUS for each in watch.notices)
    return say("That is no all-clear: see the notices.") if is_serious else ""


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
