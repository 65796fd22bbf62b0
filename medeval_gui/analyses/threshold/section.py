"""Every threshold with its counts and measures, as a table and as curves."""

import math
from dataclasses import astuple
from functools import lru_cache

import numpy as np

from medeval_gui.analyses.threshold.sentences import search_sentences
from medeval_gui.present.blocks import Block, Heading, Note, Paragraph, Picture, TextTable
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import goal_shading, score_title
from medeval_gui.present.figures.figure import Axis, Figure, Key, Label, Layer, Line
from medeval_gui.present.figures.score_axis import Scale, ScoreAxis
from medeval_gui.present.words.goals import meeting_sentence
from medeval_gui.present.words.measures import CELL_NAMES, NAMES
from medeval_gui.present.words.models import model_name, threshold_names
from medeval_gui.present.words.numbers import cases_text, exact_text
from medeval_gui.present.words.threshold import RULE_SIGNS
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.measures import CELLS, PROPORTIONS, fraction_of
from medeval_gui.results.result import ModelResult
from medeval_gui.results.scored import Scored
from medeval_gui.stats.counts import UNKNOWN

CURVE_COLOURS = {
    "sensitivity": colours.DISEASED,
    "specificity": colours.HEALTHY,
    "ppv": colours.ACCENT,
    "npv": colours.MUTED,
}
_CURVE_POINTS, _PRINTED_ROWS = 400, 11


def threshold_headings(model: ModelResult, say: Wording) -> list[str]:
    threshold = f"{say('Threshold')} {RULE_SIGNS[model.scored.rule]}"
    return [threshold, *(say(NAMES[key]) for key in _shown(model)), *map(say, CELL_NAMES.values())]


def sample_note(model: ModelResult, say: Wording) -> str:
    if model.is_weighted:
        return say("All numbers are estimates for the whole cohort.")
    return say("PPV and NPV are at this sample's prevalence.") if "ppv" in model.measures else ""


def threshold_row(model: ModelResult, cut: int, say: Wording, *, rounded: bool = True) -> list[str]:
    scored = model.scored
    counts, shares = scored.totals_at(cut), []
    for key in _shown(model):
        k, n = fraction_of(key, counts)
        known = n > 0 and not (counts.missing_class and key in ("ppv", "npv") and not scored.weighted)
        shares.append("" if not known else say.style.proportion(k / n) if rounded else repr(k / n))
    cells = (cases_text(each) if rounded else "" if math.isnan(each) else str(each) for each in astuple(counts))
    return [exact_text(scored.printed_at(cut), threshold_names(scored, say)), *shares, *cells]


def spread_cuts(model: ModelResult, most: int) -> list[int]:
    """Return all cuts, or so many at even steps along the ROC curve, and the one in use."""
    ranking = model.scored.totals
    if len(ranking.values) < most:
        return list(range(len(ranking.values) + 1))
    travelled = ranking.diseased_below / max(ranking.diseased, 1) + ranking.healthy_below / max(ranking.healthy, 1)
    cuts = travelled.searchsorted(np.linspace(0, travelled[-1], most - 1)).tolist()
    return sorted({*cuts, model.cut})


def threshold_figure(model: ModelResult, scale: Scale, say: Wording) -> Figure:
    axis, x, y, curves = _curves(model.scored, scale, _shown(model), say)
    at = min(max(axis.line_position(model.threshold.value, model.scored.rule), x.low), x.high)
    moving = [*goal_shading(model, axis, -0.06, -0.01), Line([at, at], [y.low, 1.02], colours.INK, 2)]
    return Figure(x, y, curves, moving, say("The measures at every threshold"))


@lru_cache(maxsize=2)
def score_axis(scored: Scored, scale: Scale) -> ScoreAxis:
    return ScoreAxis(scored, scale)


def _shown(model: ModelResult) -> tuple[str, ...]:
    return tuple(key for key in PROPORTIONS[:4] if key in model.measures)


@lru_cache(maxsize=2)
def _curves(
    scored: Scored, scale: Scale, keys: tuple[str, ...], say: Wording
) -> tuple[ScoreAxis, Axis, Axis, tuple[Layer, ...]]:
    axis, ranking = score_axis(scored, scale), scored.totals
    at = np.linspace(axis.low, axis.high, _CURVE_POINTS)
    if axis.discrete:  # each cut holds across the gap in which its line stands
        at = np.sort(np.concatenate([[axis.low, axis.high], axis.positions, np.nextafter(axis.positions, np.inf)]))
    tp, fp = (side[axis.positions.searchsorted(at)] for side in ranking.positives(scored.rule))
    cells = {"tp": tp, "fn": ranking.diseased - tp, "fp": fp, "tn": ranking.healthy - fp}
    layers: list[Layer] = []
    for index, key in enumerate(keys):
        k, n = (np.sum([cells[cell] for cell in part], axis=0) for part in CELLS[key])
        ink, is_predictive = CURVE_COLOURS[key], key in ("ppv", "npv")
        if n.any() and (scored.discrimination or not (is_predictive or scored.obstacle == UNKNOWN)):
            layers.append(Line(at[n > 0], k[n > 0] / n[n > 0], ink, 1.5 if is_predictive else 2, dashed=is_predictive))
        place = axis.low + (axis.high - axis.low) * (index + 0.5) / len(keys)
        sign = Key.DASHED if is_predictive else Key.LINE
        layers.append(Label(place, 1.1, say(NAMES[key]), ink, "center", bold=True, key=sign))
    title = say("Threshold: {score}", score=score_title(scored, scale, say))
    x = Axis(title, axis.low, axis.high, axis.ticks(axis.low, axis.high, threshold_names(scored, say)))
    y = Axis(say("Proportion"), -0.06, 1.16, [(tick, exact_text(tick)) for tick in (0, 0.25, 0.5, 0.75, 1)])
    return axis, x, y, tuple(layers)


def threshold_section(model: ModelResult, scale: Scale, say: Wording) -> list[Block]:
    if len(model.scored.ranking.values) < 3 or model.scored.discrimination is None:
        return []
    cuts, head = spread_cuts(model, _PRINTED_ROWS), threshold_headings(model, say)
    rows = [[*threshold_row(model, cut, say), "◀" if cut == model.cut else ""] for cut in cuts]
    sentences = [*search_sentences(model, say), meeting_sentence(model, say)]
    return [
        Heading(say("The threshold of {score}", score=model_name(model, say, 70))),
        Paragraph(say.sentences(*sentences)),
        Picture(say("The measures at every threshold"), threshold_figure(model, scale, say), (180, 52)),
        TextTable([*head, ""], rows, "l" + "R" * (len(head) - 1) + "l"),
        Note(say.sentences(say("The marked row has the counts of the threshold in use."), sample_note(model, say))),
    ]
