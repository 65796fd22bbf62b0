"""Where a figure's plot and words stand on paper. Lengths are in points, from the top left."""

import itertools
import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from medeval_gui.export.fonts import printable, printed_width
from medeval_gui.names import abbreviation, named
from medeval_gui.present.blocks import Picture
from medeval_gui.present.figures.figure import Dots, Figure, Label, Line, Points
from medeval_gui.stats.ranking import Floats
from medeval_gui.study.report_settings import FigureStyle

POINTS_PER_MM = 72 / 25.4
FONT_SIZE = 7.5
"""Every figure is laid out with this, and then scaled as a whole."""
TICK, KEY_WIDTH, ROW = 2.0, 24.0, 11.0
_LABEL_WIDTH = 135.0  # a name in a legend, or in a box of the flow diagram
_LEAST_PLOT = 70.0
_LEGEND_GAP = 10.0
_LEAST_GAP = 6.0  # between the end of one panel's axis and the start of the next, or 1 and 0 would read as 10
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Frame:
    def __init__(self, figure: Figure, width: float, height: float, dot_scale: float = 1) -> None:
        self.figure, self.width, self.height = _with_room_for_the_plot(figure, width), width, height
        self.layers, self.dot_scale = (*self.figure.still, *self.figure.moving), dot_scale
        self._labels = [each for each in self.layers if isinstance(each, Label)]
        self._lines = [each for each in self.layers if isinstance(each, Line)]
        x, y = self.figure.x, self.figure.y
        left, top, right, bottom = 0.5, 0.5, width - 0.5, height  # a line along the edge stays whole
        self.names_width = max((text_width(text) for _, text in y.ticks), default=0.0)
        if x.ticks:
            left, top, bottom = self.names_width + (20 if y.label else 8), 2, height - 26
            at, text = x.ticks[-1]
            right -= max(text_width(text) / 2 - (x.high - at) / (x.high - x.low) * (width - left), 0) + 3
        if figure.is_square:
            across, down = max(right - left - bottom + top, 0) / 2, max(bottom - top - right + left, 0) / 2
            left, top, right, bottom = left + across, top + down, right - across, bottom - down
        self.plot: Box = left, top, right, bottom
        self.title_lines = _title_lines(x.label, width - 20)
        self.height += ROW * (len(self.title_lines) - 1)
        self.beneath: dict[Label, Box] = {}
        """The entries of a legend that has no room in the plot."""
        if self._legend_is_in_the_way():
            self._put_legend_beneath()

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
        if label in self.beneath:
            return self.beneath[label]
        width = _label_width(label)
        left = float(self.across([label.x])[0]) - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
        middle = float(self.down([label.y])[0])
        return left, middle - FONT_SIZE / 2, left + width, middle + FONT_SIZE / 2

    def ticks_across(self) -> list[tuple[float, str]]:
        """Return their places and texts. Where panels stand close, only the first names the start of its axis."""
        ticks = self.figure.x.ticks
        placed = list(zip(self.across([at for at, _ in ticks]).tolist(), (text for _, text in ticks), strict=True))
        shown = placed[:1]
        for (before, last), (at, text) in itertools.pairwise(placed):
            is_close = at - before - (text_width(last) + text_width(text)) / 2 < _LEAST_GAP
            shown.append((at, "" if is_close and text == ticks[0][1] else text))
        return shown

    def is_crossed(self, label: Label, lines: Iterable[Line] | None = None) -> bool:
        """Return whether one of these lines, or else any, runs through the label."""
        left, top, right, bottom = self.box_of(label)
        box = left - 1, top, right + 2, bottom
        among = self._lines if lines is None else lines
        return label not in self.beneath and any(_crosses(self.across(at.x), self.down(at.y), box) for at in among)

    def is_crowded(self) -> bool:
        """Return whether any words would touch each other, leave the figure, or leave their box in a diagram."""
        left, _, right, bottom = self.plot
        if right - left < _LEAST_PLOT or not all(map(self._is_inside, self._labels)):
            return True
        if not self.figure.x.ticks and any(map(self.is_crossed, self._labels)):
            return True
        boxes = [self.box_of(each) for each in self._labels]
        for at, text in self.ticks_across():
            half = text_width(text) / 2
            boxes += [(at - half, bottom + 4, at + half, bottom + 12)] if text else []
        return _any_touch(boxes)

    def _is_inside(self, label: Label) -> bool:
        left, _, right, _ = self.box_of(label)
        return right <= self.width and (label in self.beneath or left >= self.plot[0] - 2)

    def _legend_is_in_the_way(self) -> bool:
        """Return whether its entries touch each other, leave the plot, or hide what they stand for."""
        entries = [each for each in self._labels if each.key]
        inks = {entry.colour for entry in entries}
        named = [line for line in self._lines if line.colour in inks and (len(line.x) > 2 or not line.dashed)]
        hides = any(self.is_crossed(entry, named) or not self._is_inside(entry) for entry in entries)
        return hides or _any_touch([self.box_of(entry) for entry in entries])

    def _put_legend_beneath(self) -> None:
        """Set it in as many columns as fit, and make the figure higher by that."""
        entries = [each for each in self._labels if each.key]
        pitch = max(map(_label_width, entries)) + _LEGEND_GAP
        rows = math.ceil(len(entries) / max(int((self.width + _LEGEND_GAP - 2) // pitch), 1))
        columns = math.ceil(len(entries) / rows)
        start = max(min(self.plot[0], self.width - columns * pitch + _LEGEND_GAP - 1), 0)
        for place, entry in enumerate(entries):
            left, top = start + place % columns * pitch, self.height + 3 + place // columns * ROW
            self.beneath[entry] = left, top, left + _label_width(entry), top + FONT_SIZE
        self.height += rows * ROW + 2


def framed(picture: Picture, style: FigureStyle) -> tuple[Frame, float]:
    """Return the picture laid out, and the factor that takes it to the style's width.

    Its words then have the style's size or, where they would not fit at that width, the largest size that does.
    """
    natural = picture.size[0] * POINTS_PER_MM
    wanted = style.width * POINTS_PER_MM if style.width else natural
    width = wanted * FONT_SIZE / (style.font_size or FONT_SIZE)
    while True:
        frame = _frame_at(picture, width)
        if width >= natural or not frame.is_crowded():
            return frame, wanted / width
        width = min(width * 1.03, natural)


def _frame_at(picture: Picture, width: float) -> Frame:
    """Return it at this width. A narrower one keeps its height, which its rows of words need."""
    figure, (natural, height) = picture.figure, (each * POINTS_PER_MM for each in picture.size)
    scale = width / natural
    if math.isclose(scale, 1):
        return Frame(figure, width, height)
    if figure.is_square:
        return Frame(figure, width, width - 6)
    if figure.x.ticks:
        return Frame(figure, width, height * max(scale, 1))
    is_pictogram = any(isinstance(each, Dots) for each in figure.moving)
    return Frame(figure, width, height * scale, scale) if is_pictogram else Frame(figure, width, height)


def text_width(text: str) -> float:
    return printed_width(text) * FONT_SIZE


def _title_lines(title: str, room: float) -> list[str]:
    """Return one line or two. Its end, such as a unit or a scale, can matter as much as its start."""
    if text_width(title) <= room:
        return [title]
    end = max(bisect_right(range(len(title)), room, key=lambda count: text_width(title[:count])) - 1, 0)
    if (space := title.rfind(" ", 0, end + 1)) > end / 2:
        end = space
    return [title[:end], abbreviation(title[end:].lstrip(), room, text_width)]


def _label_width(label: Label) -> float:
    return text_width(label.text) + (KEY_WIDTH if label.key else 0)


def _any_touch(boxes: Sequence[Box]) -> bool:
    """Return whether any two overlap, or stand in one line with less than a wide space between them."""
    pairs = itertools.combinations(boxes, 2)
    return any(a[0] < b[2] + 3 and b[0] < a[2] + 3 and a[1] < b[3] and b[1] < a[3] for a, b in pairs)


def _crosses(x: Floats, y: Floats, box: Box) -> bool:
    """Return whether the line through these points enters the box."""
    left, top, right, bottom = box
    is_near = (np.minimum(x[:-1], x[1:]) <= right) & (np.maximum(x[:-1], x[1:]) >= left)
    is_near &= (np.minimum(y[:-1], y[1:]) <= bottom) & (np.maximum(y[:-1], y[1:]) >= top)
    at = np.flatnonzero(is_near)
    run, rise = x[at + 1] - x[at], y[at + 1] - y[at]
    corners = itertools.product((left, right), (top, bottom))
    sides = np.array([run * (down - y[at]) - rise * (across - x[at]) for across, down in corners])
    return bool(((sides.min(axis=0) <= 0) & (sides.max(axis=0) >= 0)).any())


def _with_room_for_the_plot(figure: Figure, width: float) -> Figure:
    """Return the figure with its names cut to fit. Written as codes, a short name can be wider than the page."""
    rows = [text for _, text in figure.y.ticks]
    labels = [layer.text for layer in figure.moving if isinstance(layer, Label)]

    def cut(text: str, among: list[str], room: float) -> str:
        return text if printable(text) == text else abbreviation(named(text, among), room, text_width)

    y = replace(figure.y, ticks=[(at, cut(text, rows, width / 2)) for at, text in figure.y.ticks])
    layers = [
        replace(each, text=cut(each.text, labels, _LABEL_WIDTH)) if isinstance(each, Label) else each
        for each in figure.moving
    ]
    return replace(figure, y=y, moving=layers)
