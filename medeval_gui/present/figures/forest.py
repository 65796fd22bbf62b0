"""A forest plot: rows of estimates with their intervals, in one panel for each measure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from medeval_gui.names import each_named
from medeval_gui.present.blocks import Block, Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Label, Layer, Line
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.wording import Wording, fitted
from medeval_gui.stats.estimate import Estimate

INKS = {"auc": colours.ACCENT, "sensitivity": colours.DISEASED, "specificity": colours.HEALTHY}
MEASURES = tuple(INKS)
_PITCH = 1.16
MOST_TREES = 42


@dataclass(frozen=True)
class Tree:
    name: str
    estimates: Mapping[str, Estimate]
    hollow: bool = False
    goals: Mapping[str, float] = field(default_factory=dict)


class Panel(NamedTuple):
    key: str
    title: str
    ink: str


def forest(
    name: str, trees: Sequence[Tree], level: float, say: Wording, *, first_is_overall: bool, of: Sequence[Panel] = ()
) -> Block:
    """Return the plot. A dashed line carries the overall value down its panel, and a green stroke marks a goal."""
    bottom, layers = 0.4 - len(trees), list[Layer]()
    ticks: list[tuple[float, str]] = []
    of = of or [Panel(key, measure_name(key, say), ink) for key, ink in INKS.items()]
    panels = [each for each in of if any(each.key in tree.estimates for tree in trees)]
    for panel, (key, heading, ink) in enumerate(panels):
        left = panel * _PITCH
        layers.append(Label(left + 0.5, 1.1, heading, ink, "center", bold=True))
        layers += (Line([left + at] * 2, [bottom, 0.5], colours.RULE, 0.8) for at in (0, 0.25, 0.5, 0.75, 1))
        ticks += ((left + at, f"{at:.0%}" if say.style.percent else f"{at:g}") for at in (0, 0.5, 1))
        for index, tree in enumerate(trees):
            if key in tree.goals:
                layers.append(Line([left + tree.goals[key]] * 2, [-index - 0.4, 0.4 - index], colours.GOAL_INK, 2))
            found = tree.estimates.get(key)
            if found and found.value is not None:
                at = left + found.value
                if first_is_overall and index == 0:
                    layers.append(Line([at, at], [bottom, 0], colours.MUTED, dashed=True))
                if found.lower is not None and found.upper is not None:
                    layers.append(Line([left + max(found.lower, 0), left + found.upper], [-index] * 2, ink, 2))
                layers.append(Dots([at], [-index], colours.PAPER if tree.hollow else ink, 8, ink))
    title = say("Estimate and {level} interval", level=level_text(level))
    x = Axis(title, -0.05, (len(panels) - 1) * _PITCH + 1.05, ticks)
    names = each_named(tree.name for tree in trees)
    y = Axis("", bottom, 1.7, [(-index, fitted(row, 34)) for index, row in enumerate(names)][::-1])
    return Picture(name, Figure(x, y, (), layers, name), (180, 17 + 4.8 * len(trees)))
