"""The sample size of two products in words, with how it depends on their likeness."""

from dataclasses import asdict

import numpy as np

from medeval_gui import __version__
from medeval_gui.analyses.planning.pair import MOST_COUNTED, PairAnswer, PairPlan, pair_power
from medeval_gui.analyses.planning.protocol import likeness_text
from medeval_gui.analyses.planning.section import cases_axis, enrolment_sentences, size_table
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Label, Layer, Line, round_ticks
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.measures import name_in_sentence
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.wording import Later, Wording

LIKENESS_NAMES: Later[dict[str, str]] = {
    "sensitivity": "Diseased on whom they disagree",
    "specificity": "Healthy on whom they disagree",
    "auc": "Correlation of their scores",
}
_SENTENCES: Later[dict[str, str]] = {
    "superiority": "If the true {measure} is {expected} and the comparator's is {comparator}, about {power} of such "
    "studies, or more, show superiority, by a {level} interval.",
    "non_inferiority": "If the true {measure} is {expected} and the comparator's is {comparator}, about {power} of "
    "such studies, or more, show non-inferiority with a margin of {margin}, by a {level} interval.",
    "unrelated": "This takes their errors as unrelated, which is cautious: products tend to fail on the same cases, "
    "and then fewer are needed. If a pilot study or a paper tells how alike they are, state that.",
    "stated": "This holds only if they are as alike as you stated. If they are less alike, more cases are needed.",
    "auc": "The correlation is that among the diseased alone, and among the healthy alone; over all cases it looks "
    "higher. The AUC's variance is a cautious approximation: it allows for scores that spread twice as much in the "
    "smaller class.",
    "fixed": "Both thresholds must be fixed beforehand. To claim both sensitivity and specificity, plan each at a "
    "higher power, such as 90% for about 80% together, and take the larger study.",
    "uneven": "All patients are taken to have about as many rows. If some have many more than others, the power can "
    "be far lower.",
}


def pair_section(answer: PairAnswer, say: Wording) -> list[Block]:
    plan, title = answer.plan, say("The power against the number of cases")
    claim = say(
        _SENTENCES["non_inferiority" if plan.margin else "superiority"],
        measure=name_in_sentence(plan.measure, say),
        expected=exact_text(plan.expected),
        comparator=exact_text(plan.comparator),
        margin=exact_text(plan.margin),
        power=level_text(plan.power),
        level=level_text(plan.intervals.level),
    )
    likeness = say(_SENTENCES["unrelated" if plan.assumed == plan.unrelated else "stated"])
    sizes = {_row_name(plan, each, say): size for each, size in answer.by_likeness.items()}
    remarks = (
        say("A dash stands for more than {limit} cases.", limit=MOST_COUNTED) if None in sizes.values() else "",
        say(_SENTENCES["auc" if plan.measure == "auc" else "fixed"]),
        say(_SENTENCES["uneven"]) if plan.rows_per_patient > 1 else "",
        say("Add cases for those that will have no usable truth or score."),
    )
    return [
        Heading(say("About {count} cases are needed", count=answer.needed.total)),
        Bullets([claim, *enrolment_sentences(plan, answer.needed, say), likeness]),
        size_table(say(LIKENESS_NAMES[plan.measure]), sizes, plan, say),
        Note(say.sentences(*remarks)),
        Picture(title, _power_figure(answer, title, say), (180, 50)),
    ]


def _row_name(plan: PairPlan, likeness: float, say: Wording) -> str:
    is_most = plan.measure != "auc" and likeness == plan.likeness_range[1]
    marks = [
        *([say("the most possible")] if is_most else []),
        *([say("unrelated errors")] if likeness == plan.unrelated else []),
        *([say("this plan")] if likeness == plan.assumed else []),
    ]
    text = likeness_text(plan, likeness)
    return say.named(text, say.join(marks)) if marks else text


def _power_figure(answer: PairAnswer, title: str, say: Wording) -> Figure:
    plan, counted = answer.plan, answer.needed.counted(answer.plan)
    rows = np.unique(np.ceil(np.arange(2, 21) * counted / 10).astype(int))
    totals, at = rows / plan.share, counted / plan.share
    end = float(totals[-1])
    layers: list[Layer] = [
        Line([0, end], [plan.power] * 2, colours.GOAL_INK, 1.5),
        Line([at, at], [0, 1], colours.INK, dashed=True),
        Line(totals, [pair_power(plan, each) for each in rows.tolist()], colours.ACCENT, 2),
        Dots([at], [pair_power(plan, counted)], colours.ACCENT, 10, colours.PAPER),
        Label(at + end / 100, 0.1, f"{answer.needed.total:,}", colours.INK, "left", bold=True),
    ]
    y = Axis(say("Power"), 0, 1, round_ticks(0, 1, 5, level_text))
    return Figure(cases_axis(end, say), y, (), layers, title)


def pair_document(answer: PairAnswer) -> Json:
    plan, size = answer.plan, asdict(answer.needed) | {"method": answer.plan.method}
    likeness = "score_correlation" if plan.measure == "auc" else "disagreement"
    choices = {name: getattr(plan, name) for name in ("measure", "expected", "prevalence", "power")}
    choices |= {"margin": None, "goal": None, "comparator": plan.comparator, "non_inferiority": plan.non_inferiority}
    choices |= {"disagreement": None, "score_correlation": None, likeness: plan.assumed}
    choices |= {"rows_per_patient": plan.rows_per_patient, "design_effect": plan.design_effect}
    return {
        "schema": 1,
        "version": __version__,
        "choices": choices | {"level": plan.intervals.level},
        **size,
        "interval_in_use": size,
        "power_reached": pair_power(plan, answer.needed.counted(plan)),
        "by_likeness": [
            {likeness: each} | (asdict(own) if own else dict.fromkeys(asdict(answer.needed)))
            for each, own in answer.by_likeness.items()
        ],
    }
