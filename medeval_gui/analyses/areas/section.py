"""The precision-recall curve, and a part of the ROC curve."""

from collections.abc import Mapping, Sequence

import numpy as np

from medeval_gui.analyses.areas.resampling import area_notices
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, SideBySide, figure_column, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Dots, Figure, Layer, Line, Polygon
from medeval_gui.present.figures.roc import DIAGONAL, roc_axes, unit_axis
from medeval_gui.present.side_by_side import by_model, in_pairs, of_model, remark_box, remarks
from medeval_gui.present.words.measures import brackets_note, brief, estimate_line, lacking_text, measure_name
from medeval_gui.present.words.numbers import exact_text, share_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import ModelResult
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.partial_auc import PartialAucRange
from medeval_gui.stats.roc import RocCurve


def areas_section(
    model: ModelResult, part: PartialAucRange | None, areas: Mapping[str, Estimate] | None, say: Wording
) -> list[Block]:
    """Return the section. `areas` is `None` while they are being computed."""
    if model.scored.discrimination is None:
        return [Note(say.named(say("Precision-recall and partial AUC"), lacking_text(model.scored, say)))]
    if model.is_call:
        return [Note(say("A yes-or-no call has no precision-recall curve and no partial AUC."))]
    return [
        SideBySide([87, 87], [*_figures(model, part, say), [], []][:2]),
        Bullets(area_sentences(model, areas or {}, say)),
        *notice_box(list(area_notices(model.scored, part)), say),
    ]


def areas_side_by_side(
    found: Sequence[tuple[ModelResult, Mapping[str, Estimate]]], part: PartialAucRange | None, say: Wording
) -> list[Block]:
    """Return the areas of several models with curves in one table, and then their figures."""
    models = [model for model, _ in found]
    rows = [
        [measure_name(key, say), *(brief(key, own[key], model, say) for model, own in found)] for key in found[0][1]
    ]
    notices = ((notice, model) for model in models for notice in area_notices(model.scored, part))
    return [
        Heading(say("Further areas")),
        *by_model([say("Measure")], models, rows, say),
        Note(brackets_note(models[0].intervals.level, say)),
        *remark_box(remarks(notices, len(models), say)),
        *in_pairs([of_model(model, column, say) for model in models for column in _figures(model, part, say)]),
    ]


def _figures(model: ModelResult, part: PartialAucRange | None, say: Wording) -> list[list[Block]]:
    both, size = model.scored.discrimination, (87, 64)
    assert both
    figures = []
    if not model.context.agreement:
        caption = say(
            "The dashed line is this sample's prevalence of {prevalence}, which guessing reaches. The curve and "
            "average precision hold only there.",
            prevalence=share_text(model.totals.diseased / model.totals.total),
        )
        drawn = _precision_recall(model, both.curve, say)
        figures.append(figure_column(say("Precision-recall curve"), drawn, size, caption))
    if part:
        values = {"measure": say("Specificity" if part.focus == "specificity" else "Sensitivity")}
        values |= {"low": exact_text(part.low), "high": exact_text(part.high)}
        caption = say("{measure} from {low} to {high}. Standardised, 0.5 is guessing and 1 is perfect.", **values)
        figures.append(figure_column(say("Partial AUC"), _part_figure(both.curve, part, say), size, caption))
    return figures


def area_sentences(model: ModelResult, areas: Mapping[str, Estimate], say: Wording) -> list[str]:
    lines = (estimate_line(key, each, model.intervals.level, say) for key, each in areas.items())
    return [say.named(each.name, each.reading) for each in lines]


def _precision_recall(model: ModelResult, curve: RocCurve, say: Wording) -> Figure:
    """Return the curve in steps, as average precision adds them up."""
    counts, order = model.totals, slice(None, None, -1 if model.scored.rule.high_is_positive else 1)
    recall, alarms = curve.sensitivity[order], curve.false_positive_rate[order]
    first = int(np.argmax(recall + alarms > 0))  # unreviewed scores may lie beyond all others
    recall = recall[first - 1 :]
    tp, fp = recall[1:] * counts.diseased, alarms[first:] * counts.healthy
    prevalence = counts.diseased / counts.total
    layers: list[Layer] = [
        Line([0, 1], [prevalence] * 2, colours.MUTED, dashed=True),
        Line(np.repeat(recall, 2)[1:-1], np.repeat(tp / (tp + fp), 2), colours.ACCENT, 2),
    ]
    if (ppv := model.measures["ppv"].value) is not None:
        layers.append(Dots([counts.tp / counts.diseased], [ppv], colours.INK, 9, colours.PAPER))
    x, y = unit_axis(say("Sensitivity (recall)"), say), unit_axis(say("PPV (precision)"), say)
    return Figure(x, y, (), layers, say("Precision-recall curve"))


def _part_figure(curve: RocCurve, part: PartialAucRange, say: Wording) -> Figure:
    order = np.argsort(curve.false_positive_rate + curve.sensitivity)
    x, y = curve.false_positive_rate[order], curve.sensitivity[order]
    across = part.focus == "specificity"
    along, other, base = (x, y, 0) if across else (y, x, 1)
    low, high = (1 - part.high, 1 - part.low) if across else (part.low, part.high)
    inside, ends = (along >= low) & (along <= high), np.interp([low, high], along, other)
    outline = [low, low, *along[inside], high, high], [base, ends[0], *other[inside], ends[1], base]
    shaded = Polygon(*outline, colours.BAND) if across else Polygon(outline[1], outline[0], colours.BAND)
    return Figure(*roc_axes(say), (), [shaded, DIAGONAL, Line(x, y, colours.ACCENT, 2)], say("Partial AUC"))
