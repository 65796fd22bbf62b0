"""The measures against time and against their goals."""

import itertools
from collections.abc import Sequence

from medeval_gui.analyses.time.periods import Timeline, followed
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Picture, SideBySide, TextTable, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Layer, Line, multiples, round_step
from medeval_gui.present.words.cohort import marked_if_small
from medeval_gui.present.words.measures import estimate_line, interval_heading, measure_name, name_at_prevalence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.context import Goal
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import group_results
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.estimate import Estimate

_INKS = {"sensitivity": colours.DISEASED, "specificity": colours.HEALTHY, "prevalence": colours.MUTED}
_MOST_TICKS = 5


def time_section(model: ModelResult, timeline: Timeline, say: Wording) -> list[Block]:
    results, level = group_results(timeline.groups, model, with_goals=True), model.intervals.level
    overall = {key: each for key, each in followed(model).items() if model.shows(key)}
    names = {key: name_at_prevalence(key, model.context.prevalence, say) for key in overall}
    estimates = list(map(followed, results))
    labels = list(map(marked_if_small, timeline.groups.labels, timeline.groups.scored))
    goals, plots = {goal.measure: goal for goal in model.context.goals}, list[list[Block]]()
    for key, name in names.items():
        drawn = _plot(key, timeline, [each[key] for each in estimates], overall[key], goals.get(key), say)
        plots.append([Heading(name), Picture(f"{say('Over time')} {name}", drawn, (87, 40))])
    tabled, rows = [key for key in overall if key != "prevalence"], []
    for label, result, own in zip(labels, results, estimates, strict=True):
        cells = ("—" if own[key].value is None else estimate_line(key, own[key], level, say).brief for key in tabled)
        rows.append([label, f"{result.counts.diseased:,} / {result.counts.total:,}", *cells])
    head = [say("Period"), f"{say('Diseased')} / {say('All cases')}"]
    head += (interval_heading(names[key], level) for key in tabled)
    legend = say(
        "Bars are {level} intervals, and the dashed line is the value over all cases. All periods have the one "
        "threshold. Among many periods, some stray by chance. A dash means that a period lacks the cases needed.",
        level=level_text(level),
    )
    by_goal = zip(*(each.verdicts for each in results), strict=True)
    verdicts = [_goal_sentence(model, labels, each, say) for each in by_goal]
    pairs = itertools.zip_longest(plots[::2], plots[1::2], fillvalue=list[Block]())
    return [
        Heading(say("{score} over time", score=model_name(model, say, 70))),
        *([Bullets(verdicts)] if verdicts else []),
        *(SideBySide([87, 87], pair) for pair in pairs),
        Note(say.sentences(legend, say("The thick line is the goal.") if goals else "")),
        TextTable(head, rows, "Lr" + "r" * len(tabled)),
        *notice_box(timeline.notices, say),
    ]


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
