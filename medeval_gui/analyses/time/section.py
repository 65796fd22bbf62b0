"""The measures against time and against their goals."""

import itertools
from collections.abc import Sequence

from medeval_gui.analyses.time.periods import Timeline, followed
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Picture, TextTable, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Layer, Line, multiples, round_step
from medeval_gui.present.figures.forest import MEASURES
from medeval_gui.present.side_by_side import by_model, cases_note, in_pairs, remark_box, remarks
from medeval_gui.present.words.cohort import marked_if_small
from medeval_gui.present.words.measures import (
    brackets_note,
    brief,
    interval_heading,
    measure_name,
    name_at_prevalence,
)
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.sampling import size_text, weights_note
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Wording, later, shorten
from medeval_gui.results.context import Goal
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import group_results
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.estimate import Estimate

_INKS = {"sensitivity": colours.DISEASED, "specificity": colours.HEALTHY, "prevalence": colours.MUTED}
_MOST_TICKS = 5
_CAUTION = later(
    "All periods have the one threshold. Among many periods, some stray by chance. A dash means that a period lacks "
    "the cases needed."
)


def time_section(model: ModelResult, timeline: Timeline, say: Wording) -> list[Block]:
    # With its goals, a value that is near one gets the digits that tell on which side it lies.
    results, level = group_results(timeline.groups, model, with_goals=True), model.intervals.level
    tabled, rows = _tabled(model), []
    for label, result in zip(_labels(timeline), results, strict=True):
        rows.append([label, size_text(result), *(_cell(key, result, model, say) for key in tabled)])
    head = [say("Period"), f"{say('Diseased')} / {say('All cases')}"]
    head += (interval_heading(name_at_prevalence(key, model.context.prevalence, say), level) for key in tabled)
    verdicts = _goal_sentences(model, timeline, say)
    return [
        Heading(say("{score} over time", score=model_name(model, say, 70))),
        *([Bullets(verdicts)] if verdicts else []),
        *time_plots(model, timeline, say),
        TextTable(head, rows, "Lr" + "r" * len(tabled)),
        *([Note(weights_note(model, say))] if model.is_weighted else []),
        *notice_box(timeline.notices, say),
    ]


def times_section(timelines: Sequence[tuple[ModelResult, Timeline]], say: Wording) -> list[Block]:
    """Return the section for several models: a table of the periods for each main measure."""
    models, labels = [model for model, _ in timelines], dict[int, str]()
    for _, timeline in timelines:
        for period, plain, marked in zip(timeline.periods, timeline.groups.labels, _labels(timeline), strict=True):
            labels[period] = marked if marked != plain else labels.get(period, plain)
    results = [dict(zip(each.periods, group_results(each.groups, model), strict=True)) for model, each in timelines]
    rows = []
    for key in (key for key in MEASURES if any(model.shows(key) for model in models)):
        rows.append([measure_name(key, say)])
        for period, label in sorted(labels.items()):
            own = [found.get(period) for found in results]
            fullest = max(filter(None, own), key=lambda result: result.counts.total)
            rows.append(
                [label, size_text(fullest), *(_cell(key, *each, say) for each in zip(own, models, strict=True))]
            )
    said = ((model, say.sentences(*_goal_sentences(model, timeline, say))) for model, timeline in timelines)
    notices = ((notice, model) for model, timeline in timelines for notice in timeline.notices)
    return [
        Heading(say("Over time")),
        Bullets([say.named(model_name(model, say), text) for model, text in said if text]),
        *by_model([say("Period"), f"{say('Diseased')} / {say('All cases')}"], models, rows, say),
        Note(say.sentences(brackets_note(models[0].intervals.level, say), cases_note(models, say), say(_CAUTION))),
        *remark_box(remarks(notices, len(models), say)),
    ]


def time_plots(model: ModelResult, timeline: Timeline, say: Wording) -> list[Block]:
    estimates = list(map(followed, group_results(timeline.groups, model)))
    goals, plots = {goal.measure: goal for goal in model.context.goals}, list[list[Block]]()
    for key, overall in ((key, each) for key, each in followed(model).items() if model.shows(key)):
        name = name_at_prevalence(key, model.context.prevalence, say)
        drawn = _plot(key, timeline, [each[key] for each in estimates], overall, goals.get(key), say)
        plots.append([Heading(name), Picture(f"{say('Over time')} {name}", drawn, (87, 40))])
    level = level_text(model.intervals.level)
    legend = say("Bars are {level} intervals, and the dashed line is the value over all cases.", level=level)
    return [
        *in_pairs(plots),
        Note(say.sentences(legend, say(_CAUTION), say("The thick line is the goal.") if goals else "")),
    ]


def _tabled(model: ModelResult) -> list[str]:
    return [key for key in followed(model) if model.shows(key) and key != "prevalence"]


def _labels(timeline: Timeline) -> list[str]:
    return list(map(marked_if_small, timeline.groups.labels, timeline.groups.scored))


def _cell(key: str, period: ModelResult | None, whole: ModelResult, say: Wording) -> str:
    estimate = followed(period)[key] if period and whole.shows(key) else None
    return "—" if estimate is None or estimate.value is None else brief(key, estimate, whole, say)


def _goal_sentences(model: ModelResult, timeline: Timeline, say: Wording) -> list[str]:
    results = group_results(timeline.groups, model, with_goals=True)
    by_goal = zip(*(each.verdicts for each in results), strict=True)
    return [_goal_sentence(model, _labels(timeline), each, say) for each in by_goal]


def _goal_sentence(model: ModelResult, labels: Sequence[str], verdicts: Sequence[GoalVerdict], say: Wording) -> str:
    """Return how one goal fared, from its verdict in each period."""
    goal, met = verdicts[0].goal, sum(each.met for each in verdicts)
    below = [label for label, each in zip(labels, verdicts, strict=True) if each.outcome is Outcome.BELOW]
    unclear, basis = len(labels) - met - len(below), qualification_text(model.qualifications(goal.measure), say)
    name = name_at_prevalence(goal.measure, model.context.prevalence, say)
    wanted = {"measure": name, "minimum": exact_text(goal.minimum)}
    return say.sentences(
        say("{measure} ≥ {minimum}: met in {met} of {count} periods.", met=met, count=len(labels), **wanted),
        say("This was found {basis}.", basis=basis) if met and basis else "",
        say("The whole interval is below it in {periods}.", periods=say.join(below, 12)) if below else "",
        say("Periods that leave it open: {count}.", count=unclear) if unclear else "",
    )


def _plot(
    key: str, timeline: Timeline, estimates: Sequence[Estimate], overall: Estimate, goal: Goal | None, say: Wording
) -> Figure:
    ink, periods = _INKS.get(key, colours.ACCENT), timeline.periods
    ends, size = [periods[0] - 0.6, periods[-1] + 0.6], 8 if periods[-1] - periods[0] < 30 else 4
    layers: list[Layer] = []
    if overall.value is not None:
        layers.append(Line(ends, [overall.value] * 2, colours.MUTED, dashed=True))
    layers += [Line(ends, [goal.minimum] * 2, colours.GOAL_INK, 2)] if goal else []
    known = [(at, each.value) for at, each in zip(periods, estimates, strict=True) if each.value is not None]
    layers += (Line([a, b], [u, v], colours.RULE, 1.5) for (a, u), (b, v) in itertools.pairwise(known) if b == a + 1)
    for at, each in zip(periods, estimates, strict=True):
        if each.lower is not None and each.upper is not None:
            layers.append(Line([at, at], [each.lower, each.upper], ink, size / 4))
    layers.append(Dots([at for at, _ in known], [value for _, value in known], ink, size, ink))
    heights = [y for each in (*estimates, overall) for y in (each.value, each.lower, each.upper) if y is not None]
    heights += [goal.minimum] if goal else []
    low, high = min(heights, default=0.0), max(heights, default=1.0)
    margin = max(high - low, 0.01) * 0.12
    if key != "prevalence":  # the axis spans at least 0.1, lest chance look like a trend
        margin = max(high - low, 0.1) * 0.12 + max(0.1 - (high - low), 0) / 2
    low, high = low - margin, high + margin
    percent = say.style.percent and key != "auc"
    marked = multiples(round_step(high - low, 5), max(low, 0), min(high, 1))
    ticks = [(y, level_text(y) if percent else f"{y:g}") for y in marked]
    labelled: list[tuple[float, str]] = []
    for at, label in zip(periods, timeline.groups.labels, strict=True):
        room = (ends[1] - ends[0]) / (_MOST_TICKS + 1)
        if (not labelled or at - labelled[-1][0] >= room) and ends[1] - at > room * 0.45:
            labelled.append((at, label))
    x = Axis(shorten(say.labels.column(timeline.groups.column), 40), ends[0], ends[1], labelled)
    return Figure(x, Axis("", low, high, ticks), (), layers, measure_name(key, say))
