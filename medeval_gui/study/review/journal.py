"""Answers that are given in the window and not saved yet, in a small file beside the study, so that a crash loses none.

Each line has the sample's code, a reviewer's and a case's position, and the answer. None holds patient data.
"""

import contextlib
import os
import re
from collections import defaultdict
from pathlib import Path

from medeval_gui.problems import Problem
from medeval_gui.study.review.review import ADJUDICATOR, Answer, Review
from medeval_gui.study.study import Study

_LINE = re.compile(r"(\S+) (-1|\d{1,2}) (\d{1,7}) ([01?])")


def journal_path(saved: Path) -> Path:
    return saved.with_name(f"{saved.name}.answers")


def record(saved: Path, review: Review, who: int, case: int, answer: Answer) -> None:
    """Add the answer, and return once it is on the disk."""
    path = journal_path(saved)
    try:
        with path.open("ab") as file:
            file.write(f"\n{review.mark} {who} {case} {answer}".encode())  # so a line that was cut spoils no other
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        raise Problem("output_unwritable", file=path.name) from None


def journal_of(saved: Path) -> bytes:
    """Return its content, which is empty where there is none."""
    path = journal_path(saved)
    try:
        return path.read_bytes() if os.path.isfile(path) else b""  # noqa: PTH113 (`Path` raises for too long a name)
    except OSError:
        raise Problem("file_unreadable", file=path.name) from None


def replayed(study: Study, journal: bytes) -> Study:
    """Return the study with those of the journal's answers that are about its sample."""
    review, answers = study.recipe.review, defaultdict[int, dict[int, Answer]](dict)
    if review is None:
        return study
    for line in filter(None, map(_LINE.fullmatch, journal.decode(errors="replace").splitlines())):
        who, case = int(line[2]), int(line[3])
        if line[1] == review.mark and ADJUDICATOR <= who < len(review.reviewers):
            answers[who][case] = Answer(line[4])
    for who, own in answers.items():
        review = review.answering_in_window(who, own)
    return study if review == study.recipe.review else study.with_review(review)


def forget(saved: Path, held: bytes) -> None:
    """Remove the journal, whose answers the study's file now holds, unless it has grown since it had this content."""
    with contextlib.suppress(OSError, Problem):
        if held and journal_of(saved) == held:
            journal_path(saved).unlink()
