"""Whether a model's probabilities can be believed, and whether acting on them pays."""

import numpy as np

from medeval_gui.analyses.calibration.fit import Calibration
from medeval_gui.present.blocks import Block, Bullets, Heading, SideBySide, TextTable, figure_column, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Label, Layer, Line, Polygon
from medeval_gui.present.figures.roc import DIAGONAL, unit_axis
from medeval_gui.present.figures.ticks import multiples, round_step
from medeval_gui.present.words.marking import later
from medeval_gui.present.words.measures import estimate_line, interval_heading, measure_name
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording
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
_VERDICTS = {
    ("observed_expected", Outcome.BELOW): later(
        "On average the probabilities are too high: fewer are diseased than they predict."
    ),
    ("observed_expected", Outcome.ABOVE): later(
        "On average the probabilities are too low: more are diseased than they predict."
    ),
    ("observed_expected", Outcome.OPEN): later(
        "On average the probabilities were not shown to be too high or too low."
    ),
    ("slope", Outcome.BELOW): later("They are too extreme: high and low ones differ more than the real risks do."),
    ("slope", Outcome.ABOVE): later("They are too cautious: high and low ones differ less than the real risks do."),
}


def calibration_section(model: ModelResult, fit: Calibration, say: Wording) -> list[Block]:
    level, size = model.intervals.level, (87, 64)
    shown = [estimate_line(key, each, level, say) for key, each in fit.measures_at(model).items()]
    points = say("Points are groups of cases, with intervals. Right probabilities lie on the dashed line.")
    decision = say("At each risk, the highest line is the best course. A point marks the threshold, if it is in view.")
    head = [say("Measure"), interval_heading(say("Estimate"), level), say("How to read it")]
    figures = SideBySide(
        [87, 87],
        [
            figure_column(say("Calibration"), _calibration_figure(fit, say), size, points),
            figure_column(say("Decision curve"), _decision_figure(model, fit, say), size, decision),
        ],
    )
    return [
        Heading(say("Calibration")) if model.context.lacks_prevalence else figures,
        TextTable(head, [[each.name, each.brief, say(_READINGS[each.key])] for each in shown], "llL"),
        Bullets(calibration_sentences(model, fit, say)),
        *notice_box(fit.notices, say),
    ]


def calibration_sentences(model: ModelResult, fit: Calibration, say: Wording) -> list[str]:
    sentences = [say(text) for (key, outcome), text in _VERDICTS.items() if fit.verdict(key).outcome is outcome]
    if (benefit := fit.measures_at(model)["net_benefit"].value) is not None:
        everyone = float(fit.decision_curve(model, np.array([model.printed_threshold]))[1][0])
        following, treating = (_worth(each, say) for each in (benefit, everyone))
        sentences.append(
            say(
                "For someone who would act at a risk of {threshold}, following the model {model}, and treating "
                "everyone {everyone}.",
                threshold=exact_text(model.printed_threshold, model.scored.names),
                model=following,
                everyone=treating,
            )
        )
    return sentences


def _worth(benefit: float, say: Wording) -> str:
    """Return a net benefit in words. Below 0 it has no floor, and is no number of cases."""
    if benefit < 0:
        return say("does more harm than treating no one")
    return say("is worth {count} true positives per 100 cases", count=say.with_digits(1).style.signed(100 * benefit, 1))


def _calibration_figure(fit: Calibration, say: Wording) -> Figure:
    layers: list[Layer] = [DIAGONAL]
    if curve := fit.curve:
        across = np.append(curve.predicted, curve.predicted[::-1])
        band = Polygon(across, np.append(curve.lower, curve.upper[::-1]), colours.ACCENT_PALE)
        layers = [band, DIAGONAL, Line(curve.predicted, curve.observed, colours.ACCENT, 2)]
    for predicted, share in fit.points:
        value, lower, upper = share.bounded()
        layers += [
            Line([predicted] * 2, [lower, upper], colours.INK, 1.2),
            Dots([predicted], [value], colours.INK, 7, colours.PAPER),
        ]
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
    legend = {
        f"━ {say('Model')}": colours.ACCENT,
        f"╍ {say('Treat all')}": colours.MUTED,
        f"─ {say('Treat none')}": colours.INK,
    }
    for index, (text, ink) in enumerate(legend.items()):
        layers.append(Label((index + 0.5) / 3, 1.13 * top, text, ink, "center", bold=True))
    ticks = [(at, exact_text(at)) for at in multiples(round_step(top, 4), low, 1.05 * top)]
    y = Axis(measure_name("net_benefit", say), low, 1.2 * top, ticks)
    return Figure(unit_axis(say("Risk at which one would act"), say), y, (), layers, say("Decision curve"))
