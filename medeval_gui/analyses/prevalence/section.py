"""What the model would do at another prevalence: predictive values, their curves, and a thousand patients."""

import numpy as np

from medeval_gui.present.blocks import Block, Paragraph, SideBySide, figure_column
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Key, Label, Layer, Line, round_step, round_ticks
from medeval_gui.present.figures.roc import band_between
from medeval_gui.present.words.measures import NAMES, estimate_line
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.results.result import Result
from medeval_gui.stats.predictive_values import disease_after

_PEOPLE, _PER_ROW = 1_000, 50
_OUTCOMES = {
    "tp": (later("Found: {count}"), colours.DISEASED, colours.DISEASED),
    "fn": (later("Missed: {count}"), colours.PAPER, colours.DISEASED),
    "fp": (later("Falsely alarmed: {count}"), colours.PAPER, colours.HEALTHY),
    "tn": (later("Cleared: {count}"), colours.HEALTHY_PALE, colours.HEALTHY_PALE),
}


def shown_prevalence(result: Result) -> float:
    return result.context.prevalence or float(result.totals.diseased / result.totals.total)


def prevalence_sentences(result: Result, say: Wording) -> list[str]:
    if result.context.prevalence is None:
        return []
    lines = (estimate_line(key, found, result.intervals.level, say) for key, found in result.at_prevalence.items())
    stated = level_text(result.context.prevalence)
    template = later("At a prevalence of {prevalence}: {measure} {reading}.")
    return [say(template, prevalence=stated, measure=each.name, reading=each.reading) for each in lines]


def thousand(result: Result) -> dict[str, int]:
    """Return the whole people in each cell, of a thousand, for a result with both classes."""
    counts, ill = result.totals, round(_PEOPLE * shown_prevalence(result))
    found, cleared = round(ill * counts.tp / counts.diseased), round((_PEOPLE - ill) * counts.tn / counts.healthy)
    return {"tp": found, "fn": ill - found, "fp": _PEOPLE - ill - cleared, "tn": cleared}


def thousand_figure(result: Result, say: Wording) -> Figure:
    """Return a dot for each of them. Solid dots are right calls, and hollow ones wrong."""
    layers: list[Layer] = []
    first, texts = 0, []
    for index, (cell, count) in enumerate(thousand(result).items()):
        name, fill, outline = _OUTCOMES[cell]
        people, first = np.arange(first, first + count), first + count
        texts.append(say(name, count=count))
        x, y = index % 2 * _PER_ROW / 2, 4.2 - 2.1 * (index // 2)
        across, down = np.append(people % _PER_ROW, x) * 1.0, np.append(-(people // _PER_ROW), y)
        layers.append(Dots(across, down, fill, 8, outline))
        layers.append(Label(x + 0.9, y, texts[-1], colours.INK, "left"))
    return Figure(Axis("", -1, _PER_ROW, ()), Axis("", -_PEOPLE / _PER_ROW, 5.4, ()), (), layers, say.join(texts))


def prevalence_figure(result: Result, say: Wording) -> Figure:
    """Return PPV and NPV at each prevalence, given both classes. The axis ends early where disease is rare."""
    now = shown_prevalence(result)
    top = 1.0 if now > 0.1 else 5 * round_step(4 * now, 5)
    across = top * np.linspace(0.002, 0.999, 150)
    bands: list[Layer] = []
    lines: list[Layer] = [Line([now, now], [0, 1], colours.INK, dashed=True)]
    for key, ratio, ink, pale, place in (
        ("ppv", result.measures["lr_positive"], colours.DISEASED, colours.CELL_FILL["fn"], 0.25),
        ("npv", result.measures["lr_negative"], colours.HEALTHY, colours.CELL_FILL["fp"], 0.75),
    ):
        if ratio.lower is not None:
            shares = (*across.tolist(), now)
            after = np.array([[disease_after(each, share) for share in shares] for each in ratio.bounded()])
            value, lower, upper = after if key == "ppv" else 1 - after
            bands.append(band_between(across, lower[:-1], upper[:-1], pale))
            lines += [Line(across, value[:-1], ink, 2), Dots([now], value[-1:], ink, 10, colours.PAPER)]
            lines.append(Label(top * place, 1.09, say(NAMES[key]), ink, "center", bold=True, key=Key.LINE))
    x = Axis(say("Prevalence"), -top / 50, top * 1.02, round_ticks(0, top, 5, level_text))
    y = Axis(say("Predictive value"), -0.03, 1.15, [(at, exact_text(at)) for at in (0, 0.25, 0.5, 0.75, 1)])
    return Figure(x, y, (), bands + lines, say("Predictive values at each prevalence"))


def prevalence_section(result: Result, say: Wording) -> list[Block]:
    prevalence = result.context.prevalence
    if prevalence is None or result.totals.missing_class:
        return []
    bands = say("The bands are {level} intervals.", level=level_text(result.intervals.level))
    stated = level_text(prevalence)
    people = say("Expected at a prevalence of {prevalence}, rounded to whole people.", prevalence=stated)
    figures = [
        figure_column(say("Predictive values at each prevalence"), prevalence_figure(result, say), (84, 52), bands),
        figure_column(say("Of 1,000 patients"), thousand_figure(result, say), (90, 52), people),
    ]
    assumption = say("This assumes that sensitivity and specificity are the same in those patients as in these.")
    return [SideBySide([84, 90], figures), Paragraph(say.sentences(*prevalence_sentences(result, say), assumption))]
