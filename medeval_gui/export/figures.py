"""Single figures as files. All formats are made from the one drawing that the report has."""

import io
import json
import re
from collections.abc import Sequence
from datetime import datetime

from medeval_gui.export.fonts import typst_fonts
from medeval_gui.export.paper import figure_svg
from medeval_gui.names import each_named
from medeval_gui.present.blocks import Picture, pictures_in
from medeval_gui.present.figures.distribution import Views
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.report.document import report
from medeval_gui.study.overview import Overview
from medeval_gui.study.raters import Reportable
from medeval_gui.study.report_settings import LONG_FOR_EACH_FINDING, FigureStyle

FORMATS = ("svg", "pdf", "png", "tiff")
RESOLUTIONS = (300, 600)
_LONG = LONG_FOR_EACH_FINDING | {"threshold"}
_PAGE = b"""#set page(width: auto, height: auto, margin: float(sys.inputs.margin) * 1mm, fill: white)
#image(bytes(json(bytes(sys.inputs.svg))), format: "svg")"""


def all_figures(subject: Reportable, say: Wording, views: Views | None = None) -> list[Picture]:
    """Return the report's figures, also those of sections that it leaves out, but for each finding's long ones."""
    if isinstance(subject, Overview):
        subject = subject.printing_all(but=_LONG if subject.question.has_several else frozenset())
    return list(pictures_in(report(subject, say, datetime.now(), views).blocks))


def file_names(figures: Sequence[Picture], kind: str) -> list[str]:
    """Return a name for each: numbered, and without the characters that a file system forbids."""
    short = (shorten(name, 70) for name in each_named(picture.name for picture in figures))
    names = (re.sub(r"[^\w.,+=#…-]+", " ", name).strip() for name in short)
    return [f"{number:02} {name}.{kind}" for number, name in enumerate(names, start=1)]


def figure_bytes(picture: Picture, kind: str, dpi: int, style: FigureStyle) -> bytes:
    """Return the file. It has a margin of 2 mm, unless the style sets its width."""
    import typst
    from PIL import Image

    svg = figure_svg(picture, style)
    if kind == "svg":
        return svg.encode()
    inputs = {"svg": json.dumps(svg), "margin": "0" if style.width else "2"}
    if kind == "pdf":
        return typst.compile(_PAGE, font_paths=typst_fonts(), sys_inputs=inputs, format="pdf")
    drawn = typst.compile(_PAGE, font_paths=typst_fonts(), sys_inputs=inputs, format="png", ppi=dpi)
    assert isinstance(drawn, bytes)
    written, pixels = io.BytesIO(), Image.open(io.BytesIO(drawn)).convert("L" if style.journal else "RGB")
    pixels.save(written, kind, dpi=(dpi, dpi), compression="tiff_lzw")
    return written.getvalue()
