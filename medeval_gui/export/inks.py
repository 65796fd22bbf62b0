"""How a figure's layers are told apart on paper: by their colours or, for a journal, by dashes, marks and greys."""

from dataclasses import dataclass

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Dots, Figure, Key, Label, Line

Dashes = tuple[float, ...]
"""In widths of the line."""
BLACK = "#000000"
_DASHED: Dashes = (4, 3)
_PATTERNS: tuple[Dashes, ...] = (
    (), (5, 2.5), (1, 1.6), (6, 2, 1, 2), (11, 3), (6, 2, 1, 2, 1, 2), (2.5, 2.5), (11, 2, 3, 2),
)  # fmt: skip
MARKS = ("circle", "square", "triangle", "diamond", "wedge", "cross", "saltire", "pentagon")


@dataclass(frozen=True)
class Sample:
    """What stands before a name in a legend."""

    ink: str
    dashes: Dashes | None
    """`None` where there is no line."""
    mark: str | None


class Inks:
    """The figure's own colours."""

    def fill(self, colour: str) -> str:
        return colour

    def text(self, colour: str) -> str:
        return colour

    def stroke(self, line: Line) -> tuple[str, Dashes]:
        return line.colour, _DASHED if line.dashed else ()

    def mark(self, dots: Dots) -> tuple[str, str, str]:
        """Return their shape, fill and outline."""
        return MARKS[0], dots.colour, dots.outline

    def sample(self, entry: Label) -> Sample:
        dashes = {Key.LINE: (), Key.DASHED: _DASHED}.get(entry.key or Key.DOT)
        return Sample(entry.colour, dashes, MARKS[0] if entry.key is Key.DOT else None)


class JournalInks(Inks):
    """Black and white. Each entry of the legend has dashes and a mark of its own."""

    def __init__(self, figure: Figure) -> None:
        layers = (*figure.still, *figure.moving)
        entries = [each for each in layers if isinstance(each, Label) and each.key]
        dotted = {each.colour for each in layers if isinstance(each, Dots)}
        marked = [entry for entry in entries if entry.colour in dotted]
        if len(marked) == 1 and marked[0].key is not Key.DOT:
            marked = []  # a lone point, such as the threshold's, may only share its ink with an entry
        self._marks = {entry.colour: MARKS[place % len(MARKS)] for place, entry in enumerate(marked)}
        drawn = (entry.colour for entry in entries if entry.key is not Key.DOT)
        self._dashes = {colour: _PATTERNS[place % len(_PATTERNS)] for place, colour in enumerate(drawn)}
        lines = sorted((each for each in layers if isinstance(each, Line)), key=lambda line: len(line.x))
        self._curves = {line.colour: line for line in lines}
        """The longest line of each colour. The others are such as the bars of an interval."""

    def fill(self, colour: str) -> str:
        """Return a grey that is darker than the colour, so that pale tints stay apart."""
        return "#" + f"{round(255 * _lightness(colour) ** 2.2):02x}" * 3

    def text(self, colour: str) -> str:
        return BLACK

    def stroke(self, line: Line) -> tuple[str, Dashes]:
        if line.colour in self._dashes and self._curves[line.colour] is line:
            return BLACK, self._dashes[line.colour]
        if line.dashed:
            return "#999999", _DASHED
        return BLACK if _lightness(line.colour) < 0.6 else self.fill(line.colour), ()

    def mark(self, dots: Dots) -> tuple[str, str, str]:
        if dots.colour in self._marks:
            return self._marks[dots.colour], BLACK, colours.PAPER
        is_healthy = dots.outline in (colours.HEALTHY, colours.HEALTHY_PALE)
        return MARKS[is_healthy], self.fill(dots.colour), self.fill(dots.outline)

    def sample(self, entry: Label) -> Sample:
        return Sample(BLACK, self._dashes.get(entry.colour), self._marks.get(entry.colour))


def _lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255
