"""A workbook for each reviewer, and one for the adjudicator. Nothing in them tells a score, a call or a stratum."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from medeval_gui.analyses.review import headings
from medeval_gui.export.workbook import CELL_LENGTH, write_text
from medeval_gui.present.words.wording import Wording, text_width
from medeval_gui.study.review.columns import drawn_rows
from medeval_gui.study.review.review import ADJUDICATOR, Review
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.table import Table

_WIDEST, _HIGHEST, _LINE_HEIGHT = 80, 400, 15


def review_workbooks(
    table: Table, review: Review, stem: str, say: Wording, people: Iterable[int] | None = None
) -> dict[str, Callable[[], bytes]]:
    """Return, by its file's name, what makes the workbook of each of these, or of all, who has cases left to answer."""
    files: dict[str, Callable[[], bytes]] = {}
    for who in filter(review.open_cases, people or (*range(len(review.reviewers)), ADJUDICATOR)):
        name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", " - ".join((stem[:60], *_name_parts(review, who, say))))
        is_taken = fold(f"{name}.xlsx") in map(fold, files)
        name = f"{name} ({len(files) + 1})" if is_taken else name
        files[f"{name}.xlsx"] = partial(review_workbook, table, review, who, say)
    return files


def _name_parts(review: Review, who: int, say: Wording) -> Iterator[str]:
    """Yield whose it is, and what tells it from their earlier workbooks."""
    yield headings.name_of(review, who, say)
    if len(review.rounds) > 1:
        yield say("round {number}", number=len(review.rounds))
    if (left := len(review.open_cases(who))) < len(review.cases_of(who)):
        yield say("{count} left", count=left)


def review_workbook(table: Table, review: Review, who: int, say: Wording) -> bytes:
    """Return the file with the cases that this reviewer or the adjudicator has not answered."""
    import xlsxwriter

    columns, written = _columns(table, review, who, say), io.BytesIO()
    book = xlsxwriter.Workbook(written, {"in_memory": True})  # otherwise patient data pass through temporary files
    sheet, count = book.add_worksheet(say("Review")), len(columns[0]) - 1
    text = {"num_format": "@", "valign": "top"}
    bold, wrapped = book.add_format({"bold": True}), book.add_format({"valign": "top", "text_wrap": True})
    formats = [book.add_format(text), book.add_format(text | {"bg_color": "#fff8dc", "border": 4})]
    formats += [wrapped] * (len(columns) - 5) + [book.add_format(text | {"text_wrap": True, "border": 4})]
    formats += [book.add_format(text | {"font_color": "#808080"})] * 2
    lines = [1] * (count + 1)
    for place, (cells, style) in enumerate(zip(columns, formats, strict=True)):
        sheet.set_column(place, place, min(max(12, *map(text_width, cells)), _WIDEST) + 4)
        for row, cell in enumerate(cells):
            write_text(sheet, row, place, cell[:CELL_LENGTH], style if row else bold)
            lines[row] = max(lines[row], sum(text_width(line) // _WIDEST + 1 for line in cell.splitlines()))
    for row, height in enumerate(lines):
        sheet.set_row(row, min(height * _LINE_HEIGHT + 3, _HIGHEST))
    offered = {"source": list(map(say, headings.ANSWER_NAMES.values())), "error_type": "information"}
    asked = {"input_message": headings.question_of(review, say)[:120], "error_message": say("Choose from the list.")}
    sheet.data_validation(1, 1, count, 1, {"validate": "list", **offered, **asked})
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    sheet.autofilter(0, 0, count, len(columns) - 1)
    sheet.freeze_panes(1, 2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    guide = book.add_worksheet(say("Instructions"))
    guide.set_column(0, 0, _WIDEST + 20)
    for row, line in enumerate(_instructions(review, who, say)):
        write_text(guide, row, 0, line, wrapped if row else bold)
    book.close()
    return written.getvalue()


def _instructions(review: Review, who: int, say: Wording) -> list[str]:
    disputed = say("The reviewers disagreed on these cases. Their answers are shown, and yours decides.")
    return [
        headings.question_of(review, say),
        *([disputed] if who == ADJUDICATOR else []),
        say("On the first sheet, pick an answer for each case in the yellow column."),
        say('Pick "Cannot tell" where you cannot decide. An empty cell means that you have not looked yet.'),
        say("Do not look up the AI's result, and do not discuss the cases with other reviewers."),
        say("Comments stay in this workbook, and do not count as answers."),
        say("You may sort or filter whole rows, but never one column alone. Leave the other columns as they are."),
        say("Save the file and send it back. It holds patient data."),
    ]


def _columns(table: Table, review: Review, who: int, say: Wording) -> list[list[str]]:
    """Return each with its heading: the id, the answer, what is shown, a comment, the reviewer and the sample."""
    cases = review.open_cases(who)
    rows = drawn_rows(table, review)[cases]
    shown = [[name, *table.labelled(name)[rows]] for name in review.shown]
    for each in review.reviewers if who == ADJUDICATOR else ():
        heading = say("Answer of {name}", name=each.name)
        shown.append([heading, *(headings.answer_name(each.answers[case], say) for case in cases)])
    for own in shown:
        own[0] += " *" if headings.is_reserved(own[0]) else ""
    return [
        [headings.id_heading(review, say), *(review.cases[case] for case in cases)],
        [headings.answer_heading(review, say), *[""] * len(cases)],
        *shown,
        [say(headings.COMMENT), *[""] * len(cases)],
        [say(headings.REVIEWER), *[headings.name_of(review, who, say)] * len(cases)],
        [say(headings.SAMPLE), *map(review.mark_of, cases)],
    ]
