"""A figure drawn by matplotlib, as vectors with real text."""

import importlib
import io
import os
import sys
import tempfile
import threading
import unicodedata
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, assert_never

from medeval_gui.bundled import FONT_FAMILY, SYMBOL_FONT_FAMILY, font_file, symbol_font_file
from medeval_gui.names import abbreviation, named
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Boxes, Dots, Figure, Label, Layer, Line, Polygon

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.ft2font import FT2Font

_POINTS_PER_PIXEL = 0.55
_MARGINS = (13.0, 9.5, 1.5, 0.5)  # left, bottom, right and top, in mm
_LABEL_WIDTH = 48.0  # in mm: a legend, or a box of the flow diagram
_DRAWING = threading.Lock()  # matplotlib's style is global, and a preview may be drawn during an export
_STYLE: dict[Any, Any] = {
    "font.family": [FONT_FAMILY, SYMBOL_FONT_FAMILY],
    "font.size": 7.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "medeval",
    "text.parse_math": False,
    "axes.edgecolor": colours.MUTED,
    "axes.labelcolor": colours.INK,
    "axes.linewidth": 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@cache
def _fonts() -> "list[FT2Font]":
    if getattr(sys, "frozen", False):
        _load_without_a_trace()
    from matplotlib import font_manager, ft2font

    files = font_file(), symbol_font_file()
    for file in files:
        font_manager.fontManager.addfont(file)
    return [ft2font.FT2Font(str(file)) for file in files]


def _load_without_a_trace() -> None:
    """Load matplotlib's fonts without scanning the system's, which takes seconds, or leaving a cache."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(MPLCONFIGDIR=folder, MPL_IGNORE_SYSTEM_FONTS="1")
        importlib.import_module("matplotlib.font_manager")
        del os.environ["MPL_IGNORE_SYSTEM_FONTS"]  # or it would ignore the bundled font too


def printable(text: str) -> str:
    """Return the text with a code for each character that both fonts lack: PDF/A would refuse the whole report."""

    def shown(character: str) -> str:
        if unicodedata.category(character)[0] != "C" and any(font.get_char_index(ord(character)) for font in _fonts()):
            return character
        return " " if character.isspace() else f"[U+{ord(character):04X}]"

    return "".join(map(shown, text))


def figure_svg(figure: Figure, width: float, height: float) -> str:
    """Return the figure at this size in mm."""
    with _DRAWING:
        _fonts()
    import matplotlib.figure
    import matplotlib.style

    left, bottom, right, top = _MARGINS if figure.x.ticks else (0.0,) * 4
    figure = _with_room_for_the_plot(figure, width)
    names = max((_width(text) for _, text in figure.y.ticks), default=0)
    left = max(left, names + (7.5 if figure.y.label else 3)) if figure.x.ticks else left
    with _DRAWING, matplotlib.style.context(["default", _STYLE]):
        sheet = matplotlib.figure.Figure(figsize=(width / 25.4, height / 25.4))
        axes = sheet.add_axes((left / width, bottom / height, 1 - (left + right) / width, 1 - (bottom + top) / height))
        for order, layer in enumerate((*figure.still, *figure.moving)):
            _draw(axes, layer, order)
        for axis, described in ((axes.xaxis, figure.x), (axes.yaxis, figure.y)):
            axis.set_ticks([at for at, _ in described.ticks], [printable(text) for _, text in described.ticks])
            axis.set_label_text(printable(described.label))
        axes.set(xlim=(figure.x.low, figure.x.high), ylim=(figure.y.low, figure.y.high))
        axes.set_box_aspect(1 if figure.is_square else None)
        axes.tick_params(length=2, width=0.5, colors=colours.MUTED)
        if not figure.x.ticks:
            axes.set_axis_off()
        drawn = io.StringIO()
        sheet.savefig(drawn, format="svg", transparent=True, metadata={"Date": None})
    return drawn.getvalue()


def _with_room_for_the_plot(figure: Figure, width: float) -> Figure:
    """Return the figure with its names cut to fit. Written as codes, a short name can be wider than the page."""
    rows = [text for _, text in figure.y.ticks]
    labels = [layer.text for layer in figure.moving if isinstance(layer, Label)]

    def cut(text: str, among: list[str], room: float) -> str:
        return text if printable(text) == text else abbreviation(named(text, among), room, _width)

    x = replace(figure.x, label=cut(figure.x.label, [], width - _MARGINS[0]))
    y = replace(figure.y, ticks=[(at, cut(text, rows, width / 2)) for at, text in figure.y.ticks])
    layers = [
        replace(each, text=cut(each.text, labels, _LABEL_WIDTH)) if isinstance(each, Label) else each
        for each in figure.moving
    ]
    return replace(figure, x=x, y=y, moving=layers)


def _width(text: str) -> float:
    """Return the printed width in mm, rather too much than too little."""
    return sum(2.65 if not each.isascii() else 1.95 if each.isupper() else 1.5 for each in printable(text))


def _draw(axes: "Axes", layer: Layer, order: int) -> None:
    match layer:
        case Line():
            style, width = (0, (4, 3)) if layer.dashed else "-", layer.width * _POINTS_PER_PIXEL
            axes.plot(layer.x, layer.y, color=layer.colour, linewidth=width, linestyle=style, zorder=order)
        case Polygon():
            axes.fill(layer.x, layer.y, color=layer.colour, linewidth=0, zorder=order)
        case Boxes():
            from matplotlib.collections import PolyCollection

            sides = zip(layer.left, layer.right, layer.bottom, layer.top, strict=True)
            corners = [[(left, low), (right, low), (right, high), (left, high)] for left, right, low, high in sides]
            axes.add_collection(PolyCollection(corners, facecolors=layer.colour, linewidths=0, zorder=order))
        case Dots():
            area = (layer.size * _POINTS_PER_PIXEL) ** 2
            axes.scatter(layer.x, layer.y, area, layer.colour, edgecolors=layer.outline, linewidths=0.5, zorder=order)
        case Label():
            backing = {"facecolor": colours.PAPER, "linewidth": 0, "pad": 1}
            at, text = (layer.x, layer.y), printable(layer.text)
            axes.text(*at, text, color=layer.colour, ha=layer.align, va="center", bbox=backing, zorder=order)
        case _:
            assert_never(layer)
