"""The interval table for pasting into Word (as HTML) or Excel (as either form)."""

from html import escape

from medeval_gui.present.words.measures import all_lines, method_name, number_text
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import Result


def table_for_pasting(result: Result, caption: str, say: Wording) -> tuple[str, str]:
    """Tab-separated text, and HTML. A fraction takes two cells, or Excel would read 6 / 7 as a date."""
    level = level_text(result.intervals.level)
    rows = [
        [
            say("Measure"),
            say("Estimate"),
            say("Lower {level} limit", level=level),
            say("Upper {level} limit", level=level),
            say("Numerator"),
            say("Denominator"),
            say("Method"),
        ]
    ]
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
