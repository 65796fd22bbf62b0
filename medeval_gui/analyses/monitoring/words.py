"""The names of the charts, and their shares, periods and estimates as they are printed."""

import math
from collections.abc import Sequence
from dataclasses import replace

from medeval_gui.analyses.monitoring.accuracy import Accuracy, Pooled
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.model import ModelWatch
from medeval_gui.analyses.monitoring.periods import Period
from medeval_gui.present.words.measures import estimate_line, measure_name
from medeval_gui.present.words.numbers import NumberStyle, three_digits
from medeval_gui.present.words.wording import Later, Wording, shorten
from medeval_gui.study.monitoring.question import Baseline

_NAMES: Later[dict[Measure, str]] = {
    Measure.CASES: "Number of cases",
    Measure.POSITIVE: "Share called positive",
    Measure.NO_RESULT: "Share with no result",
    Measure.SCORES: "Distribution of scores",
    Measure.MIX: "Case mix",
}
_PERCENT = NumberStyle(percent=True, digits=3)


def chart_name(measure: Measure, say: Wording) -> str:
    return measure_name(measure, say) if measure.needs_truth else say(_NAMES[measure])


def percent(share: float) -> str:
    return "—" if math.isnan(share) else _PERCENT.proportion(share)


def watched_name(model: ModelWatch, say: Wording, longest: int = 40) -> str:
    return shorten(say.labels.column(model.model.score.column, model.name), longest)


def score_text(value: float, model: ModelWatch) -> str:
    """Return a score with three digits, or the name of its level."""
    if math.isnan(value):
        return "—"
    levels = model.model.score.levels
    return shorten(" / ".join(levels[round(value) - 1]), 20) if levels else three_digits(value)


def value_name(column: str, value: str, say: Wording) -> str:
    """Return a value of the case mix with its column, such as `scanner "B"`."""
    shown = say.quote(say.labels.value(column, value), 30) if value else say("(empty)")
    return f"{shorten(say.labels.column(column), 30)} {shown}"


def periods_text(periods: Sequence[Period]) -> str:
    return " – ".join(dict.fromkeys((periods[0].label, periods[-1].label)))


def baseline_text(baseline: Baseline) -> str:
    return f"{baseline.first} – {baseline.last}"


def marked_label(period: Period) -> str:
    return period.label + "*" * (period.is_unfinished or period.is_provisional) + "†" * period.is_small


def marks_note(periods: Sequence[Period], say: Wording) -> str:
    """Return what the marks of these periods mean."""
    unfinished = any(each.is_unfinished or each.is_provisional for each in periods)
    return say.sentences(
        say("* Unfinished, or files for it are still to come.") if unfinished else "",
        say("† Few cases.") if any(each.is_small for each in periods) else "",
    )


def pooled_text(accuracy: Accuracy, pooled: Pooled | None, say: Wording) -> str:
    """Return the estimate with its interval, and with the digits that show its side of any goal."""
    if pooled is None:
        return "—"
    estimate = replace(pooled.estimate, judged_against=(accuracy.goal,) if accuracy.goal else ())
    return estimate_line(accuracy.measure.value, estimate, accuracy.intervals.level, say).brief
