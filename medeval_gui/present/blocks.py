"""The parts of a section, as plain data. `resources/report.typ` sets them on paper, and `ui/block_view.py` on screen.

A block's `kind` names its layout.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from medeval_gui.present.figures.figure import Figure
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice, Severity

Block = dict[str, Any]


def heading(text: str) -> Block:
    return {"kind": "heading", "text": text}


def paragraph(text: str) -> Block:
    return {"kind": "paragraph", "text": text}


def note(text: str) -> Block:
    return {"kind": "note", "text": text}


def bullets(items: Sequence[str]) -> Block:
    return {"kind": "list", "items": items}


def figure(name: str, drawn: Figure, size: tuple[float, float]) -> Block:
    """The size is in mm, and the name is for its file."""
    return {"kind": "figure", "name": name, "figure": drawn, "size": size}


def figure_column(title: str, drawn: Figure, size: tuple[float, float], caption: str) -> list[Block]:
    return [heading(title), figure(title, drawn, size), note(caption)]


def columns(widths: Sequence[float], *parts: Sequence[Block]) -> Block:
    return {"kind": "columns", "widths": widths, "columns": parts}


def table(head: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> Block:
    """`align` has l or r for each column, and a capital for one that takes the spare width. A lone cell heads rows."""
    return {"kind": "table", "head": head, "rows": rows, "align": align}


def notice_box(notices: Sequence[Notice], say: Wording) -> list[Block]:
    items = [{"text": notice_text(notice, say), "serious": notice.severity is Severity.SERIOUS} for notice in notices]
    return [{"kind": "notices", "items": items}] if items else []


def figures_in(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if block["kind"] == "figure":
            yield block
        for inner in (block.get("blocks", ()), *(block["columns"] if block["kind"] == "columns" else ())):
            yield from figures_in(inner)
