"""The report as PDF/A. It reaches Typst as JSON in memory, so users' text stays text and no file is left."""

import json
from datetime import datetime
from typing import Any

from medeval_gui.analysis.result import Result
from medeval_gui.bundled import FONT_FAMILY, font_file, resource
from medeval_gui.export.paper import figure_svg, printable
from medeval_gui.present import colours
from medeval_gui.present.distribution import View
from medeval_gui.present.report import report
from medeval_gui.present.report_sections import Block
from medeval_gui.present.wording import Wording
from medeval_gui.study.evaluation import Evaluation

_COLOURS = ("DISEASED", "HEALTHY", "ACCENT", "INK", "MUTED", "RULE")


def pdf_bytes(subject: Evaluation | Result, say: Wording, view: View | None = None) -> bytes:
    made = datetime.now().astimezone().replace(microsecond=0)
    return typeset(report(subject, say, made, view), made)


def typeset(content: Block, made: datetime) -> bytes:
    import typst

    document = _for_typst(content)
    document |= {"font": FONT_FAMILY, "colours": {name.lower(): getattr(colours, name) for name in _COLOURS}}
    return typst.compile(
        resource("report.typ").read_bytes(),
        font_paths=typst.Fonts(False, False, [font_file().parent]),
        sys_inputs={"report": json.dumps(document)},
        format="pdf",
        pdf_standards="a-2u",
        timestamp=made,
    )


def _for_typst(part: Any) -> Any:
    if isinstance(part, str):
        return printable(part)
    if isinstance(part, list | tuple):
        return [_for_typst(item) for item in part]
    if not isinstance(part, dict):
        return part
    if part.get("kind") == "figure":
        figure = part["figure"]
        return {"kind": "figure", "svg": figure_svg(figure, *part["size"]), "alt": printable(figure.description)}
    return {key: _for_typst(value) for key, value in part.items()}
