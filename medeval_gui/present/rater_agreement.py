"""Agreement between raters as blocks, JSON and rows of a sheet, for every analysis that has raters."""

from collections.abc import Iterator, Sequence

from medeval_gui.present.blocks import Block, Note, Paragraph, TextTable, notice_box
from medeval_gui.present.json_values import Json, estimate_json
from medeval_gui.present.sheet_rows import Row
from medeval_gui.present.words.measures import interval_heading
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.raters import cases_sentences, rater_lines, rater_notices
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.agreement import RaterAgreement
from medeval_gui.stats.estimate import Estimate

_MOST_COLUMNS = 8
"""A table of more categories than this does not fit across a page."""


def agreement_blocks(
    found: RaterAgreement, category_names: Sequence[str], say: Wording, rater_names: Sequence[str] = ()
) -> list[Block]:
    """Return the cases, the measures and their notices, without a heading; with `rater_names`, the counts too."""
    cases = Paragraph(cases_sentences(found, say), leads=True)
    if not found.cases:
        return [cases]
    if found.is_withheld:
        return [*notice_box(rater_notices(found, category_names), say)]
    rows = [[line.name, line.reading, line.meaning] for line in rater_lines(found, category_names, say)]
    head = [say("Measure"), interval_heading(say("Estimate"), found.level), say("Meaning")]
    return [
        cases,
        TextTable(head, rows, "lrL"),
        *notice_box(rater_notices(found, category_names), say),
        *(count_blocks(found, category_names, rater_names, say) if rater_names else []),
    ]


def count_blocks(
    found: RaterAgreement, category_names: Sequence[str], rater_names: Sequence[str], say: Wording
) -> list[Block]:
    """Return two raters' cross table, or else how often each rater chose each category."""
    if len(category_names) > _MOST_COLUMNS:
        return [Note(say("The counts of so many categories are in the workbook."))]
    names = [shorten(name, 24) for name in category_names]
    rater_names, uses = found.compared(rater_names), found.compared(found.uses.tolist())
    if found.cross_table is None:
        corner, labels = say("Rater"), [shorten(say.labels.column(name), 40) for name in rater_names]
        counts, caption = uses, say("How often each rater chose each category.")
    else:
        first, second = (say.quote(name, 40) for name in rater_names)
        corner, labels = "", [*names, say("Total")]
        counts = [*found.cross_table.tolist(), uses[1]]
        caption = say("Cases by the rating of {first} (rows) and of {second} (columns).", first=first, second=second)
    rows = [[label, *(f"{count:,}" for count in (*own, sum(own)))] for label, own in zip(labels, counts, strict=True)]
    table = TextTable([corner, *names, say("Total")], rows, "l" + "R" * (len(names) + 1), caption)
    return [Paragraph(caption, leads=True), table]


def agreement_json(found: RaterAgreement, category_names: Sequence[str]) -> Json:
    def with_se(estimate: Estimate) -> Json:
        return estimate_json(estimate) | {"se": estimate.se}

    return {
        "categories": list(category_names),
        "positive": None if found.positive is None else category_names[found.positive],
        "cases": {
            "compared": found.cases,
            "disagreeing": len(found.disagreeing),
            "incomplete": found.incomplete,
            "rated_once": found.rated_once,
            "unrated": found.unrated,
        },
        "tie_breakers": list(found.tie_breakers),
        "patients": found.patients,
        "metrics": {key: with_se(estimate) for key, estimate in found.measures.items()},
        "per_category": dict(zip(category_names, map(with_se, found.by_category), strict=True)),
        "uses": found.uses.tolist(),
        "matrix": None if found.cross_table is None else found.cross_table.tolist(),
    }


def agreement_rows(found: RaterAgreement, category_names: Sequence[str], say: Wording) -> Iterator[Row]:
    """Yield a row for each measure, unrounded."""
    level = level_text(found.level)
    for line in rater_lines(found, category_names, say):
        estimate = line.estimate
        yield {
            say("Measure"): line.name,
            say("Estimate"): estimate.value,
            say("Lower {level} limit", level=level): estimate.lower,
            say("Upper {level} limit", level=level): estimate.upper,
            say("Standard error"): estimate.se,
            say("Cases"): found.cases,
            say("Method"): f"{estimate.method} ({estimate.note})" if estimate.note else estimate.method,
        }
