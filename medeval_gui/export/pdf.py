"""The report as PDF/A. It reaches Typst as JSON in memory, so users' text stays text and no file is left."""

import json
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Any

from medeval_gui.bundled import FONT_FAMILY, SYMBOL_FONT_FAMILY, font_file, resource, symbol_font_file
from medeval_gui.export.paper import figure_svg, printable
from medeval_gui.present.blocks import Block, Document, Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import Views
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress, no_progress
from medeval_gui.report.document import report
from medeval_gui.study.overview import Subject

if TYPE_CHECKING:
    import typst

_COLOURS = ("DISEASED", "HEALTHY", "ACCENT", "INK", "MUTED", "RULE", "SHADE", "NOTICE")


def pdf_bytes(subject: Subject, say: Wording, views: Views | None = None, progress: Progress = no_progress) -> bytes:
    made = now()
    return typeset(report(subject, say, made, views), made, progress)


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def typeset(content: Document, made: datetime, progress: Progress = no_progress) -> bytes:
    import typst

    inputs = _inputs(content, progress)
    pdf: bytes = typst.compile(_template(), **inputs, format="pdf", pdf_standards="a-2u", timestamp=made)
    return pdf


def page_pictures(content: Document, dpi: float, progress: Progress) -> list[bytes]:
    """Return the very pages of `typeset`, as PNG."""
    import typst

    pages = typst.compile(_template(), **_inputs(content, progress), format="png", ppi=dpi)
    return [pages] if isinstance(pages, bytes) else list(pages)


@cache
def bundled_fonts() -> "typst.Fonts":
    """Return the same fonts every time, or Typst's cache would hold a copy for each of the last ten documents."""
    import typst

    return typst.Fonts(False, False, [font_file().parent, symbol_font_file().parent])


def _template() -> bytes:
    return resource("report.typ").read_bytes()


def _inputs(content: Document, progress: Progress = no_progress) -> dict[str, Any]:
    blocks = []
    for done, block in enumerate(content.blocks):
        progress(done / len(content.blocks))
        blocks.append(_for_typst(block))
    language, _, region = content.language.partition("-")
    document = {"title": printable(content.title), "footer": content.footer, "blocks": blocks}
    document |= {"language": language, "region": region or "GB", "font": [FONT_FAMILY, SYMBOL_FONT_FAMILY]}
    inks = {name.lower(): getattr(colours, name) for name in _COLOURS}
    return {"font_paths": bundled_fonts(), "sys_inputs": {"report": json.dumps({**document, "colours": inks})}}


def _for_typst(part: object) -> object:
    """Return a block, or a part of one, as JSON. A block's `kind` is the name of its class."""
    match part:
        case str():
            return printable(part)
        case Picture(figure=figure):
            return {"kind": "Picture", "svg": figure_svg(figure, *part.size), "alt": printable(figure.description)}
        case list() | tuple():
            return list(map(_for_typst, part))
        case dict():
            return {key: _for_typst(value) for key, value in part.items()}
    return _for_typst({"kind": type(part).__name__, **vars(part)}) if isinstance(part, Block) else part
