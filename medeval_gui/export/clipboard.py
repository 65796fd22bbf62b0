"""The interval table for pasting into Word (as HTML) or Excel (as either form)."""

from html import escape

from medeval_gui.present.sheet_rows import estimate_headings
from medeval_gui.present.words.measures import all_lines, method_name, number_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import Result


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
    return text, f'<meta charset="utf-8"><table border="1" style="border-collapse:collapse">{body}{foot}</table>'
