"""Where a figure's plot and words stand on paper. Lengths are in points, from the top left."""

import itertools
from dataclasses import replace

import numpy as np

from medeval_gui.export.fonts import printable, printed_width
from medeval_gui.names import abbreviation, named
from medeval_gui.present.blocks import Picture
from medeval_gui.present.figures.figure import Figure, Label, Points
from medeval_gui.stats.ranking import Floats
from medeval_gui.study.report_settings import FigureStyle

POINTS_PER_MM = 72 / 25.4
FONT_SIZE = 7.5
"""Every figure is laid out with this, and then scaled as a whole."""
TICK, KEY_WIDTH = 2.0, 24.0
_LABEL_WIDTH = 135.0  # a name in a legend, or in a box of the flow diagram
_LEAST_PLOT = 70.0
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Frame:
    def __init__(self, figure: Figure, width: float, height: float) -> None:
        self.figure, self.width, self.height = _with_room_for_the_plot(figure, width), width, height
        x, y = self.figure.x, self.figure.y
        left, top, right, bottom = 0.0, 0.0, width, height
        self.names_width = max((text_width(text) for _, text in y.ticks), default=0.0)
        if x.ticks:
            left, top, bottom = self.names_width + (20 if y.label else 8), 2, height - 26
            at, text = x.ticks[-1]
            right -= max(text_width(text) / 2 - (x.high - at) / (x.high - x.low) * (width - left), 0) + 3
        if figure.is_square:
            across, down = max(right - left - bottom + top, 0) / 2, max(bottom - top - right + left, 0) / 2
            left, top, right, bottom = left + across, top + down, right - across, bottom - down
        self.plot: Box = left, top, right, bottom

    def across(self, x: Points) -> Floats:
        (left, _, right, _), axis = self.plot, self.figure.x
        share = (np.asarray(x, np.float64) - axis.low) / (axis.high - axis.low)
        places: Floats = left + share.clip(-100, 100) * (right - left)
        return places

    def down(self, y: Points) -> Floats:
        (_, top, _, bottom), axis = self.plot, self.figure.y
        places: Floats = bottom - (np.asarray(y, np.float64) - axis.low) / (axis.high - axis.low) * (bottom - top)
        return places

    def box_of(self, label: Label) -> Box:
        """Return the room that a label takes, with its sample of a line if it is an entry of a legend."""
        width = text_width(label.text) + (KEY_WIDTH if label.key else 0)
        left = float(self.across([label.x])[0]) - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
        middle = float(self.down([label.y])[0])
        return left, middle - FONT_SIZE / 2, left + width, middle + FONT_SIZE / 2

    def is_crowded(self) -> bool:
        """Return whether any words would touch each other, or leave the figure."""
        figure, (left, _, right, bottom) = self.figure, self.plot
        boxes = [self.box_of(each) for each in figure.moving if isinstance(each, Label)]
        if right - left < _LEAST_PLOT or any(box[0] < left - 2 or box[2] > self.width for box in boxes):
            return True
        for at, (_, text) in zip(self.across([at for at, _ in figure.x.ticks]), figure.x.ticks, strict=True):
            boxes.append((at - text_width(text) / 2 - 1, bottom + 4, at + text_width(text) / 2 + 1, bottom + 12))
        return any(_overlap(*pair) for pair in itertools.combinations(boxes, 2))


def framed(picture: Picture, style: FigureStyle) -> tuple[Frame, float]:
    """Return the picture laid out, and the factor that takes it to the style's width.

    Its words then have the style's size or, where they would not fit at that width, the largest size that does.
    """
    natural, height = (each * POINTS_PER_MM for each in picture.size)
    wanted = style.width * POINTS_PER_MM if style.width else natural
    is_diagram = not picture.figure.x.ticks
    width = wanted * FONT_SIZE / (style.font_size or FONT_SIZE)
    width = natural if is_diagram else width
    while True:
        frame = Frame(picture.figure, width, width - 6 if picture.figure.is_square and width != natural else height)
        if width >= natural or not frame.is_crowded():
            return frame, wanted / width
        width = min(width * 1.04, natural)


def text_width(text: str) -> float:
    return printed_width(text) * FONT_SIZE


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _with_room_for_the_plot(figure: Figure, width: float) -> Figure:
    """Return the figure with its names cut to fit. Written as codes, a short name can be wider than the page."""
    rows = [text for _, text in figure.y.ticks]
    labels = [layer.text for layer in figure.moving if isinstance(layer, Label)]

    def cut(text: str, among: list[str], room: float) -> str:
        return text if printable(text) == text else abbreviation(named(text, among), room, text_width)

    x = replace(figure.x, label=abbreviation(figure.x.label, width - 40, text_width))
    y = replace(figure.y, ticks=[(at, cut(text, rows, width / 2)) for at, text in figure.y.ticks])
    layers = [
        replace(each, text=cut(each.text, labels, _LABEL_WIDTH)) if isinstance(each, Label) else each
        for each in figure.moving
    ]
    return replace(figure, x=x, y=y, moving=layers)
