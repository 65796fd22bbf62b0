"""The interval table and the answer, for pasting into Word (as HTML) or Excel (as either form)."""

from collections.abc import Sequence
from html import escape

from medeval_gui.present.blocks import Block, Heading, Scorecard
from medeval_gui.present.sheet_rows import estimate_headings
from medeval_gui.present.words.measures import all_lines, method_name, number_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.summary import as_lines
from medeval_gui.results.result import Result

_CHARSET, _TABLE = '<meta charset="utf-8">', '<table border="1" style="border-collapse:collapse">{}</table>'


def table_for_pasting(result: Result, caption: str, say: Wording) -> tuple[str, str]:
    """Return tab-separated text, and HTML. A fraction takes two cells, or Excel would read 6 / 7 as a date."""
    rows = [estimate_headings(result, say)]
    for line in all_lines(result, say):
        found = line.estimate
        numbers = ["—" if x is None else number_text(line.key, x, say) for x in (found.value, found.lower, found.upper)]
        method = line.interval if found.value is None else method_name(found.method, say)
        rows.append([line.name, *numbers, *map(str, found.fraction or ("", "")), method])
    text = "".join("\t".join(row) + "\n" for row in [*rows, [caption]])
    body = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for row, tag in zip(rows, ["th"] + ["td"] * len(rows), strict=False)
    )
    foot = f'<tr><td colspan="{len(rows[0])}">{escape(caption)}</td></tr>'
    return text, _CHARSET + _TABLE.format(body + foot)


def blocks_for_pasting(section: Sequence[Block]) -> tuple[str, str]:
    """Return the answer's blocks as plain text, and as HTML."""
    return "\n".join(as_lines(section)).strip() + "\n", _CHARSET + "".join(map(_html, section))


def _html(block: Block) -> str:
    if not isinstance(block, Scorecard):
        tag = "h3" if isinstance(block, Heading) else "p"
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in as_lines([block]) if text)
    rows = ["".join(f"<th>{escape(name)}</th>" for name in block.head)]
    for card in block.cards:
        rows.append("".join(f"<td><b>{escape(first)}</b> {escape(under)}</td>" for first, under in card.cells))
        rows += (
            f'<td>{escape(name)}</td><td colspan="{len(block.head) - 1}">{escape(text)}</td>'
            for name, text in card.remarks
        )
    return _TABLE.format("".join(f"<tr>{row}</tr>" for row in rows))
