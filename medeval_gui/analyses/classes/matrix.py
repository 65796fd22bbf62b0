"""The confusion matrix of any size: its colours, what each measure is made of, and its picture on paper."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.words import class_names, model_name, number
from medeval_gui.present.blocks import Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Boxes, Figure, Label, Layer
from medeval_gui.present.words.wording import Wording, fitted, text_width
from medeval_gui.results.classes import ClassMeasures
from medeval_gui.tables.cells.column import Mask

_RIGHT, _TOO_HIGH, _TOO_LOW, _WRONG = "#6fbfb4", "#7fabdc", "#e79185", "#e9b35f"
"""The fills at their fullest. All are pale enough for black digits."""
_PAGE, _LETTER, _ROW = 180.0, 1.5, 5.6
"""In mm."""
_LONGEST_NAME = 26


class Pointed(NamedTuple):
    """A measure over all classes, or of the class at that place."""

    key: str
    place: int | None = None


def cell_fill(found: ClassMeasures, truth: int, call: int, *, ordered: bool) -> str:
    """Return a colour that deepens with the cell's share of its row. As for two classes, a miss is red."""
    if not (count := int(found.matrix[truth, call])):
        return colours.SHADE
    full = _RIGHT if truth == call else _WRONG if not ordered else _TOO_HIGH if call > truth else _TOO_LOW
    depth = 0.14 + 0.86 * (count / int(found.sizes[truth])) ** 0.7
    return "#" + "".join(f"{round(255 - depth * (255 - part)):02x}" for part in bytes.fromhex(full[1:]))


def made_of(pointed: Pointed, count: int) -> tuple[Mask, Mask]:
    """Return the cells that the measure counts, and those among which it counts them."""
    truth, call = np.indices((count, count))
    everything = np.ones((count, count), bool)
    if pointed.place is not None:
        is_own, is_called = truth == pointed.place, call == pointed.place
        right, rest = is_own & is_called, ~is_own & ~is_called
        parts = {"sensitivity": (right, is_own), "ppv": (right, is_called), "specificity": (rest, ~is_own)}
        return parts.get(pointed.key) or ((rest, ~is_called) if pointed.key == "npv" else (right, is_own | is_called))
    gap = call - truth
    counted = {"within_one": abs(gap) <= 1, "over_grading": gap > 0, "under_grading": gap < 0}
    return (~everything if pointed.key.endswith("auc") else counted.get(pointed.key, gap == 0)), everything


def margin_text(found: ClassMeasures, key: str, place: int, say: Wording) -> str:
    value = found.per_class[place].measures[key].value
    return "—" if value is None else number(key, value, say)


def matrix_caption(result: ClassResult, say: Wording) -> str:
    sides = say("Above the diagonal the grade is too high, and below it too low.")
    return say.sentences(
        say("Each row is a true class, and each column the model's call. A cell deepens with its share of the row."),
        sides if result.scale.is_ordered else "",
    )


def matrix_pictures(result: ClassResult, model: int, say: Wording) -> list[Picture]:
    """Return the counts, with the sensitivities and the PPVs at the edges. Too many columns go on in another."""
    found, names = result.models[model], class_names(result, say)
    least = _LETTER * max(len(f"{found.matrix.max():,}"), 3) + 1.2
    left = _LETTER * max(min(text_width(text), _LONGEST_NAME) for text in (*names, say("True class"))) + 7
    room = _PAGE - left - 18
    columns = min(int(room // least), len(names))
    width = min(room / columns, max(_LETTER * max(map(text_width, names)) + 3, least, 16))
    letters = int((width - 1) / _LETTER)
    are_numbered = letters < 8 and any(text_width(name) > letters for name in names)
    heads = [str(at + 1) if are_numbered else fitted(name, letters) for at, name in enumerate(names)]
    rows = [(f"{at + 1}  " if are_numbered else "") + fitted(name, _LONGEST_NAME) for at, name in enumerate(names)]
    title = say("Confusion matrix") + (f" {model_name(result, model, say)}" if len(result.models) > 1 else "")
    parts = (range(len(names))[start : start + columns] for start in range(0, len(names), columns))
    return [_picture(result, found, title, _Layout(rows, heads, calls, left, width), say) for calls in parts]


class _Layout(NamedTuple):
    rows: Sequence[str]
    heads: Sequence[str]
    calls: range
    left: float
    width: float


def _picture(result: ClassResult, found: ClassMeasures, title: str, layout: _Layout, say: Wording) -> Picture:
    rows, heads, calls, left, width = layout
    height = min(_ROW, 215 / len(rows)) if len(rows) > 6 else _ROW + 1.4
    right, top = left + width * len(calls), -10.0
    bottom = top - height * len(rows)
    layers: list[Layer] = [
        Label((left + right) / 2, -2.2, say("The model's call"), colours.MUTED, "center"),
        Label(left - 2, -7, say("True class"), colours.MUTED, "right"),
        Label(right + 9, -7, say("Sensitivity"), colours.MUTED, "center"),
        Label(left - 2, bottom - 3, say("PPV"), colours.MUTED, "right"),
    ]
    for truth, name in enumerate(rows):
        middle = top - height * (truth + 0.5)
        layers.append(Label(left - 2, middle, name, colours.INK, "right"))
        layers.append(Label(right + 9, middle, margin_text(found, "sensitivity", truth, say), colours.INK, "center"))
    ppvs = [margin_text(found, "ppv", call, say) for call in calls]
    stagger = 3.6 * (_LETTER * max(map(len, ppvs)) + 1 > width)
    for at, call in enumerate(calls):
        centre = left + width * (at + 0.5)
        layers.append(Label(centre, -7, heads[call], colours.INK, "center"))
        layers.append(Label(centre, bottom - 3 - stagger * (at % 2), ppvs[at], colours.INK, "center"))
        for truth in range(len(rows)):
            fill, middle = cell_fill(found, truth, call, ordered=result.scale.is_ordered), top - height * (truth + 0.5)
            across, down = width / 2 - 0.2, height / 2 - 0.2
            layers.append(Boxes([centre - across], [centre + across], [middle - down], [middle + down], fill))
            if (count := int(found.matrix[truth, call])) or len(rows) <= 10:
                layers.append(Label(centre, middle, f"{count:,}", colours.INK if count else colours.MUTED, "center"))
    figure = Figure(Axis("", 0, right + 18, ()), Axis("", bottom - 6 - stagger, 0, ()), layers, (), title)
    return Picture(title, figure, (right + 18, 6 + stagger - bottom))
