"""The measures against time and against their goals."""

import itertools
from collections.abc import Sequence

from medeval_gui.analyses.time.periods import Timeline, followed
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Picture, SideBySide, TextTable, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Layer, Line
from medeval_gui.present.figures.ticks import multiples, round_step
from medeval_gui.present.words.measures import estimate_line, interval_heading, measure_name
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.context import Goal
from medeval_gui.results.goals import GoalVerdict
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import group_results, is_small
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.estimate import Estimate

_INKS = {"sensitivity": colours.DISEASED, "specificity": colours.HEALTHY, "prevalence": colours.MUTED}
_MOST_TICKS = 5


def time_section(model: ModelResult, timeline: Timeline, say: Wording) -> list[Block]:
    results, level = group_results(timeline.groups, model, with_goals=True), model.intervals.level
    overall = {key: each for key, each in followed(model).items() if model.shows(key)}
    estimates = list(map(followed, results))
    labels = [label + " †" * is_small(each.scored) for label, each in zip(timeline.groups.labels, results, strict=True)]
    goals = {goal.measure: goal for goal in model.context.goals}
    plots: list[list[Block]] = [
        [
            Heading(name := _name(key, model, say)),
            Picture(
                f"{say('Over time')} {name}",
                _plot(key, timeline, [each[key] for each in estimates], overall[key], goals.get(key), say),
                (87, 40),
            ),
        ]
        for key in overall
    ]
    tabled = [key for key in overall if key != "prevalence"]
    rows = [
        [
            label,
            f"{result.counts.diseased:,} / {result.counts.total:,}",
            *("—" if each[key].value is None else estimate_line(key, each[key], level, say).brief for key in tabled),
        ]
        for label, result, each in zip(labels, results, estimates, strict=True)
    ]
    head = [say("Period"), f"{say('Diseased')} / {say('All cases')}"]
    head += (interval_heading(_name(key, model, say), level) for key in tabled)
    legend = say(
        "Bars are {level} intervals, and the dashed line is the value over all cases. All periods have the one "
        "threshold. Among many periods, some stray by chance. A dash means that a period lacks the cases needed.",
        level=level_text(level),
    )
    verdicts = [
        _goal_sentence(model, labels, [each.verdicts[place] for each in results], say)
        for place in range(len(model.verdicts))
    ]
    return [
        Heading(say("{score} over time", score=shorten(model.scored.name, 70))),
        *([Bullets(verdicts)] if verdicts else []),
        *(
            SideBySide([87, 87], pair)
            for pair in itertools.zip_longest(plots[::2], plots[1::2], fillvalue=list[Block]())
        ),
        Note(say.sentences(legend, say("The green line is the goal.") * bool(goals))),
        TextTable(head, rows, "Lr" + "r" * len(tabled)),
        *notice_box(timeline.notices, say),
    ]


def _name(key: str, model: ModelResult, say: Wording) -> str:
    name, stated = measure_name(key, say), model.context.prevalence
    if stated and key in model.at_prevalence:
        return say("{measure} at a prevalence of {prevalence}", measure=name, prevalence=level_text(stated))
    return name


def _goal_sentence(model: ModelResult, labels: Sequence[str], verdicts: Sequence[GoalVerdict], say: Wording) -> str:
    """Return how one goal fared, from its verdict in each period."""
    goal, met = verdicts[0].goal, sum(each.met for each in verdicts)
    below = [label for label, each in zip(labels, verdicts, strict=True) if each.outcome is Outcome.BELOW]
    unclear, basis = len(labels) - met - len(below), qualification_text(model.qualifications(goal.measure), say)
    return say.sentences(
        say(
            "{measure} ≥ {minimum}: met in {met} of {count} periods.",
            measure=_name(goal.measure, model, say),
            minimum=exact_text(goal.minimum),
            met=met,
            count=len(labels),
        ),
        say("This was found {basis}.", basis=basis) if met and basis else "",
        say("The whole interval is below it in {periods}.", periods=say.join(below, 12)) if below else "",
        say("Periods that leave it open: {count}.", count=unclear) if unclear else "",
    )


def _plot(
    key: str, timeline: Timeline, estimates: Sequence[Estimate], overall: Estimate, goal: Goal | None, say: Wording
) -> Figure:
    ink, periods = _INKS.get(key, colours.ACCENT), timeline.periods
    ends, size = [periods[0] - 0.6, periods[-1] + 0.6], 8 if periods[-1] - periods[0] < 30 else 4
    layers: list[Layer] = (
        [Line(ends, [overall.value] * 2, colours.MUTED, dashed=True)] if overall.value is not None else []
    )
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
    margin = max(high - low, 0.1 if key != "prevalence" else 0.01) * 0.12 + max(0.1 - (high - low), 0) / 2 * (
        key != "prevalence"
    )
    low, high = low - margin, high + margin
    percent = say.style.percent and key != "auc"
    ticks = [
        (y, level_text(y) if percent else f"{y:g}")
        for y in multiples(round_step(high - low, 5), max(low, 0), min(high, 1))
    ]
    labelled: list[tuple[float, str]] = []
    for at, label in zip(periods, timeline.groups.labels, strict=True):
        room = (ends[1] - ends[0]) / (_MOST_TICKS + 1)
        if (not labelled or at - labelled[-1][0] >= room) and ends[1] - at > room * 0.45:
            labelled.append((at, label))
    name = measure_name(key, say)
    return Figure(
        Axis(shorten(timeline.groups.column, 40), ends[0], ends[1], labelled),
        Axis("", low, high, ticks),
        (),
        layers,
        name,
    )
