"""A figure as plain data, drawn by `ui/plots/` on screen and by `export/paper.py` on paper.

Positions are in the axes' units. Sizes are in screen pixels; on paper they are scaled alike.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from medeval_gui.stats.ranking import Floats

Points = Sequence[float] | Floats


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True, eq=False)
class Line:
    x: Points
    y: Points
    colour: str
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Polygon:
    x: Points
    y: Points
    colour: str


@dataclass(frozen=True, eq=False)
class Boxes:
    left: Points
    right: Points
    bottom: Points
    top: Points
    colour: str


@dataclass(frozen=True, eq=False)
class Dots:
    x: Points
    y: Points
    colour: str
    size: float
    outline: str


class Key(StrEnum):
    """What an entry of a legend stands for, as the sign that shows it in a line of text."""

    LINE = "━"
    DASHED = "╍"
    DOT = "●"


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    colour: str
    align: Literal["left", "center", "right"]
    bold: bool = False
    key: Key | None = None
    """It is then the legend of the layers that have its colour."""


Layer = Line | Polygon | Boxes | Dots | Label


@dataclass(frozen=True, eq=False)
class Figure:
    x: Axis
    y: Axis
    still: Sequence[Layer]
    """Drawn first. A view keeps them for as long as this is the same object."""
    moving: Sequence[Layer]
    description: str
    """For screen readers."""

    @property
    def is_square(self) -> bool:
        """Whether both axes have one range, as for a ROC curve, whose diagonal must run at 45°."""
        return (self.x.low, self.x.high) == (self.y.low, self.y.high)


def round_step(span: float, most: int) -> float:
    """Return the least of 1, 2, 5, 10 … times a power of ten that cuts the span into at most so many parts."""
    exponent = math.floor(math.log10(span / most))
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if span / step <= most * (1 + 1e-9))


def multiples(step: float, low: float, high: float) -> list[float]:
    """Return those of a round step from low to high, each the very number that its decimal text would be."""
    decimals = -math.floor(math.log10(step))
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(index * step, decimals) + 0.0 for index in range(first, last + 1)]


def round_ticks(low: float, high: float, most: int, text: Callable[[float], str]) -> list[tuple[float, str]]:
    """Return ticks at round numbers, which cut the range into at most so many parts."""
    return [(at, text(at)) for at in multiples(round_step(high - low, most), low, high)]
