"""Reading a returned workbook: whose it is, which answers it has, and what is wrong with it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from medeval_gui.analyses.review import headings
from medeval_gui.analyses.review.headings import spellings
from medeval_gui.analyses.review.scrambled import refuse_displaced_ids, refuse_sorted_answers
from medeval_gui.analyses.review.typed_answers import typed_answer
from medeval_gui.present.words.problems import WordedProblem
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.study.review.review import ADJUDICATOR, Answer, Review
from medeval_gui.tables.cells.keys import bare_id_key, category_key, id_key
from medeval_gui.tables.cells.spelling import fold, tidy
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.read.places import natural_order
from medeval_gui.tables.table import Table

_EXCEL_DIGITS = 15
_MARK = re.compile(r"(s-[0-9a-f]{8})(-[0-9a-f]{4})?")


class Changes(StrEnum):
    """What becomes of an earlier answer where a file has a different one."""

    KEEP = "keep"
    REPLACE = "replace"


@dataclass(frozen=True)
class Receipt:
    """What one returned file gave. The lists hold ids, and so patient data."""

    file: str
    who: int
    new: int
    changed: Sequence[str]
    """They had another answer, which this one replaces."""
    kept: Sequence[str]
    """They had another answer, which stays."""
    unknown: Sequence[str]
    """They were not drawn or, for the adjudicator, are not disputed."""
    doubled: Sequence[str]
    """They stand in several rows, whose answers do not differ."""
    conflicting: Sequence[str]
    """They stand in several rows with different answers, none of which is taken."""
    missing: Sequence[str]
    """They have no answer yet, and are not in the file."""
    blank: Sequence[str]
    unreadable: Sequence[str]
    """Each with its text."""


def with_returned(review: Review, paths: Sequence[Path], changes: Changes) -> tuple[Review, list[Receipt]]:
    """Return the review with the answers of all these files. If one is refused, none is taken."""
    tables, receipts = [_answer_sheet(path) for path in paths], []
    parts = [(table, *part) for table in tables for part in _rows_by_owner(review, table).items()]
    for table, who, rows in sorted(parts, key=lambda part: part[1] == ADJUDICATOR):  # who needs the others' answers
        review, receipt = _taken(review, table, who, rows, changes)
        receipts.append(receipt)
    return review, receipts


def _cells(table: Table, names: Iterable[str]) -> list[str] | None:
    """Return those of the first column that has one of these folded names."""
    wanted = set(names)
    return next((cells.tolist() for name, cells in table.columns.items() if fold(name) in wanted), None)


def _answer_cells(table: Table) -> list[str] | None:
    return _cells(table, (fold(name) for name in table.columns if headings.is_answer_heading(name)))


def _answer_sheet(path: Path) -> Table:
    """Return the file's first sheet that has the column of answers."""
    first = read_table(path)
    for sheet in (None, *first.source.sheets):
        try:
            table = first if sheet is None else read_table(path, sheet)
        except Problem:
            continue
        if _answer_cells(table) is not None:
            return table
    raise WordedProblem(
        "answers_column_missing",
        'The file {file} has no column "Your answer". Choose a workbook that was made for this review.',
        file=first.source.name,
    )


def _marks(table: Table) -> dict[int, re.Match[str]]:
    """Return the sample's code in each row that has one."""
    found = (_MARK.fullmatch(fold(text)) for text in _cells(table, spellings(headings.SAMPLE)) or ())
    return {row: mark for row, mark in enumerate(found) if mark}


def _rows_by_owner(review: Review, table: Table) -> dict[int, list[int]]:
    """Return the rows of each reviewer. Without a name in any row, the file's own name has to tell."""
    file = table.source.name
    if any(mark[1] != fold(review.mark) for mark in _marks(table).values()):
        raise _of_another_sample(file)
    owners = dict.fromkeys(spellings(headings.ADJUDICATOR_NAME), ADJUDICATOR)
    owners |= {category_key(each.name): who for who, each in enumerate(review.reviewers)}
    names = list(map(category_key, _cells(table, spellings(headings.REVIEWER)) or [""] * len(table)))
    found = {owners.get(name) for name in names if name}
    if not found:
        words = fold(Path(file).stem)
        found = {
            who for name, who in owners.items() if re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", words)
        }
        found = found or ({0} if len(review.reviewers) == 1 else set())
    if not found or None in found or (len(found) > 1 and not all(names)):
        raise WordedProblem(
            "answers_owner_unclear",
            'It is not clear whose answers {file} holds. Its column "Reviewer name" has to name one of {values}.',
            file=file,
            values=[each.name for each in review.reviewers],
        )
    rows, only = defaultdict[int, list[int]](list), found.pop() or 0
    for row, name in enumerate(names):
        rows[owners.get(name, only)].append(row)
    return rows


def _of_another_sample(file: str) -> Problem:
    return WordedProblem(
        "answers_of_other_sample",
        "The file {file} belongs to another sample, so no answer was taken. Open the study that it was made from.",
        file=file,
    )


def _cases_named(review: Review, ids: Sequence[str]) -> list[int | None]:
    """Return the case of each id. One that became a number lost its zeros and last digits, and has to fit one case."""
    exact, as_numbers = {id_key(text): case for case, text in enumerate(review.cases)}, defaultdict(list)
    for case, text in enumerate(review.cases):
        as_numbers[_as_number(text)].append(case)

    def case_of(text: str) -> int | None:
        alike = as_numbers.get(_as_number(text), [])
        return exact.get(id_key(text), alike[0] if len(alike) == 1 else None)

    return list(map(case_of, ids))


def _as_number(text: str) -> str:
    key = bare_id_key(text)
    return key[:_EXCEL_DIGITS].ljust(len(key), "0") if key.isdecimal() else key


def _taken(review: Review, table: Table, who: int, rows: Sequence[int], changes: Changes) -> tuple[Review, Receipt]:
    file, texts = table.source.name, _answer_cells(table) or []
    ids = _cells(table, [fold(review.id_column)] if review.id_column else spellings(headings.ROW))
    if ids is None:
        raise WordedProblem(
            "answers_without_ids",
            "The file {file} has lost its column {column}, so its answers cannot be matched to the cases.",
            file=file,
            column=headings.id_heading(review, Wording()),
        )
    filled = [row for row in rows if tidy(ids[row]) or tidy(texts[row])]
    cases, asked = _cases_named(review, [ids[row] for row in filled]), set(review.cases_of(who))
    marks = _marks(table)
    if not marks and 2 * cases.count(None) > len(cases):
        raise _of_another_sample(file)
    known = {row: case for row, case in zip(filled, cases, strict=True) if case is not None}
    refuse_displaced_ids(
        file, review, [(mark[0], known[row]) for row, mark in marks.items() if mark[2] and row in known]
    )
    unknown, unreadable, given = [], [], defaultdict[int, list[Answer | None]](list)
    for row, case in zip(filled, cases, strict=True):
        if case is None or case not in asked:
            unknown.append(tidy(ids[row]) or f"#{table.row_numbers[row]}")
            continue
        given[case].append(answer := typed_answer(texts[row], review.finding))
        if answer is None:
            unreadable.append(f"{review.cases[case]} ({tidy(texts[row])[:30]})")
    if marks:  # deleting them is how the user insists
        refuse_sorted_answers(file, review, who, given)
    distinct = {case: set(own) - {Answer.NONE} for case, own in given.items()}
    answers = {case: answer for case, own in distinct.items() if len(own) == 1 for answer in own if answer}
    before = review.answers_of(who)
    differing = {case for case, answer in answers.items() if before[case] not in (answer, Answer.NONE)}
    kept = differing if changes is Changes.KEEP else set()
    after = review.answering(who, {case: answer for case, answer in answers.items() if case not in kept})

    def named(chosen: Iterable[int]) -> list[str]:
        return sorted((review.cases[case] for case in chosen), key=natural_order)

    still_open = after.open_cases(who)
    return after, Receipt(
        file,
        who,
        new=sum(before[case] == Answer.NONE for case in answers),
        changed=named(differing - kept),
        kept=named(kept),
        unknown=unknown,
        doubled=named(case for case, own in given.items() if len(own) > 1 and len(distinct[case]) < 2),
        conflicting=named(case for case, own in distinct.items() if len(own) > 1),
        missing=named(case for case in still_open if case not in given),
        blank=named(case for case in still_open if case in given and not distinct[case]),
        unreadable=unreadable,
    )
