"""The ROC curve, and the operating point with its two intervals."""

from functools import lru_cache

import numpy as np

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Label, Layer, Line, Polygon
from medeval_gui.present.words.measures import lacking_text, line
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import ModelResult
from medeval_gui.stats.bootstrap import BAND_RATES, RocBootstrap
from medeval_gui.stats.ranking import Floats
from medeval_gui.stats.roc import RocCurve

DIAGONAL = Line([0, 1], [0, 1], colours.MUTED, dashed=True)


def unit_axis(label: str, say: Wording) -> Axis:
    return Axis(label, -0.03, 1.03, [(at, f"{at:.0%}" if say.style.percent else f"{at:.1f}") for at in (0, 0.5, 1)])


def roc_axes(say: Wording) -> tuple[Axis, Axis]:
    return unit_axis(say("1 − specificity"), say), unit_axis(say("Sensitivity"), say)


def operating_point(model: ModelResult, ink: str) -> list[Layer]:
    """Return the point of a model with both classes, and its two intervals."""
    up, up_low, up_high = model.measures["sensitivity"].bounded()
    across, right, left = (1 - value for value in model.measures["specificity"].bounded())
    return [
        Line([across, across], [up_low, up_high], ink, 1.5),
        Line([left, right], [up, up], ink, 1.5),
        Dots([across], [up], ink, 9, colours.PAPER),
    ]


def band_between(x: Floats, lower: Floats, upper: Floats, colour: str) -> Polygon:
    return Polygon(np.append(x, x[::-1]), np.append(lower, upper[::-1]), colour)


def roc_title(model: ModelResult, say: Wording) -> str:
    return say("ROC point") if model.is_call else say("ROC curve")


def auc_legend(model: ModelResult, say: Wording) -> str:
    return f"{say('AUC')} {line('auc', model, say).value}"


def roc_figure(model: ModelResult, say: Wording, *, with_legend: bool = False) -> Figure:
    """Return the curve with its point. On paper it has its AUC, since a figure may be printed by itself."""
    x, y = roc_axes(say)
    description = say("ROC curve. AUC {reading}", reading=line("auc", model, say).reading)
    if model.scored.discrimination is None:
        return Figure(
            x, y, (), [Label(0.5, 0.5, lacking_text(model.scored, say), colours.MUTED, "center")], description
        )
    point = operating_point(model, colours.INK)
    if model.is_call:
        return Figure(x, y, (DIAGONAL,), point, roc_title(model, say))
    if with_legend:
        point.append(Label(1.0, 0.05, f"{say('AUC')} {line('auc', model, say).brief}", colours.INK, "right"))
    return Figure(x, y, _curve_layers(model.scored.discrimination.curve, model.band), point, description)


@lru_cache(maxsize=8)
def _curve_layers(curve: RocCurve, band: RocBootstrap | None) -> tuple[Layer, ...]:
    x, y = curve.false_positive_rate, curve.sensitivity
    under = Polygon(np.append(x, 1.0), np.append(y, 0.0), colours.ACCENT_PALE)
    layers: list[Layer] = [under, DIAGONAL, Line(x, y, colours.ACCENT, 2)]
    if band:
        layers.insert(1, band_between(BAND_RATES, band.lower, band.upper, colours.BAND))
    return tuple(layers)
