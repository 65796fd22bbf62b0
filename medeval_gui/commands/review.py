"""`medeval review` and `api.review`: how a review stands, its returned answers, and more cases for it."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.analyses.review.plan_section import expected_blocks
from medeval_gui.analyses.review.receipts import next_step_sentence, receipt_blocks
from medeval_gui.analyses.review.returned import Changes, with_returned
from medeval_gui.analyses.review.section import review_blocks, reviewers_agreement
from medeval_gui.commands.delivery import JSON
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.review_delivery import ReviewOutcome, ReviewOutputs, deliver_review
from medeval_gui.options import Given, option, options_of, read_options
from medeval_gui.present.blocks import Heading, Paragraph
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, no_progress
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.review import journal
from medeval_gui.study.review.blinding import checked_columns, telling_columns
from medeval_gui.study.review.drawing import drawn_from, enlarged, larger_plan, scores_of, without_reviewer
from medeval_gui.study.saved import read_study
from medeval_gui.tables.cells.spelling import tidy

PURPOSE = "take in reviewers' answers, enlarge the sample, or see how the review stands"


@dataclass(frozen=True)
class ReviewOptions:
    answers: Sequence[Path] = option("FILE", "a returned workbook, also as CSV; repeatable")
    changed_answers: Changes | None = option("", "earlier answers, where a workbook has different ones")
    add: int | None = option("N", "draw so many more cases")
    reviewer: Sequence[str] = option("NAME", "add a reviewer; repeatable")
    remove_reviewer: Sequence[str] = option("NAME", "remove a reviewer, with their answers; repeatable")
    show: Sequence[str] = option("COLUMN", "show the reviewers this column too; repeatable")


OPTIONS = options_of(ReviewOptions, ReviewOutputs)


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="a study that sample or the window saved")
    add_options(parser, [*OPTIONS, JSON])


def run(given: Given, say: Wording) -> int:
    outcome = reviewed(given, say)
    review = outcome.study.recipe.review
    assert review
    blocks = [
        *receipt_blocks(review, outcome.receipts, say),
        *review_blocks(review, reviewers_agreement(outcome.study), say),
        *(expected_blocks(outcome.plan, say) if outcome.plan else []),
        Heading(next_step_sentence(review, say)),
    ]
    if not given["save"] and any(given[each.name] for each in options_of(ReviewOptions)):
        blocks.append(Paragraph(say("Nothing was saved. Add --save with the study's name to keep this.")))
    return deliver_review(outcome, blocks, given, say)


def reviewed(given: Given, _say: Wording) -> ReviewOutcome:
    """Return the saved study with the answers of its journal, and with what the options add."""
    asked, saved = read_options(ReviewOptions, given), given["study"]
    to_keep = {"--add": asked.add, "--reviewer": asked.reviewer, "--show": asked.show}
    if given.get("workbooks") and any(to_keep.values()) and not given.get("save"):
        raise Problem("option_needed", first=next(filter(to_keep.get, to_keep)), second="--save")
    study, replayed = read_study(saved, SETTINGS), journal.journal_of(saved)
    study = journal.replayed(with_other_columns(study, saved.parent, no_progress), replayed)
    if (review := study.recipe.review) is None:
        raise Problem("review_absent")
    for name in asked.reviewer:
        review = review.with_reviewer(tidy(name))
    telling, plan = [], None
    if asked.show:
        shown = checked_columns(study.tables[0], scores_of(study), [*review.shown, *asked.show])
        review, score = review.showing(shown), drawn_from(study).score
        telling = telling_columns(study.tables[0], score.column, score.values, review.shown)
    review, receipts = with_returned(review, asked.answers, asked.changed_answers or Changes.REPLACE)
    if not asked.changed_answers and (first := next((each for each in receipts if each.changed), None)):
        raise Problem("answers_would_change", file=first.file, count=len(first.changed), values=list(first.changed))
    study = study.with_review(review)
    for name in asked.remove_reviewer:
        study = without_reviewer(study, tidy(name))
    if asked.add is not None:
        study = enlarged(study, plan := larger_plan(study, asked.add))
    return ReviewOutcome(study, plan, receipts, telling, saved, replayed)
