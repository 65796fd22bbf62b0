"""A sample size in words, with the curve that it lies on."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

import numpy as np

from medeval_gui import __version__
from medeval_gui.analyses.planning.size import Answer, Assumptions, Size, limits, reach
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Picture, TextTable
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import (
    Axis,
    Dots,
    Figure,
    Key,
    Label,
    Layer,
    Line,
    multiples,
    round_step,
    round_ticks,
)
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.measures import METHOD_NAMES, name_in_sentence, number_text
from medeval_gui.present.words.numbers import exact_text, level_text, three_digits
from medeval_gui.present.words.wording import Later, Wording

_SENTENCES: Later[dict[str, str]] = {
    "margin": "If the {measure} comes out at {expected}, its {level} interval runs from {lower} to {upper}: neither "
    "limit is more than {margin} away.",
    "goal": "If the true {measure} is {expected}, at least {power} of such studies have a {level} interval whose "
    "lower limit reaches {goal}.",
    "diseased": "Go on until there are {count} diseased cases; the total is what that takes on average.",
    "healthy": "Go on until there are {count} healthy cases; the total is what that takes on average.",
    "rows": "A case is a row, and {effect} rows count as one independent case.",
    "buderer": "Buderer's formula assumes Wald's interval, which is symmetric. Near 1 the other intervals reach "
    "further down, so they need more cases.",
    "auc": "The AUC's variance is Hanley and McNeil's, an approximation.",
    "fixed": "The threshold must be fixed beforehand.",
}


def plan_section(answer: Answer, say: Wording, have: tuple[int, int] | None = None) -> list[Block]:
    """Return the section. `have` is the cases of a study, and how many more it needs."""
    plan, needed = answer.plan, answer.needed
    intervals = plan.intervals.without_resampling()
    method = say(METHOD_NAMES[intervals.auc if plan.measure == "auc" else intervals.proportions])
    sizes, remarks = {say("The interval in use ({method})", method=method): needed}, []
    if answer.buderer:
        sizes[say("Buderer's formula")] = answer.buderer
        remarks.append(say(_SENTENCES["buderer"]))
    remarks.append(say(_SENTENCES["auc" if plan.measure == "auc" else "fixed"]))
    remarks.append(say("Add cases for those that will have no usable truth or score."))
    title = say("The interval against the number of cases")
    return [
        Heading(say("About {count} cases are needed", count=needed.total)),
        Bullets(list(_sentences(answer, have, say))),
        size_table(say("Method"), sizes, plan, say),
        Note(say.sentences(*remarks)),
        Picture(title, _width_figure(answer, title, say), (180, 66)),
    ]


def size_table(title: str, sizes: Mapping[str, Size | None], plan: Assumptions, say: Wording) -> TextTable:
    """Return a row for each named size, with dashes for one that is not known."""
    columns = {"total": say("All cases"), "positives": say("Diseased"), "negatives": say("Healthy")}
    columns |= {"patients": say("Patients")} if plan.rows_per_patient > 1 else {}
    rows = [[name, *(f"{getattr(size, each):,}" if size else "—" for each in columns)] for name, size in sizes.items()]
    return TextTable([title, *columns.values()], rows, "L" + "r" * len(columns))


def _sentences(answer: Answer, have: tuple[int, int] | None, say: Wording) -> Iterator[str]:
    plan = answer.plan
    if have:
        more = say("Your study has {count} cases, so it needs about {more} more.", count=have[0], more=have[1])
        yield more if have[1] else say("Your study has {count} cases, which is enough.", count=have[0])
    values = {"measure": name_in_sentence(plan.measure, say), "level": level_text(plan.intervals.level)}
    values["expected"] = exact_text(plan.expected)
    if plan.goal is None:
        lower, upper = (number_text(plan.measure, each, say) for each in limits(plan, answer.needed.counted(plan)))
        yield say(_SENTENCES["margin"], lower=lower, upper=upper, margin=exact_text(plan.margin or 0), **values)
    else:
        yield say(_SENTENCES["goal"], power=level_text(plan.power), goal=exact_text(plan.goal), **values)
    yield from enrolment_sentences(plan, answer.needed, say)


def enrolment_sentences(plan: Assumptions, size: Size, say: Wording) -> Iterator[str]:
    yield say(_SENTENCES["diseased" if plan.counts_diseased else "healthy"], count=size.counted(plan))
    if plan.rows_per_patient > 1:
        yield say(_SENTENCES["rows"], effect=three_digits(plan.design_effect))


def cases_axis(end: float, say: Wording) -> Axis:
    ticks = [(each, f"{each:,.0f}") for each in multiples(max(round_step(end, 7), 1), 0, end)]
    return Axis(say("All cases"), 0, end, ticks)


def _width_figure(answer: Answer, title: str, say: Wording) -> Figure:
    plan, counted = answer.plan, answer.needed.counted(answer.plan)
    rows = np.geomspace(max(counted / 5, 1), 2.5 * counted, 60)
    totals, at = rows / plan.share, counted / plan.share
    widths = [upper - lower for lower, upper in (limits(plan, each) for each in rows.tolist())]
    lower, upper = limits(plan, counted)
    top, end = max(widths) * 1.18, float(totals[-1])
    layers: list[Layer] = [
        Line([at, at], [0, top], colours.INK, dashed=True),
        Line(totals, widths, colours.ACCENT, 2),
        Dots([at], [upper - lower], colours.ACCENT, 10, colours.PAPER),
        Label(end, top * 0.95, say("Width of the interval"), colours.ACCENT, "right", bold=True, key=Key.LINE),
        Label(at, top * 0.95, f"{answer.needed.total:,}", colours.INK, "center", bold=True),
    ]
    if plan.margin and plan.goal is None:
        layers += [
            Line([0, end], [plan.margin] * 2, colours.GOAL_INK, 1.5),
            Line(totals, [reach(plan, each) for each in rows.tolist()], colours.MODELS[1], 2),
            Label(
                end,
                top * 0.86,
                say("Distance to the farther limit"),
                colours.MODELS[1],
                "right",
                bold=True,
                key=Key.LINE,
            ),
            Label(end, top * 0.77, say("Margin"), colours.GOAL_INK, "right", bold=True, key=Key.LINE),
        ]
    y = Axis(say("Width of the interval"), 0, top, round_ticks(0, top, 6, exact_text))
    return Figure(cases_axis(end, say), y, (), layers, title)


def plan_document(answer: Answer) -> Json:
    plan, intervals = answer.plan, answer.plan.intervals
    method = (intervals.auc if plan.measure == "auc" else intervals.proportions).value
    choices = {name: value for name, value in vars(plan).items() if name != "intervals"} | {"level": intervals.level}
    return {
        "schema": 1,
        "version": __version__,
        "choices": choices | ({"power": None} if plan.goal is None else {}),
        **asdict(answer.buderer or answer.needed),
        "method": "buderer" if answer.buderer else method,
        "interval_in_use": asdict(answer.needed) | {"method": method},
    }
