"""A monitoring study's tables and charts, as the window and the report show them."""

from collections.abc import Iterator, Sequence

import numpy as np

from medeval_gui.analyses.monitoring.accuracy import ENOUGH, Accuracy
from medeval_gui.analyses.monitoring.answer import model_state
from medeval_gui.analyses.monitoring.calls import AWAITED, NEGATIVE, NO_RESULT, POSITIVE
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.model import ModelWatch
from medeval_gui.analyses.monitoring.panels import Panel, call_panels, in_rows, shared_panels, truth_panels
from medeval_gui.analyses.monitoring.periods import FEW_CASES
from medeval_gui.analyses.monitoring.sentences import events_sentence, signal_sentences, signal_title
from medeval_gui.analyses.monitoring.signals import Signal
from medeval_gui.analyses.monitoring.truth import Basis
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.analyses.monitoring.words import (
    baseline_text,
    chart_name,
    marked_label,
    marks_note,
    percent,
    periods_text,
    pooled_text,
    score_text,
    watched_name,
)
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Paragraph, TextTable
from medeval_gui.present.words.goals import minimum_text
from medeval_gui.present.words.measures import brackets_note
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import Later, Wording, later
from medeval_gui.results.context import Goal
from medeval_gui.results.verdict import Doubt, Outcome
from medeval_gui.stats.ranking import Integers

LEGEND = later(
    "Grey is the baseline, the dashed line its value, and the green band its limits. A large orange dot is beyond "
    "them, alone or pooled with the periods before it. A hollow dot is an "
    "unfinished or small period."
)
_OUTCOMES: Later[dict[Outcome | Doubt, str]] = {
    Outcome.ABOVE: "met",
    Outcome.BELOW: "below it",
    Outcome.OPEN: "not proven",
    Doubt.TOO_FEW_CASES: "too few cases to tell",
    Doubt.OTHER_SAMPLING: "cannot tell without a sample",
}
_UNJUDGED = later("cannot tell")
_HEIGHT = 42


def state_blocks(watch: Watch, say: Wording) -> list[Block]:
    """Return a row for each model with its latest period and, where there is truth, the table of its measures."""
    if not watch.periods:
        return []
    era, latest, rows = watch.eras[-1], watch.periods[-1], []
    for index, model in enumerate(watch.models):
        of_all = _shares(model.counts[:, era.offset + era.start : era.offset + era.stop].sum(axis=1))
        charts = map(model.eras[-1].chart, (Measure.POSITIVE, Measure.NO_RESULT))
        then = [
            float(own.reference.share[0]) if own and own.reference else share
            for own, share in zip(charts, of_all, strict=True)
        ]
        shares = [
            f"{percent(before)} → {percent(now)}" if era.stop < len(era.periods) else percent(before)
            for before, now in zip(then, _shares(model.counts[:, -1]), strict=True)
        ]
        rows.append([watched_name(model, say), threshold_text(model), *shares, model_state(index, watch, say)])
    head = [
        say("Model"),
        say("Threshold"),
        chart_name(Measure.POSITIVE, say),
        chart_name(Measure.NO_RESULT, say),
        say("State"),
    ]
    parts = {"baseline": baseline_text(era.baseline), "period": marked_label(latest), "count": latest.cases}
    arrows = say("Each arrow leads from the baseline, {baseline}, to {period}. Cases in {period}: {count}.", **parts)
    if era.stop == len(era.periods):
        arrows = say("The shares are those of the baseline so far, {baseline}. Cases in {period}: {count}.", **parts)
    return [
        TextTable(head, rows, "LlrrL", say("State")),
        Note(say.sentences(arrows, marks_note([latest], say))),
        *_accuracy_table(watch, watch.models, say),
    ]


def threshold_text(model: ModelWatch) -> str:
    return (
        f"{RULE_SIGNS[model.model.rule]} {model.eras[-1].threshold.text if model.eras else model.model.threshold.text}"
    )


def signal_items(signals: Sequence[Signal], watch: Watch, say: Wording) -> list[Block]:
    """Return them as a list, in which each event is quoted once."""
    items, quoted = [], set[str]()
    for signal in signals:
        sentences = (each for each in signal_sentences(signal, watch, say) if each not in quoted)
        items.append(say.sentences(say.sentence(signal_title(signal, watch, say)), *sentences))
        quoted.add(events_sentence(signal, watch, say))
    return [Bullets(items)] if items else []


def chart_blocks(watch: Watch, model: int, say: Wording) -> list[Block]:
    """Return the charts that need no truth: that model's, the number of cases and the case mix."""
    if not watch.periods:
        return []
    return [*in_rows([*call_panels(watch, model, say), *shared_panels(watch, say)], 2, _HEIGHT), Note(say(LEGEND))]


def pooling_note(panels: Sequence[Panel], watch: Watch, say: Wording) -> str:
    """Return how to read the charts of sensitivity and its kin, where one of those is among the panels."""
    if not any(each.measure.needs_truth and not each.is_of_errors for each in panels):
        return ""
    pooling = later(
        "On the charts of the measures, each dot is pooled with the periods before it until it rests on {count} cases "
        "(for sensitivity, diseased ones), so neighbours are alike. Bars are intervals."
    )
    has_goals = any(finding.goals for finding in watch.question.findings)
    return say.sentences(say(pooling, count=ENOUGH), say("A level green line is the goal.") if has_goals else "")


def truth_blocks(watch: Watch, model: int, say: Wording) -> list[Block]:
    if not (watch.periods and (panels := list(truth_panels(watch, model, say)))):
        return [
            Paragraph(say("There is no truth to judge the model by yet. Add a file that has some, or review a sample."))
        ]
    adding = later(
        "A cumulative chart adds up the errors beyond those that the baseline's rate would give, so a slow decline "
        "climbs. It raises a signal where it leaves the green band."
    )
    is_added_up = any(each.is_of_errors for each in panels)
    return [
        *_accuracy_table(watch, [watch.models[model]], say),
        *in_rows(panels, 2, _HEIGHT),
        Note(say.sentences(pooling_note(panels, watch, say), say(adding) if is_added_up else "")),
    ]


def period_blocks(watch: Watch, model: int, say: Wording) -> list[Block]:
    own, rows = watch.models[model], list[list[str]]()
    head = [
        say("Period"),
        say("Cases"),
        chart_name(Measure.POSITIVE, say),
        chart_name(Measure.NO_RESULT, say),
        say("Median score"),
    ]
    head += [say("With a truth"), say("Missed / diseased")] if own.has_truth else []
    for each in own.eras:
        era = each.era
        for place, period in enumerate(era.periods):
            if place == era.start < era.stop:
                rows.append([say.named(say("Baseline"), baseline_text(era.baseline))])
            elif place == era.stop > 0:
                rows.append([say("Held against that baseline")])
            median = score_text(float(each.scores.quartiles(period)[1]), own)
            rows.append(
                [
                    marked_label(period),
                    f"{period.cases:,}",
                    *map(percent, _shares(own.counts[:, era.offset + place])),
                    median,
                ]
            )
            if own.has_truth:
                tp, fn, *_ = counts = each.truths[place].counts.tolist()
                rows[-1] += [f"{sum(counts):,}", f"{fn:,} / {tp + fn:,}" if sum(counts) else "—"]
    if not rows:
        return []
    counted = say("Misses are counted among the cases with a truth, without weights.") if own.has_truth else ""
    note = say.sentences(marks_note(watch.periods, say), counted)
    return [TextTable(head, rows, "L" + "r" * (len(head) - 1)), *([Note(note)] if note else [])]


def note_blocks(watch: Watch, say: Wording, most: int | None = None) -> list[Block]:
    """Return the events, what was done, the reviews and the new baselines by their dates, or the latest so many."""
    question = watch.question
    notes = [(each.when, say("Event {number}", number=at), each.text) for at, each in enumerate(question.events, 1)]
    for when, text in dict.fromkeys((each.when, each.text) for each in question.responses):
        measures = {each.measure for each in question.responses if (each.when, each.text) == (when, text)}
        subjects = say.join(chart_name(each, say) for each in Measure if each in measures)
        notes.append((when, say("What was done"), say.bracketed(text, subjects)))
    for review in {each.review: each for each in watch.study.additions if each.review}.values():
        tally = {"answered": review.tally.get("answered", 0), "drawn": review.tally.get("drawn", 0)}
        text = say("{answered} of {drawn} drawn cases got a truth", **tally)
        notes.append((review.when, say("Sample and review"), say.bracketed(text, f"{review.first} – {review.last}")))
    for baseline in question.baselines[1:]:
        thresholds = say.join((each.text for each in baseline.thresholds), 6)
        about = say.commas(say.named(say("Threshold"), thresholds) if thresholds else "", baseline.reason)
        notes.append((baseline.first, say("New baseline"), say.bracketed(baseline_text(baseline), about)))
    if not notes:
        return []
    rows = [[str(when), say.named(kind, text)] for when, kind, text in sorted(notes, key=lambda note: note[0])]
    shown = rows[-most:] if most else rows
    earlier = say("Earlier notes, which the full report lists: {count}.", count=len(rows) - len(shown))
    table = TextTable([say("Date"), say("Note")], shown, "lL")
    return [Heading(say("Notes")), table, *([Note(earlier)] if len(shown) < len(rows) else [])]


def _shares(counts: Integers) -> tuple[float, float]:
    """Return the share called positive, of those with a score, and that with no result."""
    scored, tried = counts[POSITIVE] + counts[NEGATIVE], counts[:AWAITED].sum()
    return counts[POSITIVE] / scored if scored else np.nan, counts[NO_RESULT] / tried if tried else np.nan


def _accuracy_table(watch: Watch, models: Sequence[ModelWatch], say: Wording) -> list[Block]:
    """Return each measure's baseline, latest value and goal; among many models, only sensitivity's and the goals'."""
    rows, bases = list[list[str]](), set[Basis]()
    for model in models:
        for own in model.eras[-1].accuracy.values():
            is_listed = len(models) <= 3 or own.measure is Measure.SENSITIVITY
            if own.goal or (is_listed and (own.baseline or own.latest)):
                name = chart_name(own.measure, say)
                rows.append(
                    [say.named(watched_name(model, say, 30), name) if len(models) > 1 else name, *_cells(own, say)]
                )
                bases |= {each.basis for each in (own.baseline, own.latest) if each}
    if not rows:
        return []
    head, width = [say("With truth"), say("Baseline"), say("Latest"), say("The latest covers"), say("Goal")], 4
    width += any(row[4] for row in rows)
    note = say.sentences(
        _truth_sentence(watch, models, say),
        brackets_note(watch.question.intervals.level, say),
        say("Cases without a result are left out.") if any(each.counts[NO_RESULT].any() for each in models) else "",
        say("Where only some cases have a truth, they are weighted to stand for all.")
        if bases - {Basis.COMPLETE}
        else "",
        say("† It rests on fewer than {count} cases.", count=FEW_CASES)
        if any("†" in "".join(row[1:3]) for row in rows)
        else "",
        say("‡ Of the validated study.") if any("‡" in row[1] for row in rows) else "",
    )
    return [TextTable(head[:width], [row[:width] for row in rows], "LrrrR"[:width], say("With truth")), Note(note)]


def _truth_sentence(watch: Watch, models: Sequence[ModelWatch], say: Wording) -> str:
    truths = (watch.question.findings[model.finding].truth for model in models)
    sources = list(dict.fromkeys(say.quote(say.labels.column(truth.column), 40) for truth in truths if truth))
    reviews = [say("reviews of samples")] if any(each.review for each in watch.study.additions) else []
    named = say.join([*reviews, *sources], 4)
    return say("The truth comes from {sources}.", sources=named) if named else ""


def _cells(accuracy: Accuracy, say: Wording) -> Iterator[str]:
    latest, goal, is_later = accuracy.latest, accuracy.goal, accuracy.has_moved_on
    for pooled in (accuracy.baseline, latest if is_later else None):
        marks = "†" * (pooled.cases < FEW_CASES) + "‡" * (not pooled.periods) if pooled else ""
        yield pooled_text(accuracy, pooled, say) + marks
    yield periods_text(latest.periods) if latest and is_later else "—"
    if goal is None:
        yield ""
        return
    judged = latest.against(goal, accuracy.intervals.level) if latest else None
    verdict = say(_OUTCOMES.get(judged.doubt or judged.outcome, _UNJUDGED) if judged else _UNJUDGED)
    if latest and judged and judged.outcome is Outcome.ABOVE and latest.worst < goal:
        verdict = say("met, unless the {count} without a truth are errors", count=latest.lacking)
    verdict = say.bracketed(verdict, say("in the baseline") if latest and not is_later else "")
    yield say.named(f"≥ {minimum_text(Goal(accuracy.measure, goal), say)}", verdict)
