"""A figure as plain data, drawn by pyqtgraph on screen and by matplotlib on paper.

Positions are in the axes' units. Sizes are in screen pixels; on paper they are scaled alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    colour: str
    align: Literal["left", "center", "right"]
    bold: bool = False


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
