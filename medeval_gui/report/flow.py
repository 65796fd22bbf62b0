"""The flow of cases from the file to the four cells, as a diagram. Its units are mm, downwards from the top."""

from collections.abc import Sequence

from medeval_gui.present.blocks import Block, Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Boxes, Figure, Label, Layer, Line, Polygon
from medeval_gui.present.words.cohort import REASONS, exclusion_size
from medeval_gui.present.words.wording import Wording, fitted
from medeval_gui.study.evaluation import Evaluation

_WIDTH, _LINE, _GAP, _PADDING = 180, 4.0, 4.0, 3.0
_TRUNK = 8


def flow_diagram(evaluation: Evaluation, say: Wording) -> Block:
    cohort, layers = evaluation.cohort, list[Layer]()

    def box(left: float, right: float, top: float, lines: Sequence[str]) -> float:
        bottom = top - _height(lines)
        layers.append(Boxes([left], [right], [bottom], [top], colours.PAPER))
        layers.append(Line([left, right, right, left, left], [top, top, bottom, bottom, top], colours.MUTED))
        for index, text in enumerate(lines):
            ink = colours.MUTED if index else colours.INK
            layers.append(Label(left + 2.5, top - _PADDING / 2 - _LINE * (index + 0.5), text, ink, "left"))
        return bottom

    def arrow(*points: tuple[float, float]) -> None:
        (before_x, _), (x, y) = points[-2:]
        downwards = [x, x - 0.9, x + 0.9], [y, y + 1.6, y + 1.6]
        rightwards = [x, x - 1.6, x - 1.6], [y, y - 0.9, y + 0.9]
        layers.append(Line([x for x, _ in points], [y for _, y in points], colours.MUTED))
        layers.append(Polygon(*(downwards if before_x == x else rightwards), colours.MUTED))

    read = y = box(0.5, 62, -0.5, [say.named(say("Rows read"), cohort.read)])
    reasons = [say.named(say(REASONS[each.reason]), exclusion_size(each, cohort, say)) for each in cohort.exclusions]
    lines = [say.named(say("Rows left out"), cohort.left_out), *reasons]
    middle, y = y - _GAP / 2 - _height(lines) / 2, box(74, _WIDTH - 0.5, y - _GAP / 2, lines) - _GAP / 2
    arrow((_TRUNK, middle), (74, middle))
    arrow((_TRUNK, read), (_TRUNK, y))
    used = y = box(0.5, 62, y, [say.named(say("Cases evaluated"), cohort.cases_used)])
    for model in evaluation.models:
        counts, top = model.counts, y - _GAP
        lines = [fitted(model.scored.name, 25), say.named(say("With a result"), counts.total)]
        y = box(16, 62, top, [*lines, say.named(say("No result"), model.scored.no_result)])
        middle = (top + y) / 2
        arrow((_TRUNK, used), (_TRUNK, middle), (16, middle))
        arrow((62, middle), (74, middle))
        arrow((68, middle), (68, y - 2), (125, y - 2), (125, middle), (130, middle))
        for left, name, ill, well in (
            (74, say("Called positive"), counts.tp, counts.fp),
            (130, say("Called negative"), counts.fn, counts.tn),
        ):
            lines = [f"{name} ({ill + well:,})", say.named(say("Diseased"), ill), say.named(say("Healthy"), well)]
            box(left, min(left + 47 + 3 * (left > 74), _WIDTH - 0.5), top, lines)
        y -= 2
    name = say("Flow of cases")
    return Picture(name, Figure(Axis("", 0, _WIDTH, ()), Axis("", y - 1, 0, ()), (), layers, name), (_WIDTH, 1 - y))


def _height(lines: Sequence[str]) -> float:
    return _LINE * len(lines) + _PADDING
