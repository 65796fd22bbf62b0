"""The figures that only the lessons have."""

from collections.abc import Mapping, Sequence

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Key, Label, Layer, Line, multiples
from medeval_gui.present.figures.roc import DIAGONAL, roc_axes, unit_axis
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.measures import Intervals
from medeval_gui.results.reader_draws import DrawnStudy, claims_a_difference
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.sampling import Draws

MISS = colours.MODELS[1]
SAMPLES_SHOWN, STUDIES_SHOWN = 100, 40


def accuracy_at(result: Result, prevalence: float) -> float:
    counts = result.counts
    return float(counts.tp / counts.diseased * prevalence + counts.tn / counts.healthy * (1 - prevalence))


def accuracy_sum(result: Result, prevalence: float, say: Wording) -> str:
    counts, show = result.counts, say.style.proportion
    terms = (counts.tp / counts.diseased, prevalence, counts.tn / counts.healthy, 1 - prevalence)
    return "{} × {} + {} × {} = {}".format(*map(show, (*terms, round(accuracy_at(result, prevalence), 9))))


def accuracy_figure(models: Mapping[str, Result], prevalence: float, say: Wording) -> Figure:
    layers: list[Layer] = [Line([prevalence] * 2, [0, 1], colours.INK, dashed=True)]
    for (name, result), ink in zip(models.items(), colours.MODELS, strict=False):
        layers.append(Line([0, 1], [accuracy_at(result, 0), accuracy_at(result, 1)], ink, 2))
        layers.append(Dots([prevalence], [accuracy_at(result, prevalence)], ink, 11, colours.PAPER))
        layers.append(Label(0.75, accuracy_at(result, 0.75), name, ink, "center", bold=True))
    x = Axis(say("Prevalence"), -0.02, 1.02, [(at, level_text(at)) for at in multiples(0.2, 0, 1)])
    return Figure(x, unit_axis(say("Accuracy"), say), (), layers, say("Accuracy at each prevalence"))


def traced_roc(model: ModelResult, cuts: range, say: Wording) -> Figure:
    """Return the part of the ROC curve that the threshold has passed over."""
    passed = [model.scored.ranking.counts_at(cut, model.scored.rule) for cut in cuts]
    x, y = [each.fp / each.healthy for each in passed], [each.tp / each.diseased for each in passed]
    now = model.counts
    layers: list[Layer] = [
        DIAGONAL,
        Line(x, y, colours.ACCENT, 2),
        Dots(x, y, colours.ACCENT, 6, colours.ACCENT),
        Dots([now.fp / now.healthy], [now.tp / now.diseased], colours.INK, 12, colours.PAPER),
    ]
    return Figure(*roc_axes(say), (), layers, say("ROC curve"))


def draws_figure(draws: Draws, intervals: Intervals, say: Wording) -> Figure:
    """Return the latest samples. The vertical axis stays as it is, so that larger samples are seen to narrow them."""
    first = max(len(draws.right) - SAMPLES_SHOWN, 0)
    low, high = max(draws.true - 0.45, 0), min(draws.true + 0.45, 1)
    ends = [first, first + SAMPLES_SHOWN + 1]
    layers: list[Layer] = []
    for number, right in enumerate(draws.right[first:], start=first + 1):
        (value, lower, upper), held = draws.interval(right, intervals).bounded(), draws.holds(right, intervals)
        ink = colours.BAND if held else MISS
        layers.append(Line([number, number], [lower, upper], ink, 3 if held else 4))
        layers.append(Dots([number], [value], colours.ACCENT if held else colours.INK, 4 if held else 6, ink))
    name = say("The true value, {value}", value=say.style.proportion(draws.true))
    layers += [
        Line(ends, [draws.true] * 2, colours.INK, 1.5),
        Label(ends[1], low + 0.02, name, colours.INK, "right", key=Key.LINE),
    ]
    x = Axis(say("Sample"), ends[0], ends[1], [(at, f"{at:,.0f}") for at in multiples(20, first + 1, ends[1])])
    ticks = [(at, level_text(at) if say.style.percent else exact_text(at)) for at in multiples(0.1, low, high)]
    return Figure(x, Axis(say("Accuracy"), low - 0.01, high + 0.01, ticks), (), layers, name)


def reader_draws_figure(studies: Sequence[DrawnStudy], say: Wording, *, fixed: bool) -> Figure:
    """Return the latest studies' intervals, with the readers' own gains as dots, about the true gain of 0."""
    first = max(len(studies) - STUDIES_SHOWN, 0)
    ends, layers = [first, first + STUDIES_SHOWN + 1], list[Layer]()
    for number, study in enumerate(studies[first:], start=first + 1):
        found = study.of_these_readers if fixed else study.of_all_readers
        _, lower, upper = found.bounded()
        layers.append(Line([number, number], [lower, upper], MISS if claims_a_difference(found) else colours.BAND, 6))
        layers.append(Dots([number] * len(study.gains), study.gains, colours.MUTED, 3, colours.MUTED))
    layers.append(Line(ends, [0, 0], colours.INK, 1.5))
    x = Axis(say("Study"), ends[0], ends[1], [(at, f"{at:,.0f}") for at in multiples(10, first + 1, ends[1])])
    y = Axis(say("Gain in AUC"), -0.25, 0.25, [(at, say.style.signed(at, 1)) for at in multiples(0.1, -0.2, 0.2)])
    return Figure(x, y, (), layers, say("These readers only") if fixed else say("Readers in general"))
