"""Now against then: the differences, what follows, and both score distributions."""

from dataclasses import replace

from medeval_gui.analysis.change import Change, scale_differs
from medeval_gui.present.blocks import (
    Block,
    bullets,
    columns,
    figure_column,
    heading,
    note,
    notice_box,
    paragraph,
    table,
)
from medeval_gui.present.distribution import Distribution, Shape, View, first_view
from medeval_gui.present.measures import (
    difference_text,
    estimate_line,
    interval_heading,
    line,
    measure_name,
    name_in_sentence,
)
from medeval_gui.present.score_axis import Scale, ScoreAxis, possible_scales
from medeval_gui.present.sentences import rule_text
from medeval_gui.present.wording import Wording, shorten
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study.evaluation import Evaluation

_ABOUT_NEW_DATA = (
    "same_data",
    "shared_patients",
    "shared_rows",
    "overlap_unchecked",
    "ids_not_saved",
    "filter_value_changed",
    "filter_changed",
    "scale_changed",
)


def change_section(evaluation: Evaluation, found: Change, say: Wording) -> list[Block]:
    sides, level = (found.then, found.now), found.now.intervals.level
    earlier = shorten(evaluation.study.earlier[0].name, 60)
    rows = [
        [say("Diseased"), *(f"{each.counts.diseased:,}" for each in sides), ""],
        [say("Healthy"), *(f"{each.counts.healthy:,}" for each in sides), ""],
        [say("Threshold"), *map(rule_text, sides), ""],
    ]
    for key, difference in found.differences.items():
        values = (line(key, each, say).brief for each in sides)
        rows.append([measure_name(key, say), *values, difference_cell(key, difference, level, say)])
    head = [say("Measure"), *(interval_heading(name, level) for name in (say("Then"), say("Now"), say("Difference")))]
    intro = say(
        "Then is the earlier study {study}; now is {file}.",
        study=earlier,
        file=shorten(evaluation.table.source.name, 60),
    )
    caution = say(
        "A difference can come from the kind of patients or from the reference standard, as well as from the model. "
        "The intervals are not adjusted for their number."
    )
    notices = [*(each for each in evaluation.notices if each.code in _ABOUT_NEW_DATA), *found.notices]
    return [
        heading(say("{score}: now and then", score=shorten(found.now.scored.name, 70))),
        {**paragraph(intro), "leads": True},
        *notice_box(notices, say),
        bullets(_sentences(found, say)),
        table(head, rows, "LRRR"),
        note(caution),
        _distributions(found, say),
    ]


def difference_cell(key: str, difference: Estimate, level: float, say: Wording) -> str:
    return estimate_line(key, difference, level, say, difference_text).brief


def _sentences(found: Change, say: Wording) -> list[str]:
    by_side: dict[int, list[str]] = {-1: [], 0: [], 1: []}
    for key, each in found.differences.items():
        if each.lower is not None and each.upper is not None:
            by_side[(each.lower > 0) - (each.upper < 0)].append(key)
    lower, unshown, higher = (say.all_of(name_in_sentence(key, say) for key in keys) for keys in by_side.values())
    sentences = [
        lower and say("Lower than before: {measures}.", measures=lower),
        higher and say("Higher than before: {measures}.", measures=higher),
        unshown and say("No change was shown in {measures}; that does not mean there was none.", measures=unshown),
    ]
    if "prevalence" in by_side[-1] + by_side[1]:
        sentences.append(say("The prevalence differs, and that alone moves PPV and NPV."))
    if not any(by_side.values()):
        sentences.append(say("The differences have no intervals, so nothing can be concluded from them."))
    return list(filter(None, sentences))


def _distributions(found: Change, say: Wording) -> Block:
    """On one axis, unless the scores are of different kinds."""
    sides = {say("Then"): found.then, say("Now"): found.now}
    scale = first_view(found.then.scored).scale
    scale = scale if scale in possible_scales(found.now.scored) else Scale.LINEAR
    axes = [ScoreAxis(each.scored, scale) for each in sides.values()]
    view, caption = View(Shape.SHARES, scale), say("The line is the threshold.")
    if not scale_differs(found.now.scored, found.then.scored):
        if axes[0].top != axes[1].top:
            view, axes = (
                View(Shape.SHARES, Scale.LINEAR),
                [ScoreAxis(each.scored, Scale.LINEAR) for each in sides.values()],
            )
        view = replace(view, zoom=(min(axis.low for axis in axes), max(axis.high for axis in axes)))
    parts = (
        figure_column(
            say("{name}: {value}", name=name, value=say("Score distribution")),
            Distribution(each.scored, view, say).figure(each, cells=False),
            (87, 54),
            caption,
        )
        for name, each in sides.items()
    )
    return columns([87, 87], *parts)
