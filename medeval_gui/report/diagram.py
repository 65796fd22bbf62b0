"""Boxes of text and arrows between them. Its units are mm, downwards from the top."""

from collections.abc import Sequence

from medeval_gui.present.blocks import Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Boxes, Figure, Label, Layer, Line, Polygon

WIDTH = 180
_LINE, _PADDING = 4.0, 3.0


class Diagram:
    def __init__(self) -> None:
        self._layers: list[Layer] = []

    def box(self, left: float, right: float, top: float, lines: Sequence[str]) -> float:
        """Draw one, and return its bottom."""
        bottom = top - box_height(lines)
        self._layers.append(Boxes([left], [right], [bottom], [top], colours.PAPER))
        self._layers.append(Line([left, right, right, left, left], [top, top, bottom, bottom, top], colours.MUTED))
        self.remarks(left, top, lines, colours.INK)
        return bottom

    def remarks(self, left: float, top: float, lines: Sequence[str], first_ink: str = colours.MUTED) -> None:
        """Write the lines where a box would have them."""
        for index, text in enumerate(lines):
            ink = colours.MUTED if index else first_ink
            self._layers.append(Label(left + 2.5, top - _PADDING / 2 - _LINE * (index + 0.5), text, ink, "left"))

    def arrow(self, *points: tuple[float, float]) -> None:
        """Draw one that ends downwards or to the right."""
        (before_x, _), (x, y) = points[-2:]
        downwards = [x, x - 0.9, x + 0.9], [y, y + 1.6, y + 1.6]
        rightwards = [x, x - 1.6, x - 1.6], [y, y - 0.9, y + 0.9]
        self._layers.append(Line([x for x, _ in points], [y for _, y in points], colours.MUTED))
        self._layers.append(Polygon(*(downwards if before_x == x else rightwards), colours.MUTED))

    def picture(self, name: str, bottom: float) -> Picture:
        figure = Figure(Axis("", 0, WIDTH, ()), Axis("", bottom - 1, 0, ()), (), self._layers, name)
        return Picture(name, figure, (WIDTH, 1 - bottom))


def box_height(lines: Sequence[str]) -> float:
    return _LINE * len(lines) + _PADDING
