"""Whether a model's probabilities can be believed, and whether acting on them pays."""

from collections.abc import Sequence

import numpy as np

from medeval_gui.analyses.calibration.fit import Calibration
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, SideBySide, TextTable, figure_column, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Key, Label, Layer, Line, multiples, round_step
from medeval_gui.present.figures.roc import DIAGONAL, band_between, unit_axis
from medeval_gui.present.side_by_side import by_model, in_pairs, of_model, remark_box, remarks
from medeval_gui.present.words.measures import brackets_note, brief, estimate_line, interval_heading, measure_name
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.threshold import threshold_text
from medeval_gui.present.words.wording import Later, Wording, later
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Outcome

DECISION_THRESHOLDS = np.arange(100) / 100
_READINGS = {
    "observed_expected": later("1 is right; below 1, the probabilities are too high"),
    "intercept": later("0 is right; below 0, the probabilities are too high"),
    "slope": later("1 is right; below 1, the probabilities are too extreme"),
    "brier": later("The mean squared error; 0 is perfect"),
    "net_benefit": later("True positives per case, after paying for the false ones"),
}
_VERDICTS: Later[dict[tuple[str, Outcome], str]] = {
    ("observed_expected", Outcome.BELOW): "On average the probabilities are too high: fewer are diseased than they "
    "predict.",
    ("observed_expected", Outcome.ABOVE): "On average the probabilities are too low: more are diseased than they "
    "predict.",
    ("observed_expected", Outcome.OPEN): "On average the probabilities were not shown to be too high or too low.",
    ("slope", Outcome.BELOW): "They are too extreme: high and low ones differ more than the real risks do.",
    ("slope", Outcome.ABOVE): "They are too cautious: high and low ones differ less than the real risks do.",
}


def calibration_section(model: ModelResult, fit: Calibration, say: Wording) -> list[Block]:
    level, figures = model.intervals.level, _figures(model, fit, say)
    shown = [estimate_line(key, each, level, say) for key, each in fit.measures_at(model).items()]
    head = [say("Measure"), interval_heading(say("Estimate"), level), say("How to read it")]
    return [
        SideBySide([87, 87], figures) if figures else Heading(say("Calibration")),
        TextTable(head, [[each.name, each.brief, say(_READINGS[each.key])] for each in shown], "llL"),
        Bullets(calibration_sentences(model, fit, say)),
        *notice_box(fit.notices, say),
    ]


def calibrations_section(fits: Sequence[tuple[ModelResult, Calibration]], say: Wording) -> list[Block]:
    """Return several models' measures in one table, and their calibration plots."""
    models, found = [model for model, _ in fits], [fit.measures_at(model) for model, fit in fits]
    rows = [
        [measure_name(key, say), *(brief(key, own[key], model, say) for model, own in zip(models, found, strict=True))]
        for key in found[0]
    ]
    readings = (say.sentence(say.named(measure_name(key, say), say(_READINGS[key]))) for key in found[0])
    said = ((model, say.sentences(*calibration_sentences(model, fit, say))) for model, fit in fits)
    plots = [of_model(model, column, say) for model, fit in fits for column in _figures(model, fit, say)[:1]]
    return [
        *by_model([say("Measure")], models, rows, say),
        Note(say.sentences(brackets_note(models[0].intervals.level, say), *readings)),
        Bullets([say.named(model_name(model, say), text) for model, text in said if text]),
        *remark_box(remarks(((notice, model) for model, fit in fits for notice in fit.notices), len(fits), say)),
        *in_pairs(plots),
    ]


def decision_curve(model: ModelResult, fit: Calibration, say: Wording) -> list[Block]:
    return in_pairs(_figures(model, fit, say)[1:])


def _figures(model: ModelResult, fit: Calibration, say: Wording) -> list[list[Block]]:
    """Return the calibration plot and the decision curve, unless there is no prevalence for them."""
    if model.context.lacks_prevalence:
        return []
    points = say("Points are groups of cases, with intervals. Right probabilities lie on the dashed line.")
    decision = say("At each risk, the highest line is the best course. A point marks the threshold, if it is in view.")
    return [
        figure_column(say("Calibration"), _calibration_figure(fit, say), (87, 64), points),
        figure_column(say("Decision curve"), _decision_figure(model, fit, say), (87, 64), decision),
    ]


def calibration_sentences(model: ModelResult, fit: Calibration, say: Wording) -> list[str]:
    sentences = [say(text) for (key, outcome), text in _VERDICTS.items() if fit.verdict(key).outcome is outcome]
    if (benefit := fit.measures_at(model)["net_benefit"].value) is not None:
        everyone = float(fit.decision_curve(model, np.array([model.printed_threshold]))[1][0])
        values = {"model": _worth(benefit, say), "everyone": _worth(everyone, say), "threshold": threshold_text(model)}
        text = later(
            "For someone who would act at a risk of {threshold}, following the model {model}, and treating everyone "
            "{everyone}."
        )
        sentences.append(say(text, **values))
    if model.context.prevalence and not fit.prevalence:
        sentences.append(say("This holds at this sample's prevalence, not at the stated one."))
    return sentences


def _worth(benefit: float, say: Wording) -> str:
    """Return a net benefit in words. Below 0 it has no floor, and is no number of cases."""
    if benefit < 0:
        return say("does more harm than treating no one")
    return say("is worth {count} true positives per 100 cases", count=say.with_digits(1).style.signed(100 * benefit, 1))


def _calibration_figure(fit: Calibration, say: Wording) -> Figure:
    layers: list[Layer] = [DIAGONAL]
    if curve := fit.curve:
        band = band_between(curve.predicted, curve.lower, curve.upper, colours.ACCENT_PALE)
        layers = [band, DIAGONAL, Line(curve.predicted, curve.observed, colours.ACCENT, 2)]
    for predicted, share in fit.points:
        value, lower, upper = share.bounded()
        layers.append(Line([predicted] * 2, [lower, upper], colours.INK, 1.2))
        layers.append(Dots([predicted], [value], colours.INK, 7, colours.PAPER))
    x, y = unit_axis(say("Predicted probability"), say), unit_axis(say("Share diseased"), say)
    return Figure(x, y, (), layers, say("Calibration"))


def _decision_figure(model: ModelResult, fit: Calibration, say: Wording) -> Figure:
    following, everyone = fit.decision_curve(model, DECISION_THRESHOLDS)
    top = float(everyone[0])
    low = -0.25 * top
    layers: list[Layer] = [
        Line([0, 1], [0, 0], colours.INK),
        Line(DECISION_THRESHOLDS, everyone.clip(-10 * top), colours.MUTED, 1.5, dashed=True),
        Line(DECISION_THRESHOLDS, following.clip(-10 * top), colours.ACCENT, 2),
    ]
    if (benefit := fit.measures_at(model)["net_benefit"].value) is not None and benefit >= low:
        layers.append(Dots([model.printed_threshold], [benefit], colours.INK, 9, colours.PAPER))
    legend = {colours.ACCENT: say("Model"), colours.MUTED: say("Treat all"), colours.INK: say("Treat none")}
    for index, (ink, text) in enumerate(legend.items()):
        key = Key.DASHED if ink == colours.MUTED else Key.LINE
        layers.append(Label((index + 0.5) / 3, 1.13 * top, text, ink, "center", bold=True, key=key))
    ticks = [(at, exact_text(at)) for at in multiples(round_step(top, 4), low, 1.05 * top)]
    y = Axis(measure_name("net_benefit", say), low, 1.2 * top, ticks)
    return Figure(unit_axis(say("Risk at which one would act"), say), y, (), layers, say("Decision curve"))
