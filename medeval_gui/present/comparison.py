"""Models against each other: their curves, their differences, and what follows in plain sentences."""

from collections.abc import Sequence

from medeval_gui.analysis.comparison import COMPARED, Comparison, Difference, comparison_notices
from medeval_gui.analysis.result import ModelResult
from medeval_gui.present import colours
from medeval_gui.present.blocks import Block, bullets, columns, figure, heading, note, notice_box, table
from medeval_gui.present.figure import Figure, Label, Layer, Line
from medeval_gui.present.measures import (
    difference_text,
    estimate_line,
    interval_heading,
    line,
    measure_name,
    name_in_sentence,
)
from medeval_gui.present.numbers import exact_text, p_text
from medeval_gui.present.roc_figure import DIAGONAL, operating_point, roc_axes
from medeval_gui.present.sentences import origin_text, rule_text
from medeval_gui.present.wording import Wording, fitted, shorten
from medeval_gui.study.evaluation import Evaluation


def comparison_section(evaluation: Evaluation, pairs: Sequence[Comparison] | None, say: Wording) -> list[Block]:
    """`pairs` is `None` while they are being computed."""
    models = evaluation.models
    caption = note(say("The points are the thresholds in use, with their intervals."))
    curves = [heading(say("ROC curves")), figure(say("ROC curves"), overlaid_roc(models, say), (76, 72)), caption]
    beside = pairs or () if len(models) <= 3 else ()
    follows = [heading(say("What follows")), bullets(comparison_sentences(evaluation, pairs or (), say))]
    blocks = [
        columns([76, 98], curves, follows if beside else []),
        heading(say("Each model on its own cases")),
        _models_table(evaluation, say),
    ]
    if pairs:
        blocks += [] if beside else follows
        blocks += [heading(say("Differences: the first less the second")), *_differences_table(evaluation, pairs, say)]
    return blocks + notice_box(list(comparison_notices(models)), say)


def overlaid_roc(models: Sequence[ModelResult], say: Wording) -> Figure:
    curves: list[Layer] = [DIAGONAL]
    marks: list[Layer] = []
    for index, (model, ink) in enumerate(zip(models, colours.MODELS, strict=False)):
        scored, dashed = model.scored, index % 2 == 1
        if scored.discrimination:
            curve = scored.discrimination.curve
            curves += [] if scored.is_call else [Line(curve.false_positive_rate, curve.sensitivity, ink, 1.8, dashed)]
            marks += operating_point(model, ink)
        text = f"{fitted(scored.name, 24)} {'●' if scored.is_call else '╍' if dashed else '━'}"
        marks.append(Label(1.0, 0.04 + 0.072 * (len(models) - 1 - index), text, ink, "right", bold=True))
    return Figure(*roc_axes(say), (), curves + marks, say("ROC curves"))


def comparison_sentences(evaluation: Evaluation, pairs: Sequence[Comparison], say: Wording) -> list[str]:
    return [_pair_sentences(evaluation, pair, say) for pair in pairs]


def _pair_sentences(evaluation: Evaluation, pair: Comparison, say: Wording) -> str:
    first, second = (shorten(evaluation.models[index].scored.name, 40) for index in (pair.first, pair.second))
    alpha, margin = 1 - evaluation.choices.intervals.level, evaluation.choices.margin
    if not pair.shared:
        return say(
            "{first} and {second} have no case in common, so they cannot be compared.", first=first, second=second
        )
    sentences = [say("{first} against {second}:", first=first, second=second)]
    unshown: list[str] = []
    untested: list[str] = []
    shown_within: dict[bool, list[str]] = {True: [], False: []}
    for key, found in pair.differences.items():
        name, value = name_in_sentence(key, say), found.estimate.value or 0
        if found.caveat == "matched":
            sentences.append(say("Both were set to the same required {measure}.", measure=name))
        elif found.caveat:
            continue
        elif found.p_adjusted is None:
            untested.append(name)
        elif found.p_adjusted < alpha:
            better, by = first if value > 0 else second, difference_text(key, abs(value), say)
            sentences.append(say("{model} has the higher {measure}, by {by}.", model=better, measure=name, by=by))
        elif found.p is not None and found.p < alpha:
            sentences.append(
                say("The gap in {measure} could be chance, given how many pairs are compared.", measure=name)
            )
        else:
            unshown.append(name)
        if margin and (verdict := found.non_inferior(margin)) is not None:
            shown_within[verdict].append(name)
    if unshown:
        sentences.append(
            say(
                "No difference was shown in {measures}; that does not mean they are equal.",
                measures=say.all_of(unshown),
            )
        )
    if untested:
        sentences.append(say("These data allow no test of {measures}.", measures=say.all_of(untested)))
    values = {"first": first, "margin": exact_text(margin or 0)}
    if within := say.all_of(shown_within[True]):
        sentences.append(
            say("{first} was shown to be at most {margin} worse in {measures}.", measures=within, **values)
        )
    if beyond := say.all_of(shown_within[False]):
        sentences.append(say("{first} could be more than {margin} worse in {measures}.", measures=beyond, **values))
    return say.sentences(*sentences)


def _models_table(evaluation: Evaluation, say: Wording) -> Block:
    level, rows = evaluation.choices.intervals.level, []
    for model in evaluation.models:
        lacking = sum(model.scored.unscored)
        rate = f"{lacking:,} ({lacking / (lacking + model.counts.total):.1%})" if lacking else "0"
        readings = ["—" if key == "auc" and model.scored.is_call else line(key, model, say).brief for key in COMPARED]
        threshold = f"{rule_text(model)} · {shorten(origin_text(model, say), 70)}"
        rows.append([shorten(model.scored.name, 40), threshold, rate, *readings])
    measures = [interval_heading(measure_name(key, say), level) for key in COMPARED]
    return table([say("Model"), say("Threshold"), say("No result"), *measures], rows, "lLrlll")


def _differences_table(evaluation: Evaluation, pairs: Sequence[Comparison], say: Wording) -> list[Block]:
    level, margin = evaluation.choices.intervals.level, evaluation.choices.margin
    several, rows = len(pairs) > 1, list[list[str]]()
    for pair in pairs:
        first, second = (shorten(evaluation.models[index].scored.name, 40) for index in (pair.first, pair.second))
        rows.append([f"{first} − {second} (n = {pair.shared:,})"])
        for key, found in pair.differences.items():
            if found.caveat == "call":
                continue
            shown = estimate_line(key, found.estimate, level, say, difference_text)
            cells = [shown.name, shown.brief, difference_method(found, say), p_text(found.p, level)]
            cells += [p_text(found.p_adjusted, level)] * several
            rows.append([*cells, non_inferiority_text(found, margin, say)] if margin else cells)
    head = [say("Measure"), interval_heading(say("Difference"), level), say("Method"), "p"]
    head += [say("Adjusted p")] * several + [say("Non-inferior")] * bool(margin)
    notes = [
        say("The interval says how large a difference could still be."),
        say("The conclusions use p adjusted over the pairs (Holm); the intervals are not adjusted.") * several,
        say("Non-inferior means that the lower limit is above −{margin}.", margin=exact_text(margin)) if margin else "",
    ]
    return [table(head, rows, "LLLrrr"[: len(head)]), note(say.sentences(*notes))]


def difference_method(found: Difference, say: Wording) -> str:
    method = found.estimate.method
    names = {"delong": say("Paired DeLong"), "tango": say("Tango, McNemar"), "bootstrap": say("Paired bootstrap")}
    name = names[method.removesuffix("_clustered")]
    return say("{method}, by patient", method=name) if method.endswith("_clustered") else name


def non_inferiority_text(found: Difference, margin: float, say: Wording) -> str:
    return {None: "—", True: say("shown"), False: say("not shown")}[found.non_inferior(margin)]
