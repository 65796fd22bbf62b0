"""The report as PDF/A. It reaches Typst as JSON in memory, so users' text stays text and no file is left."""

import json
from dataclasses import is_dataclass
from datetime import datetime
from typing import Any

from medeval_gui.bundled import FONT_FAMILY, SYMBOL_FONT_FAMILY, resource
from medeval_gui.export.fonts import printable, typst_fonts
from medeval_gui.export.paper import figure_svg
from medeval_gui.present.blocks import Document, Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import Views
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress, no_progress
from medeval_gui.report.document import report
from medeval_gui.study.raters import Reportable
from medeval_gui.study.report_settings import FigureStyle

_COLOURS = ("DISEASED", "HEALTHY", "ACCENT", "INK", "MUTED", "RULE", "SHADE", "NOTICE")
_DOCUMENTS_KEPT = 11


def pdf_bytes(subject: Reportable, say: Wording, views: Views | None = None, progress: Progress = no_progress) -> bytes:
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
    forget_documents()
    return [pages] if isinstance(pages, bytes) else list(pages)


def forget_documents() -> None:
    """Have Typst let go of its recent documents, which take about 3 MB a page. Only newer ones push them out."""
    import typst

    for _ in range(_DOCUMENTS_KEPT):
        typst.compile(b"", font_paths=typst_fonts(), format="svg")


def _template() -> bytes:
    return resource("report.typ").read_bytes()


def _inputs(content: Document, progress: Progress = no_progress) -> dict[str, Any]:
    blocks, style = [], FigureStyle(content.figures.journal)  # the page has set the size of each figure
    for done, block in enumerate(content.blocks):
        progress(done / len(content.blocks))
        blocks.append(_for_typst(block, style))
    language, _, region = content.language.partition("-")
    document = {"title": printable(content.title), "footer": content.footer, "blocks": blocks}
    document |= {"language": language, "region": region or "GB", "font": [FONT_FAMILY, SYMBOL_FONT_FAMILY]}
    inks = {name.lower(): getattr(colours, name) for name in _COLOURS}
    return {"font_paths": typst_fonts(), "sys_inputs": {"report": json.dumps({**document, "colours": inks})}}


def _for_typst(part: object, style: FigureStyle) -> object:
    """Return a block, or a part of one, as JSON. A block's `kind` is the name of its class."""
    match part:
        case str():
            return printable(part)
        case Picture(figure=figure):
            return {"kind": "Picture", "svg": figure_svg(part, style), "alt": printable(figure.description)}
        case list() | tuple():
            return [_for_typst(each, style) for each in part]
        case dict():
            return {key: _for_typst(value, style) for key, value in part.items()}
    return _for_typst({"kind": type(part).__name__, **vars(part)}, style) if is_dataclass(part) else part
